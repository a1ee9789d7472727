// The members of the collection classes, and what the abstract classes give to their subclasses.

fun <T> Collection<T>.isEmpty(): Boolean = size == 0

// A class of the JDK that declares its own size has it as a function.
fun <T> Collection<T>.size(): Int = size
fun <K, V> Map<K, V>.size(): Int = size

fun <T> Collection<T>.contains(element: T): Boolean {
    for (item in this) if (element == item) return true
    return false
}

fun <T> Collection<T>.containsAll(elements: Collection<T>): Boolean {
    for (item in elements) if (!contains(item)) return false
    return true
}

fun <T> MutableCollection<T>.addAll(elements: Iterable<T>): Boolean {
    var isChanged = false
    for (element in elements) if (add(element)) isChanged = true
    return isChanged
}

fun <T> MutableCollection<T>.remove(element: T): Boolean {
    rejectIfBuilt(this)
    val iterator = iterator()
    while (iterator.hasNext()) if (element == iterator.next()) {
        iterator.remove()
        return true
    }
    return false
}

private fun <T> removeWhere(from: MutableIterable<T>, wanted: Boolean, test: (T) -> Boolean): Boolean {
    rejectIfBuilt(from)
    var isChanged = false
    val iterator = from.iterator()
    while (iterator.hasNext()) if (test(iterator.next()) == wanted) {
        iterator.remove()
        isChanged = true
    }
    return isChanged
}

private fun <T> collectionOf(elements: Iterable<T>): Collection<T> =
    if (elements is Collection<T>) elements else elements.toList()

fun <T> MutableCollection<T>.removeAll(elements: Iterable<T>): Boolean {
    val all = collectionOf(elements)
    val before = size
    if (this !is Set<*> || before <= all.size) return removeWhere(this, true) { it in all }
    for (element in all) remove(element)
    return size != before
}

fun <T> MutableCollection<T>.retainAll(elements: Iterable<T>): Boolean =
    collectionOf(elements).let { all -> removeWhere(this, false) { it in all } }

fun <T> MutableIterable<T>.removeAll(test: (T) -> Boolean): Boolean = removeWhere(this, true, test)
fun <T> MutableIterable<T>.retainAll(test: (T) -> Boolean): Boolean = removeWhere(this, false, test)

fun <T> MutableCollection<T>.removeIf(test: java.util.function.Predicate<T>): Boolean =
    removeWhere(this, true) { test.test(it) }

fun <T> MutableCollection<T>.clear() { removeWhere(this, true) { true } }
fun <T> MutableCollection<T>.plusAssign(element: T) { add(element) }
fun <T> MutableCollection<T>.plusAssign(elements: Iterable<T>) { addAll(collectionOf(elements)) }
fun <T> MutableCollection<T>.minusAssign(element: T) { remove(element) }
fun <T> MutableCollection<T>.minusAssign(elements: Iterable<T>) { removeAll(collectionOf(elements)) }

fun <T> AbstractCollection<T>.toString(): String {
    val text = StringBuilder("[")
    var separator = ""
    for (element in this) {
        text.append(separator).append(if (element === this) "(this Collection)" else element)
        separator = ", "
    }
    return text.append(']').toString()
}

fun <T> AbstractCollection<T>.add(element: T): Boolean = throw UnsupportedOperationException()

fun <T> AbstractList<T>.equals(other: Any?): Boolean {
    if (other !is List<*> || other.size != size) return false
    val others = other.iterator()
    for (element in this) if (element != others.next()) return false
    return true
}

fun <T> AbstractList<T>.hashCode(): Int {
    var hash = 1
    for (element in this) hash = 31 * hash + element.hashCode()
    return hash
}

fun <T> java.util.AbstractList<T>.add(element: T): Boolean {
    add(size, element)
    return true
}

fun <T> java.util.AbstractList<T>.add(index: Int, element: T): Unit = throw UnsupportedOperationException()
fun <T> java.util.AbstractList<T>.removeAt(index: Int): T = throw UnsupportedOperationException()
fun <T> java.util.AbstractList<T>.set(index: Int, element: T): T = throw UnsupportedOperationException()
fun <T> List<T>.iterator(): Iterator<T> = listIterator()
fun <T> List<T>.listIterator(index: Int = 0): ListIterator<T> = IndexIterator(sameValue(this), index)

private class IndexIterator<T>(val list: MutableList<T>, var index: Int) : MutableListIterator<T> {
    var last = -1
    override fun hasNext(): Boolean = index < list.size
    override fun hasPrevious(): Boolean = index > 0
    override fun nextIndex(): Int = index
    override fun previousIndex(): Int = index - 1
    override fun next(): T {
        if (index >= list.size) throw NoSuchElementException()
        last = index++
        return list[last]
    }
    override fun previous(): T {
        if (index <= 0) throw NoSuchElementException()
        last = --index
        return list[last]
    }
    override fun remove() {
        if (last < 0) throw IllegalStateException()
        list.removeAt(last)
        index = last
        last = -1
    }
    override fun set(element: T) {
        if (last < 0) throw IllegalStateException()
        list[last] = element
    }
    override fun add(element: T) {
        list.add(index++, element)
        last = -1
    }
}

fun <T> List<T>.subList(from: Int, to: Int): List<T> {
    if (from < 0) throw IndexOutOfBoundsException("fromIndex = $from")
    if (to > size) throw IndexOutOfBoundsException("toIndex = $to")
    require(from <= to) { "fromIndex($from) > toIndex($to)" }
    return SubList(sameValue(this), from, to - from)
}

private class SubList<T>(val whole: MutableList<T>, val offset: Int, var length: Int) : java.util.AbstractList<T>() {
    var wholeSize = whole.size
    override val size: Int get() = if (whole.size == wholeSize) length else throw ConcurrentModificationException()
    fun place(index: Int): Int =
        if (index >= 0 && index < size) offset + index
        else throw IndexOutOfBoundsException("Index $index out of bounds for length $size")
    override fun get(index: Int): T = whole[place(index)]
    override fun set(index: Int, element: T): T = whole.set(place(index), element)
    override fun add(index: Int, element: T) {
        whole.add(offset + index, element)
        length++
        wholeSize++
    }
    override fun removeAt(index: Int): T {
        val old = whole.removeAt(place(index))
        length--
        wholeSize--
        return old
    }
}

fun <T> MutableList<T>.addAll(index: Int, elements: Collection<T>): Boolean {
    var at = index
    for (element in elements.toList()) add(at++, element)
    return at != index
}

fun <T> MutableList<T>.replaceAll(change: java.util.function.UnaryOperator<T>) {
    for (index in indices) this[index] = change.apply(this[index])
}

// `ArrayList` stands for each class with the storage of a list.
fun <T> ArrayList<T>.init(elements: Collection<T>) { for (element in elements) appendItem(this, element) }

fun <T> ArrayList<T>.addAll(elements: Collection<T>): Boolean {
    val count = size
    for (element in if (elements === this) elements.toList() else elements) appendItem(this, element)
    return size != count
}

fun <T> ArrayList<T>.clone(): Any =
    if (sameValue<Any>(this) is java.util.LinkedList<*>) java.util.LinkedList(this) else ArrayList(this)

// These serve `LinkedList` and both kinds of `ArrayDeque`.
private fun <T> nonEmptyDeque(deque: Any): MutableList<T> {
    val list = sameValue<MutableList<T>>(deque)
    if (list.isEmpty()) throw NoSuchElementException(if (deque is ArrayDeque<*>) "ArrayDeque is empty." else null)
    return list
}

fun <T> java.util.Deque<T>.addFirst(element: T) = sameValue<MutableList<T>>(this).add(0, element)
fun <T> java.util.Deque<T>.addLast(element: T) { appendItem(this, element) }

fun <T> java.util.Deque<T>.offerFirst(element: T): Boolean {
    addFirst(element)
    return true
}

fun <T> java.util.Deque<T>.offerLast(element: T): Boolean = appendItem(this, element)
fun <T> java.util.Deque<T>.offer(element: T): Boolean = appendItem(this, element)
fun <T> java.util.Deque<T>.push(element: T) = addFirst(element)
fun <T> java.util.Deque<T>.pop(): T = removeFirst()
fun <T> java.util.Deque<T>.getFirst(): T = nonEmptyDeque<T>(this)[0]
fun <T> java.util.Deque<T>.getLast(): T = nonEmptyDeque<T>(this)[size - 1]
fun <T> java.util.Deque<T>.removeFirst(): T = nonEmptyDeque<T>(this).removeAt(0)
fun <T> java.util.Deque<T>.removeLast(): T = nonEmptyDeque<T>(this).removeAt(size - 1)
fun <T> java.util.Deque<T>.pollFirst(): T? = if (isEmpty()) null else removeFirst()
fun <T> java.util.Deque<T>.pollLast(): T? = if (isEmpty()) null else removeLast()
fun <T> java.util.Deque<T>.poll(): T? = pollFirst()
fun <T> java.util.Deque<T>.peekFirst(): T? = if (isEmpty()) null else first
fun <T> java.util.Deque<T>.peekLast(): T? = if (isEmpty()) null else last
fun <T> java.util.Deque<T>.peek(): T? = peekFirst()
fun <T> java.util.Deque<T>.descendingIterator(): Iterator<T> = sameValue<List<T>>(this).asReversed().iterator()
fun <T> java.util.Deque<T>.removeFirstOccurrence(element: T): Boolean = remove(element)
fun <T> java.util.Queue<T>.remove(): T = if (isEmpty()) throw NoSuchElementException() else poll()
fun <T> java.util.Queue<T>.element(): T = if (isEmpty()) throw NoSuchElementException() else peek()

fun <T> java.util.Stack<T>.push(element: T): T {
    appendItem(this, element)
    return element
}

fun <T> java.util.Stack<T>.peek(): T = if (isEmpty()) throw java.util.EmptyStackException() else this[size - 1]
fun <T> java.util.Stack<T>.pop(): T = if (isEmpty()) throw java.util.EmptyStackException() else removeAt(size - 1)
fun <T> java.util.Stack<T>.empty(): Boolean = isEmpty()
fun <T> java.util.Stack<T>.search(element: T): Int = lastIndexOf(element).let { if (it < 0) -1 else size - it }
fun <T> java.util.Vector<T>.addElement(element: T) { appendItem(this, element) }
fun <T> java.util.Vector<T>.firstElement(): T = nonEmptyDeque<T>(this)[0]
fun <T> java.util.Vector<T>.lastElement(): T = nonEmptyDeque<T>(this)[size - 1]

fun <T> AbstractSet<T>.equals(other: Any?): Boolean =
    other is Set<*> && other.size == size && other.all { contains(sameValue<T>(it)) }

fun <T> AbstractSet<T>.hashCode(): Int {
    var hash = 0
    for (element in this) hash += element.hashCode()
    return hash
}

fun <T> HashSet<T>.init(elements: Collection<T>) {
    setCapacity(this, maxOf((elements.size / 0.75f).toInt() + 1, 16))
    addAll(elements)
}

fun <T> HashSet<T>.clone(): Any = if (this is LinkedHashSet<T>) LinkedHashSet(this) else HashSet(this)

fun <K, V> HashMap<K, V>.init(other: Map<K, V>) = putAll(other)

fun <K, V> HashMap<K, V>.init(capacity: Int, loadFactor: Float) {
    if (loadFactor != 0.75f && this !is LinkedHashMap<K, V>) unsupported("a load factor other than 0.75")
    setCapacity(this, capacity)
}

fun <K, V> HashMap<K, V>.putAll(other: Map<K, V>) {
    expectEntries(this, other.size)
    for (entry in other.entries) put(entry.key, entry.value)
}

fun <K, V> HashMap<K, V>.clone(): Any = if (this is LinkedHashMap<K, V>) LinkedHashMap(this) else HashMap(this)
val <K, V> HashMap<K, V>.keys: Set<K> get() = KeyView(this) { keyCursor(this) }
val <K, V> HashMap<K, V>.values: Collection<V> get() = ValueView(this) { valueCursor(this) }
val <K, V> HashMap<K, V>.entries: Set<Map.Entry<K, V>> get() = EntryView(this) { entryCursor(this) }

private class KeyView<K>(val map: Map<K, *>, val start: () -> MutableIterator<K>) : java.util.AbstractSet<K>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<K> = start()
    override fun contains(element: K): Boolean = map.containsKey(element)
    override fun remove(element: K): Boolean {
        val before = map.size
        sameValue<MutableMap<K, *>>(map).remove(element)
        return map.size != before
    }
}

private class ValueView<V>(val map: Map<*, V>, val start: () -> MutableIterator<V>) :
    java.util.AbstractCollection<V>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<V> = start()
}

private class EntryView<E>(val map: Map<*, *>, val start: () -> MutableIterator<E>) : java.util.AbstractSet<E>() {
    override val size: Int get() = map.size
    override fun iterator(): MutableIterator<E> = start()
}

private class MappedIterator<T, R>(val source: Iterator<T>, val transform: (T) -> R) : MutableIterator<R> {
    override fun hasNext(): Boolean = source.hasNext()
    override fun next(): R = transform(source.next())
    override fun remove() = sameValue<MutableIterator<T>>(source).remove()
}

val <K, V> AbstractMap<K, V>.size: Int get() = entries.size
val <K, V> AbstractMap<K, V>.keys: Set<K> get() = KeyView(this) { MappedIterator(entries.iterator()) { it.key } }

val <K, V> AbstractMap<K, V>.values: Collection<V> get() =
    ValueView(this) { MappedIterator(entries.iterator()) { it.value } }

fun <K, V> AbstractMap<K, V>.keySet(): Set<K> = keys
fun <K, V> AbstractMap<K, V>.values(): Collection<V> = values
fun <K, V> AbstractMap<K, V>.entrySet(): Set<Map.Entry<K, V>> = entries
fun <K, V> AbstractMap<K, V>.isEmpty(): Boolean = size == 0
fun <K, V> AbstractMap<K, V>.get(key: K): V? = entries.find { it.key == key }?.value
fun <K, V> AbstractMap<K, V>.containsKey(key: K): Boolean = entries.any { it.key == key }
fun <K, V> AbstractMap<K, V>.containsValue(value: V): Boolean = entries.any { it.value == value }

fun <K, V> AbstractMap<K, V>.toString(): String =
    entries.joinToString(", ", "{", "}") { "${it.key}=${if (it.value === this) "(this Map)" else it.value}" }

fun <K, V> AbstractMap<K, V>.hashCode(): Int = entries.hashCode()

fun <K, V> AbstractMap<K, V>.equals(other: Any?): Boolean {
    if (other !is Map<*, *> || other.size != size) return false
    val that = sameValue<Map<K, V>>(other)
    return entries.all { that[it.key] == it.value && (it.value != null || that.containsKey(it.key)) }
}

// The primitive entries of hash maps have this interface as their class.
fun <K, V> MutableMap.MutableEntry<K, V>.toString(): String = "$key=$value"
fun <K, V> MutableMap.MutableEntry<K, V>.hashCode(): Int = key.hashCode() xor value.hashCode()

fun <K, V> MutableMap.MutableEntry<K, V>.equals(other: Any?): Boolean =
    other is Map.Entry<*, *> && key == other.key && value == other.value

class SimpleEntry<K, V>(val key: K, var value: V) {
    fun setValue(new: V): V {
        val old = value
        value = new
        return old
    }
    override fun toString(): String = "$key=$value"
    override fun hashCode(): Int = key.hashCode() xor value.hashCode()
    override fun equals(other: Any?): Boolean = other is Map.Entry<*, *> && key == other.key && value == other.value
}

fun <T> Iterator<T>.iterator(): Iterator<T> = this
fun <T> Iterator<T>.forEach(action: (T) -> Unit) { while (hasNext()) action(next()) }
fun <T> Iterator<T>.forEachRemaining(action: java.util.function.Consumer<T>) { while (hasNext()) action.accept(next()) }

fun <T> Iterator<T>.withIndex(): Iterator<IndexedValue<T>> {
    var index = 0
    return MappedIterator(this) { IndexedValue(index++, it) }
}

fun IntIterator.next(): Int = nextInt()
fun LongIterator.next(): Long = nextLong()
fun CharIterator.next(): Char = nextChar()

fun <T> Iterable(iterator: () -> Iterator<T>): Iterable<T> = object : Iterable<T> {
    override fun iterator(): Iterator<T> = iterator.invoke()
}
