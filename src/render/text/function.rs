//! Functions, constructors, accessors and lambdas.

use super::Renderer;
use super::contract::invocation_text;
use crate::fir::*;

impl Renderer<'_> {
    pub(super) fn function(&mut self, function: &Function) {
        let Header { annotations, status, name, .. } = function.header;
        if matches!(function.kind, FunctionKind::Lambda { .. } | FunctionKind::Anonymous) {
            return self.anonymous_function(function);
        }
        self.context_parameters(function.context_parameters);
        self.annotations(annotations);
        match function.kind {
            FunctionKind::PrimaryConstructor | FunctionKind::SecondaryConstructor => self.constructor_name(function),
            FunctionKind::Getter | FunctionKind::Setter => {
                self.visibility(status.visibility);
                self.put_if(status.is(Modifiers::INLINE), "inline ");
                self.put_if(status.is(Modifiers::EXTERNAL), "external ");
                self.put(if function.kind == FunctionKind::Getter { "get" } else { "set" });
            }
            _ => {
                self.status(status);
                self.put("fun ");
                self.before_name(function.type_parameters, function.receiver);
                self.name(name);
            }
        }
        self.signature(function);
        self.contract(function);
        self.body(function);
    }

    fn constructor_name(&mut self, constructor: &Function) {
        let status = constructor.header.status;
        self.visibility(status.visibility);
        self.modifiers(status.modifiers & (Modifiers::EXPECT | Modifiers::ACTUAL));
        if let [.., outer, class] = self.classes[..]
            && class.header.status.is(Modifiers::INNER)
        {
            self.ty(outer.self_type);
            self.put(".");
        }
        self.put("constructor");
        self.type_parameters(constructor.type_parameters);
    }

    fn anonymous_function(&mut self, function: &Function) {
        if !function.context_parameters.is_empty() {
            self.context_list(function.context_parameters);
            self.put(" ");
        }
        self.annotations(function.header.annotations);
        self.put_if(function.header.status.is(Modifiers::SUSPEND), "suspend ");
        self.label(function.label.filter(|_| function.is_label_written || function.kind != FunctionKind::Anonymous));
        self.put("fun ");
        self.before_name(List::EMPTY, function.receiver);
        self.put("<anonymous>");
        let result = &self.tree[function.return_type];
        let is_result_open = matches!(result.kind, TypeRefKind::Implicit) && result.ty == Type::UNKNOWN;
        let has_empty_list =
            function.parameters.is_empty() && function.kind != FunctionKind::Lambda { has_arrow: false };
        self.put_if(has_empty_list && is_result_open, "(<no-parameters>)");
        self.signature(function);
        self.put(match function.inlining {
            Inlining::Unknown => " <inline=Unknown",
            Inlining::Inline => " <inline=Inline",
            Inlining::CrossInline => " <inline=CrossInline",
            Inlining::NoInline => " <inline=NoInline",
        });
        if let Some(kind) = function.invocation {
            self.put(", kind=");
            self.put(invocation_text(kind));
        }
        self.put("> ");
        self.body(function);
    }

    pub(super) fn context_parameters(&mut self, parameters: List<VariableId>) {
        if !parameters.is_empty() {
            self.context_list(parameters);
            self.out.end_line();
        }
    }

    fn context_list(&mut self, parameters: List<VariableId>) {
        self.put("context");
        self.parenthesized(&self.tree[parameters], |this, id| {
            let Variable { header, ty, .. } = this.tree[id];
            if header.origin.sugar != Sugar::ImplicitReceiver {
                return this.parameter(id);
            }
            this.label(Some(header.name).filter(|&label| label != Name::EMPTY));
            this.type_ref(ty);
        });
    }

    /// `<T> Receiver.`
    pub(super) fn before_name(&mut self, type_parameters: List<TypeParameterDeclaration>, receiver: Option<TypeRefId>) {
        if !type_parameters.is_empty() {
            self.type_parameters(type_parameters);
            self.put(" ");
        }
        if let Some(receiver) = receiver {
            self.annotations_where(self.tree[receiver].annotations, |use_site| use_site == Some(UseSite::Receiver));
            self.type_ref(receiver);
            self.put(".");
        }
    }

    fn signature(&mut self, function: &Function) {
        self.parenthesized(&self.tree[function.parameters], Self::parameter);
        self.put(": ");
        self.type_ref(function.return_type);
    }

    pub(super) fn parameter(&mut self, parameter: VariableId) {
        let parameter = &self.tree[parameter];
        let status = parameter.header.status;
        self.annotations(parameter.header.annotations);
        self.put_if(status.is(Modifiers::CROSSINLINE), "crossinline ");
        self.put_if(status.is(Modifiers::NOINLINE), "noinline ");
        self.put_if(status.is(Modifiers::VARARG), "vararg ");
        self.linked(parameter.header.origin.span, |this| this.name_type_and_value(parameter));
    }

    fn body(&mut self, function: &Function) {
        if function.body.is_none() && function.delegation.is_none() {
            return self.out.end_line();
        }
        self.braced(|this| {
            if let Some(delegation) = function.delegation {
                this.line(delegation);
            }
            if let Some(body) = function.body {
                this.statements(body);
            }
        });
    }
}
