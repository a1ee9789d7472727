//! Threads for the phases that treat each file alone.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::panics;

/// The stack that a thread needs for every stage to handle a tree as deep as [`crate::syntax::MAX_DEPTH`].
pub const STACK_SIZE: usize = if cfg!(debug_assertions) { 256 << 20 } else { 64 << 20 };

/// By default, only the calling thread.
#[derive(Default)]
pub struct Workers(Option<ThreadPool>);

impl Workers {
    /// One thread is enough to finish, so it is no error if no more can be had.
    pub fn new(threads: usize) -> Self {
        let pool = || ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build().ok();
        Self((threads > 1).then(pool).flatten())
    }

    /// There is one item for each file, so a panic is blamed on the file at its item's index.
    pub(crate) fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
        let work = |(file, item): (usize, &mut T)| panics::catch(|| work(item)).unwrap_or_else(|it| it.blame(file));
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter_mut().enumerate().for_each(work)),
            None => items.iter_mut().enumerate().for_each(work),
        }
    }

    /// A panic is blamed as in [`Self::for_each`].
    pub(crate) fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        let work = |(file, item): (usize, &T)| panics::catch(|| work(item)).unwrap_or_else(|it| it.blame(file));
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter().enumerate().map(work).collect()),
            None => items.iter().enumerate().map(work).collect(),
        }
    }
}

/// Does `work` on a stack of [`STACK_SIZE`], whatever the caller's is.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // WebAssembly has no threads; its stack is set when it is linked.
    if cfg!(target_family = "wasm") {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        thread.expect("cannot start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
