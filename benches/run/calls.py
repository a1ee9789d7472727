def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


class Node:
    def __init__(self, left, right):
        self.left = left
        self.right = right

    def count(self):
        return 1 if self.left is None or self.right is None else 1 + self.left.count() + self.right.count()


def build(depth):
    return Node(None, None) if depth == 0 else Node(build(depth - 1), build(depth - 1))


def main():
    print(fibonacci(33))
    nodes = 0
    for round in range(10):
        nodes += build(15).count()
    print(nodes)


main()
