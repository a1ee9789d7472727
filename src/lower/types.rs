//! Type references, type arguments and type parameters.

use smallvec::SmallVec;

use super::Lowering;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

impl Lowering<'_> {
    pub(super) fn type_ref(&mut self, node: Node) -> TypeRefId {
        let mut type_ref = TypeRef::implicit(Type::UNKNOWN, node.span);
        self.fill_type(&mut type_ref, node, false);
        if matches!(type_ref.kind, TypeRefKind::Implicit) {
            return self.required_type(None, node.span);
        }
        self.tree.add(type_ref)
    }

    pub(super) fn required_type(&mut self, node: Option<Node>, span: Span) -> TypeRefId {
        if let Some(node) = node {
            return self.type_ref(node);
        }
        self.report_missing(span, "a type");
        self.error_type("Incomplete code", span)
    }

    pub(super) fn error_type(&mut self, reason: &str, span: Span) -> TypeRefId {
        let kind = TypeRefKind::Error(self.store.name(reason));
        self.tree.add(TypeRef { kind, ..TypeRef::implicit(Type::UNKNOWN, span) })
    }

    pub(super) fn written_or_inferred_type(&mut self, parts: &Parts) -> TypeRefId {
        self.written_type_or(parts, Type::UNKNOWN)
    }

    pub(super) fn written_type_or(&mut self, parts: &Parts, default: Type) -> TypeRefId {
        match parts.ty {
            Some(ty) => self.type_ref(ty),
            None => self.known_type(default, parts.name.map_or(parts.span, |name| name.span)),
        }
    }

    /// Modifiers and question marks may stand at any depth of parentheses.
    fn fill_type(&mut self, type_ref: &mut TypeRef, node: Node, mut is_suspend: bool) {
        for child in node.children() {
            match child.kind {
                USER_TYPE => {
                    let mut segments = SmallVec::new();
                    self.push_segments(child, &mut segments);
                    if !segments.is_empty() {
                        type_ref.kind = TypeRefKind::Named(self.tree.add_list(segments));
                    }
                }
                MODIFIER_LIST => {
                    let modifiers = self.modifiers(Some(child));
                    is_suspend |= modifiers.status.is(Modifiers::SUSPEND);
                    type_ref.annotations = self.joined(type_ref.annotations, modifiers.annotations);
                }
                NULLABLE_TYPE | TYPE_REFERENCE => {
                    type_ref.nullable |= child.kind == NULLABLE_TYPE;
                    self.fill_type(type_ref, child, is_suspend);
                }
                FUNCTION_TYPE => type_ref.kind = self.function_type(child, is_suspend),
                DYNAMIC_TYPE => type_ref.kind = TypeRefKind::Dynamic,
                INTERSECTION_TYPE => {
                    let mut sides = child.children_of(TYPE_REFERENCE);
                    let [left, right] = [sides.next(), sides.next()].map(|side| self.required_type(side, child.span));
                    type_ref.kind = TypeRefKind::Intersection(left, right);
                }
                _ => {}
            }
        }
    }

    fn push_segments(&mut self, user_type: Node, segments: &mut SmallVec<[TypeSegment; 4]>) {
        for child in user_type.children() {
            match (child.kind, segments.last_mut()) {
                (REFERENCE_EXPRESSION, _) => {
                    segments.push(TypeSegment { name: self.name(child), arguments: List::EMPTY })
                }
                (TYPE_ARGUMENT_LIST, Some(segment)) => segment.arguments = self.type_arguments(child, false),
                (USER_TYPE, _) => self.push_segments(child, segments),
                _ => {}
            }
        }
    }

    fn function_type(&mut self, node: Node, is_suspend: bool) -> TypeRefKind {
        let (mut context_parameters, mut receiver, mut parameters, mut result) = (List::EMPTY, None, List::EMPTY, None);
        for child in node.children() {
            match child.kind {
                CONTEXT_PARAMETER_LIST => {
                    let types = child.children().filter_map(|parameter| parameter.child(TYPE_REFERENCE));
                    let types: SmallVec<[_; 4]> = types.map(|ty| self.type_ref(ty)).collect();
                    context_parameters = self.tree.add_list(types);
                }
                FUNCTION_TYPE_RECEIVER => receiver = Some(self.required_type(child.child(TYPE_REFERENCE), child.span)),
                VALUE_PARAMETER_LIST => {
                    let lowered = child.children_of(VALUE_PARAMETER).map(|parameter| FunctionTypeParameter {
                        name: parameter.child(IDENTIFIER).map(|name| self.name(name)),
                        ty: self.required_type(parameter.child(TYPE_REFERENCE), parameter.span),
                    });
                    let lowered: SmallVec<[_; 4]> = lowered.collect();
                    parameters = self.tree.add_list(lowered);
                }
                TYPE_REFERENCE => result = Some(child),
                _ => {}
            }
        }
        let result = self.required_type(result, node.span);
        TypeRefKind::Function { is_suspend, context_parameters, receiver, parameters, result }
    }

    /// Only a call may leave an argument open with `_`.
    pub(super) fn type_arguments(&mut self, list: Node, is_call: bool) -> List<TypeArgument> {
        let mut arguments = SmallVec::<[_; 4]>::new();
        for projection in list.children_of(TYPE_PROJECTION) {
            let (mut variance, mut ty) = (Variance::Invariant, None);
            for child in projection.children() {
                match child.kind {
                    MODIFIER_LIST => variance = self.modifiers(Some(child)).variance,
                    MUL => variance = Variance::Star,
                    TYPE_REFERENCE => ty = Some(child),
                    _ => {}
                }
            }
            arguments.push(match ty {
                _ if variance == Variance::Star => TypeArgument::Star,
                Some(ty) if is_call && self.text(ty) == "_" => TypeArgument::Placeholder,
                _ => TypeArgument::Type(variance, self.required_type(ty, projection.span)),
            });
        }
        self.tree.add_list(arguments)
    }

    /// Declares the type parameters, with their bounds from `where` too, for the rest of the current scope.
    pub(super) fn declare_type_parameters(&mut self, owner: &Parts) -> List<TypeParameterDeclaration> {
        if owner.type_parameters.is_none() {
            return List::EMPTY;
        }
        let declared: SmallVec<[_; 4]> = items(owner.type_parameters, TYPE_PARAMETER)
            .map(|node| self.type_parameter(node, owner.constraints))
            .collect();
        self.type_parameters.extend(declared.iter().rev().map(|parameter| parameter.symbol));
        self.tree.add_list(declared)
    }

    fn type_parameter(&mut self, node: Node, constraints: Option<Node>) -> TypeParameterDeclaration {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let name = parts.name.map_or(Name::NO_NAME, |name| self.name(name));
        let mut annotations = modifiers.annotations;
        let mut bounds: SmallVec<[_; 2]> = parts.ty.map(|bound| self.type_ref(bound)).into_iter().collect();
        for constraint in items(constraints, TYPE_CONSTRAINT) {
            if constraint.child(REFERENCE_EXPRESSION).is_some_and(|subject| self.name(subject) == name) {
                let more = self.annotations(constraint);
                annotations = self.joined(annotations, more);
                bounds.push(self.required_type(constraint.child(TYPE_REFERENCE), constraint.span));
            }
        }
        let (variance, is_reified) = (modifiers.variance, modifiers.is_reified);
        let symbol = self.store.add_type_parameter(TypeParameter { name, variance, is_reified, ..Default::default() });
        TypeParameterDeclaration { symbol, span: node.span, annotations, bounds: self.tree.add_list(bounds) }
    }
}
