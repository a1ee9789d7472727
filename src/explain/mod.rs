//! Finds the places where Kotlin does not do what it reads as, and explains them. Nothing here does I/O.
//!
//! ```
//! use std::sync::Arc;
//! use firlens::internals::{analysis::Program, explain, library::Library, source::Source, workers::Workers};
//!
//! let (sources, workers) = ([Source::new("a.kts", "println(-7.mod(3))")], Workers::default());
//! let program = Program::resolve(&sources, Arc::new(Library::embedded()), &workers);
//! let finding = &explain::check(&program, &sources, explain::RULES, &workers)[0].findings[0];
//! assert_eq!(finding.rule.name, "negative-literal-call");
//! assert_eq!(explain::apply(&sources[0], &finding.fix)?.source.text(), "println((-7).mod(3))");
//! # Ok::<(), explain::FixError>(())
//! ```

mod boxing;
mod context;
mod explanation;
mod finding;
mod fix;
pub mod formats;
mod inspection;
pub mod manual;
mod rule;
mod rules;
pub mod strategies;
mod suppress;
pub mod text;
mod walk;

pub use crate::resolve::record::Fate;
pub use explanation::{Explanation, Output, Report, explain};
pub use finding::Finding;
pub use fix::{Edit, Fix, FixError, Fixed, apply, encode_like};
pub use inspection::{CallSite, Inspection, InspectionError, inspect};
pub use rule::{Example, Family, Rule, UnknownRule};
pub use rules::RULES;
pub use walk::{Checked, check, checker};
