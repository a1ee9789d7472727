//! See what the Kotlin compiler makes of code.
//!
#![doc = include_str!("../docs/api.md")]

pub mod analysis;
mod api;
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

pub use analysis::Stage;
pub use api::{File, FunctionChecker, Module, Node, Rejection, Visitor, dump, parse};
pub use diagnostic::{Diagnostic, Label, Severity};
pub use explain::{Edit, Finding, Fix, RULES, Rule, UnknownRule};
pub use library::ReadError;
pub use render::outline::FirKind;
pub use source::{Position, Source, Span};
pub use syntax::{Parse, SyntaxElement, SyntaxKind, SyntaxNode, SyntaxToken};
