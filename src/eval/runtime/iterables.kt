// What turns an iterable into another collection. Arrays, strings, maps and sequences use these too.

fun <T> Iterable<T>.forEach(action: (T) -> Unit) { for (element in this) action(element) }
fun <T> Iterable<T>.forEach(action: java.util.function.Consumer<T>) { for (element in this) action.accept(element) }

fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit) {
    var index = 0
    for (element in this) action(index++, element)
}

fun <T> Iterable<T>.onEach(action: (T) -> Unit): Any {
    for (element in this) action(element)
    return this
}

fun <T> Iterable<T>.onEachIndexed(action: (Int, T) -> Unit): Any {
    forEachIndexed(action)
    return this
}

fun <T> Iterable<T>.withIndex(): Iterable<IndexedValue<T>> = Iterable { iterator().withIndex() }

fun <T> Iterable<T>.asIterable(): Iterable<T> =
    if (sameValue<Any>(this) is Iterable<*>) this else Iterable { iterator() }

fun <T, C : MutableCollection<T>> Iterable<T>.toCollection(to: C): C {
    for (element in this) to.add(element)
    return to
}

fun <T> Iterable<T>.toMutableList(): MutableList<T> {
    if (hasStorage(this)) return copyOfStorage(this)
    val list = ArrayList<T>()
    for (element in this) list.add(element)
    return list
}

private fun <T> copiedFrom(source: Any, list: List<T>): List<T> =
    if (list.size > 1 && source is Array<*>) asFixedSize(list) else compacted(list)

fun <T> Iterable<T>.toList(): List<T> = copiedFrom(this, toMutableList())
fun <T> Iterable<T>.toMutableSet(): MutableSet<T> = toCollection(LinkedHashSet())

fun <T> Iterable<T>.toSet(): Set<T> {
    val set = LinkedHashSet<T>()
    var count = 0
    for (element in this) {
        set.add(element)
        count++
    }
    val isPlainIterable = sameValue<Any>(this) is Iterable<*> && this !is Collection<T>
    return if (count < 2 || isPlainIterable) compacted(set) else set
}

private fun capacityFor(count: Int): Int = if (count < 3) count + 1 else (count / 0.75f + 1).toInt()

fun <T> Iterable<T>.toHashSet(): HashSet<T> {
    val count =
        if (this is Collection<T> || isArray(this)) count() else if (this is CharSequence) minOf(length, 128) else 12
    return toCollection(if (this is Sequence<*>) HashSet() else HashSet(capacityFor(count)))
}

fun <T, R, C : MutableCollection<R>> Iterable<T>.mapTo(to: C, transform: (T) -> R): C {
    for (element in this) to.add(transform(element))
    return to
}

fun <T, R> Iterable<T>.map(transform: (T) -> R): List<R> {
    val list = ArrayList<R>()
    for (element in this) list.add(transform(element))
    return list
}

fun <T, R, C : MutableCollection<R>> Iterable<T>.mapIndexedTo(to: C, transform: (Int, T) -> R): C {
    var index = 0
    for (element in this) to.add(transform(index++, element))
    return to
}

fun <T, R> Iterable<T>.mapIndexed(transform: (Int, T) -> R): List<R> = mapIndexedTo(ArrayList<R>(), transform)

fun <T, R : Any, C : MutableCollection<R>> Iterable<T>.mapNotNullTo(to: C, transform: (T) -> R?): C {
    for (element in this) to.add(transform(element) ?: continue)
    return to
}

fun <T, R : Any> Iterable<T>.mapNotNull(transform: (T) -> R?): List<R> = mapNotNullTo(ArrayList<R>(), transform)

fun <T, R : Any> Iterable<T>.mapIndexedNotNull(transform: (Int, T) -> R?): List<R> =
    mapIndexed(transform).filterNotNull()

fun <T, R, C : MutableCollection<R>> Iterable<T>.flatMapTo(to: C, transform: (T) -> Iterable<R>): C {
    for (element in this) for (part in transform(element)) to.add(part)
    return to
}

fun <T, R> Iterable<T>.flatMap(transform: (T) -> Iterable<R>): List<R> {
    val list = ArrayList<R>()
    for (element in this) for (part in transform(element)) list.add(part)
    return list
}

fun <T, R> Iterable<T>.flatMapIndexed(transform: (Int, T) -> Iterable<R>): List<R> = mapIndexed(transform).flatten()

fun <T> Iterable<Iterable<T>>.flatten(): List<T> {
    val list = ArrayList<T>()
    for (parts in this) for (part in parts) list.add(part)
    return list
}

fun <T, C : MutableCollection<T>> Iterable<T>.filterTo(to: C, test: (T) -> Boolean): C {
    for (element in this) if (test(element)) to.add(element)
    return to
}

fun <T, C : MutableCollection<T>> Iterable<T>.filterNotTo(to: C, test: (T) -> Boolean): C = filterTo(to) { !test(it) }

fun <T, C : MutableCollection<T>> Iterable<T>.filterIndexedTo(to: C, test: (Int, T) -> Boolean): C {
    var index = 0
    return filterTo(to) { test(index++, it) }
}

fun <T, C : MutableCollection<T>> Iterable<T>.filterNotNullTo(to: C): C = filterTo(to) { it != null }

fun <T> Iterable<T>.filter(test: (T) -> Boolean): List<T> {
    val list = ArrayList<T>()
    for (element in this) if (test(element)) list.add(element)
    return list
}

fun <T> Iterable<T>.filterNot(test: (T) -> Boolean): List<T> = filter { !test(it) }

fun <T> Iterable<T>.filterIndexed(test: (Int, T) -> Boolean): List<T> {
    var index = 0
    return filter { test(index++, it) }
}

fun <T> Iterable<T>.filterNotNull(): List<T> = filter { it != null }
inline fun <reified R> Iterable<*>.filterIsInstance(): List<Any?> = filter { it is R }
fun Iterable<*>.filterIsInstance(type: Class<*>): List<Any?> = filter { type.isInstance(it) }

fun <T> Iterable<T>.requireNoNulls(): Any {
    for (element in this) require(element != null) { "null element found in $this." }
    return this
}

fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>> {
    val parts = Pair(ArrayList<T>(), ArrayList<T>())
    for (element in this) (if (test(element)) parts.first else parts.second).add(element)
    return parts
}

fun <T> Iterable<T>.distinct(): List<T> = toMutableSet().toList()

fun <T, K> Iterable<T>.distinctBy(selector: (T) -> K): List<T> {
    val seen = HashSet<K>()
    return filter { seen.add(selector(it)) }
}

fun <T> Iterable<T>.take(count: Int): List<T> {
    checkCount(count)
    val list = ArrayList<T>()
    if (count > 0) for (element in this) {
        list.add(element)
        if (list.size == count) break
    }
    return copiedFrom(this, list)
}

fun <T> Iterable<T>.drop(count: Int): List<T> {
    checkCount(count)
    val list = ArrayList<T>()
    var index = 0
    for (element in this) if (index++ >= count) list.add(element)
    return copiedFrom(this, list)
}

fun <T> Iterable<T>.takeWhile(test: (T) -> Boolean): List<T> {
    val list = ArrayList<T>()
    for (element in this) if (test(element)) list.add(element) else break
    return if (sameValue<Any>(this) is Array<*>) copiedFrom(this, list) else list
}

fun <T> Iterable<T>.dropWhile(test: (T) -> Boolean): List<T> {
    var isPast = false
    return filter {
        isPast = isPast || !test(it)
        isPast
    }
}

fun <T> Iterable<T>.reversed(): List<T> {
    val list = toMutableList()
    list.reverse()
    return if (list.size < 2 && (this is Collection<T> || list.isEmpty() && isArray(this))) compacted(list) else list
}

fun <T> Iterable<T>.plus(element: T): List<T> {
    val list = toMutableList()
    list.add(element)
    return list
}

fun <T> Iterable<T>.plus(elements: Iterable<T>): List<T> {
    val list = toMutableList()
    for (element in elements) list.add(element)
    return list
}

fun <T> Iterable<T>.plusElement(element: T): List<T> {
    val list = toMutableList()
    list.add(element)
    return list
}

fun <T> Iterable<T>.minus(element: T): List<T> = minusElement(element)

fun <T> Iterable<T>.minus(elements: Iterable<T>): List<T> {
    val others = collectionOf(elements)
    return if (others.isEmpty()) toList() else filter { it !in others }
}

fun <T> Iterable<T>.minusElement(element: T): List<T> {
    val list = toMutableList()
    list.remove(element)
    return list
}

fun <T> Iterable<T>.union(other: Iterable<T>): Set<T> = other.toCollection(toMutableSet())

fun <T> Iterable<T>.intersect(other: Iterable<T>): Set<T> {
    val others = collectionOf(other)
    return filterTo(LinkedHashSet()) { it in others }
}

fun <T> Iterable<T>.subtract(other: Iterable<T>): Set<T> {
    val others = collectionOf(other)
    return filterTo(LinkedHashSet()) { it !in others }
}

fun <T, U> Iterable<T>.zip(other: Iterable<U>): List<Pair<T, U>> = zip(other) { a, b -> Pair(a, b) }

fun <T, U, R> Iterable<T>.zip(other: Iterable<U>, transform: (T, U) -> R): List<R> {
    val list = ArrayList<R>()
    val own = iterator()
    val others = other.iterator()
    while (own.hasNext() && others.hasNext()) list.add(transform(own.next(), others.next()))
    return list
}

fun <T> Iterable<T>.zipWithNext(): List<Pair<T, T>> = zipWithNext { a, b -> Pair(a, b) }

fun <T, R> Iterable<T>.zipWithNext(transform: (T, T) -> R): List<R> {
    val all = toList()
    return if (all.isEmpty()) emptyList() else all.zip(all.drop(1), transform)
}

fun <A, B> Iterable<Pair<A, B>>.unzip(): Pair<List<A>, List<B>> {
    val all = toList()
    return Pair(all.map { it.first }, all.map { it.second })
}

private fun checkWindow(size: Int, step: Int) = require(size > 0 && step > 0) {
    if (size != step) "Both size $size and step $step must be greater than zero."
    else "size $size must be greater than zero."
}

private fun <R> windowsOf(length: Int, size: Int, step: Int, allowsPartial: Boolean, window: (Int, Int) -> R): List<R> {
    checkWindow(size, step)
    return (0..(if (allowsPartial) length - 1 else length - size) step step).map {
        window(it, it + minOf(size, length - it))
    }
}

fun <T> Iterable<T>.windowed(size: Int, step: Int = 1, allowsPartial: Boolean = false): List<List<T>> =
    windowed(size, step, allowsPartial) { it }

fun <T, R> Iterable<T>.windowed(
    size: Int,
    step: Int = 1,
    allowsPartial: Boolean = false,
    transform: (List<T>) -> R,
): List<R> {
    val all = toList()
    return windowsOf(all.size, size, step, allowsPartial) { start, end -> transform((start until end).map { all[it] }) }
}

fun <T> Iterable<T>.chunked(size: Int): List<List<T>> = windowed(size, size, true)
fun <T, R> Iterable<T>.chunked(size: Int, transform: (List<T>) -> R): List<R> = windowed(size, size, true, transform)

fun <T, K, V, M : MutableMap<K, V>> Iterable<T>.associateTo(to: M, transform: (T) -> Pair<K, V>): M {
    for (element in this) {
        val pair = transform(element)
        to.put(pair.first, pair.second)
    }
    return to
}

fun <T, K, V> Iterable<T>.associate(transform: (T) -> Pair<K, V>): Map<K, V> =
    associateTo(LinkedHashMap<K, V>(), transform)

fun <T, K, V, M : MutableMap<K, V>> Iterable<T>.associateByTo(
    to: M,
    key: (T) -> K,
    value: (T) -> V = { sameValue(it) },
): M {
    for (element in this) to.put(key(element), value(element))
    return to
}

fun <T, K, V> Iterable<T>.associateBy(key: (T) -> K, value: (T) -> V = { sameValue(it) }): Map<K, V> =
    associateByTo(LinkedHashMap<K, V>(), key, value)

fun <T, V, M : MutableMap<T, V>> Iterable<T>.associateWithTo(to: M, value: (T) -> V): M {
    for (element in this) to.put(element, value(element))
    return to
}

fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V> = associateWithTo(LinkedHashMap<T, V>(), value)

fun <T, K, V, M : MutableMap<K, MutableList<V>>> Iterable<T>.groupByTo(
    to: M,
    key: (T) -> K,
    value: (T) -> V = { sameValue(it) },
): M {
    for (element in this) to.getOrPut(key(element)) { ArrayList() }.add(value(element))
    return to
}

fun <T, K, V> Iterable<T>.groupBy(key: (T) -> K, value: (T) -> V = { sameValue(it) }): Map<K, List<V>> =
    groupByTo(LinkedHashMap<K, MutableList<V>>(), key, value)

fun <T, K> Iterable<T>.groupingBy(key: (T) -> K): Grouping<T, K> = object : Grouping<T, K> {
    override fun sourceIterator(): Iterator<T> = this@groupingBy.iterator()
    override fun keyOf(element: T): K = key(element)
}

fun <T, K, R, M : MutableMap<K, R>> Grouping<T, K>.aggregateTo(to: M, combine: (K, R?, T, Boolean) -> R): M {
    for (element in sourceIterator()) {
        val key = keyOf(element)
        to.put(key, combine(key, to[key], element, !to.containsKey(key)))
    }
    return to
}

fun <T, K, R> Grouping<T, K>.aggregate(combine: (K, R?, T, Boolean) -> R): Map<K, R> =
    aggregateTo(LinkedHashMap<K, R>(), combine)

fun <T, K, M : MutableMap<K, Int>> Grouping<T, K>.eachCountTo(to: M): M =
    aggregateTo(to) { _, count: Int?, _, _ -> (count ?: 0) + 1 }

fun <T, K> Grouping<T, K>.eachCount(): Map<K, Int> = eachCountTo(LinkedHashMap<K, Int>())

fun <T, K, R> Grouping<T, K>.fold(initial: R, combine: (R, T) -> R): Map<K, R> =
    aggregate { _, result: R?, element, isFirst -> combine(if (isFirst) initial else sameValue(result), element) }

fun <T, K, R> Grouping<T, K>.fold(initial: (K, T) -> R, combine: (K, R, T) -> R): Map<K, R> =
    aggregate { key, result: R?, element, isFirst ->
        combine(key, if (isFirst) initial(key, element) else sameValue(result), element)
    }

fun <T, K> Grouping<T, K>.reduce(combine: (K, T, T) -> T): Map<K, T> =
    aggregate { key, result: T?, element, isFirst ->
        if (isFirst) element else combine(key, sameValue(result), element)
    }

fun <T, K, R, M : MutableMap<K, R>> Grouping<T, K>.foldTo(to: M, initial: R, combine: (R, T) -> R): M =
    aggregateTo(to) { _, result: R?, element, isFirst -> combine(if (isFirst) initial else sameValue(result), element) }

inline fun <reified R> Iterable<*>.filterIsInstanceTo(to: MutableCollection<Any?>): Any = filterTo(to) { it is R }

fun <T, R> Iterable<T>.flatMapIndexedTo(to: MutableCollection<R>, transform: (Int, T) -> Iterable<R>): Any =
    flatMapIndexed(transform).toCollection(to)

fun <T, R : Any> Iterable<T>.mapIndexedNotNullTo(to: MutableCollection<R>, transform: (Int, T) -> R?): Any =
    mapIndexedNotNull(transform).toCollection(to)
