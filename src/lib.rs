//! See what the Kotlin compiler makes of code.
//!
#![doc = include_str!("../docs/api.md")]
// Some items serve only the tests or another feature. With every feature on, these lints are in force.
#![cfg_attr(not(all(feature = "cli", feature = "internals")), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod bytecode;
mod classfile;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod eval;
mod explain;
mod fir;
mod generics;
mod library;
mod lower;
mod panics;
#[cfg(feature = "playground")]
mod playground;
mod render;
mod resolve;
mod snapshot;
mod source;
mod syntax;
mod workers;

pub use analysis::Stage;
pub use api::{File, FunctionChecker, Module, Node, Rejection, Visitor, dump, parse};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use explain::{Edit, Finding, Fix, RULES, Rule, UnknownRule};
pub use library::ReadError;
pub use render::outline::FirKind;
pub use source::{Position, Source, Span};
pub use syntax::{Parse, SyntaxElement, SyntaxKind, SyntaxNode, SyntaxToken};

/// For this crate's own tests and tools. It changes freely.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }

    expose!(analysis bytecode classfile diagnostic eval explain fir generics library lower render resolve snapshot source syntax workers);
}
