// Sorting, and the collections that keep their elements in order.

private fun <T> compareUsing(comparator: Comparator<in T>?, a: T, b: T): Int =
    if (comparator == null) sameValue<Comparable<T>>(a).compareTo(b) else comparator.compare(a, b)

// A short list is sorted with the comparisons that the JDK makes, since a careless comparator shows them.
private fun <T> mergeSort(items: ArrayList<T>, from: Int, to: Int, comparator: Comparator<in T>?) {
    if (to - from < 2) return
    if (to - from < 32) {
        var end = from + 2
        val isDescending = compareUsing(comparator, items[from + 1], items[from]) < 0
        while (end < to && (compareUsing(comparator, items[end], items[end - 1]) < 0) == isDescending) end++
        if (isDescending) for (index in 0 until (end - from) / 2) items[from + index] = items.set(end - 1 - index, items[from + index])
        for (next in end until to) {
            val item = items[next]
            var low = from
            var high = next
            while (low < high) {
                val middle = (low + high) shr 1
                if (compareUsing(comparator, item, items[middle]) < 0) high = middle else low = middle + 1
            }
            for (index in next downTo low + 1) items[index] = items[index - 1]
            items[low] = item
        }
        return
    }
    val middle = (from + to) shr 1
    mergeSort(items, from, middle, comparator)
    mergeSort(items, middle, to, comparator)
    val left = ArrayList<T>()
    for (index in from until middle) left.add(items[index])
    var right = middle
    var at = from
    for (item in left) {
        while (right < to && compareUsing(comparator, items[right], item) < 0) items[at++] = items[right++]
        items[at++] = item
    }
}

fun <T> Iterable<T>.sortedWith(comparator: Comparator<in T>?): List<T> {
    val items: ArrayList<T> = sameValue(toMutableList())
    if (comparator != null || !sortPlainly(items)) mergeSort(items, 0, items.size, comparator)
    return items
}

fun <T> Iterable<T>.sorted(): List<T> {
    val items: ArrayList<T> = sameValue(toMutableList())
    return if (sortPlainly(items)) items else items.sortedWith(sameValue(null))
}

fun <T : Comparable<T>> Iterable<T>.sortedDescending(): List<T> = reversed().sorted().reversed()
fun <T> Iterable<T>.sortedBy(selector: (T) -> Comparable<*>?): List<T> = sortedWith(compareBy(selector))

fun <T> Iterable<T>.sortedByDescending(selector: (T) -> Comparable<*>?): List<T> =
    sortedWith(compareByDescending(selector))

private fun <T> overwrite(list: MutableList<T>, elements: List<T>) {
    if (list.size > 1) for (index in elements.indices) list[index] = elements[index]
}

fun <T : Comparable<T>> MutableList<T>.sort() = overwrite(this, sorted())
fun <T> MutableList<T>.sort(comparator: Comparator<T>) = overwrite(this, sortedWith(comparator))
fun <T> MutableList<T>.sortWith(comparator: Comparator<T>) = overwrite(this, sortedWith(comparator))
fun <T : Comparable<T>> MutableList<T>.sortDescending() = overwrite(this, sortedDescending())
fun <T> MutableList<T>.sortBy(selector: (T) -> Comparable<*>?) = sortWith(compareBy(selector))
fun <T> MutableList<T>.sortByDescending(selector: (T) -> Comparable<*>?) = sortWith(compareByDescending(selector))

fun <T> List<T>.binarySearch(from: Int = 0, to: Int = size, comparison: (T) -> Int): Int {
    var low = from
    var high = to - 1
    while (low <= high) {
        val middle = (low + high) shr 1
        val order = comparison(this[middle])
        if (order < 0) low = middle + 1 else if (order > 0) high = middle - 1 else return middle
    }
    return -low - 1
}

fun <T> List<T>.binarySearch(element: T, from: Int = 0, to: Int = size): Int =
    binarySearch(from, to) { compareValues(sameValue<String>(it), sameValue<String>(element)) }

fun <T> List<T>.binarySearch(element: T, comparator: Comparator<T>, from: Int = 0, to: Int = size): Int =
    binarySearch(from, to) { comparator.compare(it, element) }

fun <T, K : Comparable<K>> List<T>.binarySearchBy(key: K?, from: Int = 0, to: Int = size, selector: (T) -> K?): Int =
    binarySearch(from, to) { compareValues(selector(it), key) }

class PriorityQueue<T>(capacity: Int = 0, private val order: Comparator<T>? = null) : java.util.AbstractQueue<T>() {
    private val heap = ArrayList<T>()
    constructor(order: Comparator<T>?) : this(0, order)
    constructor(elements: Collection<T>) : this(0, if (elements is java.util.PriorityQueue<T>) sameValue<Comparator<T>?>(elements.comparator()) else null) {
        heap.addAll(elements)
        for (index in heap.size / 2 - 1 downTo 0) sink(index, heap[index])
    }

    fun comparator(): Comparator<T>? = order
    override val size: Int get() = heap.size
    override fun iterator(): MutableIterator<T> = object : MutableIterator<T> {
        val snapshot = heap.toList().iterator()
        var last: T? = null
        override fun hasNext(): Boolean = snapshot.hasNext()
        override fun next(): T = snapshot.next().also { last = it }
        override fun remove() { removeAt(heap.indexOf(last)) }
    }
    override fun add(element: T): Boolean = offer(element)
    override fun offer(element: T): Boolean {
        heap.add(element!!)
        rise(heap.size - 1, element)
        return true
    }
    override fun peek(): T? = if (heap.size == 0) null else heap[0]
    override fun poll(): T? = if (heap.size == 0) null else removeAt(0)
    override fun remove(element: T): Boolean {
        val index = heap.indexOf(element)
        if (index >= 0) removeAt(index)
        return index >= 0
    }
    override fun clear() = heap.clear()

    private fun removeAt(index: Int): T {
        val removed = heap[index]
        val moved = heap.removeAt(heap.size - 1)
        if (index < heap.size && sink(index, moved) == index) rise(index, moved)
        return removed
    }
    private fun rise(from: Int, element: T) {
        var at = from
        while (at > 0 && compareUsing(order, element, heap[(at - 1) shr 1]) < 0) {
            heap[at] = heap[(at - 1) shr 1]
            at = (at - 1) shr 1
        }
        heap[at] = element
    }
    private fun sink(from: Int, element: T): Int {
        var at = from
        val count = heap.size
        while (2 * at + 1 < count) {
            var child = 2 * at + 1
            if (child + 1 < count && compareUsing(order, heap[child], heap[child + 1]) > 0) child++
            if (compareUsing(order, element, heap[child]) <= 0) break
            heap[at] = heap[child]
            at = child
        }
        heap[at] = element
        return at
    }
}

// The entries are in a sorted list. The views of a part, or in reverse, are copies.
class TreeMap<K, V>(private val order: Comparator<K>? = null) : java.util.AbstractMap<K, V>() {
    private val items = ArrayList<MutableMap.MutableEntry<K, V>>()
    constructor(other: Map<K, V>) : this(if (other is java.util.SortedMap<K, V>) sameValue<Comparator<K>?>(other.comparator()) else null) {
        putAll(other)
    }

    private fun find(key: K): Int {
        var low = 0
        var high = items.size - 1
        while (low <= high) {
            val middle = (low + high) shr 1
            val side = compareUsing(order, key, items[middle].key)
            if (side > 0) low = middle + 1 else if (side < 0) high = middle - 1 else return middle
        }
        return -low - 1
    }
    /** The index of the first entry after the key, or with `isInclusive` at it. */
    private fun from(key: K, isInclusive: Boolean): Int {
        val at = find(key)
        return if (at < 0) -at - 1 else if (isInclusive) at else at + 1
    }
    private fun part(start: Int, end: Int): Any =
        TreeMap<K, V>(order).also { it.items.addAll(items.subList(start, end)) }

    fun comparator(): Comparator<K>? = order
    override val size: Int get() = items.size
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntryView(this) { items.iterator() }
    override fun get(key: K): V? {
        val at = find(key)
        return if (at < 0) null else items[at].value
    }
    override fun containsKey(key: K): Boolean = find(key) >= 0
    override fun put(key: K, value: V): V? {
        val at = find(key)
        if (at >= 0) return items[at].setValue(value)
        items.add(-at - 1, java.util.AbstractMap.SimpleEntry(key, value))
        return null
    }
    override fun remove(key: K): V? {
        val at = find(key)
        return if (at < 0) null else items.removeAt(at).value
    }
    override fun clear() = items.clear()
    fun firstEntry(): Map.Entry<K, V>? = items.getOrNull(0)
    fun lastEntry(): Map.Entry<K, V>? = items.getOrNull(items.size - 1)
    fun pollFirstEntry(): Map.Entry<K, V>? = items.removeFirstOrNull()
    fun pollLastEntry(): Map.Entry<K, V>? = items.removeLastOrNull()
    fun ceilingEntry(key: K): Map.Entry<K, V>? = items.getOrNull(from(key, true))
    fun higherEntry(key: K): Map.Entry<K, V>? = items.getOrNull(from(key, false))
    fun floorEntry(key: K): Map.Entry<K, V>? = items.getOrNull(from(key, false) - 1)
    fun lowerEntry(key: K): Map.Entry<K, V>? = items.getOrNull(from(key, true) - 1)
    fun headMap(end: K, isInclusive: Boolean = false): Any = part(0, from(end, !isInclusive))
    fun tailMap(start: K, isInclusive: Boolean = true): Any = part(from(start, isInclusive), items.size)
    fun subMap(start: K, end: K): Any = part(from(start, true), from(end, true))
    fun subMap(start: K, hasStart: Boolean, end: K, hasEnd: Boolean): Any =
        part(from(start, hasStart), from(end, !hasEnd))
    fun descendingMap(): Any =
        TreeMap<K, V>(Comparator { a, b -> compareUsing(order, b, a) }).also { it.items.addAll(items.reversed()) }
}

fun <K, V> java.util.TreeMap<K, V>.firstKey(): K = (firstEntry() ?: throw NoSuchElementException()).key
fun <K, V> java.util.TreeMap<K, V>.lastKey(): K = (lastEntry() ?: throw NoSuchElementException()).key
fun <K, V> java.util.TreeMap<K, V>.ceilingKey(key: K): K? = ceilingEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.higherKey(key: K): K? = higherEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.floorKey(key: K): K? = floorEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.lowerKey(key: K): K? = lowerEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.navigableKeySet(): Any = java.util.TreeSet<K>(comparator()).also { it.addAll(keys) }
fun <K, V> java.util.TreeMap<K, V>.descendingKeySet(): Any = navigableKeySet().descendingSet()

class TreeSet<T>(order: Comparator<T>? = null) : java.util.AbstractSet<T>() {
    private var map: java.util.NavigableMap<T, Unit> = java.util.TreeMap(order)
    constructor(elements: Collection<T>) : this(if (elements is java.util.SortedSet<T>) sameValue<Comparator<T>?>(elements.comparator()) else null) {
        addAll(elements)
    }
    private fun over(other: Any): Any = TreeSet<T>().also { it.map = sameValue(other) }

    fun comparator(): Any? = map.comparator()
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<T> = map.keys.iterator()
    override fun contains(element: T): Boolean = map.containsKey(element)
    override fun add(element: T): Boolean = map.put(element, Unit) == null
    override fun remove(element: T): Boolean = map.remove(element) != null
    override fun clear() = map.clear()
    fun first(): T = map.firstKey()
    fun last(): T = map.lastKey()
    fun pollFirst(): T? = map.pollFirstEntry()?.key
    fun pollLast(): T? = map.pollLastEntry()?.key
    fun ceiling(element: T): T? = map.ceilingKey(element)
    fun higher(element: T): T? = map.higherKey(element)
    fun floor(element: T): T? = map.floorKey(element)
    fun lower(element: T): T? = map.lowerKey(element)
    fun headSet(end: T, isInclusive: Boolean = false): Any = over(map.headMap(end, isInclusive))
    fun tailSet(start: T, isInclusive: Boolean = true): Any = over(map.tailMap(start, isInclusive))
    fun subSet(start: T, end: T): Any = over(map.subMap(start, end))
    fun subSet(start: T, hasStart: Boolean, end: T, hasEnd: Boolean): Any =
        over(map.subMap(start, hasStart, end, hasEnd))
    fun descendingSet(): Any = over(map.descendingMap())
    fun descendingIterator(): Iterator<T> = map.descendingMap().keys.iterator()
}

fun <T> sortedSetOf(vararg elements: T): Any = elements.toCollection(java.util.TreeSet<T>())

fun <T> sortedSetOf(comparator: Comparator<T>, vararg elements: T): Any =
    elements.toCollection(java.util.TreeSet<T>(comparator))

fun <T> Iterable<T>.toSortedSet(comparator: Comparator<T>? = null): Any = toCollection(java.util.TreeSet<T>(comparator))
fun <K, V> sortedMapOf(vararg pairs: Pair<K, V>): Any = pairs.toMap(java.util.TreeMap<K, V>())

fun <K, V> sortedMapOf(comparator: Comparator<K>, vararg pairs: Pair<K, V>): Any =
    pairs.toMap(java.util.TreeMap<K, V>(comparator))

fun <K, V> Map<K, V>.toSortedMap(comparator: Comparator<K>? = null): Any = toMap(java.util.TreeMap<K, V>(comparator))

// Entries of one enum compare by ordinal, which is the order of these two.
fun <T> java.util.EnumSet<*>.of(
    first: T,
    second: T = first,
    third: T = first,
    fourth: T = first,
    fifth: T = first,
): Any =
    listOf(first, second, third, fourth, fifth).toCollection(java.util.TreeSet<T>())

fun java.util.EnumSet<*>.noneOf(type: Class<*>): Any = java.util.TreeSet<Any>()
fun java.util.EnumSet<*>.allOf(type: Class<*>): Any = java.util.TreeSet<Any>(type.enumConstants.asList())
