//! The library's class hierarchy.

pub const OBJECT: &str = "java/lang/Object";
pub const STRING: &str = "java/lang/String";
pub const THROWABLE: &str = "java/lang/Throwable";
pub const ITERABLE: &str = "java/lang/Iterable";
pub const ITERATOR: &str = "java/util/Iterator";
pub const LIST: &str = "java/util/List";
pub const FUNCTION_REFERENCE: &str = "kotlin/jvm/internal/FunctionReferenceImpl";
/// Starts the names of the cells that hold the variables which a Kotlin lambda changes.
pub const CAPTURED: &str = "kotlin/jvm/internal/Ref$";

/// Each line has classes, and after the colon their superclass and interfaces. A bare name is in `java.lang`.
const HIERARCHY: &str = "\
String: Object Comparable CharSequence java/io/Serializable
StringBuilder StringBuffer: Object Comparable CharSequence Appendable java/io/Serializable
Boolean Character Enum: Object Comparable java/io/Serializable
Byte Short Integer Long Float Double: Number Comparable
Number Throwable Class kotlin/Pair kotlin/Triple: Object java/io/Serializable
Exception Error: Throwable
RuntimeException InterruptedException CloneNotSupportedException java/io/IOException: Exception
java/io/FileNotFoundException: java/io/IOException
ArithmeticException ArrayStoreException ClassCastException IllegalArgumentException: RuntimeException
IllegalStateException IndexOutOfBoundsException NegativeArraySizeException NullPointerException: RuntimeException
UnsupportedOperationException SecurityException java/util/NoSuchElementException: RuntimeException
java/util/ConcurrentModificationException java/util/EmptyStackException: RuntimeException
kotlin/NoWhenBranchMatchedException kotlin/UninitializedPropertyAccessException: RuntimeException
kotlin/KotlinNothingValueException: RuntimeException
ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException: IndexOutOfBoundsException
NumberFormatException java/util/IllegalFormatException: IllegalArgumentException
AssertionError LinkageError VirtualMachineError kotlin/NotImplementedError: Error
StackOverflowError OutOfMemoryError: VirtualMachineError
ExceptionInInitializerError NoClassDefFoundError IncompatibleClassChangeError: LinkageError
NoSuchFieldError: IncompatibleClassChangeError
java/io/Closeable: Object AutoCloseable
java/util/Collection: Object Iterable
java/util/List: Object java/util/Collection
java/util/ArrayList: Object java/util/List java/util/RandomAccess Cloneable java/io/Serializable
java/util/Arrays$ArrayList kotlin/enums/EnumEntries: Object java/util/List java/util/RandomAccess java/io/Serializable
kotlin/collections/IntIterator kotlin/collections/LongIterator: Object java/util/Iterator
kotlin/collections/CharIterator: Object java/util/Iterator
kotlin/ranges/IntProgression kotlin/ranges/LongProgression kotlin/ranges/CharProgression: Object Iterable
kotlin/ranges/IntRange: kotlin/ranges/IntProgression kotlin/ranges/ClosedRange
kotlin/ranges/LongRange: kotlin/ranges/LongProgression kotlin/ranges/ClosedRange
kotlin/ranges/CharRange: kotlin/ranges/CharProgression kotlin/ranges/ClosedRange";

const BOXES: [(u8, &str); 8] = [
    (b'I', "java/lang/Integer"),
    (b'J', "java/lang/Long"),
    (b'D', "java/lang/Double"),
    (b'C', "java/lang/Character"),
    (b'Z', "java/lang/Boolean"),
    (b'F', "java/lang/Float"),
    (b'B', "java/lang/Byte"),
    (b'S', "java/lang/Short"),
];

pub fn box_letter(class: &str) -> Option<u8> {
    BOXES.iter().find(|it| it.1 == class).map(|it| it.0)
}

pub fn box_class(letter: u8) -> Option<&'static str> {
    BOXES.iter().find(|it| it.0 == letter).map(|it| it.1)
}

/// A library class's supertypes, and how many values it keeps in an instance.
pub fn describe(class: &str) -> Option<(Vec<String>, usize)> {
    if !["java/", "javax/", "jdk/", "kotlin/"].iter().any(|package| class.starts_with(package)) {
        return None;
    }
    let full = |name: &str| if name.contains('/') { name.into() } else { format!("java/lang/{name}") };
    let mut lines = HIERARCHY.lines().filter_map(|line| line.split_once(": "));
    let supertypes = match lines.find(|(classes, _)| classes.split(' ').any(|it| full(it) == class)) {
        Some((_, supertypes)) => supertypes.split(' ').map(full).collect(),
        None if class == OBJECT => Vec::new(),
        None => vec![OBJECT.into()],
    };
    Some((supertypes, if matches!(class, THROWABLE | "java/lang/Enum") { 2 } else { 0 }))
}
