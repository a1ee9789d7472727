//! Runs a command's tasks on threads with deep stacks. Output keeps the order of the tasks, and a panic ends only one.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::colour::Palette;
use super::output::Console;
use super::{Status, fail, report};
use crate::diagnostic::Diagnostic;
use crate::panics::{self, Panic};
use crate::source::Source;
use crate::workers::STACK_SIZE;

/// Where one task puts what it has to say. Text written to it goes to standard output.
pub struct Reporter<'a> {
    console: &'a Console,
    task: usize,
    messages: String,
    status: Status,
    /// How text is coloured, where colour is wanted.
    pub palette: Palette,
}

impl Reporter<'_> {
    /// Reports all the diagnostics of one file.
    pub fn diagnostics(&mut self, source: &Source, diagnostics: &[Diagnostic]) {
        self.messages.extend(diagnostics.iter().map(|diagnostic| report::render(source, diagnostic)));
        self.raise(Status::of_file(diagnostics));
    }

    /// Says on one line why something could not be done.
    pub fn fail(&mut self, cause: impl Display) {
        self.messages.push_str(&report::one_line(cause));
        self.raise(Status::Failed);
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Runs `work`, and blames a panic in it on `subject`.
    pub fn guarded(&mut self, subject: impl Display, work: impl FnOnce(&mut Self)) {
        panics::catch(|| work(self)).unwrap_or_else(|panic| self.bug(subject, &panic));
    }

    pub fn bug(&mut self, subject: impl Display, panic: &Panic) {
        self.fail(report::bug(subject, panic));
        self.raise(Status::Panicked);
    }
}

impl fmt::Write for Reporter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.console.write(self.task, &self.console.prepare(text, self.palette)).map_err(|_| fmt::Error)
    }
}

/// Calls `work` for each of `tasks`, and gives the greatest status.
pub fn run<T: Display + Sync>(
    tasks: &[T],
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&T, &mut Reporter) + Sync,
) -> Status {
    let console = Console::new(tasks.len());
    let next = AtomicUsize::new(0);
    let worker = || {
        let mut status = Status::Fine;
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(task) = tasks.get(index) else { return status };
            let mut reporter =
                Reporter { console: &console, task: index, messages: String::new(), status, palette: Palette::Plain };
            reporter.guarded(task, |reporter| work(task, reporter));
            status = reporter.status;
            if console.finish(index, reporter.messages).is_err() {
                return status;
            }
        }
    };

    let status = thread::scope(|scope| {
        let start = || thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker);
        let first = start()?;
        // One thread is enough to finish, so a memory cap that refuses more is no error.
        let others: Vec<_> = (1..thread_count(tasks.len(), jobs)).map_while(|_| start().ok()).collect();
        let statuses = others.into_iter().chain([first]).map(|thread| thread.join().unwrap_or(Status::Panicked));
        std::io::Result::Ok(statuses.max().unwrap_or_default())
    });

    let closed = console.close().err().map(|error| fail(format_args!("cannot write to standard output: {error}")));
    status.unwrap_or_else(|error| fail(format_args!("cannot start a thread: {error}"))).max(closed.unwrap_or_default())
}

pub fn thread_count(tasks: usize, jobs: Option<NonZeroUsize>) -> usize {
    if tasks <= 1 {
        return 1;
    }
    jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(tasks)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    #[test]
    fn a_panic_ends_only_its_own_task() {
        let finished = AtomicUsize::new(0);
        let status = run(&["a.kt", "b.kt", "c.kt"], NonZeroUsize::new(1), |&name, _| {
            assert_ne!(name, "b.kt");
            finished.fetch_add(1, Ordering::Relaxed);
        });
        assert_eq!((status, finished.into_inner()), (Status::Panicked, 2));
    }

    #[test]
    fn a_panic_names_its_file() {
        let messages = messages_of(|reporter| reporter.guarded("b.kt", |_| panic!("broken")));
        assert!(messages.contains("please report it with b.kt"), "{messages}");
    }

    pub fn messages_of(work: impl FnOnce(&mut Reporter)) -> String {
        let console = &Console::new(1);
        let mut reporter =
            Reporter { console, task: 0, messages: String::new(), status: Status::Fine, palette: Palette::Plain };
        work(&mut reporter);
        reporter.messages
    }
}
