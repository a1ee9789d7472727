fun countPrimes(limit: Int): Int {
    val isComposite = BooleanArray(limit)
    var count = 0
    for (n in 2 until limit) {
        if (isComposite[n]) continue
        count += 1
        for (multiple in 2 * n until limit step n) isComposite[multiple] = true
    }
    return count
}

fun traceOfSquare(size: Int): Int {
    val matrix = Array(size) { row -> IntArray(size) { column -> (row + column) % 7 } }
    val square = Array(size) { IntArray(size) }
    for (row in 0 until size) {
        for (column in 0 until size) {
            var sum = 0
            for (k in 0 until size) sum += matrix[row][k] * matrix[k][column]
            square[row][column] = sum
        }
    }
    return (0 until size).sumOf { square[it][it] }
}

fun main() {
    println(countPrimes(3_000_000))
    println(traceOfSquare(180))
}
