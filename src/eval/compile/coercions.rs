//! What the JVM does unasked when a value passes from one static type to another: boxing, casts and null checks.
//!
//! `generics` says where the boxes and casts are. A plain run makes them only in programs that could tell.

use super::Compiler;
use crate::analysis::Program;
use crate::eval::code::{Op, Register};
use crate::eval::link::layout::UNKNOWN_MESSAGE;
use crate::eval::natives::{generics, intrinsics};
use crate::eval::value::{Tag, Value};
use crate::fir::*;
use crate::generics::{Change, erased_element};

#[derive(Default)]
pub struct Observations {
    /// The program has a `===`.
    identity: bool,
    /// It has a cast that the JVM does not check in full, or an `Array<T>`, so a type may be untrue.
    erasure: bool,
}

impl Observations {
    pub fn of(program: &Program) -> Self {
        let (m, mut found) = (&program.module, Self::default());
        for tree in program.files.iter().map(|file| &file.tree) {
            found.erasure |= tree[tree.all::<TypeRef>()].iter().any(|it| erased_element(m, it.ty).is_some());
            for expr in &tree[tree.all::<Expr>()] {
                match expr.kind {
                    ExprKind::Equality {
                        operator: EqualityOperator::Identical | EqualityOperator::NotIdentical,
                        ..
                    } => found.identity = true,
                    ExprKind::TypeOperation { operator: TypeOperator::As | TypeOperator::SafeAs, ty, .. } => {
                        found.erasure |= m.class_of(tree[ty].ty).is_none() || !m.arguments(tree[ty].ty).is_empty()
                    }
                    _ => {}
                }
            }
        }
        found
    }

    pub fn are_any(&self) -> bool {
        self.identity || self.erasure
    }
}

impl Compiler<'_, '_> {
    /// The scalar that a type is on the JVM, unless it is boxed.
    pub(super) fn unboxed(&self, ty: Type) -> Option<Tag> {
        let TypeKind::Class(class) = self.module[ty].kind else { return None };
        Tag::of_scalar(class).filter(|_| !self.module[ty].nullable)
    }

    pub(super) fn is_primitive(&self, expr: ExprId) -> bool {
        self.unboxed(self.tree[expr].ty).is_some_and(|tag| !tag.is_unsigned())
    }

    pub(super) fn change_of(&self, expr: ExprId) -> Option<Change> {
        let change = self.rewriting()?.coercion(self.environment, self.file, expr)?.change?;
        let Observations { identity, erasure } = self.machine.compiled.observations;
        (self.is_measuring() || if change == Change::Box { identity } else { erasure }).then_some(change)
    }

    /// Changes the value of an expression into the form in which it is used.
    pub(super) fn coerce(&mut self, expr: ExprId, value: Register) {
        let Some(change) = self.change_of(expr) else { return };
        if self.is_measuring() {
            let unused = self.temporary();
            self.native(
                if change == Change::Box { generics::count_box } else { generics::count_cast },
                &[value],
                unused,
            );
        }
        match change {
            Change::Box if self.unboxed(self.settled(self.tree[expr].ty)).is_some() => self.push(Op::Box(value)),
            Change::Unbox(ty) | Change::UnboxUnlessNull(ty) => {
                let class = self.class_constant(self.machine.erasure(ty));
                self.native(intrinsics::unbox, &[value, class], value);
                if change == Change::Unbox(ty) && !self.needs_null_check(expr, ty) {
                    self.check_not_null(value, UNKNOWN_MESSAGE);
                }
            }
            Change::Cast(ty) if self.module.function_family(ty).is_none() => {
                let class = self.class_constant(self.machine.runtime_class(ty));
                self.native(intrinsics::check_class, &[value, class], value);
            }
            Change::Box | Change::Cast(_) => {}
        }
    }

    /// Whether a value from Java goes to a place that takes no null.
    fn needs_null_check(&self, expr: ExprId, expected: Type) -> bool {
        let (m, ty) = (self.module, self.tree[self.without_smart_cast(expr)].ty);
        self.machine.is_users(self.file)
            && (m.is_flexible(ty) || m.has_mark(ty, Marks::ENHANCED_NULLABILITY))
            && m.class_of(expected).is_some_and(|class| class != ClassId::ANY && class != ClassId::UNIT)
            && !m.can_be_null(expected)
    }

    pub(super) fn needs_coercion(&self, expr: ExprId, expected: Type) -> bool {
        self.change_of(expr).is_some() || self.needs_null_check(expr, expected)
    }

    /// Evaluates an expression for a place of the type `expected`, which is [`Type::UNKNOWN`] if it takes anything.
    pub(super) fn emit_as(&mut self, expr: ExprId, expected: Type, to: Register) {
        self.emit(expr, Some(to));
        if self.needs_null_check(expr, expected) {
            self.at(expr, |this| this.scoped(|this| this.check_present(expr, to)));
        }
    }

    fn check_present(&mut self, expr: ExprId, value: Register) {
        let is_call = matches!(self.tree[expr].kind, ExprKind::Call(_));
        let name = self.tree[expr].kind.access().map(|access| self.module.text(access.name));
        let message = name.map(|name| format!("{name}{} must not be null", if is_call { "(...)" } else { "" }));
        let message = message.map_or(Value::NULL, |message| self.machine.new_str(&message));
        self.check_not_null(value, message);
    }

    pub(super) fn check_not_null(&mut self, value: Register, message: Value) {
        let is_fine = self.label();
        self.jump_if_tag(value, Tag::Null, false, is_fine);
        let message = self.constant(message);
        self.native(intrinsics::null_pointer, &[message], message);
        self.bind(is_fine);
    }

    /// The compiler folds a constant string, so it is the same object as an equal literal.
    pub(super) fn intern_if_constant(&mut self, expr: ExprId, register: Register) {
        if self.machine.compiled.observations.identity && self.is_constant(expr) {
            self.native(intrinsics::intern, &[register], register);
        }
    }

    fn is_constant(&self, expr: ExprId) -> bool {
        let symbol = self.resolution(expr).map(|resolution| &self.module[resolution.callable]);
        let is_built_in = symbol.and_then(|it| it.owner).is_some_and(|it| it == ClassId::STRING || it.is_primitive());
        let mut is_constant =
            is_built_in || matches!(self.tree[expr].kind, ExprKind::Literal(_) | ExprKind::Template(_));
        self.tree.for_each_child(expr, |child| is_constant = is_constant && self.is_constant(child));
        is_constant || symbol.is_some_and(|symbol| symbol.is(Modifiers::CONST))
    }
}
