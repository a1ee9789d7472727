//! Declarations in an outline.

use smol_str::format_smolstr;

use super::fir::{Builder, node};
use super::{FirKind, Node};
use crate::fir::*;
use crate::render::spelling;
use crate::render::text::Part;

impl Builder<'_> {
    pub(super) fn declarations(&mut self, declarations: List<Declaration>) {
        self.tree[declarations].iter().for_each(|&declaration| self.declaration(declaration));
    }

    pub(super) fn declaration(&mut self, declaration: Declaration) {
        let (tree, part) = (self.tree, Some(Part::Declaration(declaration)));
        match declaration {
            Declaration::Class(class) => self.class(&tree[class], part),
            Declaration::Function(function) => self.function(function, Type::UNKNOWN),
            Declaration::Variable(variable) => self.variable(variable),
            Declaration::Initializer(block) => {
                self.add(node(FirKind::Initializer, "", tree[block].origin, part), |this| this.statements(block));
            }
            Declaration::Script(script) => {
                let Script { origin, declarations, .. } = tree[script];
                self.add(node(FirKind::Script, "", origin, part), |this| this.declarations(declarations));
            }
        }
    }

    fn class(&mut self, class: &ClassDeclaration, part: Option<Part>) {
        let Header { name, status, origin, annotations, .. } = class.header;
        let kind = if class.kind == ClassKind::TypeAlias { FirKind::TypeAlias } else { FirKind::Class };
        let keyword = spelling::class_keyword(class.kind);
        let label = format_smolstr!("{}{keyword} {}", spelling::status(status), self.text(name));
        self.add(node(kind, label, origin, part), |this| {
            this.signature(annotations, class.type_parameters, class.context_parameters, None);
            this.tree[class.supertypes].iter().for_each(|&supertype| this.type_node("supertype", supertype));
            this.declarations(class.members);
        });
    }

    /// `as_value` is the type of a lambda. Without one, a function shows the type of its result.
    pub(super) fn function(&mut self, id: FunctionId, as_value: Type) {
        let function = &self.tree[id];
        let Header { name, status, origin, annotations, .. } = function.header;
        let (kind, name) = match function.kind {
            FunctionKind::Named => (FirKind::Function, name),
            FunctionKind::PrimaryConstructor => (FirKind::Constructor, self.store.name("primary")),
            FunctionKind::SecondaryConstructor => (FirKind::Constructor, Name::EMPTY),
            FunctionKind::Getter => (FirKind::Getter, Name::EMPTY),
            FunctionKind::Setter => (FirKind::Setter, Name::EMPTY),
            FunctionKind::Lambda { .. } | FunctionKind::Anonymous => {
                (FirKind::Lambda, function.label.unwrap_or_default())
            }
        };
        let label = spelling::status(status) + self.text(name);
        let node = Node {
            ty: self.type_names(as_value).or_else(|| self.type_ref_names(function.return_type)),
            symbol: function.symbol.map(|symbol| self.symbol(symbol)),
            ..node(kind, label.trim_end(), origin, Some(Part::Declaration(Declaration::Function(id))))
        };
        self.add(node, |this| {
            let own = if kind == FirKind::Constructor { List::EMPTY } else { function.type_parameters };
            this.signature(annotations, own, function.context_parameters, function.receiver);
            this.tree[function.parameters].iter().for_each(|&parameter| this.variable(parameter));
            function.delegation.into_iter().for_each(|delegation| this.expression(delegation));
            function.body.into_iter().for_each(|body| this.statements(body));
        });
    }

    pub(super) fn variable(&mut self, id: VariableId) {
        let (tree, variable) = (self.tree, &self.tree[id]);
        let Header { name, status, origin, annotations, .. } = variable.header;
        let keyword = if status.is(Modifiers::MUTABLE) { "var " } else { "val " };
        let declared = Part::Declaration(Declaration::Variable(id));
        let (kind, keyword, part) = match variable.kind {
            VariableKind::Property => (FirKind::Property, keyword, declared),
            VariableKind::Local => (FirKind::Variable, keyword, declared),
            VariableKind::Parameter => (FirKind::Parameter, "", Part::Parameter(id)),
            VariableKind::EnumEntry => (FirKind::EnumEntry, "", declared),
            VariableKind::DelegateField => (FirKind::Field, "", declared),
        };
        let label = format_smolstr!("{}{keyword}{}", spelling::status(status), self.text(name));
        let node = Node {
            ty: self.type_ref_names(variable.ty),
            symbol: variable.symbol.map(|symbol| self.symbol(symbol)),
            ..node(kind, label, origin, Some(part))
        };
        self.add(node, |this| {
            this.each(variable.field_annotations);
            this.signature(annotations, variable.type_parameters, variable.context_parameters, variable.receiver);
            this.optional("", variable.initializer);
            this.optional("delegate", variable.delegate);
            variable.field.into_iter().for_each(|field| _ = this.in_role("field", |this| this.variable(field)));
            for accessor in variable.getter.into_iter().chain(variable.setter) {
                let header = &tree[accessor].header;
                let goes_without_saying = header.origin.sugar == Sugar::DefaultAccessor
                    && header.origin.span == origin.span
                    && header.annotations.is_empty();
                if !goes_without_saying {
                    this.function(accessor, Type::UNKNOWN);
                }
            }
        });
    }

    fn signature(
        &mut self,
        annotations: List<ExprId>,
        type_parameters: List<TypeParameterDeclaration>,
        context_parameters: List<VariableId>,
        receiver: Option<TypeRefId>,
    ) {
        let tree = self.tree;
        self.each(annotations);
        for parameter in &tree[type_parameters] {
            let symbol = &self.store[parameter.symbol];
            let reified = if symbol.is_reified { "reified " } else { "" };
            let label = format_smolstr!("{reified}{}{}", spelling::variance(symbol.variance), self.text(symbol.name));
            self.add(node(FirKind::TypeParameter, label, Origin::written(parameter.span), None), |this| {
                this.each(parameter.annotations);
                tree[parameter.bounds].iter().for_each(|&bound| this.type_node("bound", bound));
            });
        }
        for &parameter in &tree[context_parameters] {
            self.in_role("context", |this| this.variable(parameter));
        }
        receiver.into_iter().for_each(|receiver| self.type_node("receiver", receiver));
    }
}
