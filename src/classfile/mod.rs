//! Reads signatures from JVM class files, Kotlin metadata and the archives that hold them.
//!
//! The result is the plain data of [`model`]. Nothing here opens a file, and no input causes a panic.

mod annotations;
mod archive;
mod generic_signature;
mod java;
mod jvm;
mod metadata;
pub mod model;
mod root;

pub use archive::Archive;
pub use root::{Files, ReadError, Root};

/// Types, annotations and contracts nested deeper than this are refused, so that recursion over them is safe.
const MAX_NESTING: usize = 64;

/// Each primitive's descriptor letter and Kotlin name. `void` counts as one.
pub const PRIMITIVES: [(u8, &str); 9] = [
    (b'Z', "Boolean"),
    (b'C', "Char"),
    (b'B', "Byte"),
    (b'S', "Short"),
    (b'I', "Int"),
    (b'J', "Long"),
    (b'F', "Float"),
    (b'D', "Double"),
    (b'V', "Unit"),
];

/// What is wrong with the bytes of one file.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("not a valid class file: {0}")]
    ClassFile(#[from] noak::error::DecodeError),
    #[error("not valid Kotlin metadata: {0}")]
    Metadata(#[from] prost::DecodeError),
    #[error("not a valid zip archive: {0}")]
    Zip(#[from] rawzip::Error),
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Invalid(&'static str),
}

type Result<T> = std::result::Result<T, Damage>;

/// The depth one level further in, unless that is too deep.
fn deeper(depth: usize) -> Result<usize> {
    if depth < MAX_NESTING { Ok(depth + 1) } else { Err(Damage::Invalid("a signature is nested too deeply")) }
}
