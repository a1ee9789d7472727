//! See what the Kotlin compiler makes of code.

pub mod analysis;
pub mod classfile;
#[cfg(feature = "cli")]
pub mod cli;
pub mod diagnostic;
pub mod eval;
pub mod explain;
pub mod fir;
pub mod library;
pub mod lower;
#[cfg(feature = "playground")]
pub mod playground;
pub mod render;
pub mod resolve;
pub mod snapshot;
pub mod source;
pub mod syntax;
pub mod workers;
