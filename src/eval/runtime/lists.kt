// Making lists and sets, and what needs an index. Arrays and strings use these too.

fun <T> emptyList(): List<T> = compacted(ArrayList<T>())
fun <T> listOf(): List<T> = compacted(ArrayList<T>())

fun <T> listOf(element: T): List<T> {
    val list = ArrayList<T>()
    list.add(element)
    return asSingleton(list)
}

fun <T> listOf(vararg elements: T): List<T> =
    if (elements.size == 0) compacted(ArrayList<T>()) else asFixedSize(copyOfStorage<T>(elements))

fun <T> listOfNotNull(element: T?): List<T> = if (element == null) emptyList() else listOf(element)
fun <T> listOfNotNull(vararg elements: T?): List<T> = elements.filterNotNull()
fun <T> mutableListOf(): MutableList<T> = ArrayList()
fun <T> mutableListOf(vararg elements: T): MutableList<T> = copyOfStorage(elements)
fun <T> arrayListOf(): ArrayList<T> = ArrayList()
fun <T> arrayListOf(vararg elements: T): ArrayList<T> = copyOfStorage(elements)

fun <T> MutableList(size: Int, init: (Int) -> T): MutableList<T> {
    if (size < 0) throw IllegalArgumentException("Illegal Capacity: $size")
    val list = ArrayList<T>()
    for (index in 0 until size) list.add(init(index))
    return list
}

fun <T> List(size: Int, init: (Int) -> T): List<T> = MutableList(size, init)
fun <T> buildList(build: MutableList<T>.() -> Unit): List<T> = asBuilt(ArrayList<T>().apply(build))
fun <T> buildList(capacity: Int, build: MutableList<T>.() -> Unit): List<T> = buildList(build)
fun <T> emptySet(): Set<T> = compacted(LinkedHashSet<T>())
fun <T> setOf(): Set<T> = emptySet()
fun <T> setOf(element: T): Set<T> = asSingleton(LinkedHashSet<T>().apply { add(element) })
fun <T> setOf(vararg elements: T): Set<T> = elements.toSet()
fun <T> setOfNotNull(element: T?): Set<T> = listOfNotNull(element).toSet()
fun <T> setOfNotNull(vararg elements: T?): Set<T> = elements.filterNotNull().toMutableSet()
fun <T> mutableSetOf(): MutableSet<T> = LinkedHashSet()
fun <T> mutableSetOf(vararg elements: T): MutableSet<T> = elements.toMutableSet()
fun <T> linkedSetOf(): MutableSet<T> = LinkedHashSet()
fun <T> linkedSetOf(vararg elements: T): MutableSet<T> = elements.toMutableSet()
fun <T> hashSetOf(): HashSet<T> = HashSet()
fun <T> hashSetOf(vararg elements: T): HashSet<T> = elements.toHashSet()
fun <T> buildSet(build: MutableSet<T>.() -> Unit): Set<T> = asBuilt(LinkedHashSet<T>().apply(build))
fun <T> buildSet(capacity: Int, build: MutableSet<T>.() -> Unit): Set<T> = buildSet(build)

val Collection<*>.indices: IntRange get() = 0..size - 1
val List<*>.lastIndex: Int get() = size - 1
fun Collection<*>.isNotEmpty(): Boolean = !isEmpty()
fun Collection<*>?.isNullOrEmpty(): Boolean = this == null || isEmpty()
fun <T> Collection<T>?.orEmpty(): List<T> = sameValue(this ?: emptyList())
fun <T> Set<T>?.orEmpty(): Set<T> = this ?: emptySet()
fun <C> Collection<*>.ifEmpty(default: () -> C): C = if (isEmpty()) default() else sameValue(this)
fun <T> List<T>.component1(): T = this[0]
fun <T> List<T>.component2(): T = this[1]
fun <T> List<T>.component3(): T = this[2]
fun <T> List<T>.component4(): T = this[3]
fun <T> List<T>.component5(): T = this[4]
fun <T> List<T>.getOrNull(index: Int): T? = if (index >= 0 && index < size) this[index] else null

fun <T> List<T>.getOrElse(index: Int, default: (Int) -> T): T =
    if (index >= 0 && index < size) this[index] else default(index)

private fun kindOf(elements: Any): String = when {
    elements is List<*> -> "List"
    elements is CharSequence -> "Char sequence"
    elements is Sequence<*> -> "Sequence"
    isArray(elements) -> "Array"
    else -> "Collection"
}

private fun failEmpty(elements: Any): Nothing = throw NoSuchElementException("${kindOf(elements)} is empty.")
fun <T> List<T>.first(): T = if (isEmpty()) failEmpty(this) else this[0]
fun <T> List<T>.last(): T = if (isEmpty()) failEmpty(this) else this[size - 1]
fun <T> List<T>.lastOrNull(): T? = if (isEmpty()) null else this[size - 1]

fun <T> List<T>.last(test: (T) -> Boolean): T {
    val index = indexOfLast(test)
    return if (index < 0) failNoMatch(this) else this[index]
}

fun <T> List<T>.lastOrNull(test: (T) -> Boolean): T? = getOrNull(indexOfLast(test))
fun <T> List<T>.findLast(test: (T) -> Boolean): T? = getOrNull(indexOfLast(test))

fun <T> List<T>.indexOfLast(test: (T) -> Boolean): Int {
    for (index in size - 1 downTo 0) if (test(this[index])) return index
    return -1
}

fun <T> List<T>.elementAt(index: Int): T = this[index]

private fun checkCount(count: Int) {
    if (count < 0) throw IllegalArgumentException("Requested element count $count is less than zero.")
}

fun <T> List<T>.takeLast(count: Int): List<T> {
    checkCount(count)
    return drop(maxOf(size - count, 0))
}

fun <T> List<T>.dropLast(count: Int): List<T> {
    checkCount(count)
    return take(maxOf(size - count, 0))
}

fun <T> List<T>.takeLastWhile(test: (T) -> Boolean): List<T> = drop(indexOfLast { !test(it) } + 1)
fun <T> List<T>.dropLastWhile(test: (T) -> Boolean): List<T> = take(indexOfLast { !test(it) } + 1)

fun <T> List<T>.slice(indices: Iterable<Int>): List<T> =
    indices.map { this[it] }.let { if (it.isEmpty()) emptyList() else it }

fun <T> List<T>.slice(indices: IntRange): List<T> = when {
    indices.isEmpty() -> emptyList()
    !isArray(this) -> subList(indices.first, indices.last + 1).toList()
    else -> asFixedSize(sameValue<Array<T>>(this).copyOfRange(indices.first, indices.last + 1).toMutableList())
}

fun <T, R> List<T>.foldRight(initial: R, combine: (T, R) -> R): R =
    foldRightIndexed(initial) { _, element, result -> combine(element, result) }

fun <T, R> List<T>.foldRightIndexed(initial: R, combine: (Int, T, R) -> R): R {
    var result = initial
    for (index in size - 1 downTo 0) result = combine(index, this[index], result)
    return result
}

fun <T> List<T>.reduceRight(combine: (T, T) -> T): T =
    reduceRightIndexed { _, element: T, result: T -> combine(element, result) }

fun <T> List<T>.reduceRightOrNull(combine: (T, T) -> T): T? = if (isEmpty()) null else reduceRight(combine)

fun <T> List<T>.reduceRightIndexedOrNull(combine: (Int, T, T) -> T): T? =
    if (isEmpty()) null else reduceRightIndexed(combine)

fun <T> List<T>.reduceRightIndexed(combine: (Int, T, T) -> T): T =
    if (isEmpty()) throw UnsupportedOperationException("Empty ${kindOf(this).lowercase()} can't be reduced.")
    else dropLast(1).foldRightIndexed(last(), combine)

fun <T> List<T>.asReversed(): List<T> = ReversedView(sameValue(this))

private class ReversedView<T>(val list: MutableList<T>) : java.util.AbstractList<T>() {
    override val size: Int get() = list.size
    override fun get(index: Int): T = list[size - 1 - index]
    override fun set(index: Int, element: T): T = list.set(size - 1 - index, element)
    override fun add(index: Int, element: T) = list.add(size - index, element)
    override fun removeAt(index: Int): T = list.removeAt(size - 1 - index)
}

fun <T> MutableList<T>.removeFirst(): T = if (isEmpty()) failEmpty(this) else removeAt(0)
fun <T> MutableList<T>.removeLast(): T = if (isEmpty()) failEmpty(this) else removeAt(size - 1)
fun <T> MutableList<T>.removeFirstOrNull(): T? = if (isEmpty()) null else removeAt(0)
fun <T> MutableList<T>.removeLastOrNull(): T? = if (isEmpty()) null else removeAt(size - 1)

fun <T> MutableList<T>.reverse() {
    val last = size - 1
    for (index in 0 until size / 2) this[index] = set(last - index, this[index])
}

fun <T> MutableList<T>.fill(element: T) { for (index in indices) this[index] = element }

fun <T> Set<T>.plus(element: T): Set<T> = toMutableSet().apply { add(element) }
fun <T> Set<T>.plus(elements: Iterable<T>): Set<T> = union(elements)
fun <T> Set<T>.plusElement(element: T): Set<T> = toMutableSet().apply { add(element) }
fun <T> Set<T>.minus(element: T): Set<T> = toMutableSet().apply { remove(element) }

fun <T> Set<T>.minus(elements: Iterable<T>): Set<T> =
    collectionOf(elements).let { if (it.isEmpty() && elements is Collection<T>) toSet() else subtract(it) }

fun <T> Set<T>.minusElement(element: T): Set<T> = toMutableSet().apply { remove(element) }

fun <T> java.util.Collections.swap(list: MutableList<T>, a: Int, b: Int) { list[a] = list.set(b, list[a]) }
fun <T> java.util.Collections.reverse(list: MutableList<T>) = list.reverse()
fun <T> java.util.Collections.fill(list: MutableList<T>, element: T) = list.fill(element)

fun <T> java.util.Collections.sort(list: MutableList<T>, comparator: Comparator<T> = sameValue(null)) =
    list.sortWith(comparator)

fun <T> java.util.Collections.rotate(list: MutableList<T>, distance: Int) {
    val old = list.toList()
    for (index in old.indices) list[(index + distance % old.size).mod(old.size)] = old[index]
}

fun <T : Comparable<T>> java.util.Collections.binarySearch(list: List<T>, element: T): Int = list.binarySearch(element)

fun <T> java.util.Collections.max(
    elements: Collection<T>,
    comparator: Comparator<T> = sameValue(naturalOrder<Int>()),
): T =
    elements.maxWith(comparator)

fun <T> java.util.Collections.min(
    elements: Collection<T>,
    comparator: Comparator<T> = sameValue(naturalOrder<Int>()),
): T =
    elements.minWith(comparator)

fun <T> java.util.Collections.indexOfSubList(list: List<T>, part: List<T>): Int =
    (0..list.size - part.size).find { list.subList(it, it + part.size) == part } ?: -1

fun <T> java.util.Collections.frequency(elements: Collection<T>, element: T): Int = elements.count { it == element }
fun <T> java.util.Collections.disjoint(a: Collection<T>, b: Collection<T>): Boolean = a.none { it in b }
fun <T> java.util.Collections.nCopies(count: Int, element: T): List<T> = asCopies(List(count) { element })

fun <T> java.util.Collections.addAll(to: MutableCollection<T>, vararg elements: T): Boolean =
    to.addAll(elements.toList())

fun <T> java.util.Collections.emptyList(): List<T> = asJavaEmpty(ArrayList<T>())
fun <T> java.util.Collections.emptySet(): Set<T> = asJavaEmpty(LinkedHashSet<T>())
fun <K, V> java.util.Collections.emptyMap(): Map<K, V> = asJavaEmpty(LinkedHashMap<K, V>())
fun <K, V> java.util.Collections.singletonMap(key: K, value: V): Map<K, V> = mapOf(Pair(key, value))
fun <T> java.util.Collections.singletonList(element: T): List<T> = listOf(element)
fun <T> java.util.Collections.singleton(element: T): Set<T> = setOf(element)

fun <T> java.util.Collections.reverseOrder(comparator: Comparator<T> = sameValue(naturalOrder<Int>())): Comparator<T> =
    comparator.reversed()
