//! Type arguments against their parameters, and type parameters against the positions that they stand in.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;

fn opposite(variance: Variance) -> Variance {
    match variance {
        Variance::In => Variance::Out,
        Variance::Out => Variance::In,
        other => other,
    }
}

impl Checker<'_> {
    pub(super) fn check_written_types(&mut self) {
        let (m, tree) = (self.module, self.tree);
        for written in &tree[tree.all::<TypeRef>()] {
            let (TypeRefKind::Named(segments), TypeKind::Class(class)) = (written.kind, m[written.ty].kind) else {
                continue;
            };
            if class.is_primitive() || class == ClassId::STRING || m.attributes(written.ty).abbreviation.is_some() {
                continue;
            }
            self.check_class_use(class, written.span);
            if let Some(last) = tree[segments].last().filter(|_| self.is_known(written.ty)) {
                self.check_type_arguments(class, written.ty, &tree[last.arguments]);
            }
        }
    }

    fn check_type_arguments(&mut self, class: ClassId, ty: Type, written: &[TypeArgument]) {
        let m = self.module;
        let (parameters, arguments) = (m.type_parameters_of(class), m.arguments(ty));
        for ((&parameter, argument), &written) in parameters.iter().zip(arguments).zip(written) {
            let TypeArgument::Type(variance, written) = written else { continue };
            let span = self.tree[written].span;
            let is_empty_array =
                class == ClassId::ARRAY && variance == Variance::Invariant && argument.ty == Type::NOTHING;
            self.error_if(is_empty_array, "UNSUPPORTED", span, "the JVM has no array of `Nothing`");
            if variance != Variance::Invariant && variance == opposite(m[parameter].variance) {
                let message =
                    format!("`{}` declares the opposite variance for this parameter", m.readable_class(class));
                self.error("CONFLICTING_PROJECTION", span, message);
            }
            let is_exact = || arguments.iter().all(|argument| argument.variance == Variance::Invariant);
            for &bound in m[parameter].bounds().iter().filter(|&&bound| bound != Type::NULLABLE_ANY) {
                if m.contains(bound, Contents::PARAMETER) && !is_exact() {
                    continue;
                }
                let bound = Substitution::new(parameters, arguments.iter().map(|argument| argument.ty)).apply(m, bound);
                if self.is_known(bound) && !m.is_subtype(argument.ty, bound) {
                    let message =
                        format!("`{}` is not within the bound `{}`", m.readable(argument.ty), m.readable(bound));
                    self.error("UPPER_BOUND_VIOLATED", span, message);
                }
            }
        }
    }

    pub(super) fn check_bounds(&mut self, parameters: List<TypeParameterDeclaration>, is_alias: bool) {
        let (m, tree) = (self.module, self.tree);
        for parameter in &tree[parameters] {
            let bounds = || tree[parameter.bounds].iter().map(|&bound| &tree[bound]);
            let is_class =
                |bound: &&TypeRef| m.class_of(bound.ty).and_then(|it| m.kind_of(it)) == Some(ClassKind::Class);
            if let Some(bound) = bounds().next().filter(|_| is_alias) {
                let message = "the parameter of a type alias cannot have a bound";
                self.error("BOUND_ON_TYPE_ALIAS_PARAMETER_NOT_ALLOWED", bound.span, message);
            } else if let Some(second) = bounds().filter(is_class).nth(1) {
                self.error("ONLY_ONE_CLASS_BOUND_ALLOWED", second.span, "all bounds but one have to be interfaces");
            }
            let is_namesake = |other: &TypeParameterDeclaration| {
                other.symbol != parameter.symbol && m[other.symbol].name == m[parameter.symbol].name
            };
            let message = "two type parameters have this name";
            self.error_if(tree[parameters].iter().any(is_namesake), "REDECLARATION", parameter.span, message);
        }
    }

    pub(super) fn check_member_variance(&mut self, member: Declaration, header: &Header, class: &ClassDeclaration) {
        let (m, tree) = (self.module, self.tree);
        let is_invariant = |parameter: &TypeParameterDeclaration| m[parameter.symbol].variance == Variance::Invariant;
        if header.status.is_private() || tree[class.type_parameters].iter().all(is_invariant) {
            return;
        }
        let (result, position, receiver, parameters) = match member {
            Declaration::Function(id) => (tree[id].return_type, Variance::Out, tree[id].receiver, tree[id].parameters),
            Declaration::Variable(id) => {
                let is_written = header.status.is(Modifiers::MUTABLE);
                (
                    tree[id].ty,
                    if is_written { Variance::Invariant } else { Variance::Out },
                    tree[id].receiver,
                    List::EMPTY,
                )
            }
            _ => return,
        };
        self.check_variance(class, tree[result].ty, position, tree[result].span);
        for input in tree[parameters].iter().map(|&parameter| tree[parameter].ty).chain(receiver) {
            self.check_variance(class, tree[input].ty, Variance::In, tree[input].span);
        }
    }

    pub(super) fn check_variance(&mut self, class: &ClassDeclaration, ty: Type, position: Variance, span: Span) {
        let m = self.module;
        if !m.contains(ty, Contents::PARAMETER) || m.has_mark(ty, Marks::UNSAFE_VARIANCE) {
            return;
        }
        match m[ty].kind {
            TypeKind::Parameter(parameter) => {
                let is_own = self.tree[class.type_parameters].iter().any(|own| own.symbol == parameter);
                let (word, help) = match m[parameter].variance {
                    declared if declared == position || !is_own => return,
                    Variance::Out => ("out", "a class only hands out its `out` type: it never takes one in"),
                    Variance::In => ("in", "a class only takes in its `in` type: it never hands one out"),
                    _ => return,
                };
                let name = m.text(m[parameter].name);
                let message = format!("`{name}` is declared `{word}`, but here it travels the other way");
                self.report(Diagnostic::error("TYPE_VARIANCE_CONFLICT_ERROR", span, message).with_help(help));
            }
            TypeKind::Class(generic) => {
                let own = m.class(generic).map_or(0, |symbol| symbol.own_type_parameters);
                for (&parameter, argument) in m.type_parameters_of(generic).iter().zip(m.arguments(ty)).take(own) {
                    let inner = match (argument.variance, m[parameter].variance) {
                        (Variance::Star, _) => continue,
                        (Variance::Out, _) | (_, Variance::Out) => position,
                        (Variance::In, _) | (_, Variance::In) => opposite(position),
                        _ => Variance::Invariant,
                    };
                    self.check_variance(class, argument.ty, inner, span);
                }
            }
            _ => {}
        }
    }
}
