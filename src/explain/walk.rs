//! The one walk over a file, which hands each node to the rules that watch its kind.

use super::context::{Context, Node, Project};
use super::finding::Finding;
use super::rule::{Check, DeclarationCheck, ExpressionCheck, MembersCheck, On, Rule, StatementsCheck};
use super::suppress;
use crate::analysis::Program;
use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::*;
use crate::source::Source;
use crate::syntax::SYNTAX;
use crate::workers::Workers;

/// What the rules make of one file.
#[derive(Debug, Default)]
pub struct Checked {
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// Syntax errors and exceeded limits. With any of these, no rule has looked at the file.
    pub obstacles: Vec<Diagnostic>,
    /// How many names and operators the file uses.
    pub references: usize,
    /// How many of them did not resolve, so that rules which need types have skipped them.
    pub unresolved: usize,
}

/// Checks each file of a program, which was resolved from `sources`.
pub fn check(program: &Program, sources: &[Source], rules: &[&'static Rule], workers: &Workers) -> Vec<Checked> {
    let files: Vec<_> = (0..sources.len()).collect();
    let check = checker(program, sources, rules);
    workers.map(&files, |&index| check(index))
}

/// Gives a function that checks the file at an index.
pub fn checker(program: &Program, sources: &[Source], rules: &[&'static Rule]) -> impl Fn(usize) -> Checked {
    let (project, checks) = (Project::new(program), Checks::of(rules));
    move |index| {
        let is_obstacle = |it: &&Diagnostic| it.code == SYNTAX || it.severity == Severity::Limit;
        let obstacles: Vec<_> = program.files[index].diagnostics.iter().filter(is_obstacle).cloned().collect();
        if !obstacles.is_empty() {
            return Checked { obstacles, ..Checked::default() };
        }
        let cx = Context::new(&project, FileId(index as u32), &sources[index]);
        Walk { cx, checks: &checks, checked: Checked::default() }.file()
    }
}

#[derive(Default)]
struct Checks {
    expression: [Vec<ExpressionCheck>; On::COUNT],
    declaration: Vec<DeclarationCheck>,
    statements: Vec<StatementsCheck>,
    members: Vec<MembersCheck>,
}

impl Checks {
    fn of(rules: &[&'static Rule]) -> Self {
        let mut checks = Self::default();
        for rule in rules {
            match rule.check {
                Check::Expression(kinds, check) => {
                    kinds.iter().for_each(|&on| checks.expression[on as usize].push(check))
                }
                Check::Declaration(check) => checks.declaration.push(check),
                Check::Statements(check) => checks.statements.push(check),
                Check::Members(check) => checks.members.push(check),
            }
        }
        checks
    }
}

struct Walk<'a> {
    cx: Context<'a>,
    checks: &'a Checks,
    checked: Checked,
}

impl Walk<'_> {
    fn file(mut self) -> Checked {
        let tree = self.cx.tree;
        self.members(None, tree.top_level());
        if let [script @ Declaration::Script(_)] = tree[tree.declarations] {
            self.statements(script.into());
        }
        let findings = &mut self.checked.findings;
        findings.sort_by_key(|finding| (finding.span.start, finding.rule.name));
        findings.dedup_by_key(|finding| (finding.span.start, finding.rule.name));
        suppress::remove_suppressed(&self.cx, findings);
        self.checked
    }

    fn members(&mut self, owner: Option<ClassId>, members: List<Declaration>) {
        let members = &self.cx.tree[members];
        self.checked.findings.extend(self.checks.members.iter().flat_map(|check| check(&self.cx, owner, members)));
        members.iter().for_each(|&member| self.declaration(member));
    }

    fn statements(&mut self, holder: Node) {
        let statements = self.cx.statements(holder);
        self.checked.findings.extend(self.checks.statements.iter().flat_map(|check| check(&self.cx, &statements)));
    }

    fn declaration(&mut self, declaration: Declaration) {
        let tree = self.cx.tree;
        self.checked.findings.extend(self.checks.declaration.iter().filter_map(|check| check(&self.cx, declaration)));
        self.cx.path.push(declaration.into());
        match declaration {
            Declaration::Class(class) => self.members(Some(tree[class].id), tree[class].members),
            Declaration::Variable(variable) => {
                let Variable { initializer, delegate, getter, setter, .. } = tree[variable];
                initializer.into_iter().chain(delegate).for_each(|value| self.expression(value));
                getter.into_iter().chain(setter).for_each(|accessor| self.declaration(Declaration::Function(accessor)));
            }
            _ => tree.for_each_body(declaration, &mut |body| self.expression(body)),
        }
        self.cx.path.pop();
    }

    fn expression(&mut self, expr: ExprId) {
        let tree = self.cx.tree;
        let kind = &tree[expr].kind;
        for check in On::of(kind).map_or(&[][..], |on| &self.checks.expression[on as usize]) {
            if let Some(finding) = check(&self.cx, expr) {
                self.checked.findings.push(finding);
            }
        }
        match kind {
            ExprKind::Block(statements) if statements.len() > 1 => self.statements(expr.into()),
            ExprKind::Access(access) | ExprKind::Call(Call { callee: access, .. }) => {
                self.checked.references += 1;
                self.checked.unresolved += usize::from(matches!(access.target, Target::Error | Target::Unresolved));
            }
            _ => {}
        }
        self.cx.path.push(expr.into());
        match *kind {
            ExprKind::Declaration(declaration) => self.declaration(declaration),
            ExprKind::Function { function, .. } => self.declaration(Declaration::Function(function)),
            ExprKind::Object(class) => self.declaration(Declaration::Class(class)),
            _ => tree.for_each_child(expr, |child| self.expression(child)),
        }
        self.cx.path.pop();
    }
}
