// Arrays of every kind. What is written for lists serves arrays too, so these are only the pieces that give arrays.

private fun <T> filledFrom(array: Array<T>, elements: Iterable<T>): Array<T> {
    var index = 0
    for (element in elements) array[index++] = element
    return array
}

private fun <T> arrayLike(model: Array<T>, elements: List<T>): Array<T> =
    filledFrom(blankLike(model, elements.size), elements)

private fun <T> viewedAsList(array: Array<T>): MutableList<T> = sameValue(array)
inline fun <reified T> arrayOfNulls(size: Int): Array<T?> = newArray(Array::class, T::class, size)
inline fun <reified T> emptyArray(): Array<T> = newArray(Array::class, T::class, 0)
inline fun <reified T> Collection<T>.toTypedArray(): Array<T> = filledFrom(newArray(Array::class, T::class, size), this)

fun <T> Array<T>.toTypedArray(): Array<T> =
    filledFrom(newArray(Array::class, elementClassOf(this), size), viewedAsList(this))

inline fun <reified T> Array<*>.isArrayOf(): Boolean = (sameValue<Any>(this) as? Array<T>) != null

fun <T> Collection<T>.toArray(): Array<T> = filledFrom(newArray(Array::class, Any::class, size), this)

fun <T> Collection<T>.toArray(model: Array<T>): Array<T> =
    filledFrom(if (model.size < size) blankLike(model, size) else model, this)

fun <T> Collection<T>.toPrimitiveArray(resultClass: kotlin.reflect.KClass<*>): Array<T> =
    filledFrom(newArray(resultClass, Any::class, size), this)

inline fun <reified T> Array<T>?.orEmpty(): Array<T> = this ?: newArray(Array::class, T::class, 0)

fun <T> Array<T>.copyOfRange(from: Int, to: Int): Array<T> {
    if (to > size) throw IndexOutOfBoundsException("toIndex ($to) is greater than size ($size).")
    return java.util.Arrays.copyOfRange(this, from, to)
}

fun <T> Array<T>.copyInto(destination: Array<T>, offset: Int = 0, start: Int = 0, end: Int = size): Array<T> {
    copyElements(this, start, destination, offset, end - start)
    return destination
}

fun <T> Array<T>.plus(element: T): Array<T> {
    val longer = copyOf(size + 1)
    longer[size] = element
    return sameValue(longer)
}

fun <T> Array<T>.plus(elements: Collection<T>): Array<T> = arrayLike(this, viewedAsList(this) + elements)
fun <T> Array<T>.plusElement(element: T): Array<T> = arrayLike(this, viewedAsList(this).plusElement(element))
fun <T> Array<T>.sliceArray(indices: Iterable<Int>): Array<T> = arrayLike(this, indices.map { this[it] })
fun <T> Array<T>.reversedArray(): Array<T> = copyOf().apply { reverse() }
fun <T : Comparable<T>> Array<T>.sortedArray(): Array<T> = arrayLike(this, sorted())
fun <T : Comparable<T>> Array<T>.sortedArrayDescending(): Array<T> = arrayLike(this, sortedDescending())
fun <T> Array<T>.sortedArrayWith(comparator: Comparator<T>): Array<T> = arrayLike(this, sortedWith(comparator))
fun <T : Comparable<T>> Array<T>.sort(from: Int = 0, to: Int = size) = viewedAsList(this).subList(from, to).sort()

fun <T> Array<T>.sortWith(comparator: Comparator<T>, from: Int = 0, to: Int = size) =
    viewedAsList(this).subList(from, to).sortWith(comparator)

fun <T> Array<T>.reverse(from: Int, to: Int) = viewedAsList(this).subList(from, to).reverse()

fun <T> Array<T>.fill(element: T, from: Int = 0, to: Int = size) {
    require(from <= to) { "fromIndex($from) > toIndex($to)" }
    if (from < 0) throw ArrayIndexOutOfBoundsException("Array index out of range: $from")
    if (to > size) throw ArrayIndexOutOfBoundsException("Array index out of range: $to")
    for (index in from until to) this[index] = element
}

fun <T> Array<T>.asList(): List<T> = ArrayView(this)

private class ArrayView<T>(val array: Array<T>) : java.util.AbstractList<T>() {
    override val size: Int get() = array.size
    override fun get(index: Int): T = array[index]
    override fun set(index: Int, element: T): T {
        val old = array[index]
        array[index] = element
        return old
    }
    override fun iterator(): MutableIterator<T> = sameValue(array.iterator())
}

fun <T> Array<T>?.contentEquals(other: Array<T>?): Boolean =
    if (this == null || other == null) this === other else toList() == other.toList()

private fun deepList(value: Any?): Any? =
    if (isArray(value)) sameValue<List<Any?>>(value).map { deepList(it) } else value

fun <T> Array<T>?.contentDeepEquals(other: Array<T>?): Boolean = deepList(this) == deepList(other)
fun <T> Array<T>?.contentDeepHashCode(): Int = deepList(this).hashCode()
fun <T> Array<T>?.contentDeepToString(): String = deepList(this).toString()

fun System.arraycopy(source: Any, from: Int, destination: Any, to: Int, count: Int) =
    copyElements(source, from, destination, to, count)

fun java.util.Arrays.toString(array: Array<Any?>?): String = array.contentToString()
fun java.util.Arrays.deepToString(array: Array<Any?>?): String = array.contentDeepToString()
fun java.util.Arrays.hashCode(array: Array<Any?>?): Int = array.contentHashCode()
fun java.util.Arrays.deepHashCode(array: Array<Any?>?): Int = array.contentDeepHashCode()
fun java.util.Arrays.equals(a: Array<Any?>?, b: Array<Any?>?): Boolean = a.contentEquals(b)
fun java.util.Arrays.deepEquals(a: Array<Any?>?, b: Array<Any?>?): Boolean = a.contentDeepEquals(b)
fun <T> java.util.Arrays.asList(vararg elements: T): List<T> = elements.asList()
fun <T> java.util.Arrays.fill(array: Array<T>, element: T) = array.fill(element)
fun <T> java.util.Arrays.fill(array: Array<T>, from: Int, to: Int, element: T) = array.fill(element, from, to)

fun <T : Comparable<T>> java.util.Arrays.sort(array: Array<T>, from: Int = 0, to: Int = array.size) =
    array.sort(from, to)

fun <T> java.util.Arrays.sort(array: Array<T>, comparator: Comparator<T>) = array.sortWith(comparator)

fun <T : Comparable<T>> java.util.Arrays.binarySearch(array: Array<T>, element: T): Int =
    viewedAsList(array).binarySearch(element)

fun <T> java.util.Arrays.copyOf(array: Array<T>, size: Int): Array<T?> = array.copyOf(size)

fun <T> java.util.Arrays.copyOfRange(array: Array<T>, from: Int, to: Int): Array<T> {
    require(from <= to) { "$from > $to" }
    val copy = blankLike(array, to - from)
    copyElements(array, from, copy, 0, minOf(to, array.size) - from)
    return copy
}

fun <T : Comparable<T>> Array<T>.sortDescending(from: Int, to: Int) =
    viewedAsList(this).subList(from, to).sortDescending()

fun java.util.Arrays.setAll(array: IntArray, make: java.util.function.IntUnaryOperator) {
    for (index in array.indices) array[index] = make.applyAsInt(index)
}
