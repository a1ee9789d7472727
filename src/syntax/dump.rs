//! The tree as text: kotlinc's PSI dump, and a list of tokens.
//!
//! Every line end prints as `\n` and a byte order mark not at all, since kotlinc drops the difference on reading.

use std::fmt::{self, Write};
use std::sync::LazyLock;

use rowan::{GreenNodeData, NodeOrToken};

use super::SyntaxKind::{self, *};
use super::{Parse, SyntaxToken};
use crate::source::Source;

/// How much text gathers before it goes to the writer.
const CHUNK: usize = 32 << 10;

/// What the dump prints for each kind before a token's text or a node's children.
static HEADINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let heading = |&kind: &SyntaxKind| match kind {
        WHITE_SPACE => "PsiWhiteSpace('".to_owned(),
        ERROR => "PsiErrorElement".to_owned(),
        EOL_COMMENT | BLOCK_COMMENT | SHEBANG_COMMENT => ["PsiComment(", kind.name(), ")('"].concat(),
        _ if kind < KDOC => ["PsiElement(", kind.name(), ")('"].concat(),
        _ => kind.name().to_owned(),
    };
    SyntaxKind::ALL.iter().map(heading).collect()
});

/// Writes what kotlinc's `DebugUtil.psiToString` gives.
pub fn dump_cst(source: &Source, parse: &Parse, out: &mut dyn Write) -> fmt::Result {
    let mut printer = Printer { buffer: String::with_capacity(2 * CHUNK), headings: &HEADINGS, out };
    printer.buffer.extend(["KtFile: ", source.file_name(), "\n"]);
    printer.children(&parse.green, 2)?;
    printer.out.write_str(&printer.buffer)
}

/// Writes a line for each token: its place, its kind and its text.
pub fn dump_tokens(source: &Source, parse: &Parse, out: &mut dyn Write) -> fmt::Result {
    let mut buffer = format!("KtFile: {}\n", source.file_name());
    let (mut line, mut column) = (1, 1);
    let is_shown = |token: &SyntaxToken| token.kind() != BYTE_ORDER_MARK;
    for token in parse.root().descendants_with_tokens().filter_map(NodeOrToken::into_token).filter(is_shown) {
        write!(buffer, "{line}:{column} {} '", token.kind().name())?;
        push_escaped(&mut buffer, token.text());
        buffer.push_str("'\n");
        let mut previous = ' ';
        for c in token.text().chars() {
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = c;
        }
        if buffer.len() >= CHUNK {
            out.write_str(&buffer)?;
            buffer.clear();
        }
    }
    out.write_str(&buffer)
}

struct Printer<'a> {
    buffer: String,
    headings: &'a [String],
    out: &'a mut dyn Write,
}

impl Printer<'_> {
    fn children(&mut self, parent: &GreenNodeData, indent: usize) -> fmt::Result {
        if parent.children().len() == 0 {
            self.start_line(indent)?;
            self.buffer.push_str("<empty list>\n");
        }
        for (index, child) in parent.children().enumerate() {
            if child.kind() == BYTE_ORDER_MARK.into() {
                continue;
            }
            self.start_line(indent)?;
            self.buffer.push_str(&self.headings[usize::from(child.kind().0)]);
            match child {
                NodeOrToken::Token(token) => {
                    push_escaped(&mut self.buffer, token.text());
                    self.buffer.push_str("')\n");
                }
                NodeOrToken::Node(node) => {
                    if node.kind() == ERROR.into() && parent.kind() == KDOC_MARKDOWN_LINK.into() {
                        self.buffer.push_str(link_complaint(parent, index));
                    }
                    self.buffer.push('\n');
                    self.children(node, indent + 2)?;
                }
            }
        }
        Ok(())
    }

    fn start_line(&mut self, mut indent: usize) -> fmt::Result {
        // Copying a fixed length and cutting it back is a few vector moves, where a varying length is a call.
        const SPACES: &str = "                                                                ";
        if self.buffer.len() >= CHUNK {
            self.out.write_str(&self.buffer)?;
            self.buffer.clear();
        }
        while indent > SPACES.len() {
            self.buffer.push_str(SPACES);
            indent -= SPACES.len();
        }
        let end = self.buffer.len() + indent;
        self.buffer.push_str(SPACES);
        self.buffer.truncate(end);
        Ok(())
    }
}

/// A file with a malformed documentation link is still valid, so its dump has kotlinc's words.
fn link_complaint(link: &GreenNodeData, error_index: usize) -> &'static str {
    let kind_at = |index| link.children().nth(index).map(|child| SyntaxKind::from(child.kind()));
    match (kind_at(0), error_index.checked_sub(1).and_then(kind_at)) {
        (Some(LBRACKET), Some(KDOC_NAME)) => ":Closing bracket expected",
        (_, Some(KDOC_NAME)) => ":Expression expected",
        _ => ":Identifier expected",
    }
}

/// Appends a token's text on one line.
pub(crate) fn push_escaped(buffer: &mut String, text: &str) {
    // Most tokens are one plain byte, for which a call to copy costs more than the rest of the line.
    if let &[byte @ b' '..=b'~'] = text.as_bytes() {
        return buffer.push(char::from(byte));
    }
    let mut copied = 0;
    for (index, &byte) in text.as_bytes().iter().enumerate().filter(|&(_, &byte)| byte <= b'\r') {
        let escape = match byte {
            b'\r' if text[index + 1..].starts_with('\n') => "",
            b'\n' | b'\r' => "\\n",
            b'\t' => "\\t",
            _ => continue,
        };
        buffer.push_str(&text[copied..index]);
        buffer.push_str(escape);
        copied = index + 1;
    }
    buffer.push_str(&text[copied..]);
}
