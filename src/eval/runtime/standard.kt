// Scope functions, preconditions, tuples, results, exceptions and delegates.

fun <T, R> T.let(block: (T) -> R): R = block(this)
fun <T, R> T.run(block: T.() -> R): R = block()
fun <R> run(block: () -> R): R = block()
fun <T, R> with(receiver: T, block: T.() -> R): R = receiver.block()

fun <T> T.apply(block: T.() -> Unit): T {
    block()
    return this
}

fun <T> T.also(block: (T) -> Unit): T {
    block(this)
    return this
}

fun <T> T.takeIf(test: (T) -> Boolean): T? = if (test(this)) this else null
fun <T> T.takeUnless(test: (T) -> Boolean): T? = if (test(this)) null else this
fun repeat(times: Int, action: (Int) -> Unit) { for (index in 0 until times) action(index) }
fun <R> synchronized(lock: Any, block: () -> R): R = block()

fun <T : AutoCloseable?, R> T.use(block: (T) -> R): R {
    var failure: Throwable? = null
    try {
        return block(this)
    } catch (thrown: Throwable) {
        failure = thrown
        throw thrown
    } finally {
        try { this?.close() } catch (second: Throwable) { (failure ?: throw second).addSuppressed(second) }
    }
}

fun error(message: Any): Nothing = throw IllegalStateException(message.toString())
fun TODO(): Nothing = throw NotImplementedError("An operation is not implemented.")
fun TODO(reason: String): Nothing = throw NotImplementedError("An operation is not implemented: $reason")
fun NotImplementedError.init(message: String = "An operation is not implemented.") = setMessage(this, message)
fun assert(value: Boolean, message: (() -> Any)? = null) {}

fun require(value: Boolean, message: (() -> Any)? = null) {
    if (!value) throw IllegalArgumentException(if (message == null) "Failed requirement." else message().toString())
}

fun check(value: Boolean, message: (() -> Any)? = null) {
    if (!value) throw IllegalStateException(if (message == null) "Check failed." else message().toString())
}

fun <T> requireNotNull(value: T?, message: (() -> Any)? = null): T =
    value ?: throw IllegalArgumentException(if (message == null) "Required value was null." else message().toString())

fun <T> checkNotNull(value: T?, message: (() -> Any)? = null): T =
    value ?: throw IllegalStateException(if (message == null) "Required value was null." else message().toString())

data class Pair<A, B>(val first: A, val second: B) {
    override fun toString(): String = "($first, $second)"
}

data class Triple<A, B, C>(val first: A, val second: B, val third: C) {
    override fun toString(): String = "($first, $second, $third)"
}

data class IndexedValue<T>(val index: Int, val value: T)
fun <A, B> A.to(that: B): Pair<A, B> = Pair(this, that)
fun <T> Pair<T, T>.toList(): List<T> = listOf(first, second)
fun <T> Triple<T, T, T>.toList(): List<T> = listOf(first, second, third)

fun Throwable.toString(): String {
    val text = localizedMessage
    return if (text == null) jvmNameOf(this) else "${jvmNameOf(this)}: $text"
}

fun Throwable.getLocalizedMessage(): String? = message
fun Throwable.printStackTrace() = printError(exceptionText(this) + "\n")
fun Throwable.addSuppressed(other: Throwable) = setSuppressed(this, suppressedExceptions + other)
val Throwable.suppressedExceptions: List<Throwable> get() = suppressedOf(this) ?: emptyList()
fun Throwable.getSuppressed(): Array<Throwable> = suppressedExceptions.toTypedArray()

class Result<T>(private val value: T?, private val failure: Throwable?) {
    val isSuccess: Boolean get() = failure == null
    val isFailure: Boolean get() = failure != null
    fun getOrNull(): T? = value
    fun exceptionOrNull(): Throwable? = failure
    override fun toString(): String = if (failure == null) "Success($value)" else "Failure($failure)"
    override fun equals(other: Any?): Boolean = other is Result<*> && value == other.value && failure == other.failure
    override fun hashCode(): Int = (failure ?: value).hashCode()
}

fun <T> Result.Companion.success(value: T): Result<T> = newInstance(Result::class, value, null)
fun <T> Result.Companion.failure(exception: Throwable): Result<T> = newInstance(Result::class, null, exception)

fun <R> runCatching(block: () -> R): Result<R> =
    try { Result.success(block()) } catch (e: Throwable) { Result.failure(e) }

fun <T, R> T.runCatching(block: T.() -> R): Result<R> = kotlin.runCatching<R> { block() }

fun <T, R> Result<T>.fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R {
    val failure = exceptionOrNull()
    return if (failure == null) onSuccess(sameValue(getOrNull())) else onFailure(failure)
}

fun <T> Result<T>.getOrThrow(): T = fold({ it }, { throw it })
fun <T> Result<T>.getOrElse(onFailure: (Throwable) -> T): T = fold({ it }, onFailure)
fun <T> Result<T>.getOrDefault(default: T): T = fold({ it }, { default })

fun <T, R> Result<T>.map(transform: (T) -> R): Result<R> =
    fold({ Result.success(transform(it)) }, { Result.failure(it) })

fun <T, R> Result<T>.mapCatching(transform: (T) -> R): Result<R> =
    fold({ kotlin.runCatching { transform(it) } }, { Result.failure(it) })

fun <T> Result<T>.recover(transform: (Throwable) -> T): Result<T> = Result.success(getOrElse(transform))
fun <T> Result<T>.recoverCatching(transform: (Throwable) -> T): Result<T> = kotlin.runCatching { getOrElse(transform) }

fun <T> Result<T>.onSuccess(action: (T) -> Unit): Result<T> {
    fold(action, {})
    return this
}

fun <T> Result<T>.onFailure(action: (Throwable) -> Unit): Result<T> {
    fold({}, action)
    return this
}

private class LazyValue<T>(var initializer: (() -> T)?, var kept: T?) : Lazy<T> {
    override val value: T
        get() {
            val pending = initializer
            if (pending != null) {
                kept = pending()
                initializer = null
            }
            return sameValue(kept)
        }
    override fun isInitialized(): Boolean = initializer == null
    override fun toString(): String = if (initializer == null) "$kept" else "Lazy value not initialized yet."
}

fun <T> lazy(initializer: () -> T): Lazy<T> = LazyValue(initializer, null)
fun <T> lazy(lockOrMode: Any?, initializer: () -> T): Lazy<T> = LazyValue(initializer, null)
fun <T> lazyOf(value: T): Lazy<T> = LazyValue(null, value)
fun <T> Lazy<T>.getValue(owner: Any?, property: Any?): T = value
fun <V> kotlin.reflect.KProperty0<V>.getValue(owner: Any?, property: Any?): V = get()
fun <V> kotlin.reflect.KMutableProperty0<V>.setValue(owner: Any?, property: Any?, value: V) = set(value)
fun <T, V> kotlin.reflect.KProperty1<T, V>.getValue(owner: T, property: Any?): V = get(owner)
fun <T, V> kotlin.reflect.KMutableProperty1<T, V>.setValue(owner: T, property: Any?, value: V) = set(owner, value)

abstract class ObservableProperty<V>(private var value: V) {
    open fun beforeChange(property: Any, old: V, new: V): Boolean = true
    open fun afterChange(property: Any, old: V, new: V) {}
    fun getValue(owner: Any?, property: Any): V = value
    fun setValue(owner: Any?, property: Any, new: V) {
        val old = value
        if (!beforeChange(property, old, new)) return
        value = new
        afterChange(property, old, new)
    }
}

fun <V> kotlin.properties.Delegates.observable(first: V, changed: (Any, V, V) -> Unit): Any =
    object : kotlin.properties.ObservableProperty<V>(first) {
        override fun afterChange(property: kotlin.reflect.KProperty<*>, oldValue: V, newValue: V) =
            changed(property, oldValue, newValue)
    }

fun <V> kotlin.properties.Delegates.vetoable(first: V, allows: (Any, V, V) -> Boolean): Any =
    object : kotlin.properties.ObservableProperty<V>(first) {
        override fun beforeChange(property: kotlin.reflect.KProperty<*>, oldValue: V, newValue: V): Boolean =
            allows(property, oldValue, newValue)
    }

fun kotlin.properties.Delegates.notNull(): Any = object : kotlin.properties.ReadWriteProperty<Any?, Any> {
    var kept: Any? = null
    override fun getValue(thisRef: Any?, property: kotlin.reflect.KProperty<*>): Any =
        kept ?: throw IllegalStateException("Property ${property.name} should be initialized before get.")
    override fun setValue(thisRef: Any?, property: kotlin.reflect.KProperty<*>, value: Any) { kept = value }
}

fun measureNanoTime(block: () -> Unit): Long {
    val start = clockNanos()
    block()
    return clockNanos() - start
}

fun measureTimeMillis(block: () -> Unit): Long = kotlin.system.measureNanoTime(block) / 1_000_000
fun <R> suspend(block: suspend () -> R): Any = block
fun AutoCloseable(action: () -> Unit): AutoCloseable = object : AutoCloseable { override fun close() = action() }
