//! Files, scripts, classes and variables.

use super::Renderer;
use crate::fir::*;

impl<'a> Renderer<'a> {
    pub(super) fn file(&mut self) {
        let tree = self.tree;
        self.put("FILE: ");
        self.put(&tree.name);
        self.indented(|this| {
            this.annotations(tree.annotations);
            tree[tree.declarations].iter().for_each(|&declaration| this.declaration(declaration));
        });
    }

    pub(super) fn declaration(&mut self, declaration: Declaration) {
        let span = match declaration {
            Declaration::Initializer(block) => Some(self.tree[block].origin.span),
            _ => self.tree.header(declaration).map(|header| header.origin.span),
        };
        match span {
            Some(span) => self.linked(span, |this| this.bare_declaration(declaration)),
            None => self.bare_declaration(declaration),
        }
    }

    fn bare_declaration(&mut self, declaration: Declaration) {
        let tree = self.tree;
        match declaration {
            Declaration::Class(class) => self.class(&tree[class]),
            Declaration::Function(function) => self.function(&tree[function]),
            Declaration::Variable(variable) => self.variable(variable),
            Declaration::Initializer(block) => {
                self.expression_annotations(block);
                self.put("init");
                self.braced(|this| this.statements(block));
            }
            Declaration::Script(script) => self.script(&tree[script]),
        }
    }

    fn members(&mut self, members: List<Declaration>) {
        for &member in &self.tree[members] {
            self.declaration(member);
            self.out.end_line();
        }
    }

    fn script(&mut self, script: &Script) {
        self.put("SCRIPT: <script-");
        self.put(&self.tree.name);
        self.put(">");
        self.indented(|this| {
            this.put("<script receiver parameter>: ");
            this.type_ref(script.receiver);
            this.out.end_line();
            for &parameter in &this.tree[script.parameters] {
                this.variable(parameter);
                this.out.end_line();
            }
            this.out.end_line();
            this.members(script.declarations);
        });
    }

    pub(super) fn class(&mut self, class: &'a ClassDeclaration) {
        self.context_parameters(class.context_parameters);
        self.annotations(class.header.annotations);
        let keyword = match class.kind {
            ClassKind::Class => "class ",
            ClassKind::Interface => "interface ",
            ClassKind::Enum => "enum class ",
            ClassKind::Annotation => "annotation class ",
            ClassKind::Object => "object ",
            ClassKind::TypeAlias => "typealias ",
            ClassKind::EnumEntry | ClassKind::AnonymousObject => "",
        };
        if keyword.is_empty() {
            self.put("object");
        } else {
            self.status(class.header.status);
            self.put(keyword);
            self.name(class.header.name);
            self.class_type_parameters(class);
        }
        self.put_if(!class.supertypes.is_empty(), if class.kind == ClassKind::TypeAlias { " = " } else { " : " });
        self.commas(&self.tree[class.supertypes], Self::type_ref);
        if class.kind == ClassKind::TypeAlias {
            return self.out.end_line();
        }
        self.classes.push(class);
        self.braced(|this| this.members(class.members));
        self.classes.pop();
    }

    fn class_type_parameters(&mut self, class: &ClassDeclaration) {
        let (tree, store) = (self.tree, self.store);
        let own = &tree[class.type_parameters];
        let captured = store.arguments(class.self_type).get(own.len()..).unwrap_or_default();
        if captured.is_empty() {
            return self.type_parameters(class.type_parameters);
        }
        let declared = self.type_parameters.get_or_init(|| {
            tree[tree.all::<TypeParameterDeclaration>()].iter().map(|declared| (declared.symbol, declared)).collect()
        });
        let captured = captured.iter().filter_map(|argument| match store[argument.ty].kind {
            TypeKind::Parameter(parameter) => Some((*declared.get(&parameter)?, true)),
            _ => None,
        });
        let all: Vec<_> = own.iter().map(|parameter| (parameter, false)).chain(captured).collect();
        self.angled(&all, |this, (parameter, is_captured)| this.type_parameter(parameter, is_captured));
    }

    pub(super) fn type_parameters(&mut self, parameters: List<TypeParameterDeclaration>) {
        self.angled(&self.tree[parameters], |this, parameter| this.type_parameter(&parameter, false));
    }

    fn type_parameter(&mut self, parameter: &TypeParameterDeclaration, is_captured: bool) {
        let (tree, symbol) = (self.tree, &self.store[parameter.symbol]);
        self.annotations(parameter.annotations);
        self.put_if(symbol.is_reified, "reified ");
        self.variance(symbol.variance);
        self.put_if(is_captured, "Outer(");
        self.name(symbol.name);
        self.put_if(is_captured, ")");
        let bounds = tree[parameter.bounds].iter().filter(|&&bound| tree[bound].ty != Type::NULLABLE_ANY);
        for (index, &bound) in bounds.enumerate() {
            self.put(if index == 0 { " : " } else { ", " });
            self.type_ref(bound);
        }
    }

    pub(super) fn variable(&mut self, id: VariableId) {
        let variable = &self.tree[id];
        let status = variable.header.status;
        let is_mutable = status.is(Modifiers::MUTABLE);
        self.context_parameters(variable.context_parameters);
        self.annotations(variable.header.annotations);
        self.put_if(!variable.field_annotations.is_empty(), "field:");
        self.annotations(variable.field_annotations);
        if matches!(variable.kind, VariableKind::Local | VariableKind::Parameter) {
            self.put_if(status.is(Modifiers::LATEINIT), "lateinit ");
            self.put(if is_mutable { "lvar " } else { "lval " });
        } else {
            self.status(status);
            self.put(match variable.kind {
                VariableKind::EnumEntry => "enum entry ",
                VariableKind::DelegateField => "field ",
                _ if is_mutable => "var ",
                _ => "val ",
            });
        }
        self.before_name(variable.type_parameters, variable.receiver);
        self.name_type_and_value(variable);
        self.optional("by ", variable.delegate);
        match variable.kind {
            VariableKind::Property => self.indented(|this| this.field_and_accessors(variable)),
            VariableKind::DelegateField => self.out.end_line(),
            _ => {}
        }
    }

    pub(super) fn name_type_and_value(&mut self, variable: &Variable) {
        self.name(variable.header.name);
        self.put(": ");
        self.type_ref(variable.ty);
        self.optional(" = ", variable.initializer);
    }

    fn field_and_accessors(&mut self, property: &Variable) {
        let tree = self.tree;
        if let Some(field) = property.field.map(|field| &tree[field]) {
            self.annotations(field.header.annotations);
            self.status(field.header.status);
            self.put("backing field ");
            self.name_type_and_value(field);
            self.out.end_line();
        }
        for accessor in [property.getter, property.setter].into_iter().flatten() {
            self.declaration(Declaration::Function(accessor));
        }
    }
}
