// Comparing, and comparators.

fun <T : Comparable<T>> compareValues(a: T?, b: T?): Int =
    if (a == null) (if (b == null) 0 else -1) else if (b == null) 1 else a.compareTo(b)

private fun compareAny(a: Any?, b: Any?): Int =
    compareValues(sameValue<Comparable<Any>?>(a), sameValue<Comparable<Any>?>(b))

fun <T> compareValuesBy(a: T, b: T, selector: (T) -> Any?): Int = compareAny(selector(a), selector(b))

fun <T, K> compareValuesBy(a: T, b: T, comparator: Comparator<K>, selector: (T) -> K): Int =
    comparator.compare(selector(a), selector(b))

fun <T> compareValuesBy(a: T, b: T, vararg selectors: (T) -> Any?): Int {
    for (selector in selectors) {
        val order = compareAny(selector(a), selector(b))
        if (order != 0) return order
    }
    return 0
}

fun <T> Comparable<T>.compareTo(other: T): Int = compareTo(other)
fun <T> compareBy(selector: (T) -> Any?): Comparator<T> = Comparator { a, b -> compareAny(selector(a), selector(b)) }

fun <T> compareBy(vararg selectors: (T) -> Comparable<*>?): Comparator<T> =
    Comparator { a, b -> compareValuesBy(a, b, *selectors) }

fun <T, K> compareBy(comparator: Comparator<K>, selector: (T) -> K): Comparator<T> =
    Comparator { a, b -> comparator.compare(selector(a), selector(b)) }

fun <T> compareByDescending(selector: (T) -> Any?): Comparator<T> =
    Comparator { a, b -> compareAny(selector(b), selector(a)) }

fun <T, K> compareByDescending(comparator: Comparator<K>, selector: (T) -> K): Comparator<T> =
    compareBy(comparator, selector).reversed()

fun <T : Comparable<T>> naturalOrder(): Comparator<T> = Comparator { a, b -> a.compareTo(b) }
fun <T : Comparable<T>> reverseOrder(): Comparator<T> = Comparator { a, b -> b.compareTo(a) }

private fun <T> nullsAt(side: Int, comparator: Comparator<T>?): Comparator<T?> = Comparator { a, b ->
    if (a == null) (if (b == null) 0 else side) else if (b == null) -side else compareUsing(comparator, a, b)
}

fun <T> nullsFirst(comparator: Comparator<T>? = null): Comparator<T?> = nullsAt(-1, comparator)
fun <T> nullsLast(comparator: Comparator<T>? = null): Comparator<T?> = nullsAt(1, comparator)
fun <T> Comparator<T>.reversed(): Comparator<T> = Comparator { a, b -> compare(b, a) }

fun <T> Comparator<T>.then(next: Comparator<T>): Comparator<T> = Comparator { a, b ->
    val order = compare(a, b)
    if (order != 0) order else next.compare(a, b)
}

fun <T> Comparator<T>.thenDescending(next: Comparator<T>): Comparator<T> = then(next.reversed())
fun <T> Comparator<T>.thenComparator(next: (T, T) -> Int): Comparator<T> = then(Comparator(next))
fun <T> Comparator<T>.thenBy(selector: (T) -> Comparable<*>?): Comparator<T> = then(compareBy(selector))

fun <T, K> Comparator<T>.thenBy(comparator: Comparator<K>, selector: (T) -> K): Comparator<T> =
    then(compareBy(comparator, selector))

fun <T> Comparator<T>.thenByDescending(selector: (T) -> Comparable<*>?): Comparator<T> =
    then(compareByDescending(selector))

fun <T> Comparator<T>.thenComparing(next: Comparator<T>): Comparator<T> = then(next)

fun <T> Comparator<T>.thenComparing(key: java.util.function.Function<T, Comparable<*>>): Comparator<T> =
    thenBy { key.apply(it) }

fun <T> Comparator<T>.comparing(key: java.util.function.Function<T, Comparable<*>>): Comparator<T> =
    compareBy { key.apply(it) }

fun <T> Comparator<T>.comparingInt(key: java.util.function.ToIntFunction<T>): Comparator<T> =
    compareBy { key.applyAsInt(it) }

fun <T> Comparator<T>.comparingLong(key: java.util.function.ToLongFunction<T>): Comparator<T> =
    compareBy { key.applyAsLong(it) }

fun <T> Comparator<T>.comparingDouble(key: java.util.function.ToDoubleFunction<T>): Comparator<T> =
    compareBy { key.applyAsDouble(it) }

fun <T : Comparable<T>> Comparator<T>.naturalOrder(): Comparator<T> = kotlin.comparisons.naturalOrder()
fun <T : Comparable<T>> Comparator<T>.reverseOrder(): Comparator<T> = kotlin.comparisons.reverseOrder()

fun <T : Comparable<T>> maxOf(a: T, b: T): T = if (a >= b) a else b
fun <T : Comparable<T>> maxOf(a: T, b: T, c: T): T = maxOf(maxOf(a, b), c)
fun <T : Comparable<T>> maxOf(a: T, vararg others: T): T = (listOf(a) + others).max()
fun <T> maxOf(a: T, b: T, comparator: Comparator<T>): T = if (comparator.compare(a, b) >= 0) a else b
fun <T : Comparable<T>> minOf(a: T, b: T): T = if (a <= b) a else b
fun <T : Comparable<T>> minOf(a: T, b: T, c: T): T = minOf(minOf(a, b), c)
fun <T : Comparable<T>> minOf(a: T, vararg others: T): T = (listOf(a) + others).min()
fun <T> minOf(a: T, b: T, comparator: Comparator<T>): T = if (comparator.compare(a, b) <= 0) a else b
fun <T : Comparable<T>> T.coerceAtLeast(least: T): T = if (this < least) least else this
fun <T : Comparable<T>> T.coerceAtMost(most: T): T = if (this > most) most else this

fun <T : Comparable<T>> T.coerceIn(least: T?, most: T?): T {
    if (least != null && most != null && least > most) {
        throw IllegalArgumentException(
            "Cannot coerce value to an empty range: maximum $most is less than minimum $least."
        )
    }
    return if (least != null && this < least) least else if (most != null && this > most) most else this
}

fun <T : Comparable<T>> T.coerceIn(range: ClosedRange<T>): T =
    if (range.isEmpty()) throw IllegalArgumentException("Cannot coerce value to an empty range: $range.")
    else coerceIn(range.start, range.endInclusive)

fun <T> maxOf(a: T, b: T, c: T, comparator: Comparator<T>): T = maxOf(maxOf(a, b, comparator), c, comparator)
fun <T> minOf(a: T, b: T, c: T, comparator: Comparator<T>): T = minOf(minOf(a, b, comparator), c, comparator)

fun <T, K> Comparator<T>.thenByDescending(comparator: Comparator<K>, selector: (T) -> K): Comparator<T> =
    then(compareByDescending(comparator, selector))
