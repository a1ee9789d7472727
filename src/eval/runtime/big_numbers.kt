// BigInteger beyond its primitives, and BigDecimal.

fun Number.toBigInteger(): BigInteger = bigIntegerOf(this)
fun String.toBigInteger(radix: Int = 10): BigInteger = BigInteger(this, radix)
fun String.toBigIntegerOrNull(radix: Int = 10): BigInteger? = parseBigInteger(this, radix)
fun BigInteger.inc(): BigInteger = add(BigInteger.ONE)
fun BigInteger.dec(): BigInteger = subtract(BigInteger.ONE)
fun BigInteger.min(other: BigInteger): BigInteger = if (this < other) this else other
fun BigInteger.max(other: BigInteger): BigInteger = if (this > other) this else other
fun BigInteger.divideAndRemainder(other: BigInteger): Array<BigInteger> = arrayOf(divide(other), remainder(other))
fun BigInteger.andNot(other: BigInteger): BigInteger = and(other.not())
fun BigInteger.setBit(bit: Int): BigInteger = or(BigInteger.ONE.shiftLeft(bit))
fun BigInteger.clearBit(bit: Int): BigInteger = andNot(BigInteger.ONE.shiftLeft(bit))
fun BigInteger.flipBit(bit: Int): BigInteger = xor(BigInteger.ONE.shiftLeft(bit))

fun BigInteger.intValueExact(): Int =
    if (bitLength() < 32) toInt() else throw ArithmeticException("BigInteger out of int range")

fun BigInteger.longValueExact(): Long =
    if (bitLength() < 64) toLong() else throw ArithmeticException("BigInteger out of long range")

fun BigInteger.toByteArray(): ByteArray =
    (bitLength() / 8).let { last -> ByteArray(last + 1) { shiftRight(8 * (last - it)).toByte() } }

fun BigInteger.nextProbablePrime(): BigInteger {
    var candidate = add(BigInteger.ONE)
    while (!candidate.isProbablePrime(100)) candidate += BigInteger.ONE
    return candidate
}

class MathContext(private val digits: Int, private val mode: RoundingMode = RoundingMode.HALF_UP) {
    fun getPrecision(): Int = digits
    fun getRoundingMode(): RoundingMode = mode
    override fun toString(): String = "precision=$digits roundingMode=$mode"
}

val MathContext.UNLIMITED: MathContext get() = MathContext(0)
val MathContext.DECIMAL32: MathContext get() = MathContext(7, RoundingMode.HALF_EVEN)
val MathContext.DECIMAL64: MathContext get() = MathContext(16, RoundingMode.HALF_EVEN)
val MathContext.DECIMAL128: MathContext get() = MathContext(34, RoundingMode.HALF_EVEN)

class BigDecimal : Number {
    private var unscaled: BigInteger = BigInteger.ZERO
    private var places: Int = 0

    constructor(value: BigInteger, scale: Int = 0) {
        unscaled = value
        places = scale
    }
    constructor(value: Int) : this(bigIntegerOf(value))
    constructor(value: Long) : this(bigIntegerOf(value))
    constructor(value: Double) {
        if (!value.isFinite()) throw NumberFormatException("Infinite or NaN")
        var whole = value
        while (whole != floor(whole)) {
            whole *= 2
            places++
        }
        var twos = 0
        while (abs(whole) > 1e18) {
            whole /= 2
            twos++
        }
        unscaled = bigIntegerOf(whole.toLong()).shiftLeft(twos) * bigIntegerOf(5).pow(places)
    }
    constructor(text: String) {
        val mantissa = text.uppercase().substringBefore('E')
        unscaled = parseBigInteger(mantissa.replaceFirst(".", ""), 10) ?: throw NumberFormatException()
        places = mantissa.substringAfter('.', "").length - text.uppercase().substringAfter('E', "0").toInt()
    }
    constructor(value: Any, context: MathContext) {
        val exact = if (value is Double) java.math.BigDecimal(value) else java.math.BigDecimal("$value")
        val rounded = exact.round(context)
        unscaled = rounded.unscaledValue()
        places = rounded.scale()
    }

    fun unscaledValue(): BigInteger = unscaled
    fun scale(): Int = places
    fun signum(): Int = unscaled.signum()
    fun toBigInteger(): BigInteger = if (places > 0) unscaled / tenTo(places) else unscaled * tenTo(-places)
    override fun toDouble(): Double = toString().toDouble()
    override fun toFloat(): Float = toString().toFloat()
    override fun toLong(): Long = toBigInteger().toLong()
    override fun toInt(): Int = toBigInteger().toInt()
    override fun toShort(): Short = toInt().toShort()
    override fun toByte(): Byte = toInt().toByte()
    override fun equals(other: Any?): Boolean =
        other is BigDecimal && places == other.places && unscaled == other.unscaled
    override fun hashCode(): Int = 31 * unscaled.hashCode() + places
    fun toPlainString(): String {
        if (places <= 0) return toBigInteger().toString()
        val digits = unscaled.abs().toString().padStart(places + 1, '0')
        return "${if (signum() < 0) "-" else ""}${digits.dropLast(places)}.${digits.takeLast(places)}"
    }
    override fun toString(): String {
        val digits = unscaled.abs().toString()
        val exponent = digits.length - 1 - places
        if (places >= 0 && exponent >= -6) return toPlainString()
        val fraction = if (digits.length > 1) ".${digits.substring(1)}" else ""
        return "${if (signum() < 0) "-" else ""}${digits[0]}${fraction}E${if (exponent > 0) "+" else ""}$exponent"
    }
}

private fun tenTo(power: Int): BigInteger = BigInteger.TEN.pow(power)

private fun roundedQuotient(a: BigInteger, b: BigInteger, mode: RoundingMode): BigInteger {
    if (b.signum() == 0) throw ArithmeticException("/ by zero")
    val quotient = a / b
    val rest = a % b
    if (rest.signum() == 0) return quotient
    val sign = a.signum() * b.signum()
    val half = rest.abs().shiftLeft(1).compareTo(b.abs())
    val isAway = when (mode) {
        RoundingMode.UP -> true
        RoundingMode.DOWN -> false
        RoundingMode.CEILING -> sign > 0
        RoundingMode.FLOOR -> sign < 0
        RoundingMode.HALF_UP -> half >= 0
        RoundingMode.HALF_DOWN -> half > 0
        RoundingMode.HALF_EVEN -> half > 0 || half == 0 && quotient.testBit(0)
        else -> throw ArithmeticException("Rounding necessary")
    }
    return if (isAway) quotient + bigIntegerOf(sign) else quotient
}

private fun trimmedZeros(number: BigDecimal, leastScale: Int): BigDecimal {
    var digits = number.unscaledValue()
    var scale = number.scale()
    while (scale > leastScale && (digits % BigInteger.TEN).signum() == 0) {
        digits /= BigInteger.TEN
        scale--
    }
    return BigDecimal(digits, scale)
}

val BigDecimal.ZERO: BigDecimal get() = BigDecimal(0)
val BigDecimal.ONE: BigDecimal get() = BigDecimal(1)
val BigDecimal.TEN: BigDecimal get() = BigDecimal(10)
fun BigDecimal.valueOf(value: Long, scale: Int = 0): BigDecimal = BigDecimal(bigIntegerOf(value), scale)
fun BigDecimal.valueOf(value: Double): BigDecimal = BigDecimal("$value")

fun Number.toBigDecimal(context: MathContext? = null): BigDecimal =
    if (context == null) BigDecimal("$this") else BigDecimal("$this", context)

fun String.toBigDecimal(context: MathContext? = null): BigDecimal =
    if (context == null) BigDecimal(this) else BigDecimal(this, context)

fun String.toBigDecimalOrNull(): BigDecimal? = try { BigDecimal(this) } catch (e: NumberFormatException) { null }
fun BigDecimal.precision(): Int = unscaledValue().abs().toString().length

fun BigDecimal.setScale(scale: Int, mode: RoundingMode = RoundingMode.UNNECESSARY): BigDecimal =
    divide(BigDecimal.ONE, scale, mode)

fun BigDecimal.setScale(scale: Int, mode: Int): BigDecimal = divide(BigDecimal.ONE, scale, RoundingMode.values()[mode])

fun BigDecimal.round(context: MathContext): BigDecimal {
    val excess = precision() - context.precision
    return if (context.precision == 0 || excess <= 0) this
    else setScale(scale() - excess, context.roundingMode).round(context)
}

private fun inContext(number: BigDecimal, context: MathContext?): BigDecimal =
    if (context == null) number else number.round(context)

fun BigDecimal.add(other: BigDecimal, context: MathContext? = null): BigDecimal {
    val scale = maxOf(scale(), other.scale())
    val sum = unscaledValue() * tenTo(scale - scale()) + other.unscaledValue() * tenTo(scale - other.scale())
    return inContext(BigDecimal(sum, scale), context)
}

fun BigDecimal.subtract(other: BigDecimal, context: MathContext? = null): BigDecimal =
    inContext(add(other.negate()), context)

fun BigDecimal.multiply(other: BigDecimal, context: MathContext? = null): BigDecimal =
    inContext(BigDecimal(unscaledValue() * other.unscaledValue(), scale() + other.scale()), context)

fun BigDecimal.divide(other: BigDecimal, scale: Int, mode: RoundingMode): BigDecimal {
    val shift = scale - scale() + other.scale()
    val dividend = unscaledValue() * tenTo(maxOf(shift, 0))
    return BigDecimal(roundedQuotient(dividend, other.unscaledValue() * tenTo(maxOf(-shift, 0)), mode), scale)
}

fun BigDecimal.divide(other: BigDecimal, scale: Int, mode: Int): BigDecimal =
    divide(other, scale, RoundingMode.values()[mode])

fun BigDecimal.divide(other: BigDecimal, mode: RoundingMode): BigDecimal = divide(other, scale(), mode)

fun BigDecimal.divide(other: BigDecimal, context: MathContext = MathContext.UNLIMITED): BigDecimal {
    if (other.signum() == 0) throw ArithmeticException(if (signum() == 0) "Division undefined" else "Division by zero")
    val preferred = scale() - other.scale()
    val digits = if (context.precision == 0) precision() + 4 * other.precision() else context.precision
    val cut = divide(other, preferred + digits + 2 + other.precision() - precision(), RoundingMode.DOWN)
    if (cut.multiply(other).compareTo(this) == 0) return trimmedZeros(cut, preferred).round(context)
    if (context.precision == 0) {
        throw ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.")
    }
    return BigDecimal(cut.unscaledValue() * BigInteger.TEN + bigIntegerOf(cut.signum()), cut.scale() + 1).round(context)
}

fun BigDecimal.divideToIntegralValue(other: BigDecimal): BigDecimal =
    divide(other, 0, RoundingMode.DOWN).setScale(maxOf(scale() - other.scale(), 0))

fun BigDecimal.remainder(other: BigDecimal): BigDecimal = subtract(divideToIntegralValue(other).multiply(other))

fun BigDecimal.divideAndRemainder(other: BigDecimal): Array<BigDecimal> =
    arrayOf(divideToIntegralValue(other), remainder(other))

fun BigDecimal.pow(power: Int): BigDecimal =
    if (power < 0) throw ArithmeticException("Invalid operation")
    else BigDecimal(unscaledValue().pow(power), scale() * power)

fun BigDecimal.negate(): BigDecimal = BigDecimal(-unscaledValue(), scale())
fun BigDecimal.abs(): BigDecimal = if (signum() < 0) negate() else this
fun BigDecimal.compareTo(other: BigDecimal): Int = subtract(other).signum()
fun BigDecimal.min(other: BigDecimal): BigDecimal = if (this <= other) this else other
fun BigDecimal.max(other: BigDecimal): BigDecimal = if (this >= other) this else other

fun BigDecimal.stripTrailingZeros(): BigDecimal =
    if (signum() == 0) BigDecimal.ZERO else trimmedZeros(this, Int.MIN_VALUE)

fun BigDecimal.scaleByPowerOfTen(power: Int): BigDecimal = BigDecimal(unscaledValue(), scale() - power)
fun BigDecimal.movePointRight(places: Int): BigDecimal = scaleByPowerOfTen(places).setScale(maxOf(scale() - places, 0))
fun BigDecimal.movePointLeft(places: Int): BigDecimal = movePointRight(-places)
fun BigDecimal.plus(other: BigDecimal): BigDecimal = add(other)
fun BigDecimal.minus(other: BigDecimal): BigDecimal = subtract(other)
fun BigDecimal.times(other: BigDecimal): BigDecimal = multiply(other)
fun BigDecimal.div(other: BigDecimal): BigDecimal = divide(other, RoundingMode.HALF_EVEN)
fun BigDecimal.rem(other: BigDecimal): BigDecimal = remainder(other)
fun BigDecimal.unaryMinus(): BigDecimal = negate()
fun BigDecimal.inc(): BigDecimal = add(BigDecimal.ONE)
fun BigDecimal.dec(): BigDecimal = subtract(BigDecimal.ONE)
fun BigDecimal.toBigIntegerExact(): BigInteger = setScale(0).unscaledValue()
fun BigDecimal.intValueExact(): Int = toBigIntegerExact().intValueExact()
fun BigDecimal.longValueExact(): Long = toBigIntegerExact().longValueExact()
