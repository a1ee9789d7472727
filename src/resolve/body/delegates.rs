//! `val x by d`: the delegate is inferred together with the `getValue` and `setValue` that are called on it.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::{Choice, Site, Use};
use crate::resolve::infer::{Node, OpenCall};

impl Resolver<'_> {
    pub(super) fn resolve_delegate(&mut self, property: VariableId, delegate: ExprId) {
        let Variable { ty, getter, setter, .. } = self[property];
        let declared = self[ty].ty;
        self.resolve_expr(delegate, Expect::Argument);
        if self.open_call_in(delegate).is_none() || matches!(self.module.head(self.ty(delegate)), TypeKind::Variable(_))
        {
            self.complete_alone_as(delegate, Expect::Anything);
        }
        let Some(get) = getter.and_then(|getter| self.forwarded_call(getter)) else {
            return self.complete_alone_as(delegate, Expect::Anything);
        };
        self.provide_delegate(property, delegate, get);
        let mut inner: Vec<Node> = self.open_call_in(delegate).map(Node::Call).into_iter().collect();
        let set = setter.and_then(|setter| self.forwarded_call(setter));
        // With a written type the setter has a say in the delegate's type too. Otherwise it has to wait for the getter.
        if let Some(call) =
            set.filter(|_| declared != Type::UNKNOWN).and_then(|set| self.choose_forwarded(set, property))
        {
            self.body.infer.calls.push(call);
            inner.push(Node::Call(self.body.infer.calls.len() as u32 - 1));
        }
        match self.choose_forwarded(get, property) {
            Some(mut call) => {
                call.waiting.insert_many(0, inner);
                self.complete(call, Expect::of_type(declared));
                self.check_type(get, declared, "DELEGATE_SPECIAL_FUNCTION_RETURN_TYPE_MISMATCH");
            }
            None => self.complete_alone_as(delegate, Expect::Anything),
        }
        self.settle(delegate, None);
        if declared == Type::UNKNOWN {
            self.infer_variable_type(property, self.ty(get));
            if let Some(call) = set.and_then(|set| self.choose_forwarded(set, property)) {
                self.complete(call, Expect::Anything);
            }
        }
        if let Some(result) = getter.map(|getter| self[getter].return_type) {
            self[result].ty = self[ty].ty;
        }
        for call in [Some(get), set].into_iter().flatten() {
            self.type_forwarding_operands(call, property);
        }
    }

    /// The call that lowering has put in an accessor of a delegated property.
    fn forwarded_call(&self, accessor: FunctionId) -> Option<ExprId> {
        let body = self[accessor].body.filter(|_| self[accessor].header.origin.sugar == Sugar::DelegatedProperty)?;
        if let ExprKind::Return { value, .. } = self[self.innermost_value(body)].kind { Some(value) } else { None }
    }

    /// Gives types to the delegate, `thisRef`, the property reference and the new value.
    fn type_forwarding_operands(&mut self, call: ExprId, property: VariableId) {
        let m = self.module;
        let ExprKind::Call(Call { callee, arguments, .. }) = self[call].kind else { return };
        let Variable { ty, delegate, receiver, owner, header, .. } = self[property];
        let this_type = receiver.map(|receiver| self[receiver].ty).or(owner.map(|owner| m.own_type(owner)));
        let value = self[ty].ty;
        let reference = m.property_reference_type(
            header.status.is(Modifiers::MUTABLE),
            this_type,
            if value == Type::UNKNOWN { Type::NOTHING } else { value },
        );
        for (argument, ty) in arguments.ids().zip([this_type.unwrap_or(Type::NULLABLE_NOTHING), reference, value]) {
            let argument = self[argument];
            self[argument].ty = ty;
            if let ExprKind::Access(Access { target: Target::Variable(parameter), .. }) = self[argument].kind {
                let parameter_type = self[parameter].ty;
                self[parameter_type].ty = ty;
            }
        }
        if let Some((field, delegate)) = callee.receiver.zip(delegate) {
            self[field].ty = self.current(self.ty(delegate));
        }
    }

    fn forwarding_site(&mut self, call: ExprId, property: VariableId) -> Option<Site> {
        self.type_forwarding_operands(call, property);
        let ExprKind::Call(Call { callee, arguments, form }) = self[call].kind else { return None };
        Some(self.site(call, Use::Call(form), callee, arguments))
    }

    fn choose_forwarded(&mut self, call: ExprId, property: VariableId) -> Option<OpenCall> {
        let site = self.forwarding_site(call, property)?;
        let snapshot = self.body.infer.snapshot();
        if let Choice::Callee(mut call, None) = self.choose(&site) {
            self.prepare_callee(&site, &mut call);
            return Some(call);
        }
        self.body.infer.roll_back(snapshot);
        let delegate = site.receiver.map_or(Type::ERROR, |receiver| self.ty(receiver));
        if !self.module.contains(delegate, Contents::ERROR) && !self.may_be_from_missing_library(site.name) {
            let message = format!(
                "a `{}` cannot be this property's delegate: it has no fitting `{}`",
                self.module.readable(delegate),
                self.module.text(site.name)
            );
            self.error("DELEGATE_SPECIAL_FUNCTION_MISSING", site.name_span, message);
        }
        self.abandon(&site);
        None
    }

    /// If the delegate has a `provideDelegate`, what that returns is the real delegate.
    fn provide_delegate(&mut self, property: VariableId, delegate: ExprId, get: ExprId) {
        let Some(mut site) = self.forwarding_site(get, property).filter(|_| self.ty(delegate) != Type::ERROR) else {
            return;
        };
        site.name = Name::PROVIDE_DELEGATE;
        let snapshot = self.body.infer.snapshot();
        let applies = self.choose(&site).is_successful();
        self.body.infer.roll_back(snapshot);
        if !applies {
            return;
        }
        self.complete_alone_as(delegate, Expect::Anything);
        let provider = self.move_aside(delegate);
        let arguments: Vec<ExprId> = site.arguments.iter().map(|&argument| self.move_aside(argument)).collect();
        let (callee, arguments) =
            (Access::new(Some(provider), site.name, site.name_span), self.file.tree.add_list(arguments));
        self[delegate].kind = ExprKind::Call(Call { callee, arguments, form: CallForm::Operator });
        self.resolve_call(delegate, Expect::Argument);
    }
}
