//! Classes, with their constructors, supertypes and members.

use super::declarations::Owner;
use super::scope::Scope;
use super::{Doc, Printer};
use crate::fir::*;
use crate::generics::Strategy;
use crate::render::spelling;

impl<'a> Printer<'a> {
    pub(super) fn class(&mut self, id: ClassDeclarationId) -> Doc<'a> {
        let class = &self.tree[id];
        let (tree, Header { name, mut status, annotations, .. }) = (self.tree, class.header);
        if class.kind != ClassKind::Class && status.modality != Modality::Sealed {
            status.modality = Modality::Unknown;
        }
        let is_anonymous = class.kind == ClassKind::AnonymousObject;
        let has_name = !(is_anonymous || status.is(Modifiers::COMPANION) && name == Name::COMPANION);
        self.scoped(|this| {
            this.enter_type_parameters(class.type_parameters);
            let (type_parameters, constraints) = this.type_parameters(class.type_parameters);
            let head = this.annotations(tree[annotations].to_vec(), true) + spelling::status(status);
            let head =
                head + spelling::class_keyword(class.kind) + has_name.then(|| this.text(" ") + this.class_name(class));
            if class.kind == ClassKind::TypeAlias {
                return head + type_parameters + " = " + tree[class.supertypes].first().map(|&it| this.type_ref(it));
            }
            // The header cannot use `this`, but it sees the nested classes.
            this.scopes.extend((!is_anonymous).then_some(Scope::Class(class.id, Some(name))));
            let constructor =
                this.primary_constructor(class).map(|constructor| this.constructor_header(constructor, class));
            let head = head + type_parameters + constructor + this.supertypes(class) + constraints;
            this.scopes.extend(is_anonymous.then_some(Scope::Class(class.id, None)));
            // A line that starts with a bracket would continue a local class that has no body.
            let needs_body = is_anonymous || this.module.class_name(class.id).is_local || tree.script().is_some();
            head + this.class_body(class).or_else(|| needs_body.then(|| this.text(" {}")))
        })
    }

    fn primary_constructor(&self, class: &ClassDeclaration) -> Option<&'a Function> {
        let &Declaration::Function(first) = self.tree[class.members].first()? else { return None };
        Some(&self.tree[first]).filter(|function| function.kind == FunctionKind::PrimaryConstructor)
    }

    fn variables_of(&self, class: &ClassDeclaration) -> impl Iterator<Item = &'a Variable> + use<'a> {
        let tree = self.tree;
        tree[class.members]
            .iter()
            .filter_map(|&it| if let Declaration::Variable(it) = it { Some(&tree[it]) } else { None })
    }

    fn constructor_modifiers(&self, constructor: &Function, class: Owner) -> String {
        let status = constructor.header.status;
        let is_implied = class.is_some_and(|class| match class.kind {
            ClassKind::Class => {
                class.header.status.modality == Modality::Sealed && status.visibility == Visibility::Protected
            }
            _ => true,
        });
        let visibility = if is_implied { Visibility::Unknown } else { status.visibility };
        spelling::status(Status {
            visibility,
            modality: Modality::Unknown,
            modifiers: status.modifiers & Modifiers::ACTUAL,
        })
    }

    fn constructor_header(&mut self, constructor: &Function, class: &ClassDeclaration) -> Doc<'a> {
        let tree = self.tree;
        let mut parameters = self.hidden_parameters(class.type_parameters, "val ");
        if constructor.header.origin.sugar == Sugar::ImplicitConstructor && parameters.is_empty() {
            return self.nothing();
        }
        let properties: Vec<_> =
            self.variables_of(class).filter(|it| it.header.origin.sugar == Sugar::ConstructorProperty).collect();
        let mut parameter = |&id: &VariableId| {
            let header = &tree[id].header;
            let Some(property) = properties.iter().find(|it| it.header.name == header.name) else {
                return self.parameter(id);
            };
            let annotations = [&self.annotations_of_property(property), &tree[header.annotations]].concat();
            let start = self.annotations(annotations, false) + self.modifiers(&property.header, Some(class));
            let start = start
                + self.modifiers(header, None)
                + if property.header.status.is(Modifiers::MUTABLE) { "var " } else { "val " };
            start
                + if class.kind == ClassKind::Annotation {
                    self.as_written(|this| this.with_value(id))
                } else {
                    self.with_value(id)
                }
        };
        parameters.extend(tree[constructor.parameters].iter().map(&mut parameter));
        let (modifiers, annotations) =
            (self.constructor_modifiers(constructor, Some(class)), constructor.header.annotations);
        let keyword = (!modifiers.is_empty() || !annotations.is_empty())
            .then(|| self.text(" ") + self.annotations(tree[annotations].to_vec(), false) + modifiers + "constructor");
        self.nothing() + keyword + self.list("(", parameters, ")")
    }

    pub(super) fn secondary_constructor(&mut self, constructor: &Function, owner: Owner) -> Doc<'a> {
        let head = self.text(self.constructor_modifiers(constructor, owner))
            + "constructor"
            + self.parameters(constructor.parameters, constructor.type_parameters);
        let delegation = self.written_delegation(constructor).map(|call| {
            let is_this = matches!(self.tree[call].kind, ExprKind::DelegatedConstructorCall { is_this: true, .. });
            self.text(if is_this { " : this" } else { " : super" }) + self.delegation_arguments(call)
        });
        head + delegation + self.function_body(constructor)
    }

    fn written_delegation(&self, constructor: &Function) -> Option<ExprId> {
        constructor.delegation.filter(|&call| self.tree[call].origin.sugar != Sugar::ImplicitConstructor)
    }

    fn delegation_arguments(&mut self, call: ExprId) -> Doc<'a> {
        self.arguments(call, 0, true, None).0
    }

    fn supertypes(&mut self, class: &ClassDeclaration) -> Option<Doc<'a>> {
        let tree = self.tree;
        let call = self.primary_constructor(class).and_then(|constructor| self.written_delegation(constructor));
        let mut entries = Vec::new();
        for &supertype in tree[class.supertypes].iter().filter(|&&it| !matches!(tree[it].kind, TypeRefKind::Implicit)) {
            let span = tree[supertype].span;
            let call = call.filter(|&call| tree[call].origin.span.contains(span.start));
            let field =
                self.variables_of(class).find(|it| it.kind == VariableKind::DelegateField && it.ty == supertype);
            let delegate = field.and_then(|field| field.initializer).map(|value| {
                // A lambda at the end would be read as the body of the class.
                let is_plain = matches!(tree[value].kind, ExprKind::Access(Access { receiver: None, .. }));
                let doc = self.expression(value);
                self.text(" by ") + if is_plain { doc } else { doc.parens() }
            });
            entries.push(self.type_ref(supertype) + call.map(|call| self.delegation_arguments(call)) + delegate);
        }
        (!entries.is_empty()).then(|| self.text(" : ") + self.commas(entries))
    }

    fn class_body(&mut self, class: &ClassDeclaration) -> Option<Doc<'a>> {
        let entries = self.variables_of(class).filter(|it| it.kind == VariableKind::EnumEntry);
        let entries: Vec<_> = entries.map(|entry| self.enum_entry(entry)).collect();
        let mut sections = self.members(&self.tree[class.members], Some(class));
        if class.kind == ClassKind::Enum && !(entries.is_empty() && sections.is_empty()) {
            let mut lines: Vec<_> = entries.into_iter().map(|entry| entry + ",").collect();
            lines.extend((!sections.is_empty()).then(|| self.text(";")));
            sections.insert(0, lines);
        }
        (!sections.is_empty()).then(|| self.text(" ") + self.braced(vec![self.sections(sections)]))
    }

    fn enum_entry(&mut self, entry: &Variable) -> Doc<'a> {
        let tree = self.tree;
        let doc = self.annotations(self.annotations_of_property(entry), false) + self.name(entry.header.name);
        let Some(ExprKind::Object(class)) = entry.initializer.map(|value| tree[value].kind) else { return doc };
        let call = self.primary_constructor(&tree[class]).and_then(|constructor| self.written_delegation(constructor));
        let doc = doc + call.map(|call| self.delegation_arguments(call));
        self.scoped(|this| {
            this.scopes.push(Scope::Class(tree[class].id, None));
            doc + this.class_body(&tree[class])
        })
    }

    /// The members that were written in a body, in runs between empty lines. Plain properties share a run.
    pub(super) fn members(&mut self, members: &[Declaration], owner: Owner) -> Vec<Vec<Doc<'a>>> {
        let (tree, mut sections, mut was_property) = (self.tree, Vec::<Vec<_>>::new(), false);
        let is_in_clone = self.follows(Strategy::Expansion)
            && owner.is_some_and(|it| !self.module.arguments(it.self_type).is_empty());
        for &member in members {
            let is_elsewhere = match member {
                Declaration::Function(function) => tree[function].kind == FunctionKind::PrimaryConstructor,
                Declaration::Variable(variable) => tree[variable].kind == VariableKind::EnumEntry,
                Declaration::Class(class) if tree[class].kind == ClassKind::TypeAlias => self.rewriting.is_some(),
                _ => is_in_clone && self.is_nested_class(member),
            };
            if is_elsewhere || tree.header(member).is_some_and(|header| header.origin.sugar != Sugar::None) {
                continue;
            }
            // Names need to be unique only within a function that is not local.
            if tree.script().is_none() && owner.is_none_or(|it| !self.module.class_name(it.id).is_local) {
                self.name_counts.clear();
            }
            let is_property = matches!(member, Declaration::Variable(_));
            for doc in self.in_place_of(member, owner) {
                match sections.last_mut().filter(|_| is_property && was_property) {
                    Some(section) => section.push(doc),
                    None => sections.push(vec![doc]),
                }
                was_property = is_property;
            }
        }
        sections
    }
}
