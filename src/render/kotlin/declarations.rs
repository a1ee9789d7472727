//! Functions, variables, modifiers and annotations.

use pretty::DocAllocator;

use super::layout::INDENT;
use super::scope::Scope;
use super::statements::Usage;
use super::{Doc, Printer};
use crate::fir::*;
use crate::render::spelling;

/// The class that a declaration is directly in.
pub(super) type Owner<'a> = Option<&'a ClassDeclaration>;

impl<'a> Printer<'a> {
    pub(super) fn declaration(&mut self, declaration: Declaration, owner: Owner) -> Doc<'a> {
        let docs = self.in_place_of(declaration, owner);
        self.lines(docs)
    }

    pub(super) fn single_declaration(&mut self, declaration: Declaration, owner: Owner) -> Doc<'a> {
        match declaration {
            Declaration::Class(class) => self.class(class),
            Declaration::Function(function) => self.function(function, owner),
            Declaration::Variable(variable) => self.variable(variable, owner),
            Declaration::Initializer(block) => self.text("init ") + self.block(block, Usage::Ignored),
            Declaration::Script(_) => self.nothing(),
        }
    }

    pub(super) fn annotation(&self, id: ExprId) -> String {
        let Expr { kind, origin, .. } = self.tree[id];
        let text = self.source_text(origin.span);
        match kind {
            _ if text.starts_with('@') => text.into(),
            // It was one of several in `@[..]`.
            ExprKind::Annotation { use_site: Some(site), .. } => format!("@{}:{text}", <&str>::from(site)),
            _ => format!("@{text}"),
        }
    }

    /// In the order of the source. Resolution may have put one annotation in several places.
    pub(super) fn annotations(&self, mut annotations: Vec<ExprId>, on_own_lines: bool) -> Doc<'a> {
        annotations.sort_by_key(|&it| self.tree[it].origin.span);
        annotations.dedup_by_key(|it| self.tree[*it].origin.span);
        let after = || if on_own_lines { self.arena.hardline() } else { self.text(" ") };
        self.arena.concat(annotations.into_iter().map(|it| self.text(self.annotation(it)) + after()))
    }

    /// Leaves out what the place implies.
    pub(super) fn modifiers(&self, header: &Header, owner: Owner) -> Doc<'a> {
        let (m, mut status) = (self.module, header.status);
        let is_final =
            |class: &ClassDeclaration| class.header.status.modality == Modality::Final && class.kind != ClassKind::Enum;
        if owner.is_some_and(|class| class.kind == ClassKind::Interface || is_final(class)) {
            status.modality = Modality::Unknown;
        }
        let widens = |class: &ClassDeclaration| {
            status.is(Modifiers::OVERRIDE)
                && status.visibility == Visibility::Public
                && m.inherited_members(class.id, header.name)
                    .iter()
                    .any(|&it| m[it].status().visibility != Visibility::Public)
        };
        self.text(if owner.is_some_and(widens) { "public " } else { "" }) + spelling::status(status)
    }

    /// `<T> Receiver.`
    fn before_name(&self, type_parameters: Doc<'a>, receiver: Option<TypeRefId>) -> Doc<'a> {
        let receiver = receiver.map(|receiver| match self.is_written(receiver) && self.rewriting.is_none() {
            true => self.written(|types| types.receiver(receiver)),
            false if self.module.function_family(self.tree[receiver].ty).is_some() => {
                self.type_ref(receiver).parens() + "."
            }
            false => self.type_ref(receiver) + ".",
        });
        let gap = if matches!(*type_parameters, pretty::Doc::Nil) { "" } else { " " };
        type_parameters + gap + receiver
    }

    fn context(&mut self, parameters: List<VariableId>) -> Option<Doc<'a>> {
        (!parameters.is_empty()).then(|| self.text("context") + self.parameters(parameters, List::EMPTY) + " ")
    }

    pub(super) fn function(&mut self, id: FunctionId, owner: Owner) -> Doc<'a> {
        let (tree, function) = (self.tree, &self.tree[id]);
        self.scoped(|this| {
            let is_named = function.kind == FunctionKind::Named;
            this.enter_type_parameters(function.type_parameters);
            let label = if is_named { Some(function.header.name) } else { function.label };
            this.scopes.extend(function.receiver.map(|_| Scope::Receiver(Receiver::Function(id), label)));
            this.scopes.push(Scope::Function(id));
            let start =
                this.annotations(tree[function.header.annotations].to_vec(), function.kind != FunctionKind::Anonymous);
            let start = start + this.context(function.context_parameters);
            if function.kind == FunctionKind::SecondaryConstructor {
                return start + this.secondary_constructor(function, owner);
            }
            let (type_parameters, constraints) = this.type_parameters(function.type_parameters);
            let receiver = function.receiver.filter(|&receiver| is_named || this.is_written(receiver));
            let before_name = this.before_name(type_parameters, receiver);
            let keyword = if is_named || receiver.is_some() { "fun " } else { "fun" };
            let head = start + this.modifiers(&function.header, owner) + keyword + before_name;
            let head = head + is_named.then(|| this.declared_name(function.header.name, function.symbol));
            let head = head + this.parameters(function.parameters, function.type_parameters);
            let is_inferred = this.expression_body(function).is_some() || tree[function.return_type].ty != Type::UNIT;
            head + this.type_annotation(function.return_type, is_inferred) + constraints + this.function_body(function)
        })
    }

    fn expression_body(&self, function: &Function) -> Option<ExprId> {
        let ExprKind::Block(statements) = self.tree[function.body?].kind else { return None };
        match self.tree[*self.tree[statements].first()?] {
            Expr { kind: ExprKind::Return { value, .. }, origin, .. } if origin.sugar == Sugar::ImplicitReturn => {
                Some(value)
            }
            _ => None,
        }
    }

    pub(super) fn function_body(&mut self, function: &Function) -> Doc<'a> {
        if let Some(value) = self.expression_body(function) {
            return self.text(" = ") + self.expression(value);
        }
        let Some(body) = function.body else { return self.nothing() };
        let statements = self.flattened(body).0;
        let has_contract =
            function.contract.is_some() && function.contract == statements.first().and_then(|it| it.expression());
        let (contract, rest) = statements.split_at(usize::from(has_contract));
        let mut lines = self.as_written(|this| this.statements(contract, Usage::Ignored));
        lines.extend(self.statements(rest, Usage::Ignored));
        self.text(" ") + self.braced(lines)
    }

    pub(super) fn parameters(
        &mut self,
        parameters: List<VariableId>,
        type_parameters: List<TypeParameterDeclaration>,
    ) -> Doc<'a> {
        let mut items = self.hidden_parameters(type_parameters, "");
        items.extend(self.tree[parameters].iter().map(|&parameter| self.parameter(parameter)));
        self.list("(", items, ")")
    }

    pub(super) fn parameter(&mut self, id: VariableId) -> Doc<'a> {
        let header = &self.tree[id].header;
        self.annotations(self.tree[header.annotations].to_vec(), false)
            + self.modifiers(header, None)
            + self.with_value(id)
    }

    pub(super) fn name_and_type(&self, id: VariableId) -> Doc<'a> {
        let Variable { header, ty, initializer, symbol, .. } = self.tree[id];
        let temporary = self.temporaries.get(&id).map(|name| self.text(name.clone()));
        let name = temporary.unwrap_or_else(|| self.declared_name(header.name, symbol));
        if self.rewriting.is_some() {
            let element =
                self.module.array_element_type(self.tree[ty].ty).filter(|_| header.status.is(Modifiers::VARARG));
            return name + self.type_text(element.unwrap_or(self.tree[ty].ty)).map(|text| self.text(": ") + text);
        }
        // A variable shares smart casts with the one that it is copied from only if its type is left out.
        let copied = initializer.and_then(|value| match self.tree[self.unwrapped(value)].kind {
            ExprKind::Access(access) => Some(access.name),
            ExprKind::This { .. } => Some(Name::EMPTY),
            _ => None,
        });
        let is_alias =
            copied.is_some_and(|copied| [copied, header.name].iter().any(|it| self.smart_cast_names.contains(it)));
        name + self.type_annotation(ty, !is_alias)
    }

    /// `name: Type = value`
    pub(super) fn with_value(&mut self, id: VariableId) -> Doc<'a> {
        let (doc, outer_callee) = (self.name_and_type(id), self.callee.take());
        let value = self.tree[id].initializer.map(|value| self.text(" = ") + self.expression(value));
        self.callee = outer_callee;
        doc + value
    }

    /// All that were written before a property, wherever resolution has put them.
    pub(super) fn annotations_of_property(&self, property: &Variable) -> Vec<ExprId> {
        let tree = self.tree;
        let accessors = property.getter.into_iter().chain(property.setter).map(|accessor| &tree[accessor]);
        let of_accessors = accessors.flat_map(|accessor| {
            let of_parameters = tree[accessor.parameters].iter().map(|&parameter| tree[parameter].header.annotations);
            of_parameters.chain([accessor.header.annotations])
        });
        let all =
            of_accessors.chain([property.header.annotations, property.field_annotations]).flat_map(|list| &tree[list]);
        all.copied().filter(|&it| tree[it].origin.span.start < property.header.name_span.start).collect()
    }

    pub(super) fn variable(&mut self, id: VariableId, owner: Owner) -> Doc<'a> {
        let variable = &self.tree[id];
        let Header { name, status, .. } = variable.header;
        self.scoped(|this| {
            this.enter_type_parameters(variable.type_parameters);
            this.scopes.extend(
                variable
                    .receiver
                    .filter(|_| variable.delegate.is_none())
                    .map(|_| Scope::Receiver(Receiver::Property(id), Some(name))),
            );
            let (type_parameters, constraints) = this.type_parameters(variable.type_parameters);
            let start = this.annotations(this.annotations_of_property(variable), true)
                + this.context(variable.context_parameters);
            let start = start
                + this.modifiers(&variable.header, owner)
                + if status.is(Modifiers::MUTABLE) { "var " } else { "val " };
            let start = start + this.before_name(type_parameters, variable.receiver);
            let start = start
                + match variable.initializer.filter(|_| status.is(Modifiers::CONST)) {
                    Some(value) => this.name_and_type(id) + " = " + this.as_written(|this| this.expression(value)),
                    None => this.with_value(id),
                };
            let mut doc =
                start + constraints + variable.delegate.map(|delegate| this.text(" by ") + this.expression(delegate));
            let field = variable.field.map(|field| this.with_value(field));
            let accessors = variable.getter.into_iter().chain(variable.setter);
            let accessors: Vec<_> = accessors.filter_map(|accessor| this.accessor(accessor, variable)).collect();
            for line in field.into_iter().chain(accessors) {
                doc += (this.arena.hardline() + line).nest(INDENT);
            }
            doc
        })
    }

    /// Gives nothing for one that says no more than its property.
    fn accessor(&mut self, id: FunctionId, property: &Variable) -> Option<Doc<'a>> {
        let (tree, accessor) = (self.tree, &self.tree[id]);
        let Header { origin, mut status, annotations, .. } = accessor.header;
        let is_own = |&it: &ExprId| tree[it].origin.span.start > property.header.name_span.start;
        let annotations: Vec<_> = tree[annotations].iter().copied().filter(is_own).collect();
        let own = property.header.status;
        if status.visibility == own.visibility || own.is_private() || accessor.kind == FunctionKind::Getter {
            status.visibility = Visibility::Unknown;
        }
        let modifiers = status.modifiers & (Modifiers::INLINE | Modifiers::EXTERNAL);
        let modifiers = spelling::status(Status { modality: Modality::Unknown, modifiers, ..status });
        let is_written = origin.sugar == Sugar::None && property.delegate.is_none();
        if !is_written && modifiers.is_empty() && annotations.is_empty() {
            return None;
        }
        let start = self.annotations(annotations, false)
            + modifiers
            + if accessor.kind == FunctionKind::Getter { "get" } else { "set" };
        Some(
            start
                + is_written.then(|| {
                    self.scoped(|this| {
                        this.scopes.push(Scope::Function(id));
                        let parameters =
                            tree[accessor.parameters].iter().map(|&parameter| this.name(tree[parameter].header.name));
                        let hidden = this.hidden_parameters(property.type_parameters, "");
                        this.commas(hidden.into_iter().chain(parameters)).parens() + this.function_body(accessor)
                    })
                }),
        )
    }
}
