//! Generated projects, each of which grows in one direction.

/// The texts of a project's files.
pub type Files = Box<dyn Iterator<Item = String>>;

pub const LINES_PER_FILE: usize = 250;

/// About 25 lines of everyday Kotlin, which use the unit before them.
fn unit(number: usize) -> String {
    let previous = number.saturating_sub(1);
    format!(
        r#"/** The entries of shelf {number}. */
sealed interface Entry{number}
data class Book{number}(val title: String, val pages: Int?) : Entry{number}
object Gap{number} : Entry{number}

class Shelf{number}<T : Entry{number}>(private val entries: MutableList<T> = mutableListOf()) {{
    val size get() = entries.size
    fun add(entry: T) = apply {{ entries += entry }}
    fun describe(entry: Entry{number}): String = when (entry) {{
        is Book{number} -> "${{entry.title}}: ${{entry.pages ?: 0}}"
        Gap{number} -> "gap"
    }}
}}

fun longest{number}(books: List<Book{number}>): Map<Int, String> {{
    var total = Shelf{previous}<Gap{previous}>().add(Gap{previous}).size
    for ((title, pages) in books) {{
        if (pages != null && pages > total) total += pages else println(title)
    }}
    return books.filter {{ it.title.isNotEmpty() }}
        .groupBy {{ it.title.length % total }}
        .mapValues {{ (_, group) -> group.maxOf {{ it.title }} }}
}}


"#
    )
}

fn one_file(head: &str, count: usize, piece: impl Fn(usize) -> String, tail: &str) -> Files {
    Box::new(std::iter::once(format!("{head}{}{tail}", (0..count).map(piece).collect::<String>())))
}

pub fn more_files(count: usize) -> Files {
    const UNITS: usize = LINES_PER_FILE / 25;
    Box::new((0..count).map(|file| (file * UNITS..(file + 1) * UNITS).map(unit).collect()))
}

pub fn longer_file(units: usize) -> Files {
    one_file("", units, unit, "")
}

pub fn longer_function(steps: usize) -> Files {
    let step = |n| {
        format!(
            "    val v{n} = names[{n}]\n    if (v{n} == null) return\n    var w{n}: Int\n    \
             if (sum > {n}) w{n} = v{n}.length else w{n} = 0\n    repeat(w{n}) {{ sum += it }}\n"
        )
    };
    one_file("fun long(names: List<String?>) {\n    var sum = 0\n", steps, step, "}\n")
}

/// Each overload is also called.
pub fn more_overloads(count: usize) -> Files {
    let overloads = |n| {
        format!(
            "class C{n}\nfun put(key: String, value: C{n}) {{}}\nfun C{n}.show() {{}}\n\
             fun use{n}(value: C{n}) {{ put(\"\", value); value.show() }}\n"
        )
    };
    one_file("", count, overloads, "")
}
