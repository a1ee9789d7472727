//! The browser's shell around the library, as `cli` is the terminal's. The page is in `docs/playground/`.
//!
//! Answers are JSON, typed for the page in `protocol.ts`. Every offset that crosses counts UTF-16 units.

mod gallery;
mod offsets;
mod panes;
mod running;
mod surprises;
mod why;

use std::cell::OnceCell;
use std::slice;
use std::sync::{Arc, LazyLock};

use serde::Serialize;
use wasm_bindgen::prelude::*;

use self::offsets::Offsets;
use crate::analysis::{self, File, Program};
use crate::fir::{NoLibrary, Store};
use crate::library::Library;
use crate::source::Source;
use crate::syntax::Parse;
use crate::workers::Workers;

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::embedded()));

/// A panic becomes an exception with its message, upon which the page replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// One version of the editor's text. Each stage is computed when it is first asked for.
#[wasm_bindgen]
pub struct Session {
    source: Source,
    offsets: Offsets,
    parse: OnceCell<Parse>,
    raw: OnceCell<(File, Store)>,
    program: OnceCell<Program>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, text: &str) -> Self {
        let (parse, raw, program) = Default::default();
        Self { source: Source::new(name, text), offsets: Offsets::new(text), parse, raw, program }
    }
}

impl Session {
    fn parse(&self) -> &Parse {
        self.parse.get_or_init(|| analysis::parse(&self.source))
    }

    fn raw(&self) -> &(File, Store) {
        self.raw.get_or_init(|| {
            let store = Store::new(Arc::new(NoLibrary));
            (File::lower(&self.source, &store), store)
        })
    }

    fn program(&self) -> &Program {
        let sources = slice::from_ref(&self.source);
        self.program.get_or_init(|| Program::resolve(sources, LIBRARY.clone(), &Workers::default()))
    }
}

fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every key is a string")
}
