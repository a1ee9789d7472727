fun fibonacci(n: Int): Int = if (n < 2) n else fibonacci(n - 1) + fibonacci(n - 2)

class Node(val left: Node?, val right: Node?) {
    fun count(): Int = if (left == null || right == null) 1 else 1 + left.count() + right.count()
}

fun build(depth: Int): Node = if (depth == 0) Node(null, null) else Node(build(depth - 1), build(depth - 1))

fun main() {
    println(fibonacci(33))
    var nodes = 0
    for (round in 0 until 10) nodes += build(15).count()
    println(nodes)
}
