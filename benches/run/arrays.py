def count_primes(limit):
    is_composite = [False] * limit
    count = 0
    for n in range(2, limit):
        if is_composite[n]:
            continue
        count += 1
        for multiple in range(2 * n, limit, n):
            is_composite[multiple] = True
    return count


def trace_of_square(size):
    matrix = [[(row + column) % 7 for column in range(size)] for row in range(size)]
    square = [[0] * size for _ in range(size)]
    for row in range(size):
        for column in range(size):
            total = 0
            for k in range(size):
                total += matrix[row][k] * matrix[k][column]
            square[row][column] = total
    return sum(square[it][it] for it in range(size))


print(count_primes(3_000_000))
print(trace_of_square(180))
