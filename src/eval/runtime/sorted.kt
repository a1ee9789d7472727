// The collections that keep their elements in order.

private fun <T> orderOf(source: Any): Comparator<T>? = sameValue(
    when (source) {
        is java.util.SortedSet<*> -> source.comparator()
        is java.util.SortedMap<*, *> -> source.comparator()
        is java.util.PriorityQueue<*> -> source.comparator()
        else -> null
    }
)

class PriorityQueue<T>(capacity: Int = 0, private val order: Comparator<T>? = null) : java.util.AbstractQueue<T>() {
    private val heap = ArrayList<T>()
    constructor(order: Comparator<T>?) : this(0, order)
    constructor(elements: Collection<T>) : this(0, orderOf<T>(elements)) {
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

private class Bound<K>(val key: K, val isInclusive: Boolean)

// The entries are in a sorted list. A view of a part, or in reverse, is another map over the same list.
class TreeMap<K, V>(private val order: Comparator<K>? = null) : java.util.AbstractMap<K, V>() {
    private var items = ArrayList<MutableMap.MutableEntry<K, V>>()
    private var low: Bound<K>? = null
    private var high: Bound<K>? = null
    private var isDescending = false
    constructor(other: Map<K, V>) : this(null) { putAll(other) }
    constructor(other: java.util.SortedMap<K, V>) : this(orderOf<K>(other)) { putAll(other) }

    private fun find(key: K): Int {
        if (order == null && key == null) throw NullPointerException()
        var first = 0
        var last = items.size - 1
        while (first <= last) {
            val middle = (first + last) shr 1
            val side = compareUsing(order, key, items[middle].key)
            if (side > 0) first = middle + 1 else if (side < 0) last = middle - 1 else return middle
        }
        return -first - 1
    }
    /** The index of the first entry above the key, or with `isInclusive` at it. */
    private fun from(key: K, isInclusive: Boolean): Int {
        val at = find(key)
        return if (at < 0) -at - 1 else if (isInclusive) at else at + 1
    }
    private fun start(): Int = low.let { if (it == null) 0 else from(it.key, it.isInclusive) }
    private fun end(): Int = high.let { if (it == null) items.size else maxOf(start(), from(it.key, !it.isInclusive)) }
    private fun isWithin(key: K, bound: Bound<K>?, outside: Int, isClosed: Boolean): Boolean {
        val side = compareUsing(order, key, (bound ?: return true).key).sign
        return side != outside && (side != 0 || isClosed || bound.isInclusive)
    }
    private fun covers(key: K, isClosed: Boolean = false): Boolean =
        low == null && high == null || isWithin(key, low, -1, isClosed) && isWithin(key, high, 1, isClosed)
    private fun indexOf(key: K): Int = if (covers(key)) find(key) else -1
    /** The index of the nearest entry in this map's order, going forward or back from a key or from an end; or -1. */
    private fun nearest(isForward: Boolean, bound: Bound<K>?): Int {
        val (start, end) = Pair(start(), end())
        val at = when {
            isForward != isDescending -> if (bound == null) start else maxOf(start, from(bound.key, bound.isInclusive))
            else -> (if (bound == null) end else minOf(end, from(bound.key, !bound.isInclusive))) - 1
        }
        return if (at in start until end) at else -1
    }
    private fun snapshot(at: Int): Map.Entry<K, V>? = if (at < 0) null else FrozenEntry(items[at].key, items[at].value)
    private fun poll(at: Int): Map.Entry<K, V>? = snapshot(at)?.also { items.removeAt(at) }
    private fun view(first: Bound<K>?, last: Bound<K>?, isTurned: Boolean = false): Any {
        require(first == null || covers(first.key, !first.isInclusive)) { "fromKey out of range" }
        require(last == null || covers(last.key, !last.isInclusive)) { "toKey out of range" }
        val (least, most) = if (isDescending) Pair(last, first) else Pair(first, last)
        require(least == null || most == null || compareUsing(order, least.key, most.key) <= 0) { "fromKey > toKey" }
        val view = TreeMap<K, V>(order)
        view.items = items
        view.low = least ?: low
        view.high = most ?: high
        view.isDescending = isDescending != isTurned
        return view
    }
    private inner class Walk : MutableIterator<MutableMap.MutableEntry<K, V>> {
        /** It is only there to notice changes. */
        var witness = items.iterator()
        var left = size
        var at = if (isDescending) end() - 1 else start()
        var last = -1
        override fun hasNext(): Boolean = left > 0
        override fun next(): MutableMap.MutableEntry<K, V> {
            if (left == 0) throw NoSuchElementException()
            witness.next()
            left--
            last = if (isDescending) at-- else at++
            return items[last]
        }
        override fun remove() {
            if (last < 0) throw IllegalStateException()
            items.removeAt(last)
            if (!isDescending) at--
            last = -1
            witness = items.iterator()
        }
    }

    fun comparator(): Comparator<K>? = if (isDescending) Comparator { a, b -> compareUsing(order, b, a) } else order
    override val size: Int get() = end() - start()
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntryView(this) { Walk() }
    override val keys: MutableSet<K> get() = newInstance(java.util.TreeSet::class, this, true)
    override fun get(key: K): V? {
        val at = indexOf(key)
        return if (at < 0) null else items[at].value
    }
    override fun containsKey(key: K): Boolean = indexOf(key) >= 0
    override fun put(key: K, value: V): V? {
        if (!covers(key)) throw IllegalArgumentException("key out of range")
        val at = find(key)
        if (at >= 0) return items[at].setValue(value)
        items.add(-at - 1, java.util.AbstractMap.SimpleEntry(key, value))
        return null
    }
    override fun remove(key: K): V? {
        val at = indexOf(key)
        return if (at < 0) null else items.removeAt(at).value
    }
    override fun clear() {
        val start = start()
        for (at in end() - 1 downTo start) items.removeAt(at)
    }
    fun firstEntry(): Map.Entry<K, V>? = snapshot(nearest(true, null))
    fun lastEntry(): Map.Entry<K, V>? = snapshot(nearest(false, null))
    fun pollFirstEntry(): Map.Entry<K, V>? = poll(nearest(true, null))
    fun pollLastEntry(): Map.Entry<K, V>? = poll(nearest(false, null))
    fun ceilingEntry(key: K): Map.Entry<K, V>? = snapshot(nearest(true, Bound(key, true)))
    fun higherEntry(key: K): Map.Entry<K, V>? = snapshot(nearest(true, Bound(key, false)))
    fun floorEntry(key: K): Map.Entry<K, V>? = snapshot(nearest(false, Bound(key, true)))
    fun lowerEntry(key: K): Map.Entry<K, V>? = snapshot(nearest(false, Bound(key, false)))
    fun headMap(end: K, isInclusive: Boolean = false): Any = view(null, Bound(end, isInclusive))
    fun tailMap(start: K, isInclusive: Boolean = true): Any = view(Bound(start, isInclusive), null)
    fun subMap(start: K, end: K): Any = subMap(start, true, end, false)
    fun subMap(start: K, hasStart: Boolean, end: K, hasEnd: Boolean): Any =
        view(Bound(start, hasStart), Bound(end, hasEnd))
    fun descendingMap(): Any = view(null, null, true)
}

fun <K, V> java.util.TreeMap<K, V>.firstKey(): K = (firstEntry() ?: throw NoSuchElementException()).key
fun <K, V> java.util.TreeMap<K, V>.lastKey(): K = (lastEntry() ?: throw NoSuchElementException()).key
fun <K, V> java.util.TreeMap<K, V>.ceilingKey(key: K): K? = ceilingEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.higherKey(key: K): K? = higherEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.floorKey(key: K): K? = floorEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.lowerKey(key: K): K? = lowerEntry(key)?.key
fun <K, V> java.util.TreeMap<K, V>.navigableKeySet(): Any = keys
fun <K, V> java.util.TreeMap<K, V>.descendingKeySet(): Any = navigableKeySet().descendingSet()

// With `isKeys`, it is the set of the keys of a map, which is made with these two fields and no constructor.
class TreeSet<T>(order: Comparator<T>? = null) : java.util.AbstractSet<T>() {
    private var map: java.util.NavigableMap<T, Unit> = java.util.TreeMap(order)
    private val isKeys = false
    constructor(elements: Collection<T>) : this(if (elements is Set<T>) orderOf<T>(elements) else null) {
        addAll(elements)
    }
    private fun over(other: Any): Any = newInstance(java.util.TreeSet::class, other, isKeys)

    fun comparator(): Any? = map.comparator()
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<T> = MappedIterator(map.entries.iterator()) { it.key }
    override fun contains(element: T): Boolean = map.containsKey(element)
    override fun add(element: T): Boolean = if (isKeys) refuseChange() else map.put(element, Unit) == null
    override fun remove(element: T): Boolean = map.containsKey(element).also { if (it) map.remove(element) }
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

class EnumMap<K, V>(type: Class<K>) : java.util.AbstractMap<K, V>() {
    private val map = java.util.TreeMap<K, V>()
    override val size: Int get() = map.size
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = EntryView(this) { Walk() }
    private inner class Walk : MutableIterator<MutableMap.MutableEntry<K, V>> {
        val source = map.entries.iterator()
        var count = map.size
        override fun hasNext(): Boolean =
            if (map.size == count) source.hasNext() else unsupported("changing the keys of an `EnumMap` in a loop")
        override fun next(): MutableMap.MutableEntry<K, V> = source.next()
        override fun remove() = source.remove().also { count-- }
    }
    override fun get(key: K): V? = if (key == null) null else map[key]
    override fun containsKey(key: K): Boolean = key != null && map.containsKey(key)
    override fun put(key: K, value: V): V? = map.put(key, value)
    override fun remove(key: K): V? = if (key == null) null else map.remove(key)
    override fun clear() = map.clear()
}
