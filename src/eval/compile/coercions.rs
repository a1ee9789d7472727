//! What the JVM does unasked when a value passes from one static type to another: boxing, casts and null checks.
//!
//! Boxes and casts are made only in programs that could tell the difference.

use super::Compiler;
use crate::analysis::Program;
use crate::eval::code::{Op, Register};
use crate::eval::natives::intrinsics;
use crate::eval::value::{Tag, Value};
use crate::fir::*;

#[derive(Default)]
pub(super) struct Observations {
    /// The program has a `===`.
    identity: bool,
    /// It has a cast that the JVM does not check in full, so a generic value may not be what its type says.
    erasure: bool,
}

impl Observations {
    pub fn of(program: &Program) -> Self {
        let (m, mut found) = (&program.module, Self::default());
        for tree in program.files.iter().map(|file| &file.tree) {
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
}

#[derive(Default, PartialEq)]
struct Coercion {
    boxes: bool,
    casts_to: Option<ClassId>,
    checks_null: bool,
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

    /// Whether the declared type of what an expression reads or calls is a type parameter.
    fn is_erased(&self, expr: ExprId) -> bool {
        let m = self.module;
        let declared = self.resolution(expr).and_then(|it| m[m.original(it.callable)].return_type.get().copied());
        declared.is_some_and(|ty| matches!(m.head(ty), TypeKind::Parameter(_)))
    }

    fn coercion(&self, expr: ExprId, expected: Type) -> Coercion {
        let (m, observations) = (self.module, &self.machine.compiled.observations);
        if expected == Type::UNKNOWN || !self.machine.is_users(self.file) {
            return Coercion::default();
        }
        let expr = self.without_smart_cast(expr);
        let (ty, wants_scalar) = (self.tree[expr].ty, self.unboxed(expected).is_some());
        let is_scalar = self.unboxed(ty).is_some() && !self.is_erased(expr);
        let may_be_wrong = observations.erasure && self.is_erased(expr);
        let class = m.class_of(expected).filter(|&class| class != ClassId::ANY && class != ClassId::UNIT);
        let is_from_java = m.is_flexible(ty) || m.has_mark(ty, Marks::ENHANCED_NULLABILITY);
        Coercion {
            boxes: observations.identity && is_scalar && !wants_scalar,
            casts_to: class.filter(|&class| may_be_wrong && m.function_class_shape(class).is_none()),
            checks_null: may_be_wrong && wants_scalar || is_from_java && class.is_some() && !m.can_be_null(expected),
        }
    }

    pub(super) fn needs_coercion(&self, expr: ExprId, expected: Type) -> bool {
        self.coercion(expr, expected) != Coercion::default()
    }

    /// Evaluates an expression for a place of the type `expected`, which is [`Type::UNKNOWN`] if it takes anything.
    pub(super) fn emit_as(&mut self, expr: ExprId, expected: Type, to: Register) {
        self.emit(expr, Some(to));
        let coercion = self.coercion(expr, expected);
        self.at(expr, |this| {
            this.scoped(|this| {
                if coercion.boxes {
                    this.push(Op::Box(to));
                }
                if let Some(class) = coercion.casts_to {
                    let is_unboxed = this.unboxed(expected).is_some();
                    let class = this.class_constant(class);
                    this.native(if is_unboxed { intrinsics::unbox } else { intrinsics::check_class }, &[to, class], to);
                }
                if coercion.checks_null {
                    let is_call = matches!(this.tree[expr].kind, ExprKind::Call(_));
                    let name = this.tree[expr].kind.access().map(|access| this.module.text(access.name));
                    let message =
                        name.map(|name| format!("{name}{} must not be null", if is_call { "(...)" } else { "" }));
                    this.check_not_null(to, message);
                }
            })
        });
    }

    pub(super) fn check_not_null(&mut self, value: Register, message: Option<String>) {
        let is_fine = self.label();
        self.jump_if_tag(value, Tag::Null, false, is_fine);
        let message = match message {
            Some(message) => self.string_constant(self.module.name(&message)),
            None => self.constant(Value::NULL),
        };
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
