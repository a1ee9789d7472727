// Writers. What is not flushed is lost, as on the JVM, so the buffers have the JDK's sizes.

private fun writtenText(value: Any?): String = if (value is Int) "${value.toChar()}" else textOf(value)

class StringWriter {
    private val text = StringBuilder()
    fun write(value: Any?) { text.append(writtenText(value)) }
    fun flush() {}
    fun close() {}
    override fun toString(): String = text.toString()
}

class OutputStreamWriter(private val stream: java.io.OutputStream) {
    private val pending = StringBuilder()
    private var bytes = 0
    private var isClosed = false
    fun write(value: Any?) {
        if (isClosed) unsupported("writing to a closed writer")
        for (c in writtenText(value)) {
            val size = if (c < '\u0080') 1 else if (c < '\u0800' || c.isSurrogate()) 2 else 3
            if (bytes + (if (c.isHighSurrogate()) 4 else size) > 8192) flush()
            pending.append(c)
            bytes += size
        }
    }
    fun flush() {
        if (stream !is java.io.PrintStream) unsupported("writing text to this stream")
        stream.print(pending.toString())
        pending.setLength(0)
        bytes = 0
    }
    fun close() {
        flush()
        isClosed = true
        stream.close()
    }
}

class BufferedWriter(private val target: java.io.Writer, private val capacity: Int = 8192) {
    private val pending = StringBuilder()
    private var isClosed = false
    fun write(value: Any?) {
        if (isClosed) unsupported("writing to a closed writer")
        pending.append(writtenText(value))
        if (pending.length >= capacity) pass(pending.length - pending.length % capacity)
    }
    private fun pass(count: Int) {
        target.write(pending.substring(0, count))
        pending.delete(0, count)
    }
    fun newLine() = write("\n")
    fun flush() {
        pass(pending.length)
        target.flush()
    }
    fun close() {
        if (pending.isNotEmpty()) pass(pending.length)
        isClosed = true
        target.close()
    }
}

class PrintWriter(private val target: java.io.Writer, private val flushesLines: Boolean = false) {
    constructor(stream: java.io.OutputStream, flushesLines: Boolean = false) :
        this(stream.bufferedWriter(), flushesLines)

    fun write(value: Any?) = target.write(writtenText(value))
    fun print(value: Any?) = target.write(textOf(value))
    fun println(value: Any? = "") = printLine(textOf(value) + "\n")
    fun printf(format: String, vararg arguments: Any?): Any = apply { printLine(formatText(format, arguments)) }
    fun format(format: String, vararg arguments: Any?): Any = printf(format, *arguments)
    private fun printLine(text: String) {
        target.write(text)
        if (flushesLines) flush()
    }
    fun flush() = target.flush()
    fun close() = target.close()
}

fun java.io.Writer.append(value: Any?): Any = apply { write("$value") }

fun java.io.Writer.buffered(size: Int = 8192): Any =
    if (this is java.io.BufferedWriter) this else java.io.BufferedWriter(this, size)

fun java.io.OutputStream.writer(charset: Any = Charsets.UTF_8): java.io.Writer =
    if (charset == Charsets.UTF_8) java.io.OutputStreamWriter(this) else unsupported("writing in $charset")

fun java.io.OutputStream.bufferedWriter(charset: java.nio.charset.Charset = Charsets.UTF_8): java.io.Writer =
    writer(charset).buffered()
