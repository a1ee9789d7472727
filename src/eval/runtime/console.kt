// Standard input and output.

fun print(chars: CharArray) = kotlin.io.print(String(chars))
fun println(chars: CharArray) = kotlin.io.println(String(chars))
fun readln(): String = readLine() ?: throw RuntimeException("EOF has already been reached")

class PrintStream(private val isErrors: Boolean) {
    fun print(value: Any?) = if (isErrors) printError(textOf(value)) else kotlin.io.print(textOf(value))
    fun println(value: Any? = "") = print(textOf(value) + "\n")
    fun append(value: Any?): Any {
        print(value)
        return this
    }
    fun printf(format: String, vararg arguments: Any?): Any = append(formatText(format, arguments))
    fun printf(locale: java.util.Locale?, format: String, vararg arguments: Any?): Any =
        append(formatText(format, arguments))
    fun format(format: String, vararg arguments: Any?): Any = append(formatText(format, arguments))
    fun format(locale: java.util.Locale?, format: String, vararg arguments: Any?): Any =
        append(formatText(format, arguments))
    fun write(byte: Int) = print(if (byte and 128 == 0) (byte and 127).toChar() else unsupported("writing raw bytes"))
    fun flush() {}
    fun close() { if (!isErrors) closeOutput() }
}

val System.out: Any get() = newInstance(java.io.PrintStream::class, false)
val System.err: Any get() = newInstance(java.io.PrintStream::class, true)

// The only stream there is to read is standard input.
val System.`in`: Any get() = newInstance(java.io.InputStream::class)

private fun takeInput(): Int {
    val unit = peekInput()
    skipInput()
    return unit
}

fun java.io.InputStream.read(): Int = takeInput().also { if (it > 127) unsupported("reading bytes that are not ASCII") }
fun java.io.InputStream.close() {}

fun java.io.InputStream.bufferedReader(charset: Any = Unit): Any =
    java.io.BufferedReader(java.io.InputStreamReader(this))

fun java.io.InputStream.reader(charset: Any = Unit): Any = java.io.InputStreamReader(this)
fun java.io.InputStreamReader.init(stream: java.io.InputStream) {}
fun java.io.InputStreamReader.read(): Int = takeInput()
fun java.io.InputStreamReader.close() {}

class BufferedReader(private val source: java.io.Reader) {
    fun read(): Int = source.read()
    fun readLine(): String? {
        if (source is java.io.InputStreamReader) return readlnOrNull()
        val line = StringBuilder()
        while (true) {
            val unit = source.read()
            if (unit < 0 && line.isEmpty()) return null
            if (unit < 0 || unit == 10) return line.removeSuffix("\r").toString()
            line.append(unit.toChar())
        }
    }
    fun close() {}
}

class StringReader(private val text: String) {
    private var index = 0
    fun read(): Int = if (index < text.length) text[index++].code else -1
    fun close() {}
}

fun String.reader(): Any = java.io.StringReader(this)

fun java.io.Reader.buffered(size: Int = 0): Any =
    if (this is java.io.BufferedReader) this else java.io.BufferedReader(this)

fun java.io.Reader.readText(): String =
    buildString { while (true) { val unit = read(); if (unit < 0) break; append(unit.toChar()) } }

fun java.io.BufferedReader.lineSequence(): Sequence<String> = generateSequence { readLine() }
fun java.io.Reader.readLines(): List<String> = buffered().lineSequence().toList()
fun java.io.Reader.forEachLine(action: (String) -> Unit) = buffered().lineSequence().forEach(action)
fun <T> java.io.Reader.useLines(block: (Sequence<String>) -> T): T = block(buffered().lineSequence())

class Scanner(private val source: java.io.Reader) {
    constructor(stream: java.io.InputStream) : this(java.io.InputStreamReader(stream))
    constructor(text: String) : this(java.io.StringReader(text))

    private val ahead = StringBuilder()
    private fun has(index: Int): Boolean {
        if (index == ahead.length) {
            val unit = source.read()
            if (unit >= 0) ahead.append(unit.toChar())
        }
        return index < ahead.length
    }
    private fun tokenEnd(): Int {
        var index = 0
        while (has(index) && ahead[index].isWhitespace()) index++
        while (has(index) && !ahead[index].isWhitespace()) index++
        return index
    }
    private fun token(): String = ahead.substring(0, tokenEnd()).trim()
    private fun <T> take(parse: (String) -> T?): T {
        if (!hasNext()) throw NoSuchElementException()
        val value = parse(token()) ?: throw java.util.InputMismatchException()
        ahead.delete(0, tokenEnd())
        return value
    }

    fun hasNext(): Boolean = token().isNotEmpty()
    fun hasNextInt(): Boolean = token().toIntOrNull() != null
    fun hasNextLong(): Boolean = token().toLongOrNull() != null
    fun hasNextDouble(): Boolean = token().toDoubleOrNull() != null
    fun hasNextLine(): Boolean = has(0)
    fun next(): String = take { it }
    fun nextInt(): Int = take { it.toIntOrNull() }
    fun nextLong(): Long = take { it.toLongOrNull() }
    fun nextFloat(): Float = take { it.toFloatOrNull() }
    fun nextDouble(): Double = take { it.toDoubleOrNull() }
    fun nextBoolean(): Boolean = take { it.lowercase().toBooleanStrictOrNull() }
    fun nextBigInteger(): BigInteger = take { it.toBigIntegerOrNull() }
    fun nextLine(): String {
        if (!has(0)) throw NoSuchElementException("No line found")
        var end = 0
        while (has(end) && ahead[end] != '\n') end++
        val line = ahead.substring(0, end)
        ahead.delete(0, end + 1)
        return line.removeSuffix("\r")
    }
    fun close() {}
}
