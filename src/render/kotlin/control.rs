//! Branches, loops, jumps and lambdas.

use pretty::DocAllocator;

use super::layout::{INDENT, Level, Printed};
use super::scope::Scope;
use super::statements::Usage;
use super::{Desugaring, Doc, Printer};
use crate::fir::*;
use crate::source::Span;

impl<'a> Printer<'a> {
    pub(super) fn if_else(&mut self, subject: Option<VariableId>, branches: &[Branch], usage: Usage) -> Printed<'a> {
        if self.expands(Desugaring::If) {
            return (self.when(subject, branches, usage), Level::Postfix);
        }
        let mut doc = self.nothing();
        for branch in branches {
            doc += match branch.condition {
                Some(condition) => self.text("if ") + self.expression(condition).parens() + " ",
                None => self.text(" else "),
            };
            doc += self.body(branch.result, usage, branch.condition.is_none());
        }
        (doc, Level::Open)
    }

    /// A branch or the body of a loop. It goes without braces if it did and still can.
    fn body(&mut self, block: ExprId, usage: Usage, allows_if: bool) -> Doc<'a> {
        let (tree, statements) = (self.tree, self.flattened(block).0);
        let needs_braces = statements.iter().filter_map(|it| it.expression()).any(|id| match tree[id].kind {
            // It could take an `else` that follows.
            ExprKind::When { .. } if tree[id].origin.sugar == Sugar::If => !allows_if && !self.expands(Desugaring::If),
            ExprKind::Loop { .. } | ExprKind::Block(_) | ExprKind::Function { .. } => true,
            _ => false,
        });
        let mut lines = self.statements(&statements, usage);
        let is_bare = tree[block].origin.sugar == Sugar::ImplicitBlock && !needs_braces && lines.len() == 1;
        if is_bare { lines.remove(0) } else { self.braced(lines) }
    }

    pub(super) fn when(&mut self, subject: Option<VariableId>, branches: &[Branch], usage: Usage) -> Doc<'a> {
        let head = subject.map(|subject| match self.tree[subject].initializer {
            Some(value) if self.is_temporary(subject) => self.expression(value).parens() + " ",
            _ => self.variable(subject, None).parens() + " ",
        });
        let branches = branches.iter().map(|branch| {
            self.branch_condition(branch, subject.is_some()) + " -> " + self.body(branch.result, usage, true)
        });
        let branches = branches.collect();
        self.text("when ") + head + self.braced(branches)
    }

    fn branch_condition(&mut self, branch: &Branch, has_subject: bool) -> Doc<'a> {
        let Some(condition) = branch.condition else { return self.text("else") };
        match self.tree[condition] {
            _ if !has_subject => self.expression(condition),
            _ if !branch.has_guard => self.subject_tests(condition),
            Expr { kind: ExprKind::Logic { left, right, .. }, origin, .. } if origin.sugar == Sugar::WhenCondition => {
                self.subject_tests(left) + " if " + self.expression(right)
            }
            _ => self.text("else if ") + self.expression(condition),
        }
    }

    fn subject_tests(&mut self, id: ExprId) -> Doc<'a> {
        match (self.tree[id].kind, self.membership(id)) {
            (ExprKind::Logic { left, right, .. }, _) => {
                self.subject_tests(left) + "," + self.arena.softline() + self.subject_tests(right)
            }
            (ExprKind::Equality { right, .. }, _) => self.expression(right),
            (ExprKind::TypeOperation { operator, ty, .. }, _) => self.text(operator.text()) + " " + self.type_ref(ty),
            (_, Some((_, operator, collection))) => self.text(operator) + " " + self.expression(collection),
            _ => self.expression(id),
        }
    }

    pub(super) fn while_loop(&mut self, condition: ExprId, body: ExprId, is_do_while: bool) -> Doc<'a> {
        let condition = self.text("while ") + self.expression(condition).parens();
        match is_do_while {
            true => self.text("do ") + self.block(body, Usage::Ignored) + " " + condition,
            false => condition + " " + self.body(body, Usage::Ignored, true),
        }
    }

    /// `parts` are the declaration of the iterator and the loop over it.
    pub(super) fn for_loop(&mut self, parts: &[ExprId], lines: &mut Vec<Doc<'a>>) {
        let tree = self.tree;
        let kinds: Vec<_> = parts.iter().map(|&part| tree[part].kind).collect();
        let [ExprKind::Declaration(Declaration::Variable(iterator)), ExprKind::Loop { label, condition, body, .. }] =
            kinds[..]
        else {
            return;
        };
        let ExprKind::Block(inner) = tree[body].kind else { return };
        let Some((&body, declarations)) = tree[inner].split_last() else { return };
        let variables: Vec<_> =
            declarations.iter().filter_map(|&it| self.flattened(it).0.first()?.variable()).collect();
        let Some((&element, entries)) = variables.split_first() else { return };
        let Some(ExprKind::Call(start)) = tree[iterator].initializer.map(|value| tree[value].kind) else { return };

        let statements = self.flattened(body).0;
        let is_destructured = !entries.is_empty();
        let names_whole =
            is_destructured && self.expands(Desugaring::Destructuring) && !self.redeclares(&statements, entries);
        if names_whole {
            self.name_temporary(element, "whole");
        }
        let mut inside = Vec::new();
        let is_coerced = tree[element].initializer.is_some_and(|next| self.coercion(next).is_some());
        let head = if (is_coerced || self.expands(Desugaring::For)) && !self.redeclares(&statements, &variables) {
            self.name_temporary(iterator, "iterator");
            lines.push(self.variable(iterator, None));
            let next = tree[element].initializer;
            inside.push(match tree[element].header.name {
                _ if is_destructured && !names_whole => {
                    self.text("val ") + self.pattern(entries) + " = " + next.map(|next| self.expression(next))
                }
                Name::UNUSED => self.nothing() + next.map(|next| self.expression(next)),
                _ => self.variable(element, None),
            });
            self.text("while ") + self.expression(condition).parens()
        } else {
            let variable =
                if is_destructured && !names_whole { self.pattern(entries) } else { self.name_and_type(element) };
            self.text("for ") + (variable + " in " + start.callee.receiver.map(|range| self.expression(range))).parens()
        };
        if names_whole {
            self.components(entries, &mut inside);
        }
        let body = if inside.is_empty() {
            self.body(body, Usage::Ignored, true)
        } else {
            inside.extend(self.statements(&statements, Usage::Ignored));
            self.braced(inside)
        };
        lines.push(self.label_at(label) + head + " " + body);
    }

    pub(super) fn jump(&self, is_break: bool, target: Option<ExprId>) -> Doc<'a> {
        let label =
            target.and_then(|it| if let ExprKind::Loop { label, .. } = self.tree[it].kind { label } else { None });
        self.text(if is_break { "break" } else { "continue" }) + self.at_label(label)
    }

    pub(super) fn return_from(&mut self, target: Option<FunctionId>, value: ExprId) -> Doc<'a> {
        let nearest =
            self.scopes.iter().rev().find_map(|scope| if let Scope::Function(it) = *scope { Some(it) } else { None });
        let label = target.filter(|_| target != nearest).map(|target| {
            self.named_by_label.insert(target);
            self.tree[target].label.unwrap_or(self.tree[target].header.name)
        });
        let has_value = self.tree[value].origin.sugar != Sugar::ImplicitUnit;
        self.text("return") + self.at_label(label) + has_value.then(|| self.text(" ") + self.expression(value))
    }

    pub(super) fn try_catch(
        &mut self,
        body: ExprId,
        catches: &[Catch],
        finally: Option<ExprId>,
        usage: Usage,
    ) -> Doc<'a> {
        let mut doc = self.text("try ") + self.block(body, usage);
        for catch in catches {
            doc +=
                self.text(" catch ") + self.parameter(catch.parameter).parens() + " " + self.block(catch.body, usage);
        }
        doc + finally.map(|finally| self.text(" finally ") + self.block(finally, Usage::Ignored))
    }

    /// A lambda or an anonymous function. It gets a label where its call no longer gives it the one that it needs.
    pub(super) fn function_literal(&mut self, id: FunctionId, span: Span) -> Doc<'a> {
        let function = &self.tree[id];
        let doc = match function.kind {
            FunctionKind::Lambda { has_arrow } => self.scoped(|this| this.lambda(id, has_arrow)),
            _ => self.function(id, None),
        };
        let needs_label =
            function.is_label_written || self.named_by_label.contains(&id) && function.label != self.callee;
        let is_marked = span.start < function.header.origin.span.start && function.header.status.is(Modifiers::SUSPEND);
        self.text(if is_marked { "suspend " } else { "" }) + self.label_at(function.label.filter(|_| needs_label)) + doc
    }

    fn lambda(&mut self, id: FunctionId, has_arrow: bool) -> Doc<'a> {
        let (tree, function) = (self.tree, &self.tree[id]);
        self.scopes.extend(function.receiver.map(|_| Scope::Receiver(Receiver::Function(id), function.label)));
        let (statements, is_returned) = function.body.map(|body| self.flattened(body)).unwrap_or_default();
        let (mut rest, mut lines, mut parameters) = (&statements[..], Vec::new(), Vec::new());
        for &parameter in tree[function.parameters]
            .iter()
            .filter(|_| has_arrow || self.picked.contains(&Desugaring::LambdaParameters))
        {
            let is_destructured = tree[parameter].header.name == Name::DESTRUCT;
            let entries = if is_destructured { self.entries_of(parameter, rest) } else { Vec::new() };
            rest = &rest[entries.len()..];
            parameters.push((parameter, entries));
        }
        let parameters = parameters.into_iter().map(|(parameter, entries)| {
            if entries.is_empty() {
                return self.name_and_type(parameter);
            }
            if !self.expands(Desugaring::Destructuring) || self.redeclares(rest, &entries) {
                return self.pattern(&entries) + self.type_annotation(tree[parameter].ty, false);
            }
            self.name_temporary(parameter, "whole");
            self.components(&entries, &mut lines);
            self.name_and_type(parameter)
        });
        let parameters: Vec<_> = parameters.collect();
        lines.extend(self.statements(rest, if is_returned { Usage::Value } else { Usage::Unit }));
        let head = match parameters.is_empty() {
            false => self.text("{ ") + self.commas(parameters) + " ->",
            true => self.text(if has_arrow { "{ ->" } else { "{" }),
        };
        if lines.is_empty() {
            return head + " }";
        }
        (head + (self.arena.line() + self.lines(lines)).nest(INDENT) + self.arena.line() + "}").group()
    }
}
