//! Replacing type parameters and type variables inside types.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::*;

/// Arguments for type parameters.
#[derive(Clone, Default, Debug)]
pub struct Substitution(SmallVec<[(TypeParameterId, Projection); 4]>);

impl Substitution {
    #[inline]
    pub fn new(parameters: &[TypeParameterId], arguments: impl IntoIterator<Item = impl Into<Projection>>) -> Self {
        if parameters.is_empty() {
            return Self::default();
        }
        Self(parameters.iter().copied().zip(arguments.into_iter().map(Into::into)).collect())
    }

    /// What a class type says about the parameters of its class.
    pub fn of_class_type(store: &Store, ty: Type) -> Self {
        match store.class_of(ty).and_then(|class| store.class(class)) {
            Some(class) => Self::new(&class.type_parameters, store.arguments(ty).iter().copied()),
            None => Self::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, parameter: TypeParameterId, argument: Type) {
        self.0.push((parameter, argument.into()));
    }

    pub fn apply(&self, store: &Store, ty: Type) -> Type {
        if self.is_empty() {
            return ty;
        }
        store.replace(ty, Contents::PARAMETER, &mut |leaf| match leaf {
            TypeKind::Parameter(parameter) => self.0.iter().find(|entry| entry.0 == parameter).map(|entry| entry.1),
            _ => None,
        })
    }
}

impl Store {
    /// Replaces the parameters or variables for which `lookup` has an answer. Parts without `holding` are skipped.
    #[inline]
    pub fn replace(&self, ty: Type, holding: Contents, lookup: &mut dyn FnMut(TypeKind) -> Option<Projection>) -> Type {
        if self.contains(ty, holding) { self.replace_in_projection(ty.into(), holding, lookup).ty } else { ty }
    }

    fn replace_in_projection(
        &self,
        projection: Projection,
        holding: Contents,
        lookup: &mut dyn FnMut(TypeKind) -> Option<Projection>,
    ) -> Projection {
        let ty = projection.ty;
        let data = &self[ty];
        if !data.contents.intersects(holding) {
            return projection;
        }
        let replaced = match data.kind {
            TypeKind::Parameter(_) | TypeKind::Variable(_) => match lookup(data.kind) {
                Some(argument) => Projection { ty: self.standing_in_for(argument.ty, data), ..argument },
                None => return projection,
            },
            TypeKind::Flexible { lower, upper, is_raw } => {
                let lower = self.replace_in_projection(lower.into(), holding, lookup);
                let upper = self.replace(upper, holding, lookup);
                Projection { ty: self.flexible_or_raw_type(lower.ty, upper, is_raw), ..lower }
            }
            TypeKind::DefinitelyNotNull(original) => {
                let original = self.replace_in_projection(original.into(), holding, lookup);
                Projection { ty: self.standing_in_for(self.definitely_not_null(original.ty), data), ..original }
            }
            TypeKind::Captured(captured) => self.replace_in_captured(ty, captured, holding, lookup).into(),
            _ => {
                let arguments: Projections = data
                    .arguments
                    .iter()
                    .map(|&argument| self.replace_in_projection(argument, holding, lookup))
                    .collect();
                let replaced = self.with_arguments(ty, &arguments);
                match self[data.attributes].abbreviation.map(|alias| self.replace(alias, holding, lookup)) {
                    Some(alias) => {
                        self.with_attributes(replaced, |attributes| attributes.abbreviation = Some(alias)).into()
                    }
                    None => replaced.into(),
                }
            }
        };
        match (projection.variance, replaced.variance) {
            (_, Variance::Star) | (Variance::In, Variance::Out) | (Variance::Out, Variance::In) => Projection::STAR,
            (variance, Variance::Invariant) => Projection { variance, ..replaced },
            _ => replaced,
        }
    }

    /// `argument`, with the `?` and the attributes of the parameter or variable that it replaces.
    fn standing_in_for(&self, argument: Type, replaced: &TypeData) -> Type {
        let argument = if replaced.nullable { self.marked_nullable(argument, true) } else { argument };
        if replaced.attributes == AttributesId::NONE {
            return argument;
        }
        let added = &self[replaced.attributes];
        self.with_attributes(argument, |attributes| {
            attributes.marks |= added.marks;
            attributes.parameter_name = added.parameter_name.or(attributes.parameter_name);
            for annotation in &added.annotations {
                if !attributes.annotations.contains(annotation) {
                    attributes.annotations.push(*annotation);
                }
            }
        })
    }

    fn replace_in_captured(
        &self,
        ty: Type,
        captured: CapturedId,
        holding: Contents,
        lookup: &mut dyn FnMut(TypeKind) -> Option<Projection>,
    ) -> Type {
        let old = &self[captured];
        let inner = self.replace(old.projection.ty, holding, lookup);
        if inner == old.projection.ty {
            return ty;
        }
        let supertypes = old.supertypes.get().into_iter().flatten().map(|&bound| {
            // A bound that holds a captured type may lead back here.
            if bound == old.projection.ty || !self.contains(bound, Contents::CAPTURED) {
                self.replace(bound, holding, lookup)
            } else {
                bound
            }
        });
        let supertypes = OnceLock::from(supertypes.collect::<SmallVec<_>>());
        let projection = Projection { ty: inner, ..old.projection };
        let new = self.add_captured(Captured { projection, supertypes, ..*old });
        self.intern_type(TypeKind::Captured(new), &[], self[ty].nullable, self[ty].attributes)
    }
}
