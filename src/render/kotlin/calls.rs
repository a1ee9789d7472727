//! Names and calls, with their receivers, type arguments and arguments.

use pretty::DocAllocator;

use super::layout::{INDENT, Level, Printed, at_least};
use super::{Desugaring, Doc, Printer};
use crate::fir::*;

impl<'a> Printer<'a> {
    pub(super) fn resolution(&self, access: Access) -> Option<&'a Resolution> {
        if let Target::Resolved(resolution) = access.target { Some(&self.tree[resolution]) } else { None }
    }

    pub(super) fn access(&mut self, id: ExprId, access: Access) -> Printed<'a> {
        if let Target::Variable(variable) = access.target
            && self.is_temporary(variable)
        {
            return match (self.temporaries.get(&variable), self.tree[variable].initializer) {
                (Some(name), _) => (self.text(name.clone()), Level::Postfix),
                (None, Some(value)) => self.printed(value),
                (None, None) => (self.name(access.name), Level::Postfix),
            };
        }
        let receiver = self.receiver_of(access).map(|receiver| receiver + ".");
        let hidden = Some(self.hidden_arguments(id)).filter(|it| !it.is_empty()).map(|it| self.list("(", it, ")"));
        (self.nothing() + receiver + self.used_name(id, access) + hidden, Level::Postfix)
    }

    /// Whether the compiler made this variable up, with a name such as `<iterator>`.
    pub(super) fn is_temporary(&self, variable: VariableId) -> bool {
        self.module.text(self.tree[variable].header.name).starts_with('<')
    }

    fn receiver_of(&mut self, access: Access) -> Option<Doc<'a>> {
        if let Some(written) = access.receiver {
            return Some(self.receiver(written));
        }
        let resolution = self.resolution(access)?;
        // An import may give a member another name.
        let symbol = &self.module[resolution.callable];
        let is_renamed = symbol.name != access.name && symbol.kind != CallableKind::Constructor;
        let member_of = resolution.dispatch_receiver.filter(|_| !is_renamed);
        self.implicit_receiver(resolution.extension_receiver.or(member_of)?)
    }

    fn implicit_receiver(&mut self, receiver: ExprId) -> Option<Doc<'a>> {
        match self.tree[self.unwrapped(receiver)].kind {
            ExprKind::This { target: Some(target), .. } if self.coercion(receiver).is_some() => {
                let this = self.this_for(target).unwrap_or_else(|| self.text("this"));
                Some(self.coerced(receiver, (this, Level::Postfix)).0)
            }
            _ if !self.expands(Desugaring::Receivers) => None,
            ExprKind::This { target, .. } => self.this_for(target?).or_else(|| match target? {
                Receiver::Class(class) if self.module.kind_of(class) == Some(ClassKind::Object) => {
                    self.qualifier(class)
                }
                _ => None,
            }),
            ExprKind::Qualifier { class, .. } => self.qualifier(class?),
            _ => None,
        }
    }

    fn qualifier(&self, class: ClassId) -> Option<Doc<'a>> {
        let path = self.class_path(class)?;
        let is_hidden_by_variable = self.variable_names.contains(path.split('.').next()?);
        (!is_hidden_by_variable).then(|| self.text(path))
    }

    /// `receiver.name<T>(arguments) { lambda }`
    pub(super) fn call(&mut self, id: ExprId, call: Call) -> Doc<'a> {
        let (tree, Call { callee, form, .. }) = (self.tree, call);
        let receiver = self.receiver_of(callee);
        let has_names = form != CallForm::Operator && tree[id].origin.sugar != Sugar::Conversion;
        let (list, lambda) = self.arguments(id, 0, has_names, Some(callee.name));
        let selector = self.used_name(id, callee) + self.type_arguments(call) + list;
        let is_chain = callee.receiver.is_some_and(|receiver| matches!(tree[receiver].kind, ExprKind::Call(_)));
        match receiver {
            Some(receiver) if is_chain => {
                receiver + (self.arena.line_() + "." + selector).nest(INDENT).group() + lambda
            }
            Some(receiver) => receiver + "." + selector + lambda,
            None => selector + lambda,
        }
    }

    /// `value(arguments)` or `first.value(rest)`. Gives nothing where `value.invoke(..)` is wanted and means the same.
    pub(super) fn invocation(&mut self, id: ExprId, call: Call, is_expanded: bool) -> Option<Doc<'a>> {
        let (tree, origin, value) = (self.tree, self.tree[id].origin, call.callee.receiver?);
        let first = tree[call.arguments].first().copied();
        let implicit = first.filter(|&first| tree[self.unwrapped(first)].origin.sugar == Sugar::ImplicitReceiver);
        let written =
            first.filter(|&first| implicit.is_none() && tree[first].origin.span.end <= tree[value].origin.span.start);
        let first = match (implicit, written) {
            (Some(implicit), _) => self.implicit_receiver(implicit),
            (_, Some(written)) if !is_expanded || self.starts_from_safe_call(written) => Some(self.receiver(written)),
            _ if is_expanded => return None,
            _ => None,
        };
        let skipped = usize::from(implicit.or(written).is_some());
        let name = tree[self.unwrapped(value)].kind.access().map(|access| access.name);
        let (list, lambda) = self.arguments(id, skipped, true, None);
        let callee = match (first, name) {
            (Some(first), Some(name)) if origin.sugar != Sugar::Invoke => first + "." + self.name(name),
            (Some(first), _) => first + "." + self.expression(value).parens(),
            // `(a)(b)` and `(a())({ })` are not `a(b)` and `a() { }`.
            (None, Some(_))
                if origin.sugar == Sugar::Invoke && !self.starts_from_safe_call(value) && !self.is_index(value) =>
            {
                self.expression(value).parens()
            }
            (None, _) => at_least(Level::Postfix, self.printed(value)),
        };
        Some(callee + self.written(|types| types.type_arguments(call.callee.type_arguments)) + list + lambda)
    }

    fn is_index(&self, id: ExprId) -> bool {
        self.tree[id].origin.sugar == Sugar::Index
    }

    /// Whether `id` is inside a `?.`, where one more `.` would leave it.
    pub(super) fn starts_from_safe_call(&self, id: ExprId) -> bool {
        let before = |&id: &ExprId| match self.tree[self.unwrapped(id)].kind.access()? {
            Access { target: Target::Variable(variable), .. } if self.is_temporary(variable) => {
                self.tree[variable].initializer
            }
            access => access.receiver,
        };
        let is_subject = |id| matches!(self.tree[self.unwrapped(id)].kind, ExprKind::SafeCallSubject(_));
        self.safe_calls > 0 && std::iter::successors(Some(id), before).any(is_subject)
    }

    fn type_arguments(&self, call: Call) -> Doc<'a> {
        if self.rewriting.is_some() {
            return self.text(self.reified_arguments(call.callee));
        }
        let written = || self.written(|types| types.type_arguments(call.callee.type_arguments));
        let is_open = self.tree[call.callee.type_arguments].iter().any(|it| matches!(it, TypeArgument::Placeholder));
        let is_wanted = self.expands(Desugaring::TypeArguments) && (call.callee.type_arguments.is_empty() || is_open);
        is_wanted.then(|| self.inferred_type_arguments(call)).flatten().map_or_else(written, |text| self.text(text))
    }

    fn inferred_type_arguments(&self, call: Call) -> Option<String> {
        let (tree, m, resolution) = (self.tree, self.module, self.resolution(call.callee)?);
        let types = Some(&tree[resolution.type_arguments]).filter(|types| !types.is_empty())?;
        // What was inferred from a projection is a captured type, of which the tree has only an approximation.
        let is_projected = |&value: &ExprId| {
            !matches!(tree[value].kind, ExprKind::Vararg(_))
                && m.arguments(tree[value].ty).iter().any(|argument| argument.variance != Variance::Invariant)
        };
        if tree[call.arguments].iter().chain(&resolution.extension_receiver).any(is_projected) {
            return None;
        }
        let texts = types.iter().zip(&m[resolution.callable].type_parameters).map(|(&ty, &parameter)| {
            self.type_text(ty).filter(|_| !(m[parameter].is_reified && m.is_nothing_like(ty)))
        });
        Some(format!("<{}>", texts.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// The list in brackets and the trailing lambda. The first `skipped` arguments are printed elsewhere.
    pub(super) fn arguments(
        &mut self,
        call: ExprId,
        skipped: usize,
        has_names: bool,
        callee: Option<Name>,
    ) -> (Doc<'a>, Doc<'a>) {
        let (tree, outer_callee) = (self.tree, std::mem::replace(&mut self.callee, callee));
        let arguments = &tree[tree[call].kind.arguments().unwrap_or_default()];
        let resolution = tree[call].kind.resolution().map(|resolution| &tree[resolution]);
        let (mut items, mut lambda, mut is_in_order) = (self.hidden_arguments(call), None, true);
        for (position, &argument) in arguments.iter().enumerate().skip(skipped) {
            let kind = tree[self.unwrapped(argument)].kind;
            if matches!(kind, ExprKind::Function { is_trailing: true, .. }) {
                lambda = Some(self.text(" ") + self.expression(argument));
                continue;
            }
            let parameter = resolution.and_then(|resolution| {
                let index = *tree[resolution.parameters].get(position)? as usize;
                is_in_order &= index == position;
                let callable = &self.module[resolution.callable];
                let has_parameter_names =
                    callable.owner.is_none_or(|it| self.module.function_class_shape(it).is_none());
                Some(callable.parameters.get(index).filter(|_| has_parameter_names)?.name)
            });
            let name = parameter.filter(|_| !is_in_order || has_names && self.has_written_name(argument));
            match (kind, name) {
                (ExprKind::Vararg(elements), _) => {
                    for &element in &tree[elements] {
                        items.push(match (name, tree[element].kind) {
                            (Some(name), ExprKind::Spread(array)) => self.name(name) + " = " + self.expression(array),
                            _ => self.expression(element),
                        });
                    }
                    is_in_order = false;
                }
                (_, Some(name)) => items.push(self.name(name) + " = " + self.expression(argument)),
                (_, None) => items.push(self.expression(argument)),
            }
        }
        self.callee = outer_callee;
        let list = if items.is_empty() && lambda.is_some() { self.nothing() } else { self.list("(", items, ")") };
        (list, self.nothing() + lambda)
    }

    /// Resolution drops the name, but it may be what tells overloads apart.
    fn has_written_name(&self, argument: ExprId) -> bool {
        self.source.text()[..self.tree[argument].origin.span.start as usize].trim_end().ends_with('=')
    }
}
