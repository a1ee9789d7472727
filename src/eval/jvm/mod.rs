//! How the JVM turns numbers into text and text into numbers. None of it needs a running program.

pub mod decimal;
pub mod format;
pub mod text;
