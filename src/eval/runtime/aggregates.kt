// What turns an iterable into one value.

private fun failNoMatch(elements: Any): Nothing = throw NoSuchElementException(
    "${broadKindOf(elements)} contains no ${if (elements is CharSequence) "character" else "element"} " +
        "matching the predicate."
)

private fun broadKindOf(elements: Any): String = if (elements is List<*>) "Collection" else kindOf(elements)

fun <T> Iterable<T>.any(): Boolean = iterator().hasNext()

fun <T> Iterable<T>.any(test: (T) -> Boolean): Boolean {
    for (element in this) if (test(element)) return true
    return false
}

fun <T> Iterable<T>.all(test: (T) -> Boolean): Boolean {
    for (element in this) if (!test(element)) return false
    return true
}

fun <T> Iterable<T>.none(): Boolean = !iterator().hasNext()
fun <T> Iterable<T>.none(test: (T) -> Boolean): Boolean = !any(test)

fun <T> Iterable<T>.count(): Int {
    if (this is Collection<T>) return size
    var count = 0
    for (element in this) count++
    return count
}

fun <T> Iterable<T>.count(test: (T) -> Boolean): Int {
    var count = 0
    for (element in this) if (test(element)) count++
    return count
}

fun <T> Iterable<T>.contains(element: T): Boolean =
    if (this is Collection<T>) contains(element) else indexOf(element) >= 0

fun <T> Iterable<T>.indexOf(element: T): Int {
    var index = 0
    for (item in this) if (element == item) return index else index++
    return -1
}

fun <T> Iterable<T>.lastIndexOf(element: T): Int = indexOfLast { element == it }

fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean): Int {
    var index = 0
    for (element in this) if (test(element)) return index else index++
    return -1
}

fun <T> Iterable<T>.indexOfLast(test: (T) -> Boolean): Int {
    var found = -1
    var index = 0
    for (element in this) {
        if (test(element)) found = index
        index++
    }
    return found
}

fun <T> Iterable<T>.first(): T {
    for (element in this) return element
    failEmpty(this)
}

fun <T> Iterable<T>.first(test: (T) -> Boolean): T {
    for (element in this) if (test(element)) return element
    failNoMatch(this)
}

fun <T> Iterable<T>.firstOrNull(): T? {
    for (element in this) return element
    return null
}

fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean): T? {
    for (element in this) if (test(element)) return element
    return null
}

fun <T> Iterable<T>.find(test: (T) -> Boolean): T? = firstOrNull(test)

fun <T, R> Iterable<T>.firstNotNullOfOrNull(transform: (T) -> R?): R? {
    for (element in this) return transform(element) ?: continue
    return null
}

fun <T, R : Any> Iterable<T>.firstNotNullOf(transform: (T) -> R?): R =
    firstNotNullOfOrNull(transform) ?: throw NoSuchElementException(
        "No element of the ${broadKindOf(this).lowercase()} was transformed to a non-null value."
    )

fun <T> Iterable<T>.last(test: ((T) -> Boolean)? = null): T {
    var found: T? = null
    var isFound = false
    for (element in this) if (test == null || test(element)) {
        found = element
        isFound = true
    }
    return if (isFound) sameValue(found) else if (test == null) failEmpty(this) else failNoMatch(this)
}

fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = { true }): T? {
    var found: T? = null
    for (element in this) if (test(element)) found = element
    return found
}

fun <T> Iterable<T>.findLast(test: (T) -> Boolean): T? = lastOrNull(test)

private fun <T> firstTwo(elements: Iterable<T>, test: ((T) -> Boolean)?): List<T> {
    val found = ArrayList<T>()
    for (element in elements) if (test == null || test(element)) {
        found.add(element)
        if (found.size == 2) break
    }
    return found
}

fun <T> Iterable<T>.single(test: ((T) -> Boolean)? = null): T {
    val found = firstTwo(this, test)
    if (found.isEmpty()) if (test == null) failEmpty(this) else failNoMatch(this)
    require(found.size == 1) {
        if (test == null) "${kindOf(this)} has more than one element."
        else "${if (this is List<*>) "Collection" else kindOf(this)} contains more than one matching element."
    }
    return found[0]
}

fun <T> Iterable<T>.singleOrNull(test: ((T) -> Boolean)? = null): T? {
    val found = firstTwo(this, test)
    return if (found.size == 1) found[0] else null
}

fun <T> Iterable<T>.elementAtOrElse(index: Int, default: (Int) -> T): T {
    if (this is List<T>) return getOrElse(index, default)
    var count = 0
    if (index >= 0) for (element in this) if (count++ == index) return element
    return default(index)
}

fun <T> Iterable<T>.elementAtOrNull(index: Int): T? = elementAtOrElse<T?>(index) { null }

fun <T> Iterable<T>.elementAt(index: Int): T =
    if (this is List<T>) this[index] else elementAtOrElse(index) {
        throw IndexOutOfBoundsException("${kindOf(this)} doesn't contain element at index $index.")
    }

fun <T, R> Iterable<T>.fold(initial: R, combine: (R, T) -> R): R {
    var result = initial
    for (element in this) result = combine(result, element)
    return result
}

fun <T, R> Iterable<T>.foldIndexed(initial: R, combine: (Int, R, T) -> R): R {
    var index = 0
    return fold(initial) { result, element -> combine(index++, result, element) }
}

private fun <T> reducedOr(elements: Iterable<T>, combine: (T, T) -> T, ifEmpty: () -> T): T {
    val iterator = elements.iterator()
    if (!iterator.hasNext()) return ifEmpty()
    var result = iterator.next()
    for (element in iterator) result = combine(result, element)
    return result
}

fun <T> Iterable<T>.reduce(combine: (T, T) -> T): T = reducedOr(this, combine) {
    throw UnsupportedOperationException("Empty ${broadKindOf(this).lowercase()} can't be reduced.")
}

fun <T> Iterable<T>.reduceOrNull(combine: (T, T) -> T): T? = reducedOr(this, combine) { sameValue(null) }

fun <T> Iterable<T>.reduceIndexed(combine: (Int, T, T) -> T): T {
    var index = 1
    return reduce { result: T, element -> combine(index++, result, element) }
}

fun <T, R> Iterable<T>.runningFold(initial: R, combine: (R, T) -> R): List<R> {
    if ((this is Collection<T> || this is CharSequence || isArray(this)) && none()) return listOf(initial)
    val results = arrayListOf(initial)
    for (element in this) results.add(combine(results[results.size - 1], element))
    return results
}

fun <T, R> Iterable<T>.runningFoldIndexed(initial: R, combine: (Int, R, T) -> R): List<R> {
    var index = 0
    return runningFold(initial) { result, element -> combine(index++, result, element) }
}

fun <T, R> Iterable<T>.scan(initial: R, combine: (R, T) -> R): List<R> = runningFold(initial, combine)

fun <T, R> Iterable<T>.scanIndexed(initial: R, combine: (Int, R, T) -> R): List<R> =
    runningFoldIndexed(initial, combine)

fun <T> Iterable<T>.runningReduce(combine: (T, T) -> T): List<T> {
    val all = toList()
    return if (all.isEmpty()) all else all.drop(1).runningFold(all[0], combine).toMutableList()
}

fun <T> Iterable<T>.runningReduceIndexed(combine: (Int, T, T) -> T): List<T> {
    var index = 1
    return runningReduce { result: T, element -> combine(index++, result, element) }
}

fun <T> Iterable<T>.sum(resultClass: kotlin.reflect.KClass<*>): Any {
    var sum: Any = numberAs(0, resultClass)
    for (element in this) sum = addNumbers(sum, element)
    return sum
}

fun <T> Iterable<T>.sumOf(selector: (T) -> Any, resultClass: kotlin.reflect.KClass<*>): Any {
    val isBig = resultClass == BigInteger::class || resultClass == BigDecimal::class
    var sum: Any = if (!isBig) numberAs(0, resultClass)
    else if (resultClass == BigInteger::class) BigInteger.ZERO else BigDecimal.ZERO
    for (element in this) {
        val term = selector(element)
        sum = if (!isBig) addNumbers(sum, term)
        else if (term is BigInteger) term.add(sameValue(sum)) else (term as BigDecimal).add(sameValue(sum))
    }
    return sum
}

fun <T> Iterable<T>.sumBy(selector: (T) -> Int): Int {
    var sum = 0
    for (element in this) sum += selector(element)
    return sum
}

fun <T> Iterable<T>.sumByDouble(selector: (T) -> Double): Double {
    var sum = 0.0
    for (element in this) sum += selector(element)
    return sum
}

fun Iterable<Number>.average(): Double {
    var sum = 0.0
    var count = 0
    for (element in this) {
        sum += element.toDouble()
        count++
    }
    return sum / count
}

// As in `Math.min`, NaN is also the least of floating numbers.
private fun <T : Comparable<T>> extremeOf(elements: Iterable<T>, sign: Int): T? {
    var best: T? = null
    for (element in elements) {
        if (best == null || element.compareTo(best).sign == sign) best = element
        if ((element is Double || element is Float) && sameValue<Double>(element).isNaN()) return element
    }
    return best
}

fun <T : Comparable<T>> Iterable<T>.maxOrNull(): T? = extremeOf(this, 1)
fun <T : Comparable<T>> Iterable<T>.minOrNull(): T? = extremeOf(this, -1)
fun <T : Comparable<T>> Iterable<T>.max(): T = extremeOf(this, 1) ?: throw NoSuchElementException()
fun <T : Comparable<T>> Iterable<T>.min(): T = extremeOf(this, -1) ?: throw NoSuchElementException()
fun <T, R : Comparable<R>> Iterable<T>.maxOfOrNull(selector: (T) -> R): R? = extremeOf(map(selector), 1)
fun <T, R : Comparable<R>> Iterable<T>.minOfOrNull(selector: (T) -> R): R? = extremeOf(map(selector), -1)

fun <T, R : Comparable<R>> Iterable<T>.maxOf(selector: (T) -> R): R =
    extremeOf(map(selector), 1) ?: throw NoSuchElementException()

fun <T, R : Comparable<R>> Iterable<T>.minOf(selector: (T) -> R): R =
    extremeOf(map(selector), -1) ?: throw NoSuchElementException()

private fun <T, R : Comparable<R>> extremeBy(
    elements: Iterable<T>,
    sign: Int,
    selector: (T) -> R,
    isRequired: Boolean,
): T? {
    val iterator = elements.iterator()
    if (!iterator.hasNext()) return if (isRequired) throw NoSuchElementException() else null
    var best = iterator.next()
    if (!iterator.hasNext()) return best
    var bestKey = selector(best)
    for (element in iterator) {
        val key = selector(element)
        if (bestKey.compareTo(key).sign == -sign) {
            best = element
            bestKey = key
        }
    }
    return best
}

fun <T, R : Comparable<R>> Iterable<T>.maxByOrNull(selector: (T) -> R): T? = extremeBy(this, 1, selector, false)
fun <T, R : Comparable<R>> Iterable<T>.minByOrNull(selector: (T) -> R): T? = extremeBy(this, -1, selector, false)
fun <T, R : Comparable<R>> Iterable<T>.maxBy(selector: (T) -> R): T? = extremeBy(this, 1, selector, true)
fun <T, R : Comparable<R>> Iterable<T>.minBy(selector: (T) -> R): T? = extremeBy(this, -1, selector, true)
fun <T> Iterable<T>.maxWithOrNull(comparator: Comparator<T>): T? = reduceOrNull { a: T, b -> maxOf(a, b, comparator) }
fun <T> Iterable<T>.minWithOrNull(comparator: Comparator<T>): T? = reduceOrNull { a: T, b -> minOf(a, b, comparator) }

fun <T> Iterable<T>.maxWith(comparator: Comparator<T>): T =
    reducedOr(this, { a, b -> maxOf(a, b, comparator) }) { throw NoSuchElementException() }

fun <T> Iterable<T>.minWith(comparator: Comparator<T>): T =
    reducedOr(this, { a, b -> minOf(a, b, comparator) }) { throw NoSuchElementException() }

fun <T, R> Iterable<T>.maxOfWith(comparator: Comparator<R>, selector: (T) -> R): R = map(selector).maxWith(comparator)
fun <T, R> Iterable<T>.minOfWith(comparator: Comparator<R>, selector: (T) -> R): R = map(selector).minWith(comparator)

fun <T, A : Appendable> Iterable<T>.joinTo(
    to: A, separator: CharSequence = ", ", prefix: CharSequence = "", postfix: CharSequence = "",
    limit: Int = -1, truncated: CharSequence = "...", transform: ((T) -> CharSequence)? = null,
): A { to.append(joinToString(separator, prefix, postfix, limit, truncated, transform)); return to }

fun <T> Iterable<T>.joinToString(
    separator: CharSequence = ", ", prefix: CharSequence = "", postfix: CharSequence = "",
    limit: Int = -1, truncated: CharSequence = "...", transform: ((T) -> CharSequence)? = null,
): String {
    val text = StringBuilder(prefix)
    var count = 0
    for (element in this) {
        if (count > 0) text.append(separator)
        if (count++ == limit) {
            text.append(truncated)
            break
        }
        val part: Any? = if (transform == null) element else transform(element)
        text.append(part)
    }
    return text.append(postfix).toString()
}

fun <T, R> Iterable<T>.maxOfWithOrNull(comparator: Comparator<R>, selector: (T) -> R): R? =
    map(selector).maxWithOrNull(comparator)

fun <T, R> Iterable<T>.minOfWithOrNull(comparator: Comparator<R>, selector: (T) -> R): R? =
    map(selector).minWithOrNull(comparator)

fun <T> Iterable<T>.reduceIndexedOrNull(combine: (Int, T, T) -> T): T? {
    var index = 1
    return reduceOrNull { result: T, element -> combine(index++, result, element) }
}
