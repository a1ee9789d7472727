//! The hidden arguments of generic code: reified classes, and the types of the strategies that keep them.

use super::Compiler;
use super::calls::CallPlan;
use super::captures::Key;
use crate::eval::code::{Link, Op, Register, Target, Test};
use crate::eval::natives::{generics as natives, intrinsics};
use crate::eval::value::Value;
use crate::fir::*;
use crate::generics::{self, Holder, Rewriting, Strategy};

impl<'p> Compiler<'_, 'p> {
    pub(super) fn rewriting(&self) -> Option<&'p Rewriting<'p>> {
        self.machine.generics.rewriting
    }

    pub(super) fn is_measuring(&self) -> bool {
        self.machine.generics.costs.is_some() && self.machine.is_users(self.file)
    }

    /// What a type is in the clone at hand.
    pub(super) fn settled(&self, ty: Type) -> Type {
        self.rewriting().map_or(ty, |rewriting| rewriting.settled(self.environment, ty))
    }

    pub(super) fn holder(&self, parameter: TypeParameterId) -> Option<Holder> {
        self.rewriting()?.holder(parameter)
    }

    /// Whether a call gives a value for a type parameter, after its other arguments.
    pub(super) fn is_hidden(&self, parameter: TypeParameterId) -> bool {
        self.module[parameter].is_reified || matches!(self.holder(parameter), Some(Holder::Call))
    }

    pub(super) fn pass_type_arguments(&mut self, call: &CallPlan) {
        let mut passed = 0;
        for (index, &parameter) in self.module[call.callable].type_parameters.iter().enumerate() {
            if self.is_hidden(parameter) {
                let to = self.temporary();
                let ty = self.tree[call.type_arguments].get(index).copied().unwrap_or(Type::NULLABLE_ANY);
                if self.holder(parameter).is_some() {
                    self.load_type(ty, to)
                } else {
                    self.reify(ty, to)
                }
                passed += 1;
            }
        }
        self.count_passed(passed);
    }

    /// Under expansion the types are constants, which only name the clone.
    fn count_passed(&mut self, count: usize) {
        if count > 0 && self.is_measuring() && self.rewriting().is_some_and(|it| it.strategy == Strategy::TypePassing) {
            self.scoped(|this| {
                let count = this.constant(count);
                this.native(natives::count_types, &[count], count);
            });
        }
    }

    pub(super) fn load_type(&mut self, ty: Type, to: Register) {
        let ty = self.rewriting().map_or(ty, |rewriting| rewriting.type_argument(self.environment, ty));
        let (open, value) = (generics::parameters_in(self.module, ty), self.machine.generics.value_of(ty));
        if open.is_empty() {
            return self.load(value, to);
        }
        self.scoped(|this| {
            let first = this.constant(value);
            for parameter in open {
                let to = this.temporary();
                this.scoped(|this| this.load_argument_for(parameter, to));
            }
            this.call_from(first, Link::Fixed, Target::Native(natives::substitute), to);
        });
    }

    fn load_argument_for(&mut self, parameter: TypeParameterId, to: Register) {
        match self.holder(parameter) {
            Some(Holder::Instance(class)) => self.load_from_instance(class, parameter, to),
            _ => {
                let from = self.lookup(Key::Reified(parameter));
                self.copy(to, from);
            }
        }
    }

    fn load_from_instance(&mut self, class: ClassId, parameter: TypeParameterId, to: Register) {
        let index = self.module.type_parameters_of(class).iter().take_while(|&&other| other != parameter).count();
        let arguments =
            [self.lookup(Key::This(Receiver::Class(class))), self.class_constant(class), self.constant(index)];
        self.native(natives::type_argument, &arguments, to);
    }

    /// Gives a new instance of a generic class its type. `expr` makes it, or else it is like `this`.
    pub(super) fn give_type(&mut self, object: Register, class: ClassId, expr: Option<ExprId>) {
        let Some(rewriting) = self.rewriting().filter(|it| !it.instance_parameters(class).is_empty()) else { return };
        let Ok(layout) = self.machine.layout(class) else { return };
        let ty = expr.and_then(|expr| rewriting.made_by(self.tree, expr)).unwrap_or(self.module.own_type(class));
        self.scoped(|this| {
            let from = this.temporary();
            this.load_type(ty, from);
            this.push(Op::SetField { object, slot: layout.blank_fields.len() as u32 - 1, from });
        });
        self.count_passed(self.module.class(class).map_or(0, |class| class.own_type_parameters));
    }

    /// Compiles a body once, or once for each of its clones, behind a choice by the types that name them.
    pub(super) fn for_each_clone(&mut self, callable: Option<CallableId>, mut compile: impl FnMut(&mut Self)) {
        let template =
            callable.and_then(|callable| Some((self.rewriting()?, callable, self.machine.source_of(callable)?)));
        let Some((rewriting, callable, template)) = template.filter(|it| it.0.is_template(it.2)) else {
            return compile(self);
        };
        let mut names: Vec<_> =
            rewriting.call_parameters(callable).iter().map(|&it| (it, self.lookup(Key::Reified(it)))).collect();
        for owner in self.module[callable].owner.into_iter() {
            for &parameter in rewriting.instance_parameters(owner) {
                let to = self.temporary();
                self.scoped(|this| this.load_from_instance(owner, parameter, to));
                names.push((parameter, to));
            }
        }
        for clone in rewriting.clones(template, self.environment) {
            let next = self.label();
            self.scoped(|this| {
                for &(parameter, a) in &names {
                    let ty = rewriting.argument(clone, parameter).unwrap_or(Type::NULLABLE_ANY);
                    let name = this.machine.generics.value_of(ty);
                    let b = this.constant(name);
                    this.push(Op::JumpIfDifferent(Test { a, b, target: next.0 }));
                }
                this.environment = clone;
                compile(this);
            });
            self.bind(next);
        }
        self.refuse("a clone for types that only an unchecked cast or a projection leads to");
    }

    /// Gives `None` for an `as` or an `is` that is left to the JVM's way.
    pub(super) fn test_type(&mut self, operator: TypeOperator, value: Register, ty: Type, to: Register) -> Option<()> {
        let rewriting = self.rewriting().filter(|_| self.is_measuring())?;
        let (wanted, holds, end) = (self.temporary(), self.temporary(), self.label());
        if !rewriting.tests_arguments(operator, ty) {
            self.reify(ty, wanted);
            self.native(intrinsics::is_of_type, &[value, wanted], holds);
            self.note_check(holds);
            return None;
        }
        self.load_type(ty, wanted);
        self.native(natives::has_type, &[value, wanted], holds);
        self.note_check(holds);
        match operator {
            TypeOperator::Is => self.copy(to, holds),
            TypeOperator::IsNot => self.negate(holds, to),
            TypeOperator::As | TypeOperator::SafeAs => {
                self.copy(to, value);
                self.push(Op::JumpIf { condition: holds, is: true, target: end.0 });
                match operator {
                    TypeOperator::As => self.native(natives::fail_cast, &[to, wanted], to),
                    _ => self.load(Value::NULL, to),
                }
            }
        }
        self.bind(end);
        Some(())
    }

    /// Gives `None` unless a new array gets the class of a type argument that the JVM would have erased.
    pub(super) fn class_of_passed_element(&mut self, array: Type, to: Register) -> Option<()> {
        let parameter = generics::erased_element(self.module, array).filter(|_| self.is_measuring())?;
        let is_known = self.holder(parameter).is_some();
        let holds = self.constant(is_known);
        self.note_check(holds);
        is_known.then(|| {
            self.load_type(self.module.parameter_type(parameter), to);
            self.native(natives::class_of_type, &[to], to);
        })
    }

    /// The strategies can differ only where such a check does.
    pub(super) fn note_check(&mut self, holds: Register) {
        if self.is_measuring() {
            let unused = self.temporary();
            self.native(natives::note_check, &[holds], unused);
        }
    }
}
