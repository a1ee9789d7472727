//! Getters and setters, written or implied.

use super::Lowering;
use super::build::{LOCAL, made_header};
use super::function::Typing;
use super::modifiers::ModifierList;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

/// An accessor has these if it or its property does.
const ACCESSOR_MODIFIERS: Modifiers = Modifiers::INLINE.union(Modifiers::EXTERNAL);

impl Lowering<'_> {
    /// Adds the accessors that `property` still lacks. It was written with those annotations and modifiers.
    pub(super) fn add_default_accessors(
        &mut self,
        property: VariableId,
        annotations: List<ExprId>,
        modifiers: Modifiers,
    ) {
        if self.tree[property].getter.is_none() {
            let getter = self.default_accessor(property, FunctionKind::Getter, annotations, modifiers);
            self.tree[property].getter = Some(self.tree.add(getter));
        }
        if self.tree[property].setter.is_none() && self.tree[property].header.status.is(Modifiers::MUTABLE) {
            let setter = self.default_accessor(property, FunctionKind::Setter, annotations, modifiers);
            self.tree[property].setter = Some(self.tree.add(setter));
        }
    }

    fn default_accessor(
        &mut self,
        property: VariableId,
        kind: FunctionKind,
        annotations: List<ExprId>,
        modifiers: Modifiers,
    ) -> Function {
        let Variable { header, ty, .. } = self.tree[property];
        let origin = header.origin.with(Sugar::DefaultAccessor);
        let status = Status {
            visibility: header.status.visibility,
            modality: Modality::Unknown,
            modifiers: modifiers & ACCESSOR_MODIFIERS,
        };
        let use_site = if kind == FunctionKind::Getter { UseSite::Getter } else { UseSite::Setter };
        let header =
            Header { origin, status, annotations: self.targeted(annotations, |site| site == Some(use_site)), ..header };
        if kind == FunctionKind::Getter {
            return Function::new(header, kind, ty);
        }
        let mut value = Variable::new(made_header(Name::VALUE, origin, LOCAL), VariableKind::Parameter, ty);
        value.header.annotations = self.targeted(annotations, |site| site == Some(UseSite::SetterParameter));
        let (value, unit) = (self.tree.add(value), self.known_type(Type::UNIT, origin.span));
        Function { parameters: self.tree.add_list([value]), ..Function::new(header, kind, unit) }
    }

    pub(super) fn add_written_accessors(&mut self, property: VariableId, node: Node, modifiers: &ModifierList) {
        for accessor in node.children_of(PROPERTY_ACCESSOR) {
            let parts = Parts::of(accessor);
            let kind = if parts.keyword == Some(SET_KEYWORD) { FunctionKind::Setter } else { FunctionKind::Getter };
            let default = self.default_accessor(property, kind, modifiers.annotations, modifiers.status.modifiers);
            let accessor = Some(self.written_accessor(default, &parts, self.tree[property].ty));
            let property = &mut self.tree[property];
            *(if kind == FunctionKind::Getter { &mut property.getter } else { &mut property.setter }) = accessor;
        }
    }

    /// Puts what is written over the default accessor.
    fn written_accessor(&mut self, mut accessor: Function, parts: &Parts, property_type: TypeRefId) -> FunctionId {
        let own = self.modifiers(parts.modifiers);
        let header = &mut accessor.header;
        header.status.modifiers |= own.status.modifiers & ACCESSOR_MODIFIERS;
        if own.status.visibility != Visibility::Unknown {
            header.status.visibility = own.status.visibility;
        }
        let default_value = self.tree[accessor.parameters].first().copied();
        if parts.body.is_none() && !parts.has_equals {
            header.origin.span = parts.span;
            header.annotations = self.joined(own.annotations, header.annotations);
            // kotlinc loses `@setparam:` here, except in scripts.
            if let Some(value) = default_value.filter(|_| !self.source.is_script()) {
                self.tree[value].header.annotations = List::EMPTY;
            }
            return self.tree.add(accessor);
        }
        header.origin = Origin::written(parts.span);
        header.annotations = self.joined(header.annotations, own.annotations);
        if let Some(ty) = parts.ty {
            accessor.return_type = self.type_ref(ty);
        }
        self.within_function(accessor, |this, id| {
            if let (Some(default), Some(node)) = (default_value, items(parts.parameters, VALUE_PARAMETER).next()) {
                let value = this.parameter(node, Typing::Defaults(property_type));
                let [own, targeted] = [value, default].map(|parameter| this.tree[parameter].header.annotations);
                this.tree[value].header.annotations = this.joined(own, targeted);
                this.tree[id].parameters = this.tree.add_list([value]);
            }
            this.fill_body(id, parts);
        })
    }
}
