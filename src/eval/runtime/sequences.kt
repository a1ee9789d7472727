// Sequences. The terminal operations are those of iterables.

fun <T> Sequence(iterator: () -> Iterator<T>): Sequence<T> = object : Sequence<T> {
    override fun iterator(): Iterator<T> = iterator.invoke()
}

fun <T> emptySequence(): Sequence<T> = emptyList<T>().asSequence()
fun <T> sequenceOf(): Sequence<T> = emptySequence()
fun <T> sequenceOf(element: T): Sequence<T> = listOf(element).asSequence()
fun <T> sequenceOf(vararg elements: T): Sequence<T> = elements.asSequence()
fun <T> Iterable<T>.asSequence(): Sequence<T> = Sequence { iterator() }
fun <T> Iterator<T>.asSequence(): Sequence<T> = Sequence { this }.constrainOnce()

fun <T> Sequence<T>.constrainOnce(): Sequence<T> {
    var isUsed = false
    return Sequence {
        check(!isUsed) { "This sequence can be consumed only once." }
        isUsed = true
        iterator()
    }
}

fun <T> Sequence<T>?.orEmpty(): Sequence<T> = this ?: emptySequence()
fun <T : Any> generateSequence(next: () -> T?): Sequence<T> = Unfolding(next) { next() }.asSequence()
fun <T : Any> generateSequence(seed: T?, next: (T) -> T?): Sequence<T> = Sequence { Unfolding({ seed }, next) }
fun <T : Any> generateSequence(seed: () -> T?, next: (T) -> T?): Sequence<T> = Sequence { Unfolding(seed, next) }

private class Unfolding<T : Any>(val seed: () -> T?, val step: (T) -> T?) : Iterator<T> {
    var current: T? = null
    var isReady = false
    override fun hasNext(): Boolean {
        if (!isReady) {
            val last = current
            current = if (last == null) seed() else step(last)
            isReady = true
        }
        return current != null
    }
    override fun next(): T {
        if (!hasNext()) throw NoSuchElementException()
        isReady = false
        return current!!
    }
}

// A block runs as a coroutine, which `yield` suspends. Its scope is also its iterator.
class SequenceScope<T> {
    private var block: Any? = null
    private var coroutine: Any? = null
    private var isReady = false
    private var ready: T? = null
    private var rest: Iterator<T>? = null

    fun yield(value: T) {
        ready = value
        isReady = true
        suspendCoroutine(coroutine!!)
    }
    fun yieldAll(elements: Iterable<T>) = yieldAll(elements.iterator())
    fun yieldAll(iterator: Iterator<T>) {
        rest = iterator
        suspendCoroutine(coroutine!!)
    }
    fun hasNext(): Boolean {
        while (!isReady) {
            isReady = rest?.hasNext() == true
            if (isReady) break
            rest = null
            if (block != null) coroutine = newCoroutine(block!!, this)
            block = null
            try { resumeCoroutine(coroutine ?: return false) } finally {
                if (!isReady && rest == null) coroutine = null
            }
        }
        return true
    }
    fun next(): T {
        if (!hasNext()) throw NoSuchElementException()
        isReady = false
        val others = rest
        return if (others == null) sameValue(ready) else others.next()
    }
}

fun <T> iterator(block: suspend SequenceScope<T>.() -> Unit): Iterator<T> = newInstance(SequenceScope::class, block)
fun <T> sequence(block: suspend SequenceScope<T>.() -> Unit): Sequence<T> = Sequence { iterator(block) }

fun <T, R> Sequence<T>.map(transform: (T) -> R): Sequence<R> = Sequence { MappedIterator(iterator(), transform) }
fun <T> Sequence<T>.withIndex(): Sequence<IndexedValue<T>> = Sequence { iterator().withIndex() }

fun <T, R> Sequence<T>.mapIndexed(transform: (Int, T) -> R): Sequence<R> =
    withIndex().map { transform(it.index, it.value) }

fun <T, R : Any> Sequence<T>.mapNotNull(transform: (T) -> R?): Sequence<R> = map(transform).filterNotNull()

fun <T, R : Any> Sequence<T>.mapIndexedNotNull(transform: (Int, T) -> R?): Sequence<R> =
    mapIndexed(transform).filterNotNull()

fun <T> Sequence<T>.onEach(action: (T) -> Unit): Sequence<T> = map {
    action(it)
    it
}

fun <T> Sequence<T>.onEachIndexed(action: (Int, T) -> Unit): Sequence<T> = mapIndexed { index, element ->
    action(index, element)
    element
}

private class Filtering<T>(val source: Iterator<T>, val test: (T) -> Boolean, val stopsAtMiss: Boolean) : Iterator<T> {
    var ready: T? = null
    var isReady = false
    var isOver = false
    override fun hasNext(): Boolean {
        while (!isReady && !isOver && source.hasNext()) {
            val element = source.next()
            ready = element
            isReady = test(element)
            isOver = !isReady && stopsAtMiss
        }
        return isReady
    }
    override fun next(): T {
        if (!hasNext()) throw NoSuchElementException()
        isReady = false
        return sameValue(ready)
    }
}

fun <T> Sequence<T>.filter(test: (T) -> Boolean): Sequence<T> = Sequence { Filtering(iterator(), test, false) }
fun <T> Sequence<T>.takeWhile(test: (T) -> Boolean): Sequence<T> = Sequence { Filtering(iterator(), test, true) }
fun <T> Sequence<T>.filterNot(test: (T) -> Boolean): Sequence<T> = filter { !test(it) }
fun <T> Sequence<T>.filterNotNull(): Sequence<T> = filter { it != null }

fun <T> Sequence<T>.filterIndexed(test: (Int, T) -> Boolean): Sequence<T> =
    withIndex().filter { test(it.index, it.value) }.map { it.value }

inline fun <reified R> Sequence<*>.filterIsInstance(): Sequence<Any?> = filter { it is R }

fun <T> Sequence<T>.dropWhile(test: (T) -> Boolean): Sequence<T> = Sequence {
    var isPast = false
    Filtering(iterator(), { isPast = isPast || !test(it); isPast }, false)
}

fun <T> Sequence<T>.distinct(): Sequence<T> = distinctBy { it }

fun <T, K> Sequence<T>.distinctBy(selector: (T) -> K): Sequence<T> = Sequence {
    val seen = HashSet<K>()
    Filtering(iterator(), { seen.add(selector(it)) }, false)
}

private class Slicing<T>(val source: Iterator<T>, var skipped: Int, var left: Long) : Iterator<T> {
    override fun hasNext(): Boolean {
        while (skipped > 0 && source.hasNext()) {
            source.next()
            skipped--
        }
        return left > 0 && source.hasNext()
    }
    override fun next(): T {
        if (skipped > 0) hasNext()
        if (left-- <= 0) throw NoSuchElementException()
        return source.next()
    }
}

fun <T> Sequence<T>.take(count: Int): Sequence<T> {
    checkCount(count)
    return Sequence { Slicing(iterator(), 0, count.toLong()) }
}

fun <T> Sequence<T>.drop(count: Int): Sequence<T> {
    checkCount(count)
    return Sequence { Slicing(iterator(), count, Long.MAX_VALUE) }
}

fun <T> Sequence<Iterable<T>>.flatten(): Sequence<T> =
    sequence { for (parts in this@flatten) yieldAll(parts.iterator()) }

fun <T, R> Sequence<T>.flatMap(transform: (T) -> Iterable<R>): Sequence<R> = map(transform).flatten()
fun <T, R> Sequence<T>.flatMapIndexed(transform: (Int, T) -> Iterable<R>): Sequence<R> = mapIndexed(transform).flatten()
fun <T> Sequence<T>.plus(element: T): Sequence<T> = plusElement(element)
fun <T> Sequence<T>.plus(elements: Iterable<T>): Sequence<T> = sequenceOf(asIterable(), elements).flatten()
fun <T> Sequence<T>.plusElement(element: T): Sequence<T> = sequenceOf(asIterable(), listOf(element)).flatten()

fun <T> Sequence<T>.minus(element: T): Sequence<T> = Sequence {
    var isGone = false
    filter { if (!isGone && it == element) { isGone = true; false } else true }.iterator()
}

fun <T> Sequence<T>.minus(elements: Iterable<T>): Sequence<T> = Sequence {
    val others = elements.toList()
    filter { it !in others }.iterator()
}

fun <T> Sequence<T>.ifEmpty(default: () -> Sequence<T>): Sequence<T> = Sequence {
    val own = iterator()
    if (own.hasNext()) own else default().iterator()
}

fun <T, U> Sequence<T>.zip(other: Sequence<U>): Sequence<Pair<T, U>> = zip(other) { a, b -> Pair(a, b) }

fun <T, U, R> Sequence<T>.zip(other: Sequence<U>, transform: (T, U) -> R): Sequence<R> = Sequence {
    val own = iterator()
    val others = other.iterator()
    object : Iterator<R> {
        override fun hasNext(): Boolean = own.hasNext() && others.hasNext()
        override fun next(): R = transform(own.next(), others.next())
    }
}

fun <T> Sequence<T>.zipWithNext(): Sequence<Pair<T, T>> = windowed(2).map { Pair(it[0], it[1]) }
fun <T, R> Sequence<T>.zipWithNext(transform: (T, T) -> R): Sequence<R> = windowed(2).map { transform(it[0], it[1]) }

fun <T> Sequence<T>.windowed(size: Int, step: Int = 1, allowsPartial: Boolean = false): Sequence<List<T>> {
    checkWindow(size, step)
    return sequence {
        var window = ArrayList<T>()
        var gap = 0
        for (element in this@windowed) {
            if (gap > 0) gap-- else window.add(element)
            if (window.size < size) continue
            yield(window)
            window = ArrayList(window.drop(step))
            gap = step - size
        }
        while (allowsPartial && window.isNotEmpty()) {
            yield(window)
            window = ArrayList(window.drop(step))
        }
    }
}

fun <T, R> Sequence<T>.windowed(
    size: Int,
    step: Int = 1,
    allowsPartial: Boolean = false,
    transform: (List<T>) -> R,
): Sequence<R> =
    windowed(size, step, allowsPartial).map(transform)

fun <T> Sequence<T>.chunked(size: Int): Sequence<List<T>> = windowed(size, size, true)

fun <T, R> Sequence<T>.chunked(size: Int, transform: (List<T>) -> R): Sequence<R> =
    windowed(size, size, true).map(transform)

fun <T, R> Sequence<T>.runningFold(initial: R, combine: (R, T) -> R): Sequence<R> = sequence {
    var result = initial
    yield(result)
    for (element in this@runningFold) {
        result = combine(result, element)
        yield(result)
    }
}

fun <T, R> Sequence<T>.scan(initial: R, combine: (R, T) -> R): Sequence<R> = runningFold(initial, combine)

fun <T> Sequence<T>.runningReduce(combine: (T, T) -> T): Sequence<T> = Sequence {
    val own = iterator()
    if (own.hasNext()) Sequence { own }.runningFold(own.next(), combine).iterator() else own
}

fun <T> Sequence<T>.sortedWith(comparator: Comparator<T>): Sequence<T> =
    Sequence { toList().sortedWith(comparator).iterator() }

fun <T : Comparable<T>> Sequence<T>.sorted(): Sequence<T> = Sequence { toList().sorted().iterator() }
fun <T : Comparable<T>> Sequence<T>.sortedDescending(): Sequence<T> = sortedWith(reverseOrder())
fun <T> Sequence<T>.sortedBy(selector: (T) -> Comparable<*>?): Sequence<T> = sortedWith(compareBy(selector))

fun <T> Sequence<T>.sortedByDescending(selector: (T) -> Comparable<*>?): Sequence<T> =
    sortedWith(compareByDescending(selector))

fun <T> Sequence<T>.shuffled(): Sequence<T> = Sequence { toList().shuffled().iterator() }

abstract class AbstractIterator<T> {
    private var ready: T? = null
    private var isReady = false
    private var isOver = false
    abstract fun computeNext()
    fun setNext(value: T) {
        ready = value
        isReady = true
    }
    fun done() { isOver = true }
    fun hasNext(): Boolean {
        if (!isReady && !isOver) computeNext()
        return isReady
    }
    fun next(): T {
        if (!hasNext()) throw NoSuchElementException()
        isReady = false
        return sameValue(ready)
    }
}

fun <T> Sequence<T>.minusElement(element: T): Sequence<T> = minus(element)

fun <T, R> Sequence<T>.runningFoldIndexed(initial: R, combine: (Int, R, T) -> R): Sequence<R> =
    withIndex().runningFold(initial) { result, next -> combine(next.index, result, next.value) }

fun <T, R> Sequence<T>.scanIndexed(initial: R, combine: (Int, R, T) -> R): Sequence<R> =
    runningFoldIndexed(initial, combine)
