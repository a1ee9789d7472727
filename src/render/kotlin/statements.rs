//! Runs of statements, in which one line of source may be several nodes.

use super::scope::Scope;
use super::{Desugaring, Doc, Printer};
use crate::fir::*;

/// What becomes of the value of a statement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Ignored,
    /// Only its type matters, which has to stay `Unit`.
    Unit,
    Value,
}

#[derive(Clone, Copy)]
pub(super) enum Statement {
    Expression(ExprId),
    Declaration(Declaration),
    /// Those of the statement that follows.
    Annotations(List<ExprId>),
}

impl Statement {
    pub fn expression(self) -> Option<ExprId> {
        if let Self::Expression(id) = self { Some(id) } else { None }
    }

    pub fn variable(self) -> Option<VariableId> {
        if let Self::Declaration(Declaration::Variable(id)) = self { Some(id) } else { None }
    }
}

impl<'a> Printer<'a> {
    /// The statements in a block and in the blocks that lowering has nested in it, other than those of `for`.
    /// Also says whether the last one is returned without a `return`.
    pub(super) fn flattened(&self, id: ExprId) -> (Vec<Statement>, bool) {
        let mut statements = Vec::new();
        let is_returned = self.flatten(id, &mut statements);
        (statements, is_returned)
    }

    pub(super) fn flatten(&self, id: ExprId, statements: &mut Vec<Statement>) -> bool {
        let (tree, Expr { kind, origin, .. }) = (self.tree, self.tree[id]);
        if !matches!(kind, ExprKind::Block(_)) || origin.sugar != Sugar::None {
            statements.extend(tree.expression_annotations.get(&id).copied().map(Statement::Annotations));
        }
        match kind {
            ExprKind::Block(inner) if origin.sugar != Sugar::For => {
                return tree[inner].iter().fold(false, |_, &statement| self.flatten(statement, statements));
            }
            ExprKind::Return { value, .. } if origin.sugar == Sugar::ImplicitReturn => {
                self.flatten(value, statements);
                return true;
            }
            ExprKind::Declaration(declaration) => statements.push(Statement::Declaration(declaration)),
            _ => statements.push(Statement::Expression(id)),
        }
        false
    }

    pub(super) fn block(&mut self, id: ExprId, usage: Usage) -> Doc<'a> {
        let lines = self.statements(&self.flattened(id).0, usage);
        self.braced(lines)
    }

    /// `usage` is that of the last one.
    pub(super) fn statements(&mut self, mut rest: &[Statement], usage: Usage) -> Vec<Doc<'a>> {
        self.scoped(|this| {
            let mut lines = Vec::with_capacity(rest.len());
            while !rest.is_empty() {
                rest = &rest[this.statement(rest, usage, &mut lines)..];
            }
            lines
        })
    }

    /// Prints the first line of source, and says how many statements that was.
    fn statement(&mut self, statements: &[Statement], usage: Usage, lines: &mut Vec<Doc<'a>>) -> usize {
        let tree = self.tree;
        let usage_if = |is_last| if is_last { usage } else { Usage::Ignored };
        if let Some(update) = self.update_at(statements) {
            self.update(&update, usage_if(update.length == statements.len()), lines);
            return update.length;
        }
        match statements[0] {
            Statement::Annotations(annotations) => {
                lines.extend(tree[annotations].iter().map(|&annotation| self.text(self.annotation(annotation))));
            }
            Statement::Declaration(Declaration::Variable(whole)) if tree[whole].header.name == Name::DESTRUCT => {
                let entries = self.entries_of(whole, &statements[1..]);
                self.destructuring(whole, &entries, lines);
                return 1 + entries.len();
            }
            Statement::Declaration(declaration) => {
                if let Declaration::Class(class) = declaration {
                    self.scopes.push(Scope::LocalClass(tree[class].id));
                }
                lines.push(self.declaration(declaration, None));
            }
            Statement::Expression(id) => match tree[id] {
                Expr { origin: Origin { sugar: Sugar::ImplicitUnit, .. }, .. } => {}
                Expr { kind: ExprKind::Block(parts), .. } => self.for_loop(&tree[parts], lines),
                // After a line end, a lambda would still belong to the call before it.
                Expr { kind: ExprKind::Function { .. }, .. } if !lines.is_empty() => {
                    lines.push(self.bare(id, Usage::Value).0.parens())
                }
                _ => lines.push(self.bare(id, usage_if(statements.len() == 1)).0),
            },
        }
        1
    }

    /// The variables at the start of `statements` that are components of `whole`.
    pub(super) fn entries_of(&self, whole: VariableId, statements: &[Statement]) -> Vec<VariableId> {
        let tree = self.tree;
        let source_of = |entry: VariableId| {
            let receiver = tree[self.unwrapped(tree[entry].initializer?)].kind.access()?.receiver?;
            if let Target::Variable(source) = tree[self.unwrapped(receiver)].kind.access()?.target {
                Some(source)
            } else {
                None
            }
        };
        statements.iter().map_while(|it| it.variable().filter(|&entry| source_of(entry) == Some(whole))).collect()
    }

    fn destructuring(&mut self, whole: VariableId, entries: &[VariableId], lines: &mut Vec<Doc<'a>>) {
        let (tree, Variable { header, initializer: value, .. }) = (self.tree, self.tree[whole]);
        if !self.expands(Desugaring::Destructuring) {
            let is_mutable = entries.first().is_some_and(|&entry| tree[entry].header.status.is(Modifiers::MUTABLE));
            let start =
                self.annotations(tree[header.annotations].to_vec(), true) + if is_mutable { "var " } else { "val " };
            return lines.push(start + self.pattern(entries) + " = " + value.map(|value| self.expression(value)));
        }
        // An entry may take the name of the variable that it comes from.
        let name = value.and_then(|value| tree[self.unwrapped(value)].kind.access()).filter(|it| it.receiver.is_none());
        let is_hidden = name.is_none_or(|access| entries.iter().any(|&entry| tree[entry].header.name == access.name));
        if is_hidden || !value.is_some_and(|value| self.is_plain_read(value, false)) {
            self.name_temporary(whole, "whole");
            lines.push(self.variable(whole, None));
        }
        self.components(entries, lines);
    }

    /// `(a, b: B)`
    pub(super) fn pattern(&self, entries: &[VariableId]) -> Doc<'a> {
        let entry = |&entry: &VariableId| {
            let Variable { header, ty, .. } = self.tree[entry];
            self.name(header.name) + self.type_annotation(ty, header.name != Name::UNUSED)
        };
        self.commas(entries.iter().map(entry)).parens()
    }

    /// No `componentN` is called for a `_`.
    pub(super) fn components(&mut self, entries: &[VariableId], lines: &mut Vec<Doc<'a>>) {
        let tree = self.tree;
        let used = entries.iter().filter(|&&entry| tree[entry].header.name != Name::UNUSED);
        lines.extend(used.map(|&entry| self.variable(entry, None)));
    }

    /// Whether `body` declares one of the names of `variables`, which it may only in a scope of its own.
    pub(super) fn redeclares(&self, body: &[Statement], variables: &[VariableId]) -> bool {
        let name = |variable: VariableId| self.tree[variable].header.name;
        let declared = body.iter().filter_map(|it| it.variable()).filter(|&it| !self.is_temporary(it));
        declared.into_iter().any(|inner| variables.iter().any(|&outer| name(outer) == name(inner)))
    }

    pub(super) fn script(&mut self, script: Script) -> Vec<Doc<'a>> {
        let (tree, mut statements, mut has_result) = (self.tree, Vec::new(), false);
        for &declaration in &tree[script.declarations] {
            match declaration {
                Declaration::Initializer(block) => _ = self.flatten(block, &mut statements),
                Declaration::Variable(result) if tree[result].header.origin.sugar == Sugar::Script => {
                    has_result = true;
                    tree[result].initializer.into_iter().for_each(|value| _ = self.flatten(value, &mut statements));
                }
                _ => statements.push(Statement::Declaration(declaration)),
            }
        }
        self.statements(&statements, if has_result { Usage::Value } else { Usage::Ignored })
    }
}
