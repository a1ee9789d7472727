//! Functions and constructors: bodies, parameters, and the conventions behind `operator` and `infix`.

use super::{Checker, Place};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;

impl Checker<'_> {
    pub(super) fn check_function(&mut self, function: &Function, symbol: CallableId, place: Place) {
        let header = &function.header;
        self.check_parameters(function, place);
        if function.kind != FunctionKind::Named {
            return;
        }
        self.check_body(function, place);
        self.check_type_parameters(function.type_parameters, header.status.is(Modifiers::INLINE));
        self.check_implicit_nothing("IMPLICIT_NOTHING_RETURN_TYPE", header, function.return_type);
        if header.status.is(Modifiers::INLINE) {
            self.check_inline_function(function, symbol, place);
        }
        let is_endless = header.status.is(Modifiers::TAILREC) && place.can_override(header.status);
        let message = "a function that can be overridden cannot be `tailrec`: make it `final`";
        self.error_if(is_endless, "TAILREC_ON_VIRTUAL_MEMBER_ERROR", header.name_span, message);
        if place.is_in(ClassKind::Interface) && function.body.is_some() && header.status.is(Modifiers::OVERRIDE) {
            let is_of_any = self.module.any_overridden(symbol, &|base| self.module[base].owner == Some(ClassId::ANY));
            let message = "every class inherits this from `Any`, so an interface cannot implement it";
            self.error_if(is_of_any, "METHOD_OF_ANY_IMPLEMENTED_IN_INTERFACE", header.name_span, message);
        }
        let has_receiver = function.receiver.is_some() || place.class().is_some();
        let callable = &self.module[symbol];
        if let Some(span) = self.written_modifier(header, OPERATOR_KEYWORD)
            && let Some(rule) = self.broken_convention(callable, has_receiver)
        {
            let message = format!("`{}` cannot be an operator: {rule}", self.module.text(header.name));
            self.error("INAPPLICABLE_OPERATOR_MODIFIER", span, message);
        }
        if let Some(span) = self.written_modifier(header, INFIX_KEYWORD) {
            let fits = has_receiver && matches!(*callable.parameters, [Parameter { vararg: None, .. }]);
            let message = "an `infix` function needs a receiver and exactly one parameter";
            self.error_if(!fits, "INAPPLICABLE_INFIX_MODIFIER", span, message);
        }
    }

    pub(super) fn check_implicit_nothing(&mut self, code: &'static str, header: &Header, ty: TypeRefId) {
        let TypeRef { kind, ty, .. } = self.tree[ty];
        let is_inferred = ty == Type::NOTHING && matches!(kind, TypeRefKind::Implicit);
        let message = "the inferred type is `Nothing`, which has to be written out: add the type that is meant";
        self.error_if(is_inferred && !header.status.is(Modifiers::OVERRIDE), code, header.name_span, message);
    }

    pub(super) fn check_type_parameters(&mut self, parameters: List<TypeParameterDeclaration>, may_reify: bool) {
        self.check_bounds(parameters, false);
        for &TypeParameterDeclaration { symbol, span, .. } in &self.tree[parameters] {
            let TypeParameter { is_reified, variance, .. } = self.module[symbol];
            let message = "only the type parameters of an inline function can be reified";
            self.error_if(is_reified && !may_reify, "REIFIED_TYPE_PARAMETER_NO_INLINE", span, message);
            let message = "only the type parameters of a class can be `in` or `out`";
            self.error_if(variance != Variance::Invariant, "VARIANCE_ON_TYPE_PARAMETER_NOT_ALLOWED", span, message);
        }
    }

    pub(super) fn can_have_abstract_members(class: &ClassDeclaration) -> bool {
        matches!(class.kind, ClassKind::Interface | ClassKind::Enum)
            || matches!(class.header.status.modality, Modality::Abstract | Modality::Sealed)
    }

    fn check_body(&mut self, function: &Function, place: Place) {
        let Header { status, name_span, .. } = function.header;
        let is_abstract = status.modality == Modality::Abstract;
        let (code, message) = match (place.class(), function.body) {
            (Some(class), _) if is_abstract && !Self::can_have_abstract_members(class) => {
                ("ABSTRACT_FUNCTION_IN_NON_ABSTRACT_CLASS", "only an abstract class can have an abstract function")
            }
            (Some(_), Some(_)) if is_abstract => {
                ("ABSTRACT_FUNCTION_WITH_BODY", "an abstract function has no body: make it `open` to keep this one")
            }
            (_, Some(_)) => return,
            _ if is_abstract || status.is(Modifiers::EXTERNAL | Modifiers::EXPECT) => return,
            (None, _) => ("NON_MEMBER_FUNCTION_NO_BODY", "this function needs a body"),
            _ if place.is_in(ClassKind::Interface) => {
                ("PRIVATE_FUNCTION_WITH_NO_BODY", "nothing can implement a private function, so it needs a body")
            }
            _ => ("NON_ABSTRACT_FUNCTION_WITH_NO_BODY", "this function needs a body, or has to be `abstract`"),
        };
        self.error(code, name_span, message);
    }

    fn check_parameters(&mut self, function: &Function, place: Place) {
        let tree = self.tree;
        let parameters = &tree[function.parameters];
        let varargs = parameters.iter().filter(|&&it| tree[it].header.status.is(Modifiers::VARARG)).count();
        let holder = place.class().filter(|_| function.kind == FunctionKind::PrimaryConstructor);
        for (index, &id) in parameters.iter().enumerate() {
            let parameter = &tree[id];
            let Header { status, name_span, written, .. } = parameter.header;
            if !written.is_empty() && holder.is_none_or(|class| self.property_for(class, parameter).is_none()) {
                self.check_parameter_modifiers(parameter);
            }
            if holder.is_none() {
                self.check_annotations(Declaration::Variable(id), Place::Block);
            }
            let message = "a function can have only one `vararg` parameter";
            self.error_if(
                varargs > 1 && status.is(Modifiers::VARARG),
                "MULTIPLE_VARARG_PARAMETERS",
                name_span,
                message,
            );
            let is_misplaced = status.is(Modifiers::CROSSINLINE | Modifiers::NOINLINE)
                && !function.header.status.is(Modifiers::INLINE);
            let message = "`crossinline` and `noinline` belong to the parameters of an inline function";
            self.error_if(is_misplaced, "ILLEGAL_INLINE_PARAMETER_MODIFIER", name_span, message);
            if let Some(default) = parameter.initializer {
                self.check_default_value(default, &parameters[index..]);
            }
        }
    }

    fn check_default_value(&mut self, expr: ExprId, unset: &[VariableId]) {
        let tree = self.tree;
        if let ExprKind::Access(Access { target: Target::Variable(read), name, name_span, .. }) = tree[expr].kind
            && unset.contains(&read)
        {
            let message =
                format!("`{}` has no value yet: a default sees only earlier parameters", self.module.text(name));
            self.error("UNINITIALIZED_PARAMETER", name_span, message);
        }
        tree.for_each_child(expr, |child| self.check_default_value(child, unset));
    }

    /// The rule that keeps a function from being the operator of its name.
    fn broken_convention(&self, function: &Callable, has_receiver: bool) -> Option<&'static str> {
        let m = self.module;
        let name = m.text(function.name);
        let is_component = name.strip_prefix("component").is_some_and(|number| number.parse::<u32>().is_ok());
        let (counts, rule) = match name {
            "inc" | "dec" | "not" | "unaryPlus" | "unaryMinus" | "iterator" | "next" | "hasNext" => {
                (0..=0, "it must have no parameters")
            }
            _ if is_component => (0..=0, "it must have no parameters"),
            "plus" | "minus" | "times" | "div" | "rem" | "rangeTo" | "rangeUntil" | "contains" | "compareTo"
            | "equals" | "plusAssign" | "minusAssign" | "timesAssign" | "divAssign" | "remAssign" => {
                (1..=1, "it must have exactly one parameter")
            }
            "get" => (1..=usize::MAX, "it needs a parameter"),
            "set" | "getValue" | "provideDelegate" => (2..=usize::MAX, "it needs two parameters"),
            "setValue" => (3..=usize::MAX, "it needs three parameters"),
            "invoke" | "of" => (0..=usize::MAX, ""),
            "mod" | "modAssign" => return Some("`%` has been `rem` since Kotlin 1.1"),
            _ => return Some("no operator has this name"),
        };
        let result = function.return_type.get().copied().filter(|&ty| self.is_known(ty));
        let returns = |expected| result.is_none_or(|result| m.is_subtype(result, expected));
        let receiver = || function.receiver.or(function.owner.map(|owner| m.own_type(owner))).unwrap_or(Type::ERROR);
        match name {
            _ if !has_receiver => Some("it must be a member or an extension"),
            _ if !counts.contains(&function.parameters.len()) => Some(rule),
            "contains" | "hasNext" if !returns(Type::BOOLEAN) => Some("it must return a `Boolean`"),
            "compareTo" if !returns(Type::INT) => Some("it must return an `Int`"),
            "inc" | "dec" if !returns(receiver()) => Some("it must return the type of its receiver"),
            "equals" if !function.is(Modifiers::OVERRIDE) && function.parameters[0].ty != Type::NULLABLE_ANY => {
                Some("it must override `Any.equals`, whose parameter is an `Any?`")
            }
            _ if name.ends_with("Assign") && !returns(Type::UNIT) => Some("it must return `Unit`"),
            _ => None,
        }
    }
}
