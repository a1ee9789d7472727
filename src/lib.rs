//! See what the Kotlin compiler makes of code.

pub mod diagnostic;
pub mod source;
pub mod syntax;
