//! Blocks, branches, loops and jumps.

use super::Renderer;
use crate::fir::*;

impl Renderer<'_> {
    /// Each statement of a block on a line of its own.
    pub(super) fn statements(&mut self, block: ExprId) {
        let ExprKind::Block(statements) = self.tree[block].kind else { return self.line(block) };
        for &statement in &self.tree[statements] {
            self.line(statement);
        }
    }

    pub(super) fn line(&mut self, statement: ExprId) {
        self.expression(statement);
        self.out.end_line();
    }

    pub(super) fn when(&mut self, subject: Option<VariableId>, branches: List<Branch>) {
        self.put("when (");
        if let Some(subject) = subject {
            self.variable(subject);
        }
        self.put(")");
        self.braced(|this| this.tree[branches].iter().for_each(|branch| this.branch(branch)));
    }

    pub(super) fn branch(&mut self, branch: &Branch) {
        match branch.condition {
            Some(condition) => self.expression(condition),
            None => self.put("else"),
        }
        self.enclosed(" -> ", branch.result, "");
    }

    pub(super) fn label(&mut self, label: Option<Name>) {
        if let Some(label) = label {
            self.name(label);
            self.put("@");
        }
    }

    pub(super) fn while_loop(&mut self, condition: ExprId, body: ExprId, is_do_while: bool) {
        if is_do_while {
            self.put("do");
            self.expression(body);
        }
        self.enclosed("while(", condition, ")");
        if !is_do_while {
            self.expression(body);
        }
    }

    /// A jump names its loop by the loop's condition.
    pub(super) fn jump(&mut self, jump: ExprId, is_break: bool, target: Option<ExprId>) {
        self.put(if is_break { "break" } else { "continue" });
        if self.open_jumps.contains(&jump) {
            return;
        }
        self.open_jumps.push(jump);
        match target.map(|target| self.tree[target].kind) {
            Some(ExprKind::Loop { condition, .. }) => self.enclosed("@@@[", condition, "] "),
            _ => self.put("@@@[ERROR_EXPR(Cannot bind unlabeled jump to a loop)] "),
        }
        self.open_jumps.pop();
    }

    pub(super) fn return_from(&mut self, label: Option<Name>, target: Option<FunctionId>, value: ExprId) {
        self.put("^");
        match (target.map(|target| &self.tree[target]), label) {
            (Some(function), _) if function.kind == FunctionKind::Named => self.name(function.header.name),
            (_, Some(label)) => {
                self.put("@");
                self.name(label);
            }
            _ => {}
        }
        self.put(" ");
        self.expression(value);
    }

    pub(super) fn try_catch(&mut self, body: ExprId, catches: List<Catch>, finally: Option<ExprId>) {
        self.put("try");
        self.expression(body);
        self.tree[catches].iter().for_each(|catch| self.catch(catch));
        self.optional("finally", finally);
    }

    pub(super) fn catch(&mut self, catch: &Catch) {
        self.put("catch (");
        self.parameter(catch.parameter);
        self.enclosed(")", catch.body, "");
    }
}
