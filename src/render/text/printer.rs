//! Indented output. A line's indentation is written ahead and taken back if the line stays empty, so that
//! printing a piece of text is one `push_str`.

const SPACES: &str = "                                                                ";
const INDENT: usize = 4;

pub(super) struct Printer<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut String) -> Self {
        Self { line_start: out.len(), width: 0, out }
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn put_char(&mut self, character: char) {
        self.out.push(character);
    }

    pub fn put_number(&mut self, number: i64) {
        self.put(itoa::Buffer::new().format(number));
    }

    pub fn end_line(&mut self) {
        if self.out.len() == self.line_start + self.width {
            self.out.truncate(self.line_start);
        }
        self.out.push('\n');
        self.line_start = self.out.len();
        self.pad(self.width);
    }

    /// Ends the line unless it is empty.
    pub fn finish_line(&mut self) {
        if self.out.len() != self.line_start + self.width {
            self.end_line();
        }
    }

    pub fn position(&self) -> usize {
        self.out.len()
    }

    /// Ends the line and starts a deeper one.
    pub fn indent(&mut self) {
        self.end_line();
        self.width += INDENT;
        self.put(&SPACES[..INDENT]);
    }

    /// Moves out by one level, on a fresh line.
    pub fn dedent(&mut self) {
        self.finish_line();
        self.width -= INDENT;
        self.out.truncate(self.line_start + self.width);
    }

    fn pad(&mut self, mut width: usize) {
        while width > SPACES.len() {
            self.put(SPACES);
            width -= SPACES.len();
        }
        self.put(&SPACES[..width]);
    }
}
