//! FIR as text for people and programs.

pub mod decimal;
pub mod grouping;
pub mod text;
