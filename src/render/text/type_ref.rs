//! Types as written.

use super::Renderer;
use crate::fir::*;

impl Renderer<'_> {
    pub(super) fn type_ref(&mut self, id: TypeRefId) {
        let tree = self.tree;
        let type_ref = &tree[id];
        if type_ref.ty != Type::UNKNOWN {
            return self.resolved_type(type_ref.ty);
        }
        if let TypeRefKind::Function { context_parameters, .. } = type_ref.kind
            && !context_parameters.is_empty()
        {
            self.put("context");
            self.parenthesized(&tree[context_parameters], Self::type_ref);
        }
        if !type_ref.annotations.is_empty() {
            // Those of a receiver belong to the parameter, which has printed them.
            self.annotations_where(type_ref.annotations, |use_site| use_site != Some(UseSite::Receiver));
        }
        match type_ref.kind {
            TypeRefKind::Implicit => self.put("<implicit>"),
            TypeRefKind::Named(segments) => self.separated(&tree[segments], ".", |this, segment| {
                this.name(segment.name);
                this.type_arguments(segment.arguments);
            }),
            TypeRefKind::Function { is_suspend, receiver, parameters, result, .. } => {
                self.put(if is_suspend { "( suspend " } else { "( " });
                self.before_name(List::EMPTY, receiver);
                self.parenthesized(&tree[parameters], Self::function_type_parameter);
                self.put(" -> ");
                self.type_ref(result);
                self.put(" )");
            }
            TypeRefKind::Intersection(left, right) => {
                self.type_ref(left);
                return self.type_ref(right);
            }
            TypeRefKind::Dynamic => self.put("<dynamic>"),
            TypeRefKind::Error(message) => {
                self.put("<ERROR TYPE REF: ");
                self.name(message);
                return self.put(">");
            }
        }
        self.put_if(type_ref.nullable, "?");
    }

    fn function_type_parameter(&mut self, parameter: FunctionTypeParameter) {
        if let Some(name) = parameter.name {
            self.name(name);
            self.put(": ");
        }
        self.type_ref(parameter.ty);
    }

    #[inline]
    pub(super) fn type_arguments(&mut self, arguments: List<TypeArgument>) {
        if !arguments.is_empty() {
            self.angled(&self.tree[arguments], Self::type_argument);
        }
    }

    fn type_argument(&mut self, argument: TypeArgument) {
        match argument {
            TypeArgument::Star => self.put("*"),
            TypeArgument::Placeholder => {}
            TypeArgument::Type(variance, ty) => {
                self.variance(variance);
                self.type_ref(ty);
            }
        }
    }
}
