//! How two dumps differ.

use similar::TextDiff;

use super::outline::{FirKind, Outline};
use crate::syntax::SyntaxKind::{self, *};

/// Deeper nodes have their depth as a number, or a long chain of operators would make the text quadratic.
const MAX_INDENTATION: u32 = 40;

const TRIVIA: [SyntaxKind; 5] = [WHITE_SPACE, EOL_COMMENT, BLOCK_COMMENT, SHEBANG_COMMENT, KDOC];

impl Outline {
    /// A line for each node, without layout, comments, origins and the file's name.
    ///
    /// Unlike the compiler's text, which prints `a && (b || c)` as it does `(a && b) || c`, it is never ambiguous.
    pub fn comparable(&self) -> String {
        let (mut text, mut index, mut top) = (String::new(), 1, 1);
        while let Some(node) = self.nodes.get(index) {
            index += 1;
            if TRIVIA.iter().any(|trivia| trivia.name() == node.kind) {
                index = node.end as usize;
            } else if node.kind == KDOC_START.name() {
                index +=
                    self.nodes[index..].iter().position(|it| it.kind == KDOC_END.name()).map_or(0, |last| last + 1);
            } else if node.kind == <&str>::from(FirKind::Script) {
                top += 1;
            } else {
                let depth = node.depth.saturating_sub(top);
                text.extend(std::iter::repeat_n("  ", depth.min(MAX_INDENTATION) as usize));
                if depth > MAX_INDENTATION {
                    text.extend([itoa::Buffer::new().format(depth), ": "]);
                }
                node.describe(&mut text);
                text.push('\n');
            }
        }
        text
    }
}

/// A unified diff of two texts, each with its name. It is empty if they are equal.
pub fn unified((old_name, old): (&str, &str), (new_name, new): (&str, &str)) -> String {
    if old == new {
        return String::new();
    }
    TextDiff::from_lines(old, new).unified_diff().header(old_name, new_name).to_string()
}
