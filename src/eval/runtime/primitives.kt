// The Rust primitives that the other files build on.

private external fun unsupported(what: String): Nothing
private external fun jvmNameOf(value: Any): String
private external fun <T> sameValue(value: Any?): T
private external fun suppressedOf(throwable: Throwable): List<Throwable>?
private external fun setSuppressed(throwable: Throwable, all: List<Throwable>)
private external fun newCoroutine(block: Any, receiver: Any): Any
private external fun resumeCoroutine(coroutine: Any)
private external fun suspendCoroutine(coroutine: Any)
private external fun addNumbers(a: Any?, b: Any?): Any
private external fun <T> numberAs(number: Any, type: kotlin.reflect.KClass<*>): T
private external fun <T> floatingFromBits(bits: Any): T
private external fun <T> parseNumber(text: CharSequence, radix: Int, type: kotlin.reflect.KClass<*>): T?
private external fun parseBigInteger(text: String, radix: Int): BigInteger?
private external fun bigIntegerOf(integer: Any): BigInteger
private external fun progressionOf(first: Any, bound: Any, step: Long): Any
private external fun <T> newArray(type: Any, element: Any, size: Int): Array<T>
private external fun isArray(value: Any?): Boolean
private external fun <T> blankLike(array: Array<T>, size: Int): Array<T>
private external fun copyElements(source: Any, from: Int, destination: Any, to: Int, count: Int)
private external fun sortPlainly(list: ArrayList<*>): Boolean
private external fun appendItem(list: Any, item: Any?): Boolean
private external fun hasStorage(value: Any): Boolean
private external fun <T> copyOfStorage(arrayOrList: Any): ArrayList<T>
private external fun <C> asFixedSize(list: C): C
private external fun <C> asSingleton(collection: C): C
private external fun <C> asBuilt(collection: C): C
private external fun <C> asCopies(list: C): C
private external fun <C> asJavaEmpty(collection: C): C
private external fun <C> compacted(collection: C): C
private external fun rejectIfBuilt(collection: Any)
private external fun elementClassOf(array: Any): kotlin.reflect.KClass<*>
private external fun exceptionText(throwable: Throwable): String
private external fun growIfFull(map: Any)
private external fun hasTable(value: Any): Boolean
private external fun <T> keyCursor(table: Any): MutableIterator<T>
private external fun <T> valueCursor(table: Any): MutableIterator<T>
private external fun <T> entryCursor(table: Any): MutableIterator<T>
private external fun putAtHead(table: Any, key: Any?, value: Any?)
private external fun setCapacity(table: Any, capacity: Int)
private external fun expectEntries(table: Any, count: Int)
private external fun findText(text: CharSequence, part: CharSequence, from: Int): Int
private external fun repeatText(text: String, times: Int): String
private external fun formatText(format: String, arguments: Array<out Any?>): String
private external fun categoryOf(code: Int): String
private external fun isLetterCode(code: Int): Boolean
private external fun isUpperCode(code: Int): Boolean
private external fun isLowerCode(code: Int): Boolean
private external fun withCase(code: Int, upper: Boolean): Int
private external fun digitOf(code: Int, radix: Int): Int
private external fun encodeUtf8(text: String): ByteArray
private external fun decodeUtf8(bytes: ByteArray): String
private external fun searchRegex(pattern: String, text: String, from: Int): Array<Int>?
private external fun groupNumber(pattern: String, name: String): Int
private external fun printError(text: Any?)
private external fun peekInput(): Int
private external fun skipInput()
private external fun clockNanos(): Long
private external fun randomLong(): Long
private external fun setMessage(throwable: Throwable, message: String)
private external fun <T> newInstance(type: kotlin.reflect.KClass<*>, vararg firstFields: Any?): T
private external fun <T> cursorOver(storage: Any): Iterator<T>
private external fun splitAt(text: String, delimiter: Char): List<String>
private external fun replaceText(text: String, old: String, new: String): String
private external fun hasTextAt(text: String, part: String, at: Int): Boolean
private external fun closeOutput()
