// Ranges and progressions. The pieces for `Int` also serve `Long`, `Char` and the unsigned types, whose primitives
// keep the same three fields.

fun IntProgression.toString(): String = when {
    this is ClosedRange<*> -> "$first..$last"
    step > 0 -> "$first..$last step $step"
    else -> "$first downTo $last step ${-sameValue<Long>(step)}"
}

fun IntProgression.hashCode(): Int {
    val hash = 31 * first.hashCode() + last.hashCode()
    return if (isEmpty()) -1 else if (this is ClosedRange<*>) hash else 31 * hash + step.hashCode()
}

fun IntProgression.equals(other: Any?): Boolean {
    if (other == null || !this::class.isInstance(other)) return false
    val that = sameValue<IntProgression>(other)
    return isEmpty() && that.isEmpty() || first == that.first && last == that.last && step == that.step
}

val IntProgression.endExclusive: Any get() = numberAs(sameValue<Long>(last) + 1, sameValue<Any>(last)::class)
fun IntProgression.first(): Any = if (isEmpty()) throw NoSuchElementException("Progression $this is empty.") else first
fun IntProgression.last(): Any = if (isEmpty()) throw NoSuchElementException("Progression $this is empty.") else last

fun IntProgression.step(step: Any): Any {
    val size = sameValue<Long>(step)
    require(size > 0) { "Step must be positive, was: $step." }
    return progressionOf(first, last, if (this.step > 0) size else -size)
}

fun IntProgression.reversed(): Any = progressionOf(last, first, -sameValue<Long>(step))

fun IntProgression.Companion.fromClosedRange(first: Int, last: Int, step: Int): Any =
    progressionOf(first, last, step.toLong())

fun Double.rangeTo(that: Any): Any = FloatingRange(this, sameValue(that))
fun Float.rangeTo(that: Any): Any = FloatingRange(sameValue(this), sameValue(that))
fun <T : Comparable<T>> T.rangeUntil(that: T): OpenEndRange<T> = OpenRange(this, that)

private data class FloatingRange(override val start: Double, override val endInclusive: Double) :
    ClosedFloatingPointRange<Double> {
    override fun lessThanOrEquals(a: Double, b: Double): Boolean = a <= b
    override fun contains(value: Double): Boolean = value >= start && value <= endInclusive
    override fun isEmpty(): Boolean = !(start <= endInclusive)
    override fun toString(): String = "$start..$endInclusive"
}

private data class OpenRange<T : Comparable<T>>(override val start: T, override val endExclusive: T) : OpenEndRange<T> {
    override fun toString(): String = "$start..<$endExclusive"
}

fun <T : Comparable<T>> T.rangeTo(that: T): ClosedRange<T> = ComparableRange(this, that)

private data class ComparableRange<T : Comparable<T>>(override val start: T, override val endInclusive: T) :
    ClosedRange<T> {
    override fun toString(): String = "$start..$endInclusive"
}

fun <T : Comparable<T>> ClosedRange<T>.contains(value: T?): Boolean =
    value != null && value >= start && value <= endInclusive

fun <T : Comparable<T>> ClosedRange<T>.isEmpty(): Boolean = start > endInclusive
fun <T : Comparable<T>> OpenEndRange<T>.contains(value: T): Boolean = value >= start && value < endExclusive
fun <T : Comparable<T>> OpenEndRange<T>.isEmpty(): Boolean = start >= endExclusive
val IntRange.Companion.EMPTY: IntRange get() = 1..0
val LongRange.Companion.EMPTY: LongRange get() = 1L..0L
val CharRange.Companion.EMPTY: CharRange get() = '\u0001'..'\u0000'
