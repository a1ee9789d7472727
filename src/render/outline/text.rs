//! An outline as lines of text.

use super::{Node, Outline};
use crate::fir::Sugar;
use crate::render::listing::Listing;

impl Outline {
    /// The subtrees at `roots`, with guide lines.
    pub fn tree(&self, roots: &[usize]) -> Listing {
        let mut listing = Listing::default();
        for &root in roots {
            // For each node on the way down: where it ends, and the length of the guides before its children.
            let (mut guides, mut open) = (String::new(), Vec::<(u32, usize)>::new());
            for node in self.subtree(root) {
                open.truncate((node.depth - self.nodes[root].depth) as usize);
                let (branch, below, length) = match open.last() {
                    Some(&(end, length)) if node.end == end => ("└─ ", "   ", length),
                    Some(&(_, length)) => ("├─ ", "│  ", length),
                    None => ("", "", 0),
                };
                guides.truncate(length);
                listing.add_line(node.span, |text| {
                    text.push_str(&guides);
                    text.push_str(branch);
                    node.describe(text);
                    if node.origin != Sugar::None {
                        text.extend([" [", node.origin.into(), "]"]);
                    }
                });
                guides.push_str(below);
                open.push((node.end, guides.len()));
            }
        }
        listing
    }
}

impl Node {
    /// What stands before the kind: `receiver: ` or `message = `.
    pub(super) fn position_in_parent(&self) -> [&str; 2] {
        match self.role {
            _ if !self.parameter.is_empty() => [&self.parameter, " = "],
            "" | "argument" => ["", ""],
            role => [role, ": "],
        }
    }

    /// Appends `role: Kind label : Type → symbol`.
    pub(crate) fn describe(&self, text: &mut String) {
        text.extend(self.position_in_parent());
        text.push_str(self.kind);
        if !self.label.is_empty() && self.label != self.kind {
            text.extend([" ", &self.label]);
        }
        if let Some(ty) = &self.ty {
            text.extend([" : ", &ty.short]);
        }
        if let Some(symbol) = self.symbol.as_ref().filter(|symbol| !symbol.name.starts_with("<local>/")) {
            text.extend([" → ", &symbol.name]);
        }
    }
}
