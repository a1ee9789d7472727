//! FIR: one tree for the raw and the resolved state, and the names, types and symbols that it refers to.
//!
//! A [`Tree`] holds the nodes of one file. A [`Store`] holds what the files of a module share.

mod arena;
mod declaration;
mod expression;
mod function_family;
mod memo;
mod names;
mod status;
mod store;
mod substitution;
mod symbols;
mod tree;
mod type_ref;
mod type_store;
mod types;
pub mod utf16;
mod walk;

pub use arena::{Id, List};
pub use declaration::*;
pub use expression::*;
pub use function_family::FunctionFamily;
pub use memo::Memo;
pub use names::{ClassId, ClassName, Name};
pub use status::*;
pub use store::{NoLibrary, Store, SymbolProvider};
pub use substitution::Substitution;
pub use symbols::*;
pub use tree::*;
pub use type_ref::*;
pub use types::*;
