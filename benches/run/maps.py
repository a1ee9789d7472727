def main():
    counts = {}
    words = []
    seed = 1
    for round in range(1_000_000):
        seed = seed * 48271 % 2147483647
        word = f"w{seed % 20000}"
        counts[word] = counts.get(word, 0) + 1
        if round % 4 == 0:
            words.append(word)
    text = " ".join(words)
    letters = {}
    for word in text.split(" "):
        for letter in word.upper():
            letters[letter] = letters.get(letter, 0) + 1
    print(f"{len(counts)} {max(counts.values())} {len(text)} {letters['7']}")


main()
