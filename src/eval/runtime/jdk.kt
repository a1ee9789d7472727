// Small parts of the JDK that programs lean on.

fun System.nanoTime(): Long = clockNanos()
fun System.currentTimeMillis(): Long = clockNanos() / 1_000_000
fun System.lineSeparator(): String = "\n"
fun System.exit(status: Int) { kotlin.system.exitProcess(status) }
fun System.gc() {}

fun System.getProperty(name: String): String =
    if (name == "line.separator") "\n" else unsupported("the system property $name")

// Text is always formatted as in these locales.
private fun englishLocale(): Any = newInstance(java.util.Locale::class)
val java.util.Locale.ROOT: Any get() = englishLocale()
val java.util.Locale.ENGLISH: Any get() = englishLocale()
val java.util.Locale.US: Any get() = englishLocale()
val java.util.Locale.UK: Any get() = englishLocale()
fun java.util.Locale.getDefault(): Any = englishLocale()
fun java.util.Locale.toString(): String = unsupported("the name of a locale")

fun java.util.Objects.equals(a: Any?, b: Any?): Boolean = a == b
fun java.util.Objects.hashCode(value: Any?): Int = value.hashCode()
fun java.util.Objects.hash(vararg values: Any?): Int = values.contentHashCode()
fun java.util.Objects.toString(value: Any?): String = "$value"
fun java.util.Objects.isNull(value: Any?): Boolean = value == null
fun java.util.Objects.nonNull(value: Any?): Boolean = value != null

fun <T> java.util.Objects.requireNonNullElse(value: T?, other: T): T =
    value ?: other ?: throw NullPointerException("defaultObj")

fun <T> java.util.Objects.requireNonNull(value: T?, message: String? = null): T =
    value ?: throw NullPointerException(message)

data class Optional<T>(private val value: T?) {
    fun isPresent(): Boolean = value != null
    fun isEmpty(): Boolean = value == null
    fun get(): T = value ?: throw NoSuchElementException("No value present")
    fun orElseThrow(): T = get()
    fun orElse(other: T): T = value ?: other
    fun orElseGet(other: java.util.function.Supplier<T>): T = value ?: other.get()
    fun ifPresent(action: java.util.function.Consumer<T>) { if (value != null) action.accept(value) }
    fun filter(test: java.util.function.Predicate<T>): Any = Optional(value?.takeIf { test.test(it) })
    fun map(transform: java.util.function.Function<T, Any?>): Any = Optional(value?.let { transform.apply(it) })
    fun flatMap(transform: java.util.function.Function<T, Any>): Any =
        if (value == null) this else transform.apply(value)
    override fun toString(): String = if (value == null) "Optional.empty" else "Optional[$value]"
}

fun java.util.Optional<*>.ofNullable(value: Any?): Any = newInstance(java.util.Optional::class, value)
fun java.util.Optional<*>.of(value: Any?): Any = java.util.Optional.ofNullable(value!!)
fun java.util.Optional<*>.empty(): Any = java.util.Optional.ofNullable<Any>(null)

class AtomicInteger(private var value: Int = 0) {
    fun get(): Int = value
    fun set(new: Int) { value = new }
    fun addAndGet(delta: Int): Int = (value + delta).also { value = it }
    fun getAndAdd(delta: Int): Int = value.also { value += delta }
    fun incrementAndGet(): Int = ++value
    fun decrementAndGet(): Int = --value
    fun getAndIncrement(): Int = value++
    fun getAndDecrement(): Int = value--
    fun getAndSet(new: Int): Int = value.also { value = new }
    fun compareAndSet(old: Int, new: Int): Boolean = (value == old).also { if (it) value = new }
    override fun toString(): String = "$value"
}

class AtomicLong(private var value: Long = 0) {
    fun get(): Long = value
    fun set(new: Long) { value = new }
    fun addAndGet(delta: Long): Long = (value + delta).also { value = it }
    fun incrementAndGet(): Long = ++value
    fun decrementAndGet(): Long = --value
    fun getAndIncrement(): Long = value++
    override fun toString(): String = "$value"
}

class AtomicBoolean(private var value: Boolean = false) {
    fun get(): Boolean = value
    fun set(new: Boolean) { value = new }
    fun getAndSet(new: Boolean): Boolean = value.also { value = new }
    fun compareAndSet(old: Boolean, new: Boolean): Boolean = (value == old).also { if (it) value = new }
    override fun toString(): String = "$value"
}

fun java.util.Base64.getEncoder(): Any = newInstance(java.util.Base64.Encoder::class)

fun java.util.Base64.Encoder.encodeToString(bytes: ByteArray): String = bytes.asList().chunked(3) { group ->
    val digits = ('A'..'Z') + ('a'..'z') + ('0'..'9') + '+' + '/'
    val bits = (0..2).fold(0) { bits, index -> bits shl 8 or (group.getOrElse(index) { 0 }.toInt() and 255) }
    String(CharArray(4) { if (it > group.size) '=' else digits[bits shr 18 - 6 * it and 63] })
}.joinToString("")

class StringJoiner(
    private val separator: CharSequence,
    private val prefix: CharSequence = "",
    private val suffix: CharSequence = "",
) {
    private val parts = ArrayList<String>()
    fun add(part: CharSequence?): Any {
        parts.add("$part")
        return this
    }
    override fun toString(): String = parts.joinToString(separator, prefix, suffix)
}

class StringTokenizer(text: String, delimiters: String = " \t\n\r\u000C") {
    private val tokens = ArrayDeque(text.split(*delimiters.toCharArray()).filter { it.isNotEmpty() })
    fun countTokens(): Int = tokens.size
    fun hasMoreTokens(): Boolean = tokens.size > 0
    fun hasMoreElements(): Boolean = tokens.size > 0
    fun nextToken(): String = tokens.removeFirstOrNull() ?: throw NoSuchElementException()
}

class BitSet(capacity: Int = 64) {
    private var bits = BooleanArray(capacity)
    fun get(index: Int): Boolean =
        if (index < 0) throw IndexOutOfBoundsException("bitIndex < 0: $index") else index < bits.size && bits[index]
    fun set(index: Int, value: Boolean = true) {
        if (get(index) == value) return
        if (index >= bits.size) bits = bits.copyOf(maxOf(2 * bits.size, index + 1))
        bits[index] = value
    }
    fun set(from: Int, to: Int, value: Boolean = true) { for (index in from until to) set(index, value) }
    fun clear() = bits.fill(false)
    fun clear(from: Int, to: Int = from + 1) = set(from, to, false)
    fun flip(from: Int, to: Int = from + 1) { for (index in from until to) set(index, !get(index)) }
    fun and(other: java.util.BitSet) { for (index in bits.indices) if (!other.get(index)) bits[index] = false }
    fun andNot(other: java.util.BitSet) { for (index in bits.indices) if (other.get(index)) bits[index] = false }
    fun or(other: java.util.BitSet) { for (index in 0 until other.length()) if (other.get(index)) set(index) }
    fun xor(other: java.util.BitSet) { for (index in 0 until other.length()) if (other.get(index)) flip(index) }
    fun size(): Int = (bits.size + 63) / 64 * 64
    fun length(): Int = bits.lastIndexOf(true) + 1
    fun isEmpty(): Boolean = true !in bits
    fun cardinality(): Int = bits.count { it }
    fun nextSetBit(from: Int): Int {
        for (index in from until bits.size) if (bits[index]) return index
        return -1
    }
    fun previousSetBit(from: Int): Int = (minOf(from, bits.size - 1) downTo 0).find { bits[it] } ?: -1
    fun nextClearBit(from: Int): Int {
        var index = from
        while (get(index)) index++
        return index
    }
    fun clone(): Any = BitSet().also { it.bits = bits.copyOf() }
    private fun members(): List<Int> = bits.indices.filter { bits[it] }
    override fun equals(other: Any?): Boolean = other is BitSet && members() == other.members()
    override fun hashCode(): Int =
        members().fold(1234L) { hash, bit -> hash xor (1L shl bit) * (bit / 64 + 1) }.hashCode()
    override fun toString(): String = members().joinToString(", ", "{", "}")
}
