//! Works out a lambda's receiver, parameters and result from what is expected of it, without looking at its body.

use smallvec::SmallVec;

use super::{AtomKind, LambdaShape, Node, Nodes, Reason};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::Flaw;

impl Resolver<'_> {
    /// Makes the atom of a lambda that is an argument.
    pub(in crate::resolve) fn constrain_lambda(
        &mut self,
        expr: ExprId,
        expected: Option<Type>,
        waiting: &mut Nodes,
    ) -> Result<(), Flaw> {
        let m = self.module;
        let expected = expected.map(|expected| self.current(expected));
        let atom = self.body.infer.add_atom(expr, expected, AtomKind::Shapeless);
        waiting.push(Node::Atom(atom));
        let Some(variable) = expected.filter(|&expected| matches!(m.head(expected), TypeKind::Variable(_))) else {
            return self.shape(atom, expected);
        };
        // Whatever its shape, it is some function.
        let any_function = m.class_type(ClassId::FUNCTION, &[Type::NOTHING.into()]);
        let TypeKind::Variable(number) = m.head(variable) else { return Ok(()) };
        let has_shape = self.function_bound(number).is_some();
        let fits = has_shape
            || self
                .body
                .infer
                .system
                .would_hold(|system| system.require_subtype(m, any_function, variable, Reason::Argument));
        if fits { Ok(()) } else { Err(Flaw::Mismatch { expr, actual: any_function, expected: variable }) }
    }

    pub(super) fn function_of(&self, atom: u32) -> Option<FunctionId> {
        if let ExprKind::Function { function, .. } = self[self.body.infer.atoms[atom as usize].expr].kind {
            Some(function)
        } else {
            None
        }
    }

    fn written_type(&self, type_ref: TypeRefId) -> Option<Type> {
        Some(self[type_ref].ty).filter(|&ty| ty != Type::UNKNOWN)
    }

    fn fresh_variable_for(&mut self, atom: u32) -> Type {
        let infer = &mut self.body.infer;
        infer.atoms[atom as usize].variables.push(infer.system.next_variable());
        infer.system.add_variable(self.module, None)
    }

    fn shape(&mut self, atom: u32, expected: Option<Type>) -> Result<(), Flaw> {
        let m = self.module;
        let Some(function) = self.function_of(atom).map(|function| self[function]) else { return Ok(()) };
        let model = expected.filter(|&expected| m.function_family(expected).is_some_and(|family| !family.is_reflect()));
        let (model_result, mut inputs) = model
            .and_then(|model| m.arguments(model).split_last())
            .map_or((None, &[][..]), |(result, inputs)| (Some(result.ty), inputs));
        let written_receiver = function.receiver.and_then(|receiver| self.written_type(receiver));
        let has_receiver = match function.kind {
            FunctionKind::Lambda { .. } => model.is_some_and(|model| m.has_mark(model, Marks::EXTENSION_FUNCTION)),
            _ => written_receiver.is_some(),
        };
        let receiver = written_receiver.or(inputs.first().filter(|_| has_receiver).map(|receiver| receiver.ty));
        inputs = inputs.get(usize::from(has_receiver)..).unwrap_or_default();
        let mut parameters: SmallVec<[Type; 3]> = (self[function.parameters].iter().enumerate())
            .map(|(index, &parameter)| {
                self.written_type(self[parameter].ty)
                    .or(inputs.get(index).map(|input| input.ty))
                    .unwrap_or(Type::UNKNOWN)
            })
            .collect();
        if let (FunctionKind::Lambda { has_arrow: false }, [it]) = (function.kind, inputs) {
            parameters.push(it.ty);
        }
        let result =
            self.written_type(function.return_type).or(model_result).unwrap_or_else(|| self.fresh_variable_for(atom));
        let is_suspend = function.header.status.is(Modifiers::SUSPEND)
            || model.and_then(|model| m.function_family(model)).is_some_and(FunctionFamily::is_suspend);
        let is_the_model = Some(result) == model_result
            && written_receiver.is_none()
            && !function.header.status.is(Modifiers::SUSPEND)
            && parameters.iter().eq(inputs.iter().map(|input| &input.ty));
        let shape =
            LambdaShape { is_suspend, receiver, parameters, result, results: SmallVec::new(), returns_unit: false };
        let actual = if is_the_model { None } else { Some(self.type_of_shape(&shape)) };
        let atom = &mut self.body.infer.atoms[atom as usize];
        let expr = atom.expr;
        atom.kind = AtomKind::Lambda(shape);
        match actual.zip(expected) {
            Some((actual, expected))
                if !self.body.infer.system.require_subtype(m, actual, expected, Reason::Argument) =>
            {
                Err(Flaw::Mismatch { expr, actual, expected })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn type_of_shape(&self, shape: &LambdaShape) -> Type {
        let inputs: SmallVec<[Type; 4]> = shape.receiver.into_iter().chain(shape.parameters.iter().copied()).collect();
        self.module.function_type(
            FunctionFamily::new(false, shape.is_suspend),
            &inputs,
            shape.result,
            shape.receiver.is_some(),
        )
    }

    /// Shapes a lambda once its callee is chosen, when a mismatch can only be reported.
    pub(super) fn shape_late(&mut self, atom: u32, expected: Option<Type>) {
        if let Err(flaw) = self.shape(atom, expected) {
            self.report_argument_flaw(flaw, "ARGUMENT_TYPE_MISMATCH");
        }
    }

    /// A function type that the variable, or one that it is directly tied to, is constrained by.
    fn function_bound(&self, variable: u32) -> Option<Type> {
        let (m, system) = (self.module, &self.body.infer.system);
        let mut reached = vec![variable];
        let mut next = 0;
        let mut found: Option<Type> = None;
        while let Some(&variable) = reached.get(next) {
            next += 1;
            for constraint in system.constraints(variable) {
                match m.head(constraint.ty) {
                    TypeKind::Variable(other) if !reached.contains(&other) => reached.push(other),
                    _ if m.function_family(constraint.ty).is_some() => {
                        found = found
                            .filter(|&found| {
                                m.has_mark(found, Marks::EXTENSION_FUNCTION)
                                    || !m.has_mark(constraint.ty, Marks::EXTENSION_FUNCTION)
                            })
                            .or(Some(constraint.ty));
                    }
                    _ => {}
                }
            }
        }
        found
    }

    /// Where a lambda or a reference is expected to be a type variable, finds it a function type to be instead.
    /// Without a model among the constraints, that is only done as a `last_resort`.
    pub(super) fn revise_expected_type(&mut self, atom: u32, last_resort: bool) -> bool {
        let m = self.module;
        let entry = &self.body.infer.atoms[atom as usize];
        let Some(expected) = entry
            .expected
            .map(|expected| self.current(expected))
            .filter(|_| !matches!(entry.kind, AtomKind::Lambda(_)))
        else {
            return false;
        };
        let TypeKind::Variable(variable) = m.head(expected) else { return false };
        let function = self.function_of(atom);
        let Some(model) = self.function_bound(variable).map(|model| m.lower_bound(model)) else {
            let is_self_sufficient = function.is_some_and(|function| {
                self[function].kind != FunctionKind::Lambda { has_arrow: false }
                    && self[self[function].parameters]
                        .iter()
                        .all(|&parameter| self.written_type(self[parameter].ty).is_some())
            });
            let shapes_now = function.is_some() && (last_resort || is_self_sufficient);
            if shapes_now {
                self.shape_late(atom, Some(expected));
            }
            return shapes_now;
        };
        let mut inputs: SmallVec<[Type; 4]> = m.arguments(model).iter().map(|argument| argument.ty).collect();
        inputs.pop();
        let has_receiver = m.has_mark(model, Marks::EXTENSION_FUNCTION);
        let family = m.function_family(model).map_or(FunctionFamily::Plain, |family| {
            FunctionFamily::new(function.is_none() && family.is_reflect(), family.is_suspend())
        });
        let revised = m.function_type(family, &inputs, self.fresh_variable_for(atom), has_receiver);
        if function.is_none() {
            self.body.infer.atoms[atom as usize].expected = Some(revised);
            self.body.infer.system.require_subtype(m, revised, expected, Reason::Argument);
            return true;
        }
        // The model only suggests; what must fit the variable is the lambda's own type.
        let _ = self.shape(atom, Some(revised));
        if let AtomKind::Lambda(shape) = &self.body.infer.atoms[atom as usize].kind {
            let actual = m.with_attributes(self.type_of_shape(shape), |attributes| {
                attributes.abbreviation = m.attributes(model).abbreviation
            });
            let expr = self.body.infer.atoms[atom as usize].expr;
            if !self.body.infer.system.require_subtype(m, actual, expected, Reason::Argument) {
                self.report_argument_flaw(Flaw::Mismatch { expr, actual, expected: model }, "ARGUMENT_TYPE_MISMATCH");
            }
        }
        true
    }
}
