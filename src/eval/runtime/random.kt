// Random numbers. With a seed, both generators give the JVM's sequences.

class JavaRandom(seed: Long = randomLong()) {
    private var state = 0L
    private var spare: Double? = null
    init { setSeed(seed) }

    fun setSeed(seed: Long) {
        state = (seed xor 0x5DEECE66D) and 0xFFFFFFFFFFFF
        spare = null
    }
    fun next(bits: Int): Int {
        state = (state * 0x5DEECE66D + 11) and 0xFFFFFFFFFFFF
        return (state ushr 48 - bits).toInt()
    }
    fun nextInt(): Int = next(32)
    fun nextInt(bound: Int): Int {
        require(bound > 0) { "bound must be positive" }
        if (bound and bound - 1 == 0) return (bound.toLong() * next(31) shr 31).toInt()
        while (true) {
            val bits = next(31)
            if (bits - bits % bound + (bound - 1) >= 0) return bits % bound
        }
    }
    fun nextLong(): Long = (next(32).toLong() shl 32) + next(32)
    fun nextBoolean(): Boolean = next(1) != 0
    fun nextFloat(): Float = next(24) / 16777216f
    fun nextDouble(): Double = ((next(26).toLong() shl 27) + next(27)) / 9007199254740992.0
    fun nextGaussian(): Double {
        spare?.let {
            spare = null
            return it
        }
        while (true) {
            val x = 2 * nextDouble() - 1
            val y = 2 * nextDouble() - 1
            val square = x * x + y * y
            if (square >= 1 || square == 0.0) continue
            val factor = sqrt(-2 * ln(square) / square)
            spare = y * factor
            return x * factor
        }
    }
}

private class XorWow(var x: Int, var y: Int) : kotlin.random.Random() {
    var z = 0
    var w = 0
    var v = x.inv()
    var counter = (x shl 10) xor (y ushr 4)
    init { repeat(64) { nextInt() } }

    override fun nextInt(): Int {
        val t = x xor (x ushr 2)
        x = y
        y = z
        z = w
        w = v
        v = t xor (t shl 1) xor w xor (w shl 4)
        counter += 362437
        return v + counter
    }
    override fun nextBits(bitCount: Int): Int = (nextInt().toUInt().toLong() shr 32 - bitCount).toInt()
}

fun Random(seed: Number): kotlin.random.Random = XorWow(seed.toInt(), (seed.toLong() shr 32).toInt())

fun kotlin.random.Random.Default.nextBits(bitCount: Int): Int =
    if (bitCount == 0) 0 else randomLong().toInt() ushr 32 - bitCount

fun kotlin.random.Random.nextInt(): Int = nextBits(32)
fun kotlin.random.Random.nextInt(until: Int): Int = nextInt(0, until)

fun kotlin.random.Random.nextInt(from: Int, until: Int): Int {
    require(until > from) { "Random range is empty: [$from, $until)." }
    val count = until - from
    if (count and -count == count) return from + nextBits(count.countTrailingZeroBits())
    while (true) {
        val bits = nextInt()
        val offset = (bits ushr 1) % count
        if (count < 0) { if (bits in from until until) return bits }
        else if ((bits ushr 1) - offset + (count - 1) >= 0) return from + offset
    }
}

fun kotlin.random.Random.nextInt(range: IntRange): Int =
    if (range.last < Int.MAX_VALUE) nextInt(range.first, range.last + 1)
    else if (range.first > Int.MIN_VALUE) nextInt(range.first - 1, range.last) + 1
    else nextInt()

fun kotlin.random.Random.nextLong(): Long = (nextInt().toLong() shl 32) + nextInt()
fun kotlin.random.Random.nextLong(until: Long): Long = nextLong(0, until)

fun kotlin.random.Random.nextLong(from: Long, until: Long): Long {
    require(until > from) { "Random range is empty: [$from, $until)." }
    val count = until - from
    if (count > 0 && count and -count == count) {
        val bits = count.countTrailingZeroBits()
        return from + if (bits < 32) nextBits(bits).toLong()
        else ((if (bits == 32) 0L else nextBits(bits - 32).toLong()) shl 32) + (nextInt().toLong() and 0xFFFFFFFF)
    }
    while (true) {
        val bits = nextLong()
        val offset = (bits ushr 1) % count
        if (count < 0) { if (bits in from until until) return bits }
        else if ((bits ushr 1) - offset + (count - 1) >= 0) return from + offset
    }
}

fun kotlin.random.Random.nextBoolean(): Boolean = nextBits(1) != 0
fun kotlin.random.Random.nextFloat(): Float = nextBits(24) / 16777216f
fun kotlin.random.Random.nextDouble(): Double = ((nextBits(26).toLong() shl 27) + nextBits(27)) / 9007199254740992.0
fun kotlin.random.Random.nextDouble(until: Double): Double = nextDouble(0.0, until)

fun kotlin.random.Random.nextDouble(from: Double, until: Double): Double {
    require(until > from) { "Random range is empty: [$from, $until)." }
    return minOf(from + nextDouble() * (until - from), until.nextDown())
}

fun <T> Collection<T>.random(random: kotlin.random.Random = kotlin.random.Random): T =
    if (isEmpty()) throw NoSuchElementException("Collection is empty.") else elementAt(random.nextInt(size))

fun <T> Collection<T>.randomOrNull(random: kotlin.random.Random = kotlin.random.Random): T? =
    if (isEmpty()) null else random(random)

private fun checkNotEmpty(range: ClosedRange<*>) {
    if (range.isEmpty()) throw NoSuchElementException("Cannot get random in empty range: $range")
}

fun IntRange.random(random: kotlin.random.Random = kotlin.random.Random): Int {
    checkNotEmpty(this)
    return if (last < Int.MAX_VALUE) random.nextInt(first, last + 1)
    else random.nextLong(first.toLong(), last + 1L).toInt()
}

fun LongRange.random(random: kotlin.random.Random = kotlin.random.Random): Long {
    checkNotEmpty(this)
    return random.nextLong(first, last + 1)
}

fun CharRange.random(random: kotlin.random.Random = kotlin.random.Random): Char {
    checkNotEmpty(this)
    return random.nextInt(first.code, last.code + 1).toChar()
}

private fun <T> shuffleBy(list: MutableList<T>, below: (Int) -> Int) {
    for (index in list.size - 1 downTo 1) list[index] = list.set(below(index + 1), list[index])
}

fun <T> MutableList<T>.shuffle(random: kotlin.random.Random = kotlin.random.Random) =
    shuffleBy(this) { random.nextInt(it) }

fun <T> MutableList<T>.shuffle(random: java.util.Random) = shuffleBy(this) { random.nextInt(it) }

fun <T> Iterable<T>.shuffled(random: kotlin.random.Random = kotlin.random.Random): List<T> =
    toMutableList().apply { shuffle(random) }

fun <T> Iterable<T>.shuffled(random: java.util.Random): List<T> = toMutableList().apply { shuffle(random) }

fun <T> java.util.Collections.shuffle(list: MutableList<T>, random: java.util.Random = java.util.Random()) =
    list.shuffle(random)

fun kotlin.random.Random.nextBytes(size: Int): ByteArray = nextBytes(ByteArray(size))

fun kotlin.random.Random.nextBytes(array: ByteArray): ByteArray {
    for (start in array.indices step 4) {
        val count = minOf(4, array.size - start)
        val bits = if (count == 4) nextInt() else nextBits(8 * count)
        for (index in 0 until count) array[start + index] = (bits ushr 8 * index).toByte()
    }
    return array
}
