//! Interfaces with a single abstract method, which a lambda can stand for.

use crate::fir::*;
use crate::resolve::Module;

impl Module {
    fn single_abstract_method(&self, class: ClassId) -> Option<CallableId> {
        let symbol = self.class(class)?;
        if symbol.kind != ClassKind::Interface || !symbol.is_java && !symbol.status.is(Modifiers::FUN) {
            return None;
        }
        *self.members.single_abstract_method.get_or(class, || {
            let is_abstract = |&&member: &&CallableId| {
                self[member].status().modality == Modality::Abstract
                    && !self.any_overridden(member, &|base| self[base].owner == Some(ClassId::ANY))
            };
            let mut all =
                self.member_names(class).iter().flat_map(|&name| self.class_members(class, name)).filter(is_abstract);
            let method = *all.next()?;
            (all.next().is_none() && !self[method].is_variable() && self[method].type_parameters.is_empty())
                .then_some(method)
        })
    }

    /// The function type that converts to `interface`.
    pub(crate) fn sam_function_type(&self, interface: Type) -> Option<Type> {
        let class = self.class_of(interface)?;
        let method = &self[self.single_abstract_method(class)?];
        let inputs: Vec<Type> =
            method.receiver.into_iter().chain(method.parameters.iter().map(|parameter| parameter.ty)).collect();
        let family = FunctionFamily::new(false, method.is(Modifiers::SUSPEND));
        let function = self.function_type(family, &inputs, *method.return_type.get()?, method.receiver.is_some());
        // A lambda has to have some type, so wildcards give way to their bounds.
        let parameters = self.type_parameters_of(class);
        let ground = |(argument, &parameter): (&Projection, &TypeParameterId)| {
            if argument.is_star() { self[parameter].bounds()[0] } else { argument.ty }
        };
        Some(self.map_bounds(interface, |bound| {
            let substitution = Substitution::new(parameters, self.arguments(bound).iter().zip(parameters).map(ground));
            self.marked_nullable(substitution.apply(self, function), self[bound].nullable)
        }))
    }

    pub(super) fn sam_constructor(&self, class: ClassId) -> Option<CallableId> {
        let (symbol, name, own_type) = (self.class(class)?, self.class_name(class), self.own_type(class));
        let function = Parameter::new(self.name("function"), self.sam_function_type(own_type)?);
        Some(self.add_callable(Callable {
            name: name.name,
            package: name.package,
            owner: name.outer,
            status: Status { visibility: symbol.status.visibility, ..Status::public_final(Modifiers::STATIC) }.into(),
            type_parameters: symbol.type_parameters.clone(),
            parameters: Box::new([function]),
            return_type: own_type.into(),
            provenance: Provenance::SamConstructor(class),
            ..Callable::default()
        }))
    }
}
