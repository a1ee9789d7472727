// Sorting and searching.

private fun <T> compareUsing(comparator: Comparator<in T>?, a: T, b: T): Int =
    if (comparator == null) sameValue<Comparable<T>>(a).compareTo(b) else comparator.compare(a, b)

// Timsort. It makes the comparisons that the JDK makes, since a comparator that counts, or is careless, shows them.
private class Sorter<T>(val items: ArrayList<T>, val comparator: Comparator<in T>?) {
    /** How many times in a row one run must win before a merge starts to search instead. */
    var patience = 7

    fun compare(a: T, b: T): Int = compareUsing(comparator, a, b)

    fun sort() {
        val total = items.size
        var shortest = total
        var hasRest = 0
        while (shortest >= 32) {
            hasRest = hasRest or (shortest and 1)
            shortest /= 2
        }
        // Where the runs that await merging start, and where the last one ends.
        val bounds = arrayListOf(0)
        while (bounds[bounds.size - 1] < total) {
            bounds.add(makeRun(bounds[bounds.size - 1], shortest + hasRest))
            collapse(bounds, false)
        }
        collapse(bounds, true)
    }

    /** Takes the elements that are in order already, fills up to a length by insertion, and gives the end. */
    fun makeRun(from: Int, length: Int): Int {
        if (from + 1 == items.size) return from + 1
        var end = from + 2
        val isDescending = compare(items[from + 1], items[from]) < 0
        while (end < items.size && (compare(items[end], items[end - 1]) < 0) == isDescending) end++
        if (isDescending) for (offset in 0 until (end - from) / 2) {
            items[from + offset] = items.set(end - 1 - offset, items[from + offset])
        }
        while (end - from < length && end < items.size) {
            val item = items[end]
            var low = from
            var high = end
            while (low < high) {
                val middle = (low + high) shr 1
                if (compare(item, items[middle]) < 0) high = middle else low = middle + 1
            }
            for (index in end downTo low + 1) items[index] = items[index - 1]
            items[low] = item
            end++
        }
        return end
    }

    fun collapse(bounds: ArrayList<Int>, isFinal: Boolean) {
        fun length(run: Int): Int = bounds[run + 1] - bounds[run]
        fun isOutgrown(run: Int): Boolean = run >= 0 && length(run) <= length(run + 1) + length(run + 2)
        while (bounds.size > 2) {
            var run = bounds.size - 3
            val isForced = isFinal || isOutgrown(run - 1) || isOutgrown(run - 2)
            if (!isForced && length(run) > length(run + 1)) return
            if (isForced && run > 0 && length(run - 1) < length(run + 1)) run--
            merge(bounds[run], bounds.removeAt(run + 1), bounds[run + 1])
        }
    }

    /** How many elements of a run go before the key. It leaps away from the start, or from the end, then halves. */
    fun search(key: T, isAfterEquals: Boolean, run: ArrayList<T>, from: Int, count: Int, isFromEnd: Boolean): Int {
        val least = if (isAfterEquals) 0 else 1
        var low = 0
        var high = count
        var leap = 0
        while (leap < count) {
            val at = if (isFromEnd) count - 1 - leap else leap
            val isBeyond = compare(key, run[from + at]) >= least
            if (isBeyond) low = at + 1 else high = at
            if (isBeyond == isFromEnd) break
            leap = 2 * leap + 1
        }
        while (low < high) {
            val middle = (low + high) shr 1
            if (compare(key, run[from + middle]) >= least) low = middle + 1 else high = middle
        }
        return low
    }

    fun merge(from: Int, middle: Int, to: Int) {
        val start = from + search(items[middle], true, items, from, middle - from, false)
        if (start == middle) return
        val end = middle + search(items[middle - 1], false, items, middle, to - middle, true)
        if (end == middle) return
        if (middle - start <= end - middle) weave(start, middle - start, end - middle, 1)
        else weave(end - 1, end - middle, middle - start, -1)
    }

    /** Sets the shorter run aside and merges from its side, which is at `edge`; `step` is the direction. */
    fun weave(edge: Int, spareCount: Int, otherCount: Int, step: Int) {
        val isForward = step > 0
        val spare = ArrayList<T>()
        val lowest = if (isForward) edge else edge - spareCount + 1
        for (index in lowest until lowest + spareCount) spare.add(items[index])
        var spareLeft = spareCount
        var otherLeft = otherCount
        var spareAt = if (isForward) 0 else spareCount - 1
        var otherAt = edge + step * spareCount
        var at = edge
        // Which run gives next and how many, and how often in a row each has won.
        var isSpare = false
        var count = 1
        var spareWins = 0
        var otherWins = -1
        // While searching, the step of a round; a round takes many of each run and then one of the other.
        var phase = -1
        while (true) {
            for (moved in 0 until count) {
                items[at] = if (isSpare) spare[spareAt + moved * step] else items[otherAt + moved * step]
                at += step
            }
            if (isSpare) spareAt += count * step else otherAt += count * step
            if (isSpare) spareLeft -= count else otherLeft -= count
            if (otherLeft == 0 || spareLeft <= 1) break
            if (phase < 0) {
                spareWins = if (isSpare) spareWins + 1 else 0
                otherWins = if (isSpare) 0 else otherWins + 1
                if (spareWins + otherWins >= patience && otherLeft + spareLeft < spareCount + otherCount - 1) phase = 0
            } else if (++phase == 4) {
                patience--
                phase = if (spareWins >= 7 || otherWins >= 7) 0 else -1
                if (phase < 0) {
                    patience = (if (patience < 0) 0 else patience) + 2
                    spareWins = 0
                    otherWins = 0
                }
            }
            count = 1
            if (phase < 0) {
                isSpare = if (isForward) compare(items[otherAt], spare[spareAt]) >= 0
                else compare(spare[spareAt], items[otherAt]) >= 0
                continue
            }
            // The left run is searched first.
            isSpare = (phase == 0 || phase == 3) == isForward
            if (phase % 2 == 1) continue
            val left = if (isSpare) spareLeft else otherLeft
            val next = if (isSpare) spareAt else otherAt
            val key = if (isSpare) items[otherAt] else spare[spareAt]
            val first = if (isForward) next else next - left + 1
            val before = search(key, phase == 0, if (isSpare) spare else items, first, left, !isForward)
            count = if (isForward) before else left - before
            if (isSpare) spareWins = count else otherWins = count
        }
        if (patience < 1) patience = 1
        require(spareLeft > 0) { "Comparison method violates its general contract!" }
        for (moved in 0 until otherLeft) items[at + moved * step] = items[otherAt + moved * step]
        for (moved in 0 until spareLeft) items[at + (otherLeft + moved) * step] = spare[spareAt + moved * step]
    }
}

private fun <T> asSorted(source: Any, items: List<T>): List<T> = when {
    source is Collection<*> && items.size < 2 -> compacted(items)
    source is Collection<*> || isArray(source) -> asFixedSize(items)
    else -> items
}

fun <T> Iterable<T>.sortedWith(comparator: Comparator<in T>?): List<T> {
    val items: ArrayList<T> = sameValue(toMutableList())
    if (comparator != null || !sortPlainly(items)) Sorter(items, comparator).sort()
    return asSorted(this, items)
}

fun <T> Iterable<T>.sorted(): List<T> {
    val items: ArrayList<T> = sameValue(toMutableList())
    return asSorted(this, if (sortPlainly(items)) items else items.sortedWith(sameValue(null)).toMutableList())
}

fun <T : Comparable<T>> Iterable<T>.sortedDescending(): List<T> {
    val items: ArrayList<T> = sameValue(toMutableList())
    if (!sortPlainly(items)) return asSorted(this, items.sortedWith(reverseOrder()).toMutableList())
    items.reverse()
    return asSorted(this, items)
}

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
