//! A crowded bucket is a red-black tree as well as a chain. The tree's shape shows in the order of iteration: a new
//! entry follows its parent in the chain, and the root comes first.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{NONE, SMALL_TREE, Table};

const LEFT: usize = 0;
const RIGHT: usize = 1;

#[derive(Clone, Copy, PartialEq)]
enum Color {
    /// The entry is in a plain chain.
    None,
    Red,
    Black,
}

#[derive(Clone, Copy)]
pub struct Node {
    parent: u32,
    children: [u32; 2],
    /// In the chain.
    previous: u32,
    color: Color,
}

impl Node {
    pub const LOOSE: Self = Self { parent: NONE, children: [NONE; 2], previous: NONE, color: Color::None };

    pub fn links(&mut self) -> [&mut u32; 4] {
        let [left, right] = &mut self.children;
        [&mut self.parent, left, right, &mut self.previous]
    }
}

impl Table {
    #[inline(always)]
    fn node(&self, position: u32) -> &Node {
        self.nodes.get(position as usize).unwrap_or(&Node::LOOSE)
    }

    fn change(&mut self, position: u32, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.nodes.get_mut(position as usize) {
            change(node);
        }
    }

    fn paint(&mut self, position: u32, color: Color) {
        self.change(position, |node| node.color = color);
    }

    fn is_red(&self, position: u32) -> bool {
        self.node(position).color == Color::Red
    }

    pub(super) fn note_previous(&mut self, position: u32, previous: u32) {
        self.change(position, |node| node.previous = previous);
    }

    pub(super) fn previous_in_tree(&self, position: u32) -> Option<u32> {
        Some(self.node(position)).filter(|node| node.color != Color::None).map(|node| node.previous)
    }

    #[inline(always)]
    fn root_above(&self, mut position: u32) -> Option<u32> {
        while self.node(position).parent != NONE {
            position = self.node(position).parent;
        }
        (self.node(position).color != Color::None).then_some(position)
    }

    /// If the bucket for a hash code is a tree, its root.
    #[inline(always)]
    pub fn root(&self, hash: i32) -> Option<u32> {
        if self.nodes.is_empty() { None } else { self.root_above(self.head(hash)) }
    }

    pub fn child(&self, position: u32, side: Ordering) -> Option<u32> {
        Some(self.node(position).children[usize::from(side.is_gt())]).filter(|&child| child != NONE)
    }

    /// The child on one side, or for `Equal` both.
    #[inline]
    pub fn children(&self, position: u32, side: Ordering) -> impl Iterator<Item = u32> {
        let [left, right] = self.node(position).children;
        [if side.is_le() { left } else { NONE }, if side.is_ge() { right } else { NONE }]
            .into_iter()
            .filter(|&it| it != NONE)
    }

    /// The entries of the tree that this one is in, from least to greatest.
    pub(super) fn sorted_tree(&self, member: u32) -> Vec<u32> {
        let (mut sorted, mut above, mut next) = (Vec::new(), Vec::new(), self.root_above(member));
        loop {
            above.extend(std::iter::successors(next, |&position| self.child(position, Ordering::Less)));
            let Some(position) = above.pop() else { return sorted };
            sorted.push(position);
            next = self.child(position, Ordering::Greater);
        }
    }

    /// Takes all the entries of one bucket, from least to greatest. They enter the tree in the order of the chain.
    pub fn make_tree(&mut self, sorted: &[u32]) {
        self.nodes.resize(self.entries.len(), Node::LOOSE);
        let ranks: FxHashMap<u32, usize> = sorted.iter().copied().zip(0..).collect();
        let mut previous = NONE;
        for position in self.members(self.bucket(self.entries[sorted[0] as usize].hash)) {
            let (mut parent, mut side, mut next) = (NONE, Ordering::Less, self.root_above(previous));
            while let Some(other) = next {
                (parent, side) = (other, ranks[&position].cmp(&ranks[&other]));
                next = self.child(parent, side);
            }
            self.nodes[position as usize] = Node { previous, ..Node::LOOSE };
            self.add_leaf(position, parent, side);
            previous = position;
        }
        self.bring_root_forward(previous);
    }

    fn dissolve(&mut self, bucket: usize) {
        self.members(bucket).into_iter().for_each(|position| self.nodes[position as usize] = Node::LOOSE);
    }

    /// For a bucket that got some of the entries of a tree when the table grew.
    pub(super) fn rebuild_part(&mut self, bucket: usize, whole: &[u32]) {
        let is_here = |&position: &u32| self.bucket(self.entries[position as usize].hash) == bucket;
        let part: Vec<u32> = whole.iter().copied().filter(is_here).collect();
        if part.len() <= SMALL_TREE {
            self.dissolve(bucket);
        } else if part.len() < whole.len() {
            self.make_tree(&part);
        }
    }

    pub(super) fn bring_root_forward(&mut self, member: u32) {
        if let Some(root) = self.root_above(member) {
            self.unlink(root);
            self.link(root, NONE);
        }
    }

    fn side_of(&self, position: u32) -> usize {
        usize::from(self.node(self.node(position).parent).children[RIGHT] == position)
    }

    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        self.change(parent, |node| node.children[side] = child);
        self.change(child, |node| node.parent = parent);
    }

    /// Hangs `new` where `old` hangs.
    fn transplant(&mut self, old: u32, new: u32) {
        self.attach(self.node(old).parent, self.side_of(old), new);
    }

    /// Moves an entry above its parent, and the two swap their colors if asked to.
    fn lift(&mut self, position: u32, swaps_colors: bool) {
        let (Node { parent, children, color, .. }, side) = (*self.node(position), self.side_of(position));
        self.transplant(parent, position);
        self.attach(parent, side, children[1 - side]);
        self.attach(position, 1 - side, parent);
        if swaps_colors {
            self.paint(position, self.node(parent).color);
            self.paint(parent, color);
        }
    }

    pub(super) fn add_leaf(&mut self, mut position: u32, parent: u32, side: Ordering) {
        self.attach(parent, usize::from(side.is_gt()), position);
        loop {
            let parent = self.node(position).parent;
            self.paint(position, if parent == NONE { Color::Black } else { Color::Red });
            let grandparent = self.node(parent).parent;
            if !self.is_red(parent) || grandparent == NONE {
                return;
            }
            let uncle = self.node(grandparent).children[1 - self.side_of(parent)];
            if !self.is_red(uncle) {
                let is_inner = self.side_of(position) != self.side_of(parent);
                if is_inner {
                    self.lift(position, false);
                }
                return self.lift(if is_inner { position } else { parent }, true);
            }
            [parent, uncle].into_iter().for_each(|it| self.paint(it, Color::Black));
            position = grandparent;
        }
    }

    /// The entry has left the chain already.
    pub(super) fn remove_from_tree(&mut self, position: u32, keeps_order: bool) {
        let Some(root) = self.root_above(position) else { return };
        let (bucket, [left, right]) = (self.bucket(self.entries[position as usize].hash), self.node(root).children);
        if !keeps_order && (right == NONE || self.node(left).children[LEFT] == NONE) {
            return self.dissolve(bucket);
        }
        let leftmost = |from| std::iter::successors(from, |&it| self.child(it, Ordering::Less)).last();
        let successor = self.child(position, Ordering::Less).and(leftmost(self.child(position, Ordering::Greater)));
        // The node that goes has at most one child. If it is the successor's, that entry takes the other's place.
        let gone = successor.unwrap_or(position);
        let only_child = self.node(gone).children.into_iter().min().unwrap_or(NONE);
        if only_child == NONE && !self.is_red(gone) {
            self.make_up_for_black(gone);
        }
        self.paint(only_child, Color::Black);
        self.transplant(gone, only_child);
        if let Some(successor) = successor {
            let Node { children, color, .. } = *self.node(position);
            self.transplant(position, successor);
            [LEFT, RIGHT].into_iter().for_each(|side| self.attach(successor, side, children[side]));
            self.paint(successor, color);
        }
        if !keeps_order {
            self.bring_root_forward(self.heads[bucket]);
        }
    }

    /// The paths through this entry are about to have one black node too few.
    fn make_up_for_black(&mut self, mut position: u32) {
        while self.node(position).parent != NONE && !self.is_red(position) {
            let (parent, side) = (self.node(position).parent, self.side_of(position));
            let sibling = self.node(parent).children[1 - side];
            let [near, far] = [side, 1 - side].map(|side| self.node(sibling).children[side]);
            if self.is_red(sibling) {
                self.lift(sibling, true);
            } else if self.is_red(far) {
                self.lift(sibling, true);
                return self.paint(far, Color::Black);
            } else if self.is_red(near) {
                self.lift(near, true);
            } else {
                self.paint(sibling, Color::Red);
                position = parent;
            }
        }
        self.paint(position, Color::Black);
    }
}
