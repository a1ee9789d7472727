// Characters, and string builders.

fun Char(code: Int): Char =
    if (code in 0..0xFFFF) code.toChar() else throw IllegalArgumentException("Invalid Char code: $code")

fun Char.compareTo(other: Char): Int = code.compareTo(other.code)
fun Char.plus(text: String): String = "$this$text"
fun Char.isLetter(): Boolean = isLetterCode(code)
fun Char.isDigit(): Boolean = this in '0'..'9' || code > 127 && categoryOf(code) == "Nd"
fun Char.isLetterOrDigit(): Boolean = isLetterCode(code) || isDigit()
fun Char.isUpperCase(): Boolean = isUpperCode(code)
fun Char.isLowerCase(): Boolean = isLowerCode(code)
fun Char.isTitleCase(): Boolean = categoryOf(code) == "Lt"
fun Char.isWhitespace(): Boolean = code in 9..13 || code in 28..32 || code > 127 && categoryOf(code)[0] == 'Z'
fun Char.isISOControl(): Boolean = code < 32 || code in 127..159
fun Char.isDefined(): Boolean = categoryOf(code) != "Cn"
fun Char.isSurrogate(): Boolean = code in 0xD800..0xDFFF
fun Char.isHighSurrogate(): Boolean = code in 0xD800..0xDBFF
fun Char.isLowSurrogate(): Boolean = code in 0xDC00..0xDFFF
val Char.category: CharCategory get() = CharCategory.entries[CATEGORIES.indexOf(categoryOf(code)) / 3]

private val CATEGORIES: String get() =
    "Cn Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf"

val CharCategory.code: String get() = CATEGORIES.substring(3 * ordinal, 3 * ordinal + 2)
fun Char.uppercaseChar(): Char = withCase(code, true).toChar()
fun Char.lowercaseChar(): Char = withCase(code, false).toChar()
fun Char.titlecaseChar(): Char = uppercaseChar()
fun Char.toUpperCase(): Char = uppercaseChar()
fun Char.toLowerCase(): Char = lowercaseChar()
fun Char.uppercase(locale: java.util.Locale? = null): String = "$this".uppercase()
fun Char.lowercase(locale: java.util.Locale? = null): String = "$this".lowercase()

fun Char.titlecase(locale: java.util.Locale? = null): String {
    val upper = uppercase()
    return upper[0] + upper.substring(1).lowercase()
}

fun Char.equals(other: Char, ignoreCase: Boolean = false): Boolean =
    this == other || ignoreCase && uppercaseChar().lowercaseChar() == other.uppercaseChar().lowercaseChar()

fun Char.digitToIntOrNull(radix: Int = 10): Int? {
    val digit = digitOf(code, radix)
    return if (digit < 0) null else digit
}

fun Char.digitToInt(radix: Int = 10): Int = digitToIntOrNull(radix) ?: throw IllegalArgumentException(
    if (radix == 10) "Char $this is not a decimal digit" else "Char $this is not a digit in the given radix=$radix"
)

fun Int.digitToChar(radix: Int = 10): Char {
    require(this in 0 until radix) {
        if (radix == 10) "Int $this is not a decimal digit"
        else "Digit $this does not represent a valid digit in radix $radix"
    }
    return if (this < 10) '0' + this else 'A' + (this - 10)
}

// A code point is a `Char` or an `Int`, and either is read as the latter.
private fun codeOf(character: Any): Int = sameValue<Char>(character).code
fun Character.isLetter(c: Any): Boolean = isLetterCode(codeOf(c))
fun Character.isAlphabetic(c: Any): Boolean = isLetterCode(codeOf(c)) || categoryOf(codeOf(c)) == "Nl"
fun Character.isDigit(c: Any): Boolean = categoryOf(codeOf(c)) == "Nd"
fun Character.isLetterOrDigit(c: Any): Boolean = isLetterCode(codeOf(c)) || categoryOf(codeOf(c)) == "Nd"
fun Character.isUpperCase(c: Any): Boolean = isUpperCode(codeOf(c))
fun Character.isLowerCase(c: Any): Boolean = isLowerCode(codeOf(c))
fun Character.isSpaceChar(c: Any): Boolean = categoryOf(codeOf(c))[0] == 'Z'

fun Character.isWhitespace(c: Any): Boolean =
    codeOf(c).let { it < 0xFFFF && it.toChar().isWhitespace() && it != 0xA0 && it != 0x2007 && it != 0x202F }

fun Character.isISOControl(c: Any): Boolean = categoryOf(codeOf(c)) == "Cc"
fun Character.isHighSurrogate(c: Char): Boolean = c.isHighSurrogate()
fun Character.isLowSurrogate(c: Char): Boolean = c.isLowSurrogate()
fun Character.isSurrogate(c: Char): Boolean = c.isSurrogate()
fun Character.getType(c: Any): Int = (CATEGORIES.indexOf(categoryOf(codeOf(c))) / 3).let { if (it > 16) it + 1 else it }
fun Character.toUpperCase(c: Any): Any = numberAs(withCase(codeOf(c), true), c::class)
fun Character.toLowerCase(c: Any): Any = numberAs(withCase(codeOf(c), false), c::class)
fun Character.digit(c: Any, radix: Int): Int = digitOf(codeOf(c), radix)
fun Character.getNumericValue(c: Any): Int = digitOf(codeOf(c), 36)

fun Character.forDigit(digit: Int, radix: Int): Char =
    if (digit in 0 until radix) digit.digitToChar(radix).lowercaseChar() else '\u0000'

fun Character.valueOf(c: Char): Char = c
fun Character.compare(a: Char, b: Char): Int = a - b
fun Character.charCount(code: Int): Int = if (code > 0xFFFF) 2 else 1
fun Character.toCodePoint(high: Char, low: Char): Int = 0x10000 + (high.code - 0xD800 shl 10) + (low.code - 0xDC00)

fun Character.toChars(code: Int): CharArray =
    if (code <= 0xFFFF) charArrayOf(code.toChar())
    else charArrayOf((0xD7C0 + (code shr 10)).toChar(), (0xDC00 + (code and 0x3FF)).toChar())

fun Character.toString(c: Any): String = String(Character.toChars(codeOf(c)))

fun buildString(build: StringBuilder.() -> Unit): String {
    val text = StringBuilder()
    text.build()
    return text.toString()
}

fun buildString(capacity: Int, build: StringBuilder.() -> Unit): String = buildString(build)
private fun textOf(value: Any?): String = if (value is CharArray) String(value) else "$value"

fun StringBuilder.append(vararg parts: Any?): Any {
    for (part in parts) append(part)
    return this
}

fun StringBuilder.append(text: CharSequence, start: Int, end: Int): Any = append(text.subSequence(start, end))
fun StringBuilder.append(chars: CharArray, start: Int, count: Int): Any = append(String(chars, start, count))
fun StringBuilder.appendRange(text: Any, start: Int, end: Int): Any = append(textOf(text).substring(start, end))
fun StringBuilder.appendLine(value: Any? = ""): Any = append(textOf(value)).append('\n')
fun StringBuilder.appendCodePoint(code: Int): Any = append(Character.toChars(code))

fun StringBuilder.insert(index: Int, value: Any?): Any =
    if (index in 0..length) replace(index, index, textOf(value))
    else throw StringIndexOutOfBoundsException("offset $index, length $length")

fun StringBuilder.delete(start: Int, end: Int): Any = replace(start, end, "")
fun StringBuilder.deleteRange(start: Int, end: Int): Any = replace(start, end, "")
fun StringBuilder.setRange(start: Int, end: Int, text: String): Any = replace(start, end, text)

fun StringBuilder.deleteCharAt(index: Int): Any {
    get(index)
    return replace(index, index + 1, "")
}

fun StringBuilder.deleteAt(index: Int): Any = deleteCharAt(index)
fun StringBuilder.clear(): Any = replace(0, length, "")

fun StringBuilder.setLength(new: Int) {
    if (new < 0) throw StringIndexOutOfBoundsException("String index out of range: $new")
    if (new < length) replace(new, length, "") else append(repeatText("\u0000", new - length))
}

fun StringBuilder.ensureCapacity(capacity: Int) {}
fun StringBuilder.trimToSize() {}
