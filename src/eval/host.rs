//! All that a program can know of the world.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

pub trait Host {
    /// Returns false to end the program.
    fn write(&mut self, stream: Stream, text: &str) -> bool;

    /// The next line of input with its line end, cut off after `limit` bytes.
    fn read_line(&mut self, limit: usize) -> Option<String>;

    /// Nanoseconds since 1970.
    fn now(&mut self) -> i64;

    /// Seeds the random numbers that the program gives no seed for.
    fn seed(&mut self) -> u64;
}

/// A host made of strings.
pub struct Recorder<'a> {
    input: std::str::SplitInclusive<'a, char>,
    room: usize,
    clock: i64,
    pub output: String,
    pub errors: String,
}

impl<'a> Recorder<'a> {
    pub fn new(input: &'a str, room: usize) -> Self {
        Self { input: input.split_inclusive('\n'), room, clock: 0, output: String::new(), errors: String::new() }
    }
}

impl Host for Recorder<'_> {
    fn write(&mut self, stream: Stream, text: &str) -> bool {
        let Some(room) = self.room.checked_sub(text.len()) else { return false };
        self.room = room;
        if stream == Stream::Output { &mut self.output } else { &mut self.errors }.push_str(text);
        true
    }

    fn read_line(&mut self, limit: usize) -> Option<String> {
        self.input.next().map(|line| line[..line.ceil_char_boundary(limit)].to_owned())
    }

    fn now(&mut self) -> i64 {
        self.clock += 1_000_000;
        self.clock
    }

    fn seed(&mut self) -> u64 {
        0
    }
}
