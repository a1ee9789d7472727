// Maps. What is written for iterables also serves a map, as its entries.

fun <K, V> emptyMap(): Map<K, V> = compacted(LinkedHashMap<K, V>())
fun <K, V> mapOf(): Map<K, V> = emptyMap()
fun <K, V> mapOf(pair: Pair<K, V>): Map<K, V> = asSingleton(mutableMapOf(pair))

fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V> =
    if (pairs.size == 0) emptyMap() else pairs.toMap(LinkedHashMap<K, V>())

fun <K, V> mutableMapOf(): MutableMap<K, V> = LinkedHashMap()
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V> = pairs.toMap(LinkedHashMap<K, V>())
fun <K, V> linkedMapOf(): MutableMap<K, V> = LinkedHashMap()
fun <K, V> linkedMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V> = pairs.toMap(LinkedHashMap<K, V>())
fun <K, V> hashMapOf(): HashMap<K, V> = HashMap()
fun <K, V> hashMapOf(vararg pairs: Pair<K, V>): HashMap<K, V> = pairs.toMap(HashMap<K, V>(capacityFor(pairs.size)))
fun <K, V> buildMap(build: MutableMap<K, V>.() -> Unit): Map<K, V> = asBuilt(LinkedHashMap<K, V>().apply(build))
fun <K, V> buildMap(capacity: Int, build: MutableMap<K, V>.() -> Unit): Map<K, V> = buildMap(build)

fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V> {
    val map = toMap(LinkedHashMap<K, V>())
    return if ((this is Collection<*> || isArray(this)) && count() > 1) map else compacted(map)
}

fun <K, V> Iterable<Pair<K, V>>.toMap(to: MutableMap<K, V>): Map<K, V> {
    for (pair in this) to.put(pair.first, pair.second)
    return to
}

fun <K, V> Map.Entry<K, V>.component1(): K = key
fun <K, V> Map.Entry<K, V>.component2(): V = value
fun <K, V> Map.Entry<K, V>.toPair(): Pair<K, V> = Pair(key, value)

fun <K, V> Map<K, V>.iterator(): Iterator<Map.Entry<K, V>> =
    if (hasTable(this)) entryCursor(this) else entries.iterator()

fun <K, V> Map<K, V>.get(key: K): V? = get(key)
fun <K, V> Map<K, V>.contains(key: K): Boolean = containsKey(key)
fun <K, V> Map<K, V>.containsKey(key: K): Boolean = containsKey(key)
fun <K, V> Map<K, V>.containsValue(value: V): Boolean = containsValue(value)
fun <K, V> Map<K, V>?.orEmpty(): Map<K, V> = this ?: emptyMap()

fun <K, V> Map<K, V>.getOrDefault(key: K, default: V): V =
    get(key) ?: if (containsKey(key)) sameValue(null) else default

fun <K, V> Map<K, V>.getOrElse(key: K, default: () -> V): V = get(key) ?: default()

fun <K, V> Map<K, V>.getValue(key: K): V = get(key) ?: when {
    containsKey(key) -> sameValue(null)
    this is Function1<*, *> && jvmNameOf(this).endsWith("WithDefault") -> sameValue<(K) -> V>(this)(key)
    else -> throw NoSuchElementException("Key $key is missing in the map.")
}

fun <V> Map<String, V>.getValue(owner: Any?, property: kotlin.reflect.KProperty<*>): V = getValue(property.name)

fun <V> MutableMap<String, V>.setValue(owner: Any?, property: kotlin.reflect.KProperty<*>, value: V) {
    put(property.name, value)
}

private class WithDefault<K, V>(val map: MutableMap<K, V>, val default: (K) -> V) : MutableMap<K, V> by map, (K) -> V {
    override fun invoke(key: K): V = default(key)
    override fun toString(): String = map.toString()
    override fun hashCode(): Int = map.hashCode()
    override fun equals(other: Any?): Boolean = map == other
}

fun <K, V> Map<K, V>.withDefault(default: (K) -> V): Map<K, V> = WithDefault(sameValue(this), default)

fun <K, V> Map<K, V>.forEach(action: java.util.function.BiConsumer<K, V>) {
    for (entry in this) action.accept(entry.key, entry.value)
}

fun <K, V> Map<K, V>.toList(): List<Pair<K, V>> = compacted(map { Pair(it.key, it.value) })
fun <K, V> Map<K, V>.toMap(): Map<K, V> = compacted(toMutableMap())

fun <K, V> Map<K, V>.toMap(to: MutableMap<K, V>): Map<K, V> {
    to.putAll(this)
    return to
}

fun <K, V> Map<K, V>.toMutableMap(): MutableMap<K, V> = LinkedHashMap(this)
fun <K, V> Map<K, V>.asIterable(): Iterable<Map.Entry<K, V>> = entries

fun <K, V, R> Map<K, V>.mapValuesTo(to: MutableMap<K, R>, transform: (Map.Entry<K, V>) -> R): Map<K, R> {
    for (entry in this) to.put(entry.key, transform(entry))
    return to
}

fun <K, V, R> Map<K, V>.mapKeysTo(to: MutableMap<R, V>, transform: (Map.Entry<K, V>) -> R): Map<R, V> {
    for (entry in this) to.put(transform(entry), entry.value)
    return to
}

fun <K, V, R> Map<K, V>.mapValues(transform: (Map.Entry<K, V>) -> R): Map<K, R> =
    mapValuesTo(LinkedHashMap<K, R>(), transform)

fun <K, V, R> Map<K, V>.mapKeys(transform: (Map.Entry<K, V>) -> R): Map<R, V> =
    mapKeysTo(LinkedHashMap<R, V>(), transform)

fun <K, V> Map<K, V>.filterTo(to: MutableMap<K, V>, test: (Map.Entry<K, V>) -> Boolean): Map<K, V> {
    for (entry in this) if (test(entry)) to.put(entry.key, entry.value)
    return to
}

fun <K, V> Map<K, V>.filter(test: (Map.Entry<K, V>) -> Boolean): Map<K, V> = filterTo(LinkedHashMap<K, V>(), test)
fun <K, V> Map<K, V>.filterNot(test: (Map.Entry<K, V>) -> Boolean): Map<K, V> = filter { !test(it) }
fun <K, V> Map<K, V>.filterKeys(test: (K) -> Boolean): Map<K, V> = filter { test(it.key) }
fun <K, V> Map<K, V>.filterValues(test: (V) -> Boolean): Map<K, V> = filter { test(it.value) }

fun <K, V> Map<K, V>.plus(pair: Pair<K, V>): Map<K, V> =
    if (isEmpty()) mapOf(pair) else toMutableMap().apply { put(pair.first, pair.second) }

fun <K, V> Map<K, V>.plus(pairs: Iterable<Pair<K, V>>): Map<K, V> = when {
    pairs is Sequence<*> -> compacted(pairs.toMap(toMutableMap()))
    isEmpty() -> pairs.toMap()
    else -> pairs.toMap(toMutableMap())
}

fun <K, V> Map<K, V>.plus(other: Map<K, V>): Map<K, V> = other.toMap(toMutableMap())
fun <K, V> Map<K, V>.minus(key: K): Map<K, V> = compacted(toMutableMap().apply { remove(key) })
fun <K, V> Map<K, V>.minus(keys: Iterable<K>): Map<K, V> = compacted(toMutableMap().apply { minusAssign(keys) })

fun <K, V> MutableMap<K, V>.set(key: K, value: V) { put(key, value) }
fun <K, V> MutableMap<K, V>.remove(key: K): V? = remove(key)

fun <K, V> MutableMap<K, V>.remove(key: K, value: V): Boolean {
    val isThere = containsKey(key) && get(key) == value
    if (isThere) remove(key)
    return isThere
}

fun <K, V> MutableMap<K, V>.getOrPut(key: K, default: () -> V): V {
    val old = get(key)
    if (old != null) return old
    val value = default()
    put(key, value)
    return value
}

fun <K, V> MutableMap<K, V>.putAll(other: Map<K, V>) { for (entry in other) put(entry.key, entry.value) }
fun <K, V> MutableMap<K, V>.putAll(pairs: Iterable<Pair<K, V>>) { pairs.toMap(this) }
fun <K, V> MutableMap<K, V>.plusAssign(pair: Pair<K, V>) { put(pair.first, pair.second) }
fun <K, V> MutableMap<K, V>.plusAssign(pairs: Iterable<Pair<K, V>>) { pairs.toMap(this) }
fun <K, V> MutableMap<K, V>.plusAssign(other: Map<K, V>) = putAll(other)
fun <K, V> MutableMap<K, V>.minusAssign(key: K) { remove(key) }
fun <K, V> MutableMap<K, V>.minusAssign(keys: Iterable<K>) { for (key in keys) remove(key) }
fun <K, V> MutableMap<K, V>.putIfAbsent(key: K, value: V): V? = get(key) ?: put(key, value)
fun <K, V> MutableMap<K, V>.replace(key: K, value: V): V? = if (containsKey(key)) put(key, value) else null

fun <K, V> MutableMap<K, V>.replaceAll(change: java.util.function.BiFunction<K, V, V>) {
    for (entry in entries) entry.setValue(change.apply(entry.key, entry.value))
}

private fun <K, V> storeComputed(map: MutableMap<K, V>, key: K, value: V?): V? {
    if (value == null) map.remove(key) else if (hasTable(map)) putAtHead(map, key, value) else map.put(key, value)
    return value
}

private fun <K, V> valueToCompute(map: MutableMap<K, V>, key: K): V? {
    growIfFull(map)
    return map[key]
}

fun <K, V> MutableMap<K, V>.compute(key: K, change: java.util.function.BiFunction<K, V?, V?>): V? =
    storeComputed(this, key, change.apply(key, valueToCompute(this, key)))

fun <K, V> MutableMap<K, V>.computeIfAbsent(key: K, make: java.util.function.Function<K, V>): V? =
    valueToCompute(this, key) ?: storeComputed(this, key, make.apply(key))

fun <K, V> MutableMap<K, V>.computeIfPresent(key: K, change: java.util.function.BiFunction<K, V, V?>): V? {
    return storeComputed(this, key, change.apply(key, get(key) ?: return null))
}

fun <K, V> MutableMap<K, V>.merge(key: K, value: V, combine: java.util.function.BiFunction<V, V, V?>): V? {
    val old = valueToCompute(this, key)
    return storeComputed(this, key, if (old == null) value else combine.apply(old, value))
}

fun <K, V> Map<K, V>.filterNotTo(to: MutableMap<K, V>, test: (Map.Entry<K, V>) -> Boolean): Map<K, V> =
    filterTo(to) { !test(it) }
