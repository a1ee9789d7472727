// Numbers, and the static methods of their JDK classes.

fun Double.Companion.fromBits(bits: Long): Double = floatingFromBits(bits)
fun Float.Companion.fromBits(bits: Int): Float = floatingFromBits(bits)
val Int.sign: Int get() = compareTo(0)
val Long.sign: Int get() = compareTo(0)
val Double.sign: Double get() = Math.signum(this)
val Float.sign: Float get() = Math.signum(this)
fun Double.IEEErem(divisor: Double): Double = Math.IEEEremainder(this, divisor)
fun round(x: Double): Double = Math.rint(x)
fun round(x: Float): Float = Math.rint(x.toDouble()).toFloat()
private fun roundedHalfUp(x: Double): Double = if (x - floor(x) >= 0.5) floor(x) + 1 else floor(x)
fun Math.round(x: Double): Long = roundedHalfUp(x).toLong()
fun Math.round(x: Float): Int = roundedHalfUp(x.toDouble()).toInt()
fun Math.random(): Double = kotlin.random.Random.nextDouble()
fun Math.scalb(x: Double, power: Int): Double = x * 2.0.pow(power)
fun Math.negateExact(x: Int): Int = Math.subtractExact(0, x)
fun Math.negateExact(x: Long): Long = Math.subtractExact(0L, x)
fun Math.incrementExact(x: Int): Int = Math.addExact(x, 1)
fun Math.decrementExact(x: Int): Int = Math.subtractExact(x, 1)

private fun roundedNumber(x: Double): Double =
    if (x.isNaN()) throw IllegalArgumentException("Cannot round NaN value.") else roundedHalfUp(x)

fun Number.roundToInt(): Int = roundedNumber(toDouble()).toInt()
fun Number.roundToLong(): Long = roundedNumber(toDouble()).toLong()
fun Number.toChar(): Char = toInt().toChar()

private fun <T> parsed(text: String, radix: Int, type: kotlin.reflect.KClass<*>): T {
    val number = parseNumber<T>(text, radix, type)
    if (number != null) return number
    val isFloating = type == Double::class || type == Float::class
    throw NumberFormatException(
        when {
            isFloating -> if (text.isBlank()) "empty String" else "For input string: \"${text.trim()}\""
            type == UInt::class || type == ULong::class || type == UByte::class || type == UShort::class ->
                "Invalid number format: '$text'"
            parseNumber<Int>(text, radix, Int::class) != null -> "Value out of range. Value:\"$text\" Radix:$radix"
            radix == 10 -> "For input string: \"$text\""
            else -> "For input string: \"$text\" under radix $radix"
        }
    )
}

fun String.toScalar(resultClass: kotlin.reflect.KClass<*>): Any = parsed(this, 10, resultClass)
fun String.toScalar(radix: Int, resultClass: kotlin.reflect.KClass<*>): Any = parsed(this, radix, resultClass)
fun String.toScalarOrNull(resultClass: kotlin.reflect.KClass<*>): Any? = parseNumber(this, 10, resultClass)

fun String.toScalarOrNull(radix: Int, resultClass: kotlin.reflect.KClass<*>): Any? =
    parseNumber(this, radix, resultClass)

fun String?.toBoolean(): Boolean = equals("true", ignoreCase = true)
fun String.toBooleanStrictOrNull(): Boolean? = if (this == "true") true else if (this == "false") false else null

fun String.toBooleanStrict(): Boolean =
    toBooleanStrictOrNull() ?: throw IllegalArgumentException("The string doesn't represent a boolean value: $this")

// `JavaNumber` stands for each of `Integer`, `java.lang.Long` and their kin.
private typealias JavaNumber = Number
fun JavaNumber.parseScalar(text: String, resultClass: kotlin.reflect.KClass<*>): Any = parsed(text, 10, resultClass)

fun JavaNumber.parseScalar(text: String, radix: Int, resultClass: kotlin.reflect.KClass<*>): Any =
    parsed(text, radix, resultClass)

fun JavaNumber.valueOf(text: String, resultClass: kotlin.reflect.KClass<*>): Any = parsed(text, 10, resultClass)

fun JavaNumber.valueOf(text: String, radix: Int, resultClass: kotlin.reflect.KClass<*>): Any =
    parsed(text, radix, resultClass)

fun JavaNumber.valueOf(number: Number): Any = number
fun JavaNumber.toString(number: Number): String = "$number"

fun JavaNumber.toString(number: Number, radix: Int): String =
    number.toLong().toString(if (radix in 2..36) radix else 10)

private fun unsignedText(number: Number, radix: Int): String =
    if (number is Int) number.toUInt().toString(radix) else number.toLong().toULong().toString(radix)

fun JavaNumber.toBinaryString(number: Number): String = unsignedText(number, 2)
fun JavaNumber.toOctalString(number: Number): String = unsignedText(number, 8)
fun JavaNumber.toHexString(number: Int): String = unsignedText(number, 16)
fun JavaNumber.toHexString(number: Long): String = unsignedText(number, 16)
fun JavaNumber.toUnsignedString(number: Number, radix: Int = 10): String = unsignedText(number, radix)

private fun withoutSign(number: Number): Long =
    number.toLong() and if (number is Byte) 0xFF else if (number is Short) 0xFFFF else 0xFFFFFFFF

fun JavaNumber.toUnsignedLong(number: Number): Long = withoutSign(number)
fun JavaNumber.toUnsignedInt(number: Number): Int = withoutSign(number).toInt()
fun <T : Comparable<T>> JavaNumber.compare(a: T, b: T): Int = a.compareTo(b)
fun <T : Comparable<T>> JavaNumber.max(a: T, b: T): T = maxOf(a, b)
fun <T : Comparable<T>> JavaNumber.min(a: T, b: T): T = minOf(a, b)
fun JavaNumber.sum(a: Number, b: Number): Any = addNumbers(a, b)
fun JavaNumber.signum(number: Number): Int = number.toLong().sign
fun JavaNumber.hashCode(number: Number): Int = number.hashCode()
fun JavaNumber.bitCount(number: Number): Int = sameValue<Long>(number).countOneBits()
fun JavaNumber.numberOfLeadingZeros(number: Number): Int = sameValue<Long>(number).countLeadingZeroBits()
fun JavaNumber.numberOfTrailingZeros(number: Number): Int = sameValue<Long>(number).countTrailingZeroBits()
fun JavaNumber.highestOneBit(number: Number): Any = sameValue<Long>(number).takeHighestOneBit()
fun JavaNumber.lowestOneBit(number: Number): Any = sameValue<Long>(number).takeLowestOneBit()
fun JavaNumber.rotateLeft(number: Number, distance: Int): Any = sameValue<Long>(number).rotateLeft(distance)
fun JavaNumber.rotateRight(number: Number, distance: Int): Any = sameValue<Long>(number).rotateRight(distance)
fun JavaNumber.reverse(number: Int): Int = unsignedText(number, 2).padStart(32, '0').reversed().toUInt(2).toInt()

fun JavaNumber.reverseBytes(number: Int): Int =
    (0..3).fold(0) { bytes, index -> bytes shl 8 or (number ushr 8 * index and 255) }

fun JavaNumber.isNaN(number: Number): Boolean = number.toDouble().isNaN()
fun JavaNumber.isInfinite(number: Number): Boolean = number.toDouble().isInfinite()
fun JavaNumber.isFinite(number: Number): Boolean = number.toDouble().isFinite()
fun JavaNumber.doubleToLongBits(number: Double): Long = number.toBits()
fun JavaNumber.doubleToRawLongBits(number: Double): Long = number.toRawBits()
fun JavaNumber.floatToIntBits(number: Float): Int = number.toBits()
fun JavaNumber.longBitsToDouble(bits: Long): Double = floatingFromBits(bits)
fun JavaNumber.intBitsToFloat(bits: Int): Float = floatingFromBits(bits)

private fun asUnsigned(number: Number): ULong =
    if (number is Int) number.toUInt().toULong() else number.toLong().toULong()

fun JavaNumber.compareUnsigned(a: Number, b: Number): Int = asUnsigned(a).compareTo(asUnsigned(b))

fun JavaNumber.divideUnsigned(a: Number, b: Number): Any = numberAs((asUnsigned(a) / asUnsigned(b)).toLong(), a::class)

fun JavaNumber.remainderUnsigned(a: Number, b: Number): Any =
    numberAs((asUnsigned(a) % asUnsigned(b)).toLong(), a::class)

fun Boolean.parseBoolean(text: String?): Boolean = text.toBoolean()
fun Math.nextAfter(x: Double, towards: Double): Double = x.nextTowards(towards)

fun Double.nextTowards(to: Double): Double =
    if (this < to) nextUp() else if (this > to) nextDown() else if (this == to) to else Double.NaN
