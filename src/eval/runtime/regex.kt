// Regular expressions, Kotlin's and the JDK's.

class Regex(val pattern: String, val options: Set<RegexOption> = emptySet()) {
    constructor(pattern: String, option: RegexOption) : this(pattern, setOf(option))

    private val flags = options.joinToString("") {
        when (it) {
            RegexOption.IGNORE_CASE -> "(?i)"
            RegexOption.MULTILINE -> "(?m)"
            RegexOption.DOT_MATCHES_ALL -> "(?s)"
            RegexOption.COMMENTS -> "(?x)"
            RegexOption.LITERAL -> ""
            else -> unsupported("the regular expression option $it")
        }
    }
    private val body =
        if (RegexOption.LITERAL in options) kotlin.text.Regex.escape(pattern)
        else if (RegexOption.COMMENTS in options) "$pattern\n" else pattern

    fun find(input: CharSequence, start: Int = 0): MatchResult? =
        if (start in 0..input.length) matchOf("$flags$body", input.toString(), start)
        else throw IndexOutOfBoundsException("Start index out of bounds: $start, input length: ${input.length}")
    fun matchEntire(input: CharSequence): MatchResult? = matchOf("$flags\\A(?:$body)\\z", input.toString(), 0)
    fun matchAt(input: CharSequence, index: Int): MatchResult? = find(input, index)?.takeIf { it.range.first == index }
    override fun toString(): String = pattern
}

private fun matchOf(pattern: String, text: String, from: Int): MatchResult? {
    return Match(pattern, text, searchRegex(pattern, text, from) ?: return null)
}

private class Match(val pattern: String, val text: String, val bounds: Array<Int>) : MatchResult {
    fun group(number: Int): MatchGroup? {
        if (number < 0 || 2 * number >= bounds.size) throw IndexOutOfBoundsException("No group $number")
        val range = bounds[2 * number] until bounds[2 * number + 1]
        return if (range.first < 0) null else MatchGroup(text.substring(range), range)
    }
    override val range: IntRange get() = bounds[0] until bounds[1]
    override val value: String get() = text.substring(bounds[0], bounds[1])
    override val groupValues: List<String> get() = List(bounds.size / 2) { group(it)?.value ?: "" }
    override val groups: MatchGroupCollection
        get() = object : AbstractCollection<MatchGroup?>(), MatchNamedGroupCollection {
            override val size: Int get() = bounds.size / 2
            override fun iterator(): Iterator<MatchGroup?> = List(size) { group(it) }.iterator()
            override fun get(index: Int): MatchGroup? = group(index)
            override fun get(name: String): MatchGroup? =
                group(groupNumber(pattern, name).also { require(it >= 0) { "No group with name <$name>" } })
        }
    override fun next(): MatchResult? {
        val from = if (bounds[0] == bounds[1]) bounds[1] + 1 else bounds[1]
        return if (from > text.length) null else matchOf(pattern, text, from)
    }
}

data class MatchGroup(val value: String, val range: IntRange)
fun MatchGroupCollection.get(name: String): MatchGroup? = (this as MatchNamedGroupCollection).get(name)
val MatchResult.destructured: Any get() = newInstance(MatchResult.Destructured::class, this)

class Destructured(val match: MatchResult) {
    fun toList(): List<String> = match.groupValues.drop(1)
    fun component1(): String = match.groupValues[1]
    fun component2(): String = match.groupValues[2]
    fun component3(): String = match.groupValues[3]
    fun component4(): String = match.groupValues[4]
    fun component5(): String = match.groupValues[5]
    fun component6(): String = match.groupValues[6]
    fun component7(): String = match.groupValues[7]
    fun component8(): String = match.groupValues[8]
}

fun Regex.Companion.escape(text: String): String = "\\Q${text.replace("\\E", "\\E\\\\E\\Q")}\\E"
fun Regex.Companion.escapeReplacement(text: String): String = text.replace("\\", "\\\\").replace("$", "\\$")
fun Regex.Companion.fromLiteral(text: String): Regex = Regex(text, RegexOption.LITERAL)
fun Regex.matches(input: CharSequence): Boolean = matchEntire(input) != null
fun Regex.matchesAt(input: CharSequence, index: Int): Boolean = matchAt(input, index) != null
fun Regex.containsMatchIn(input: CharSequence): Boolean = find(input) != null

fun Regex.findAll(input: CharSequence, start: Int = 0): Sequence<MatchResult> =
    generateSequence({ find(input, start) }) { it.next() }

private fun expanded(replacement: String, match: MatchResult): String {
    val text = StringBuilder()
    var index = 0
    while (index < replacement.length) {
        val c = replacement[index++]
        if (c != '\\' && c != '$') {
            text.append(c)
            continue
        }
        require(index < replacement.length) {
            if (c == '$') "Illegal group reference: group index is missing" else "character to be escaped is missing"
        }
        val next = replacement[index++]
        if (c == '\\') {
            text.append(next)
        } else if (next == '{') {
            val name = replacement.substring(index).substringBefore('}')
            index += name.length + 1
            text.append(match.groups[name]?.value ?: "")
        } else {
            var number = next.digitToIntOrNull() ?: throw IllegalArgumentException("Illegal group reference")
            while (index < replacement.length && replacement[index].isDigit()) {
                if (number * 10 + (replacement[index] - '0') >= match.groups.size) break
                number = number * 10 + (replacement[index++] - '0')
            }
            text.append(match.groups[number]?.value ?: "")
        }
    }
    return text.toString()
}

fun Regex.replace(input: CharSequence, replacement: String): String = replace(input) { expanded(replacement, it) }

fun Regex.replace(input: CharSequence, transform: (MatchResult) -> CharSequence): String {
    val text = StringBuilder()
    var end = 0
    var match = find(input)
    while (match != null) {
        text.append(input.subSequence(end, match.range.first)).append(transform(match))
        end = match.range.last + 1
        match = match.next()
    }
    return text.append(input.subSequence(end, input.length)).toString()
}

fun Regex.replaceFirst(input: CharSequence, replacement: String): String {
    val match = find(input) ?: return input.toString()
    return input.replaceRange(match.range, expanded(replacement, match)).toString()
}

fun Regex.split(input: CharSequence, limit: Int = 0): List<String> {
    val parts = ArrayList<String>()
    var end = 0
    var match = find(input)
    while (match != null && parts.size + 1 != limit) {
        parts.add(input.substring(end, match.range.first))
        end = match.range.last + 1
        match = match.next()
    }
    parts.add(input.substring(end, input.length))
    return parts
}

fun Regex.splitToSequence(input: CharSequence, limit: Int = 0): Sequence<String> = split(input, limit).asSequence()
fun String.toRegex(options: Set<RegexOption> = emptySet()): Regex = Regex(this, options)
fun String.toRegex(option: RegexOption): Regex = Regex(this, option)
fun CharSequence.matches(regex: Regex): Boolean = regex.matches(this)
fun CharSequence.replace(regex: Regex, replacement: String): String = regex.replace(this, replacement)

fun CharSequence.replace(regex: Regex, transform: (MatchResult) -> CharSequence): String =
    regex.replace(this, transform)

fun CharSequence.replaceFirst(regex: Regex, replacement: String): String = regex.replaceFirst(this, replacement)
fun CharSequence.split(regex: Regex, limit: Int = 0): List<String> = regex.split(this, limit)
fun CharSequence.splitToSequence(regex: Regex, limit: Int = 0): Sequence<String> = regex.splitToSequence(this, limit)

class Pattern(private val regex: Regex) {
    fun pattern(): String = regex.pattern
    fun toRegex(): Regex = regex
    fun matcher(input: CharSequence): Any = newInstance(java.util.regex.Matcher::class, regex, input.toString())
    override fun toString(): String = regex.pattern
}

fun java.util.regex.Pattern.compile(pattern: String, flags: Int = 0): Any {
    val options = mapOf(
        2 to RegexOption.IGNORE_CASE,
        4 to RegexOption.COMMENTS,
        8 to RegexOption.MULTILINE,
        16 to RegexOption.LITERAL,
        32 to RegexOption.DOT_MATCHES_ALL,
    )
    if (flags and 0b1111110.inv() != 0) unsupported("these flags of a regular expression")
    return Regex(pattern, options.filterKeys { it and flags != 0 }.values.toSet()).toPattern()
}

fun java.util.regex.Pattern.matches(pattern: String, input: CharSequence): Boolean = Regex(pattern).matches(input)
fun java.util.regex.Pattern.quote(text: String): String = Regex.escape(text)
fun Regex.toPattern(): Any = newInstance(java.util.regex.Pattern::class, this)
fun String.toPattern(flags: Int = 0): Any = java.util.regex.Pattern.compile(this, flags)

class Matcher(private val regex: Regex, private val input: String) {
    private var match: MatchResult? = null
    private var hasStarted = false
    private var appended = 0
    private fun keep(new: MatchResult?): Boolean {
        match = new
        hasStarted = true
        return new != null
    }
    private fun current(): MatchResult = match ?: throw IllegalStateException("No match found")

    fun find(): Boolean = keep(if (hasStarted) match?.next() else regex.find(input))
    fun find(start: Int): Boolean = keep(regex.find(input, start))
    fun matches(): Boolean = keep(regex.matchEntire(input))
    fun lookingAt(): Boolean = keep(regex.matchAt(input, 0))
    fun groupCount(): Int = current().groups.size - 1
    fun group(number: Int = 0): String? = current().groups[number]?.value
    fun group(name: String): String? = current().groups[name]?.value
    fun start(number: Int = 0): Int = current().groups[number]?.range?.first ?: -1
    fun end(number: Int = 0): Int = (current().groups[number]?.range?.last ?: -2) + 1
    fun replaceAll(replacement: String): String = regex.replace(input, replacement)
    fun replaceFirst(replacement: String): String = regex.replaceFirst(input, replacement)
    fun appendReplacement(to: Appendable, replacement: String): Any {
        to.append(input.substring(appended, start())).append(expanded(replacement, current()))
        appended = end()
        return this
    }
    fun appendTail(to: Appendable): Any = to.append(input.substring(appended))
}
