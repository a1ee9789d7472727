// Strings. What is written for lists also serves a string, as its characters.

fun String(chars: CharArray, start: Int = 0, count: Int = chars.size): String =
    chars.concatToString(start, start + count)

fun String(text: CharSequence): String = "$text"

fun String(codes: IntArray, start: Int, count: Int): String =
    (start until start + count).joinToString("") { Character.toString(codes[it]) }

fun String(bytes: ByteArray, charset: java.nio.charset.Charset = Charsets.UTF_8): String = when (charset.name()) {
    "UTF-8" -> decodeUtf8(bytes)
    "ISO-8859-1" -> String(CharArray(bytes.size) { (bytes[it].toInt() and 255).toChar() })
    "US-ASCII" -> String(CharArray(bytes.size) { if (bytes[it] < 0) '\uFFFD' else bytes[it].toInt().toChar() })
    else -> unsupported("decoding $charset")
}

fun String.toByteArray(charset: java.nio.charset.Charset = Charsets.UTF_8): ByteArray = when ("$charset") {
    "UTF-8" -> encodeUtf8(this)
    "ISO-8859-1", "US-ASCII" -> {
        val limit = if ("$charset" == "US-ASCII") 128 else 256
        filter { !it.isLowSurrogate() }.map { (if (it.code < limit) it else '?').code.toByte() }.toByteArray()
    }
    "UTF-16" -> if (isEmpty()) ByteArray(0) else "\uFEFF$this".toByteArray(Charsets.UTF_16BE)
    else -> ByteArray(2 * length) {
        (this[it / 2].code shr if ((it % 2 == 0) == ("$charset" == "UTF-16BE")) 8 else 0).toByte()
    }
}

fun String.encodeToByteArray(): ByteArray = encodeUtf8(this)

fun String(bytes: ByteArray, start: Int, count: Int, charset: java.nio.charset.Charset = Charsets.UTF_8): String =
    String(bytes.copyOfRange(start, start + count), charset)

fun charset(name: String): Any = when (val known = name.uppercase()) {
    "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "US-ASCII", "ISO-8859-1" -> charsetNamed(known)
    else -> unsupported("the charset $name")
}

fun java.nio.charset.Charset.forName(name: String): Any = charset(name)
val java.nio.charset.StandardCharsets.UTF_8: Any get() = Charsets.UTF_8
fun ByteArray.decodeToString(): String = decodeUtf8(this)
fun ByteArray.toString(charset: java.nio.charset.Charset): String = String(this, charset)

data class Charset(private val name: String) {
    fun name(): String = name
    override fun toString(): String = name
}

private fun charsetNamed(name: String): java.nio.charset.Charset = newInstance(java.nio.charset.Charset::class, name)
val Charsets.UTF_8: Any get() = charsetNamed("UTF-8")
val Charsets.UTF_16: Any get() = charsetNamed("UTF-16")
val Charsets.UTF_16BE: Any get() = charsetNamed("UTF-16BE")
val Charsets.UTF_16LE: Any get() = charsetNamed("UTF-16LE")
val Charsets.US_ASCII: Any get() = charsetNamed("US-ASCII")
val Charsets.ISO_8859_1: Any get() = charsetNamed("ISO-8859-1")

fun CharArray.concatToString(start: Int = 0, end: Int = size): String =
    StringBuilder().append(this).toString().substring(start, end)

fun String.toCharArray(start: Int = 0, end: Int = length): CharArray = CharArray(end - start) { this[start + it] }
fun String.format(vararg arguments: Any?): String = formatText(this, arguments)
fun String.format(locale: java.util.Locale?, vararg arguments: Any?): String = formatText(this, arguments)
fun String.Companion.format(format: String, vararg arguments: Any?): String = formatText(format, arguments)

fun String.Companion.format(locale: java.util.Locale?, format: String, vararg arguments: Any?): String =
    formatText(format, arguments)

val String.Companion.CASE_INSENSITIVE_ORDER: Comparator<String> get() = Comparator { a, b -> a.compareTo(b, true) }

fun String.codePointAt(index: Int): Int =
    if (hasSurrogatePairAt(index)) Character.toCodePoint(this[index], this[index + 1]) else this[index].code

fun String.codePointCount(start: Int, end: Int): Int =
    (start until end).count { it == start || !this[it].isLowSurrogate() || !this[it - 1].isHighSurrogate() }

private fun foldedCase(text: CharSequence, ignoreCase: Boolean): String =
    if (ignoreCase) String(CharArray(text.length) { withCase(withCase(text[it].code, true), false).toChar() })
    else "$text"

fun String?.equals(other: String?, ignoreCase: Boolean = false): Boolean =
    if (this == null || other == null) this === other else foldedCase(this, ignoreCase) == foldedCase(other, ignoreCase)

fun CharSequence?.contentEquals(other: CharSequence?, ignoreCase: Boolean = false): Boolean =
    this?.toString().equals(other?.toString(), ignoreCase)

fun String.compareTo(other: String, ignoreCase: Boolean = false): Int =
    foldedCase(this, ignoreCase).compareTo(foldedCase(other, ignoreCase))

fun String?.orEmpty(): String = this ?: ""
fun CharSequence.isEmpty(): Boolean = length == 0
fun CharSequence.isNotEmpty(): Boolean = length > 0
val CharSequence.size: Int get() = length
fun CharSequence.iterator(): Iterator<Char> = cursorOver(toString())
fun CharSequence.isBlank(): Boolean = all { it.isWhitespace() }
fun CharSequence.isNotBlank(): Boolean = !isBlank()
fun CharSequence?.isNullOrBlank(): Boolean = this == null || isBlank()
fun <R> CharSequence.ifBlank(default: () -> R): R = if (isBlank()) default() else sameValue(this)
fun String.capitalize(locale: java.util.Locale? = null): String = replaceFirstChar { it.titlecase() }
fun String.decapitalize(locale: java.util.Locale? = null): String = replaceFirstChar { it.lowercase() }

fun String.replaceFirstChar(transform: (Char) -> Any): String =
    if (isEmpty()) this else "${transform(this[0])}${substring(1)}"

fun CharSequence.indexOf(part: Any, start: Int = 0, ignoreCase: Boolean = false): Int =
    if (ignoreCase) findText(foldedCase(this, true), foldedCase("$part", true), maxOf(start, 0))
    else findText(toString(), part.toString(), maxOf(start, 0))

fun CharSequence.lastIndexOf(part: Any, start: Int = length, ignoreCase: Boolean = false): Int {
    val text = "$part"
    for (index in minOf(start, length - text.length) downTo 0) {
        if (regionMatches(index, text, 0, text.length, ignoreCase)) return index
    }
    return -1
}

fun CharSequence.indexOfAny(parts: Iterable<Any>, start: Int = 0, ignoreCase: Boolean = false): Int =
    parts.map { indexOf("$it", start, ignoreCase) }.filter { it >= 0 }.minOrNull() ?: -1

fun CharSequence.lastIndexOfAny(parts: Iterable<Any>, start: Int = length, ignoreCase: Boolean = false): Int =
    parts.maxOfOrNull { lastIndexOf("$it", start, ignoreCase) } ?: -1

fun CharSequence.contains(part: Any, ignoreCase: Boolean = false): Boolean =
    indexOf(part.toString(), 0, ignoreCase) >= 0

fun CharSequence.contains(regex: Regex): Boolean = regex.containsMatchIn(this)

fun CharSequence.regionMatches(
    start: Int,
    other: CharSequence,
    otherStart: Int,
    count: Int,
    ignoreCase: Boolean = false,
): Boolean =
    start >= 0 && otherStart >= 0 && start <= length - count && otherStart <= other.length - count &&
        foldedCase(subSequence(start, start + count), ignoreCase) ==
        foldedCase(other.subSequence(otherStart, otherStart + count), ignoreCase)

fun CharSequence.startsWith(prefix: Any, ignoreCase: Boolean = false): Boolean =
    if (ignoreCase) startsWith("$prefix", 0, true) else hasTextAt(toString(), prefix.toString(), 0)

fun CharSequence.startsWith(prefix: CharSequence, start: Int, ignoreCase: Boolean = false): Boolean =
    regionMatches(start, prefix, 0, prefix.length, ignoreCase)

fun CharSequence.endsWith(suffix: Any, ignoreCase: Boolean = false): Boolean {
    val text = suffix.toString()
    val start = length - text.length
    return if (ignoreCase) regionMatches(start, text, 0, text.length, true) else hasTextAt(toString(), text, start)
}

fun CharSequence.commonPrefixWith(other: CharSequence, ignoreCase: Boolean = false): String =
    substring(0, zip(other).takeWhile { it.first.equals(it.second, ignoreCase) }.size)

fun CharSequence.commonSuffixWith(other: CharSequence, ignoreCase: Boolean = false): String =
    reversed().commonPrefixWith(other.reversed(), ignoreCase).reversed()

fun CharSequence.substring(start: Int, end: Int = length): String = subSequence(start, end).toString()
fun CharSequence.substring(range: IntRange): String = substring(range.first, range.last + 1)
fun CharSequence.subSequence(range: IntRange): String = substring(range.first, range.last + 1)

fun CharSequence.slice(indices: Iterable<Int>): String =
    if (indices is IntRange && !indices.isEmpty()) substring(indices) else indices.joinToString("") { "${this[it]}" }

private fun checkCharacters(count: Int) {
    if (count < 0) throw IllegalArgumentException("Requested character count $count is less than zero.")
}

fun CharSequence.take(count: Int): String {
    checkCharacters(count)
    return substring(0, minOf(count, length))
}

fun CharSequence.drop(count: Int): String {
    checkCharacters(count)
    return substring(minOf(count, length), length)
}

fun CharSequence.takeLast(count: Int): String {
    checkCharacters(count)
    return substring(maxOf(length - count, 0), length)
}

fun CharSequence.dropLast(count: Int): String {
    checkCharacters(count)
    return substring(0, maxOf(length - count, 0))
}

private fun leadingCount(text: CharSequence, test: (Char) -> Boolean): Int {
    var count = 0
    while (count < text.length && test(text[count])) count++
    return count
}

private fun trailingStart(text: CharSequence, test: (Char) -> Boolean): Int {
    var start = text.length
    while (start > 0 && test(text[start - 1])) start--
    return start
}

fun CharSequence.takeWhile(test: (Char) -> Boolean): String = substring(0, leadingCount(this, test))
fun CharSequence.dropWhile(test: (Char) -> Boolean): String = substring(leadingCount(this, test), length)
fun CharSequence.takeLastWhile(test: (Char) -> Boolean): String = substring(trailingStart(this, test), length)
fun CharSequence.dropLastWhile(test: (Char) -> Boolean): String = substring(0, trailingStart(this, test))

fun CharSequence.trim(test: (Char) -> Boolean = { it.isWhitespace() }): CharSequence =
    dropWhile(test).dropLastWhile(test)

fun CharSequence.trim(vararg chars: Char): CharSequence = trim { it in chars }
fun CharSequence.trimStart(test: (Char) -> Boolean = { it.isWhitespace() }): CharSequence = dropWhile(test)
fun CharSequence.trimStart(vararg chars: Char): CharSequence = dropWhile { it in chars }
fun CharSequence.trimEnd(test: (Char) -> Boolean = { it.isWhitespace() }): CharSequence = dropLastWhile(test)
fun CharSequence.trimEnd(vararg chars: Char): CharSequence = dropLastWhile { it in chars }

fun CharSequence.removePrefix(prefix: CharSequence): String =
    substring(if (startsWith(prefix)) prefix.length else 0, length)

fun CharSequence.removeSuffix(suffix: CharSequence): String =
    substring(0, if (endsWith(suffix)) length - suffix.length else length)

fun CharSequence.removeSurrounding(prefix: CharSequence, suffix: CharSequence = prefix): String =
    if (length < prefix.length + suffix.length || !startsWith(prefix) || !endsWith(suffix)) "$this"
    else substring(prefix.length, length - suffix.length)

fun CharSequence.replaceRange(start: Int, end: Int, new: CharSequence): String =
    if (end < start) throw IndexOutOfBoundsException("End index ($end) is less than start index ($start).")
    else "${substring(0, start)}$new${substring(end, length)}"

fun CharSequence.replaceRange(range: IntRange, new: CharSequence): String =
    replaceRange(range.first, range.last + 1, new)

fun CharSequence.removeRange(start: Int, end: Int): CharSequence = replaceRange(start, end, "")
fun CharSequence.removeRange(range: IntRange): CharSequence = replaceRange(range, "")

fun String.substringBefore(part: Any, missing: String = this): String {
    val at = indexOf("$part")
    return if (at < 0) missing else substring(0, at)
}

fun String.substringAfter(part: Any, missing: String = this): String {
    val at = indexOf("$part")
    return if (at < 0) missing else substring(at + "$part".length)
}

fun String.substringBeforeLast(part: Any, missing: String = this): String {
    val at = lastIndexOf("$part")
    return if (at < 0) missing else substring(0, at)
}

fun String.substringAfterLast(part: Any, missing: String = this): String {
    val at = lastIndexOf("$part")
    return if (at < 0) missing else substring(at + "$part".length)
}

fun String.replaceBefore(part: Any, new: String, missing: String = this): String =
    if ("$part" in this) "$new$part${substringAfter("$part")}" else missing

fun String.replaceAfter(part: Any, new: String, missing: String = this): String =
    if ("$part" in this) "${substringBefore("$part")}$part$new" else missing

fun String.replaceBeforeLast(part: Any, new: String, missing: String = this): String =
    if ("$part" in this) "$new$part${substringAfterLast("$part")}" else missing

fun String.replaceAfterLast(part: Any, new: String, missing: String = this): String =
    if ("$part" in this) "${substringBeforeLast("$part")}$part$new" else missing

fun String.replace(old: Comparable<*>, new: Any, ignoreCase: Boolean = false): String =
    if (!ignoreCase && old != "") replaceText(this, old.toString(), new.toString())
    else split("$old", ignoreCase = ignoreCase).joinToString("$new")

fun String.replaceFirst(old: Comparable<*>, new: Any, ignoreCase: Boolean = false): String =
    split("$old", ignoreCase = ignoreCase, limit = 2).joinToString("$new")

fun CharSequence.split(vararg delimiters: Any, ignoreCase: Boolean = false, limit: Int = 0): List<String> {
    require(limit >= 0) { "Limit must be non-negative, but was $limit" }
    val text = toString()
    val searched = foldedCase(text, ignoreCase)
    val needles = Array(delimiters.size) { foldedCase(delimiters[it].toString(), ignoreCase) }
    if (needles.size == 1 && needles[0].length == 1 && limit == 0 && !ignoreCase) return splitAt(text, needles[0][0])
    val next = IntArray(needles.size) { findText(searched, needles[it], 0) }
    val parts = ArrayList<String>()
    var start = 0
    var from = 0
    while (parts.size + 1 != limit && from <= text.length) {
        var first = -1
        for (index in needles.indices) {
            if (next[index] in 0 until from) next[index] = findText(searched, needles[index], from)
            if (next[index] >= 0 && (first < 0 || next[index] < next[first])) first = index
        }
        if (first < 0) break
        parts.add(text.substring(start, next[first]))
        start = next[first] + needles[first].length
        from = if (needles[first].length == 0) start + 1 else start
    }
    parts.add(text.substring(start))
    return parts
}

fun CharSequence.splitToSequence(
    vararg delimiters: Any,
    ignoreCase: Boolean = false,
    limit: Int = 0,
): Sequence<String> =
    split(*Array(delimiters.size) { "${delimiters[it]}" }, ignoreCase = ignoreCase, limit = limit).asSequence()

fun CharSequence.lines(): List<String> = split("\r\n", "\n", "\r")
fun CharSequence.lineSequence(): Sequence<String> = lines().asSequence()

private fun reindented(text: String, change: (String) -> String): String {
    val lines = text.lines()
    return lines.filterIndexed { index, line -> index in 1 until lines.size - 1 || line.isNotBlank() }
        .joinToString("\n", transform = change)
}

fun String.replaceIndent(indent: String = ""): String {
    val common =
        lines().filter { it.isNotBlank() }.minOfOrNull { line -> leadingCount(line) { it.isWhitespace() } } ?: 0
    return reindented(this) { indent + it.drop(common) }
}

fun String.replaceIndentByMargin(indent: String = "", margin: String = "|"): String =
    reindented(this) { if (it.trimStart().startsWith(margin)) indent + it.trimStart().drop(margin.length) else it }

fun String.trimIndent(): String = replaceIndent("")
fun String.trimMargin(margin: String = "|"): String = replaceIndentByMargin("", margin)

fun String.prependIndent(indent: String = "    "): String =
    lines().joinToString("\n") { if (it.isNotBlank()) indent + it else if (it.length < indent.length) indent else it }

fun CharSequence.repeat(times: Int): String =
    if (times < 0) throw IllegalArgumentException("Count 'n' must be non-negative, but was $times.")
    else repeatText(toString(), times)

private fun paddingFor(text: CharSequence, length: Int, pad: Char): String =
    if (length < 0) throw IllegalArgumentException("Desired length $length is less than zero.")
    else repeatText("$pad", maxOf(length - text.length, 0))

fun CharSequence.padStart(length: Int, pad: Char = ' '): String = "${paddingFor(this, length, pad)}$this"
fun CharSequence.padEnd(length: Int, pad: Char = ' '): String = "$this${paddingFor(this, length, pad)}"
fun String.reversed(): String = StringBuilder(this).reverse().toString()
fun CharSequence.reversed(): CharSequence = StringBuilder(this).reverse()

fun <C : Appendable> CharSequence.filterTo(to: C, test: (Char) -> Boolean): C {
    for (c in this) if (test(c)) to.append(c)
    return to
}

fun CharSequence.filter(test: (Char) -> Boolean): String = filterTo(StringBuilder(), test).toString()
fun CharSequence.filterNot(test: (Char) -> Boolean): CharSequence = filter { !test(it) }

fun CharSequence.filterIndexed(test: (Int, Char) -> Boolean): CharSequence {
    var index = 0
    return filter { test(index++, it) }
}

fun CharSequence.partition(test: (Char) -> Boolean): Pair<String, String> {
    val (yes, no) = toList().partition(test)
    return Pair(yes.joinToString(""), no.joinToString(""))
}

fun CharSequence.windowed(size: Int, step: Int = 1, allowsPartial: Boolean = false): List<String> =
    windowsOf(length, size, step, allowsPartial) { start, end -> substring(start, end) }

fun <R> CharSequence.windowed(
    size: Int,
    step: Int = 1,
    allowsPartial: Boolean = false,
    transform: (CharSequence) -> R,
): List<R> =
    windowed(size, step, allowsPartial).map(transform)

fun CharSequence.chunked(size: Int): List<String> = windowed(size, size, true)

fun <R> CharSequence.chunked(size: Int, transform: (CharSequence) -> R): List<R> =
    windowed(size, size, true).map(transform)

fun CharSequence.chunkedSequence(size: Int): Sequence<String> = chunked(size).asSequence()

fun CharSequence.windowedSequence(size: Int, step: Int = 1, allowsPartial: Boolean = false): Sequence<String> =
    windowed(size, step, allowsPartial).asSequence()

fun CharSequence.findAnyOf(parts: Collection<String>, start: Int = 0, ignoreCase: Boolean = false): Pair<Int, String>? =
    parts.map { indexOf(it, start, ignoreCase) to it }.filter { it.first >= 0 }.minByOrNull { it.first }

fun CharSequence.findLastAnyOf(
    parts: Collection<String>,
    start: Int = length,
    ignoreCase: Boolean = false,
): Pair<Int, String>? =
    parts.map { lastIndexOf(it, start, ignoreCase) to it }.filter { it.first >= 0 }.maxByOrNull { it.first }

fun <C : Appendable> CharSequence.filterNotTo(to: C, test: (Char) -> Boolean): C = filterTo(to) { !test(it) }

fun String.valueOf(value: Any?): String = textOf(value)
fun String.join(separator: CharSequence, parts: Iterable<Any?>): String = parts.joinToString(separator)
fun String.join(separator: CharSequence, vararg parts: Any?): String = parts.joinToString(separator)

fun CharSequence.hasSurrogatePairAt(index: Int): Boolean =
    index in 0..length - 2 && this[index].isHighSurrogate() && this[index + 1].isLowSurrogate()

fun String.codePointBefore(index: Int): Int =
    if (hasSurrogatePairAt(index - 2)) codePointAt(index - 2) else this[index - 1].code

fun String.offsetByCodePoints(index: Int, count: Int): Int {
    var at = index
    repeat(abs(count)) { at += count.sign * if (hasSurrogatePairAt(if (count > 0) at else at - 2)) 2 else 1 }
    return if (index in 0..length && at in 0..length) at else throw IndexOutOfBoundsException()
}
