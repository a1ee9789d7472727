// The JDK's views that refuse every change.

private fun refuseChange(): Nothing = throw UnsupportedOperationException()

private open class FrozenIterator<T>(val source: Iterator<T>) : MutableIterator<T> {
    override fun hasNext(): Boolean = source.hasNext()
    override fun next(): T = source.next()
    override fun remove(): Unit = refuseChange()
}

private open class FrozenCollection<T>(val source: Collection<T>) : MutableCollection<T> {
    override val size: Int get() = source.size
    override fun isEmpty(): Boolean = source.isEmpty()
    override fun contains(element: T): Boolean = source.contains(element)
    override fun containsAll(elements: Collection<T>): Boolean = source.containsAll(elements)
    override fun iterator(): MutableIterator<T> = FrozenIterator(source.iterator())
    override fun add(element: T): Boolean = refuseChange()
    override fun addAll(elements: Collection<T>): Boolean = refuseChange()
    override fun remove(element: T): Boolean = refuseChange()
    override fun removeAll(elements: Collection<T>): Boolean = refuseChange()
    override fun retainAll(elements: Collection<T>): Boolean = refuseChange()
    override fun clear(): Unit = refuseChange()
    override fun toString(): String = source.toString()
}

private class FrozenSet<T>(source: Collection<T>) : FrozenCollection<T>(source), MutableSet<T> {
    override fun equals(other: Any?): Boolean = source == other
    override fun hashCode(): Int = source.hashCode()
}

private class FrozenList<T>(val list: List<T>) : FrozenCollection<T>(list), MutableList<T> {
    override fun get(index: Int): T = list[index]
    override fun indexOf(element: T): Int = list.indexOf(element)
    override fun lastIndexOf(element: T): Int = list.lastIndexOf(element)
    override fun listIterator(): MutableListIterator<T> = IndexIterator(this, 0)
    override fun listIterator(index: Int): MutableListIterator<T> = IndexIterator(this, index)
    override fun subList(fromIndex: Int, toIndex: Int): MutableList<T> = FrozenList(list.subList(fromIndex, toIndex))
    override fun set(index: Int, element: T): T = refuseChange()
    override fun add(index: Int, element: T): Unit = refuseChange()
    override fun addAll(index: Int, elements: Collection<T>): Boolean = refuseChange()
    override fun removeAt(index: Int): T = refuseChange()
    override fun equals(other: Any?): Boolean = list == other
    override fun hashCode(): Int = list.hashCode()
}

private class FrozenEntry<K, V>(override val key: K, override val value: V) : MutableMap.MutableEntry<K, V> {
    override fun setValue(newValue: V): V = refuseChange()
    override fun toString(): String = "$key=$value"
    override fun hashCode(): Int = key.hashCode() xor value.hashCode()
    override fun equals(other: Any?): Boolean = other is Map.Entry<*, *> && key == other.key && value == other.value
}

private class FrozenMap<K, V>(val map: Map<K, V>) : java.util.AbstractMap<K, V>() {
    override val size: Int get() = map.size
    override val keys: MutableSet<K> get() = FrozenSet(map.keys)
    override val values: MutableCollection<V> get() = FrozenCollection(map.values)
    override val entries: MutableSet<MutableMap.MutableEntry<K, V>>
        get() = FrozenSet(EntryView(map) { MappedIterator(map.iterator()) { FrozenEntry(it.key, it.value) } })
    override fun get(key: K): V? = map[key]
    override fun containsKey(key: K): Boolean = map.containsKey(key)
    override fun put(key: K, value: V): V? = refuseChange()
    override fun putAll(from: Map<out K, V>): Unit = refuseChange()
    override fun remove(key: K): V? = refuseChange()
    override fun clear(): Unit = refuseChange()
}

fun <T> java.util.Collections.unmodifiableCollection(elements: Collection<T>): Any = FrozenCollection(elements)
fun <T> java.util.Collections.unmodifiableList(list: List<T>): Any = FrozenList(list)
fun <T> java.util.Collections.unmodifiableSet(set: Set<T>): Any = FrozenSet(set)
fun <K, V> java.util.Collections.unmodifiableMap(map: Map<K, V>): Any = FrozenMap(map)
