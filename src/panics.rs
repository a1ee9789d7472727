//! Traces a panic to the file that was being worked on, across threads.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    /// The message and place of the latest panic on this thread.
    static LATEST: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Debug)]
pub struct Panic {
    /// An index into the files of the module.
    pub file: Option<usize>,
    /// Empty unless [`keep_quiet`] has been called.
    pub details: String,
}

impl Panic {
    /// Unwinds further. A file that is blamed already stays so.
    pub fn blame(self, file: usize) -> ! {
        panic::resume_unwind(Box::new(Self { file: self.file.or(Some(file)), ..self }))
    }
}

/// From now on a panic prints nothing, and [`catch`] gives its details.
pub fn keep_quiet() {
    panic::set_hook(Box::new(|panic| LATEST.set(panic.to_string().replace('\n', " "))));
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| payload.downcast().map_or_else(|_| Panic { file: None, details: LATEST.take() }, |it| *it))
}
