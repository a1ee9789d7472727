//! An outline as a picture. It grows downward or to the right, whichever shows larger on a slide.

use std::fmt::Write;

use super::{Node, Outline};
use crate::fir::Sugar;
use crate::render::listing::clip;

const SLIDE: [i64; 2] = [16, 9];
/// A little more than a character takes in the common monospace fonts at 13 pixels.
const COLUMN_WIDTH: i64 = 8;
const LINE_HEIGHT: i64 = 16;
const MAX_COLUMNS: usize = 32;
const PADDING: [i64; 2] = [8, 4];
const SIBLING_GAP: i64 = 10;
const LEVEL_GAP: i64 = 30;
const MARGIN: i64 = 12;

const STYLE: &str = "text{font:13px 'DejaVu Sans Mono',Menlo,Consolas,monospace;text-anchor:middle;fill:#1f2933}\
.k{fill:#52606d}.l{font-weight:bold}.t{fill:#1d4ed8}path{fill:none;stroke:#7b8794;stroke-width:1.2}\
g rect{fill:#eef4fb;stroke:#4a6fa5;stroke-width:1.2}.made rect{fill:#fff8e6;stroke:#b7791f;stroke-dasharray:4 3}";

/// A node's box. Each pair here is `[x, y]`.
struct Card {
    /// The class and the text of each line.
    lines: Vec<(&'static str, String)>,
    size: [i64; 2],
    level: usize,
    parent: Option<usize>,
}

struct Layout {
    /// The axis along which the tree grows.
    axis: usize,
    centres: Vec<[i64; 2]>,
    /// Where the room for each level ends on that axis.
    level_ends: Vec<i64>,
    size: [i64; 2],
}

impl Outline {
    /// The subtrees at `roots`, side by side. A node that the compiler made up has a dashed box.
    pub fn svg(&self, roots: &[usize]) -> String {
        let (mut nodes, mut cards, mut path) = (Vec::new(), Vec::new(), Vec::new());
        for &root in roots {
            for node in self.subtree(root) {
                path.truncate((node.depth - self.nodes[root].depth) as usize);
                cards.push(Card::new(node, path.len(), path.last().copied()));
                path.push(nodes.len());
                nodes.push(node);
            }
        }
        let [down, across] = [1, 0].map(|axis| Layout::new(&cards, axis));
        let shrinking = |layout: &Layout| (layout.size[0] * SLIDE[1]).max(layout.size[1] * SLIDE[0]);
        let layout = if shrinking(&down) <= shrinking(&across) { down } else { across };

        let [width, height] = layout.size;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\">\n<style>{STYLE}</style>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
        );
        for (index, (card, node)) in cards.iter().zip(nodes).enumerate() {
            layout.draw_edge(&cards, index, &mut svg);
            card.draw(node, layout.centres[index], &mut svg);
        }
        svg + "</svg>\n"
    }
}

impl Card {
    fn new(node: &Node, level: usize, parent: Option<usize>) -> Self {
        let [role, mark] = node.position_in_parent();
        let label = if node.label == node.kind { "" } else { &node.label };
        let ty = node.ty.as_ref().map_or("", |ty| &ty.short);
        let (mut lines, mut columns) = (Vec::new(), 0);
        for (class, parts) in [("k", [role, mark, node.kind]), ("l", [label, "", ""]), ("t", [ty, "", ""])] {
            let (text, width) = clip(parts.into_iter().flat_map(str::chars), MAX_COLUMNS);
            columns = columns.max(width as i64);
            lines.extend((!text.is_empty()).then_some((class, text)));
        }
        let size = [columns * COLUMN_WIDTH + 2 * PADDING[0], lines.len() as i64 * LINE_HEIGHT + 2 * PADDING[1]];
        Self { lines, size, level, parent }
    }

    fn draw(&self, node: &Node, [x, y]: [i64; 2], svg: &mut String) {
        let ([width, height], mut title) = (self.size, String::new());
        let (left, top) = (x - width / 2, y - height / 2);
        node.describe(&mut title);
        svg.push_str(if node.origin == Sugar::None { "<g><title>" } else { "<g class=\"made\"><title>" });
        html_escape::encode_text_to_string(clip(title.chars(), 8 * MAX_COLUMNS).0, svg);
        _ = write!(svg, "</title><rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"5\"/>");
        for (row, (class, text)) in (1..).zip(&self.lines) {
            _ = write!(svg, "<text class=\"{class}\" x=\"{x}\" y=\"{}\">", top + row * LINE_HEIGHT);
            html_escape::encode_text_to_string(text, svg);
            svg.push_str("</text>");
        }
        svg.push_str("</g>\n");
    }
}

impl Layout {
    fn new(cards: &[Card], axis: usize) -> Self {
        let breadth = 1 - axis;
        let mut level_ends = vec![0; cards.iter().map(|card| card.level + 1).max().unwrap_or(0)];
        for card in cards {
            level_ends[card.level] = level_ends[card.level].max(card.size[axis]);
        }
        let mut end = MARGIN - LEVEL_GAP;
        for level_end in &mut level_ends {
            end += LEVEL_GAP + *level_end;
            *level_end = end;
        }

        let mut centres = vec![[0; 2]; cards.len()];
        for (index, (card, offset)) in cards.iter().zip(offsets(cards, breadth)).enumerate() {
            let start = card.level.checked_sub(1).map_or(MARGIN, |above| level_ends[above] + LEVEL_GAP);
            centres[index][axis] = start + card.size[axis] / 2;
            centres[index][breadth] = offset + card.parent.map_or(0, |parent| centres[parent][breadth]);
        }
        let edges =
            |side: i64| centres.iter().zip(cards).map(move |(at, card)| at[breadth] + side * card.size[breadth] / 2);
        let (first, last) = (edges(-1).min().unwrap_or(0), edges(1).max().unwrap_or(0));
        centres.iter_mut().for_each(|centre| centre[breadth] += MARGIN - first);
        let mut size = [end.max(0) + MARGIN; 2];
        size[breadth] = last - first + 2 * MARGIN;
        Self { axis, centres, level_ends, size }
    }

    /// An edge bends only between two levels, so it crosses no box.
    fn draw_edge(&self, cards: &[Card], index: usize, svg: &mut String) {
        let Some(parent) = cards[index].parent else { return };
        let (axis, mut from, to) = (self.axis, self.centres[parent], self.centres[index]);
        from[axis] += cards[parent].size[axis] / 2;
        let end = self.level_ends[cards[parent].level];
        let (bend, end, side) = (end + LEVEL_GAP / 2, end + LEVEL_GAP, to[1 - axis]);
        let ([x, y], [along, sideways]) = (from, if axis == 0 { ['H', 'V'] } else { ['V', 'H'] });
        _ = write!(svg, "<path d=\"M{x} {y}{along}{bend}{sideways}{side}{along}{end}\"/>");
    }
}

/// The first and the last place that a subtree takes on each of its levels, the deepest first.
type Contour = Vec<[i64; 2]>;

/// How far each card is from its parent on the axis `breadth`: siblings stand as close as their contours let them.
fn offsets(cards: &[Card], breadth: usize) -> Vec<i64> {
    let mut offsets = vec![0; cards.len()];
    // Finished subtrees whose parent is still to come, the first sibling last.
    let mut waiting = Vec::<(usize, Contour)>::new();
    for (index, card) in cards.iter().enumerate().rev() {
        let children = waiting.iter().rev().take_while(|(child, _)| cards[*child].parent == Some(index)).count();
        let mut contour = pack(waiting.drain(waiting.len() - children..).rev(), &mut offsets);
        contour.push([-card.size[breadth] / 2, card.size[breadth] / 2]);
        waiting.push((index, contour));
    }
    pack(waiting.into_iter().rev(), &mut offsets);
    offsets
}

/// Sets siblings side by side around zero, and gives their joint contour.
fn pack(siblings: impl Iterator<Item = (usize, Contour)>, offsets: &mut [i64]) -> Contour {
    let shift = |contour: &mut Contour, by: i64| contour.as_flattened_mut().iter_mut().for_each(|edge| *edge += by);
    let (mut joint, mut placed, mut offset) = (Contour::new(), Vec::new(), 0);
    for (index, mut contour) in siblings {
        let shared = joint.iter().rev().zip(contour.iter().rev());
        offset = shared.map(|(before, next)| before[1] + SIBLING_GAP - next[0]).max().unwrap_or(0);
        shift(&mut contour, offset);
        if contour.len() > joint.len() {
            std::mem::swap(&mut contour, &mut joint);
        }
        for (edges, other) in joint.iter_mut().rev().zip(contour.iter().rev()) {
            *edges = [edges[0].min(other[0]), edges[1].max(other[1])];
        }
        offsets[index] = offset;
        placed.push(index);
    }
    placed.into_iter().for_each(|index| offsets[index] -= offset / 2);
    shift(&mut joint, -(offset / 2));
    joint
}
