//! Standard output and standard error, shared between threads in the order of their tasks.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use parking_lot::{Condvar, Mutex};

use super::colour::Palette;
use super::report::printable;

/// How much finished text may wait for earlier tasks before their threads stop and wait too.
const MAX_WAITING_BYTES: usize = 32 << 20;

/// Work that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

/// Colour is removed where it is not wanted. If standard error is broken, there is nowhere left to say so.
pub fn write_error(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

/// Nothing more can be written.
pub struct Closed;

/// Lets the earliest unfinished task write, and holds the text of later ones back.
pub struct Console {
    state: Mutex<State>,
    turn_changed: Condvar,
    progress: ProgressBar,
    is_terminal: bool,
    has_colour: bool,
}

#[derive(Default)]
struct State {
    turn: usize,
    waiting: BTreeMap<usize, Held>,
    waiting_bytes: usize,
    error: Option<io::Error>,
}

#[derive(Default)]
struct Held {
    results: Vec<String>,
    messages: String,
    is_finished: bool,
}

impl Console {
    pub fn new(tasks: usize) -> Self {
        let progress = ProgressBar::with_draw_target(Some(tasks as u64), ProgressDrawTarget::hidden());
        Self {
            state: Mutex::default(),
            turn_changed: Condvar::new(),
            progress,
            is_terminal: io::stdout().is_terminal(),
            has_colour: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        }
    }

    /// Makes text safe for a terminal and colours it, if it is going to one.
    pub fn prepare<'a>(&self, text: &'a str, palette: Palette) -> Cow<'a, str> {
        let is_painted = self.has_colour && palette != Palette::Plain;
        if !self.is_terminal && !is_painted {
            return text.into();
        }
        let safe: String =
            text.replace("\r\n", "\n").chars().map(|c| if c == '\n' { c } else { printable(c) }).collect();
        if is_painted { palette.paint(&safe) } else { safe }.into()
    }

    /// Adds to the results of a task.
    pub fn write(&self, task: usize, text: &str) -> Result<(), Closed> {
        let mut state = self.state.lock();
        self.turn_changed.wait_while(&mut state, |state| {
            state.turn != task && state.waiting_bytes > MAX_WAITING_BYTES && state.error.is_none()
        });
        if state.turn == task {
            self.print(&mut state, text);
        } else {
            state.waiting_bytes += text.len();
            state.waiting.entry(task).or_default().results.push(text.to_owned());
        }
        if state.error.is_some() { Err(Closed) } else { Ok(()) }
    }

    /// Ends a task. Its `messages` go to standard error after its results.
    pub fn finish(&self, task: usize, messages: String) -> Result<(), Closed> {
        let state = &mut *self.state.lock();
        let held = state.waiting.entry(task).or_default();
        (held.messages, held.is_finished) = (messages, true);
        while let Some(held) = state.waiting.remove(&state.turn) {
            for text in &held.results {
                state.waiting_bytes -= text.len();
                self.print(state, text);
            }
            if !held.is_finished {
                break;
            }
            if !held.messages.is_empty() && state.error.is_none() {
                self.progress.suspend(|| write_error(&held.messages));
            }
            state.turn += 1;
        }
        self.turn_changed.notify_all();
        self.advance_progress();
        if state.error.is_some() { Err(Closed) } else { Ok(()) }
    }

    /// A reader that went away is no error.
    pub fn close(self) -> io::Result<()> {
        self.progress.finish_and_clear();
        let result = self.state.into_inner().error.map_or_else(|| io::stdout().flush(), Err);
        result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    }

    fn print(&self, state: &mut State, text: &str) {
        if state.error.is_some() {
            return;
        }
        let result = if self.is_terminal {
            self.progress.suspend(|| anstream::stdout().write_all(text.as_bytes()))
        } else {
            io::stdout().write_all(text.as_bytes())
        };
        state.error = result.err();
    }

    fn advance_progress(&self) {
        if self.progress.is_hidden() && self.progress.elapsed() > PROGRESS_DELAY {
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.progress.inc(1);
    }
}
