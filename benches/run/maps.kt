fun main() {
    val counts = HashMap<String, Int>()
    val words = ArrayList<String>()
    var seed = 1L
    for (round in 0 until 1_000_000) {
        seed = seed * 48271 % 2147483647
        val word = "w${seed % 20000}"
        counts[word] = (counts[word] ?: 0) + 1
        if (round % 4 == 0) words.add(word)
    }
    val text = words.joinToString(" ")
    val letters = HashMap<Char, Int>()
    for (word in text.split(" ")) {
        for (letter in word.uppercase()) letters[letter] = (letters[letter] ?: 0) + 1
    }
    println("${counts.size} ${counts.values.max()} ${text.length} ${letters['7']}")
}
