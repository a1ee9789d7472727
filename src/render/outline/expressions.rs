//! Expressions in an outline.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::fir::{Builder, node};
use super::{FirKind, Node, Symbol};
use crate::fir::*;
use crate::render::spelling;
use crate::render::text::{self, Part};

impl Builder<'_> {
    pub(super) fn each(&mut self, expressions: List<ExprId>) {
        self.tree[expressions].iter().for_each(|&expression| self.expression(expression));
    }

    pub(super) fn optional(&mut self, role: &'static str, expression: Option<ExprId>) {
        if let Some(expression) = expression {
            self.in_role(role, |this| this.expression(expression));
        }
    }

    /// The contents of a body, which has no node of its own.
    pub(super) fn statements(&mut self, block: ExprId) {
        let ExprKind::Block(statements) = self.tree[block].kind else { return self.expression(block) };
        self.annotations_of(block);
        self.each(statements);
    }

    fn annotations_of(&mut self, id: ExprId) {
        self.each(self.tree.expression_annotations.get(&id).copied().unwrap_or_default());
    }

    /// An expression that is a declaration has its annotations after it.
    fn annotated(&mut self, id: ExprId, add: impl FnOnce(&mut Self)) {
        add(self);
        self.annotations_of(id);
    }

    pub(super) fn expression(&mut self, id: ExprId) {
        let Expr { kind, origin, ty } = self.tree[id];
        let (shown, label) = match kind {
            ExprKind::Declaration(declaration) => return self.annotated(id, |this| this.declaration(declaration)),
            ExprKind::Function { function, .. } => return self.annotated(id, |this| this.function(function, ty)),
            ExprKind::Object(class) => return self.annotated(id, |this| this.declaration(Declaration::Class(class))),
            _ => self.kind_and_label(kind),
        };
        let has_value = !kind.is_statement() && !matches!(shown, FirKind::Return | FirKind::Jump | FirKind::Throw);
        let ty = match kind {
            ExprKind::Annotation { ty, .. }
            | ExprKind::DelegatedConstructorCall { ty, .. }
            | ExprKind::Super { ty, .. } => self.type_ref_names(ty),
            _ => self.type_names(ty).filter(|_| has_value),
        };
        let node = Node { ty, symbol: self.symbol_of(kind), ..node(shown, label, origin, Some(Part::Expr(id))) };
        self.add(node, |this| {
            this.annotations_of(id);
            this.children(id, kind);
        });
    }

    fn kind_and_label(&mut self, kind: ExprKind) -> (FirKind, SmolStr) {
        let labelled = |word: &str, label: Option<Name>| match label {
            Some(label) => format_smolstr!("{word}@{}", self.text(label)),
            None => word.into(),
        };
        let plain = |kind| (kind, SmolStr::default());
        match kind {
            ExprKind::Literal(literal) => (FirKind::Literal, spelling::literal(self.store, literal).into()),
            ExprKind::Template(_) => plain(FirKind::Template),
            ExprKind::Unit => plain(FirKind::Unit),
            ExprKind::Access(access) => (FirKind::Access, self.callee_label(access)),
            ExprKind::Call(call) => (FirKind::Call, self.callee_label(call.callee)),
            ExprKind::CallableReference { access, has_question_mark } => {
                let mark = if has_question_mark { "?" } else { "" };
                (FirKind::CallableReference, format_smolstr!("{mark}::{}", self.callee_label(access)))
            }
            ExprKind::GetClass(_) => plain(FirKind::GetClass),
            ExprKind::This { label, target } => {
                (FirKind::This, labelled("", target.map_or(label, |it| self.receiver_name(it))))
            }
            ExprKind::Super { label, .. } => (FirKind::Super, labelled("", label)),
            ExprKind::SafeCall { .. } => plain(FirKind::SafeCall),
            ExprKind::SafeCallSubject(_) | ExprKind::WhenSubject(_) => plain(FirKind::Subject),
            ExprKind::NotNull(_) => plain(FirKind::NotNull),
            ExprKind::Elvis { .. } => plain(FirKind::Elvis),
            ExprKind::Logic { operator, .. } => (FirKind::Logic, operator.text().into()),
            ExprKind::Equality { operator, .. } => (FirKind::Equality, operator.text().into()),
            ExprKind::Comparison { operator, .. } => (FirKind::Comparison, operator.text().into()),
            ExprKind::TypeOperation { operator, .. } => (FirKind::TypeOperation, operator.text().into()),
            ExprKind::Assignment { .. } => (FirKind::Assignment, "=".into()),
            ExprKind::AugmentedAssignment { operator, .. } | ExprKind::IndexedAugmentedAssignment { operator, .. } => {
                (FirKind::Assignment, operator.assignment_text().into())
            }
            ExprKind::Increment { operator, is_prefix, .. } => (
                FirKind::Increment,
                format_smolstr!("{} {}", if is_prefix { "prefix" } else { "postfix" }, self.text(operator)),
            ),
            ExprKind::When { .. } => plain(FirKind::When),
            ExprKind::Loop { label, is_do_while, .. } => {
                (FirKind::Loop, labelled(if is_do_while { "do-while" } else { "while" }, label))
            }
            ExprKind::Jump { is_break, target } => {
                let label = target.and_then(|target| match self.tree[target].kind {
                    ExprKind::Loop { label, .. } => label,
                    _ => None,
                });
                (FirKind::Jump, labelled(if is_break { "break" } else { "continue" }, label))
            }
            ExprKind::Return { label, target, .. } => {
                (FirKind::Return, labelled("", target.map_or(label, |it| self.receiver_name(Receiver::Function(it)))))
            }
            ExprKind::Throw(_) => plain(FirKind::Throw),
            ExprKind::Try { .. } => plain(FirKind::Try),
            ExprKind::ArrayLiteral(_) => plain(FirKind::ArrayLiteral),
            ExprKind::NamedArgument { name, is_spread, .. } => {
                (FirKind::NamedArgument, format_smolstr!("{}{}", if is_spread { "*" } else { "" }, self.text(name)))
            }
            ExprKind::Spread(_) => plain(FirKind::Spread),
            ExprKind::Annotation { use_site, .. } => (FirKind::Annotation, use_site.map_or("", <&str>::from).into()),
            ExprKind::DelegatedConstructorCall { is_this, .. } => {
                (FirKind::ConstructorDelegation, if is_this { "this" } else { "super" }.into())
            }
            ExprKind::Error(message) => (FirKind::Error, self.text(message).into()),
            ExprKind::Qualifier { package, class, type_arguments, .. } => {
                let name =
                    class.map_or_else(|| self.text(package).replace('/', "."), |it| self.store.readable_class(it));
                (FirKind::Qualifier, (name + &self.written(|types| types.type_arguments(type_arguments))).into())
            }
            ExprKind::ReifiedParameter(parameter) => (FirKind::Qualifier, self.text(self.store[parameter].name).into()),
            ExprKind::Vararg(_) => plain(FirKind::Vararg),
            ExprKind::SamConversion(_) => plain(FirKind::SamConversion),
            ExprKind::SmartCast { is_stable, .. } => {
                (FirKind::SmartCast, if is_stable { "" } else { "unstable" }.into())
            }
            ExprKind::Block(_) | ExprKind::Declaration(_) | ExprKind::Function { .. } | ExprKind::Object(_) => {
                plain(FirKind::Block)
            }
        }
    }

    fn receiver_name(&self, receiver: Receiver) -> Option<Name> {
        match receiver {
            Receiver::Class(class) => Some(self.store.class_name(class).name),
            Receiver::Function(function) => {
                let Function { kind, header, label, .. } = self.tree[function];
                if kind == FunctionKind::Named { Some(header.name) } else { label }
            }
            Receiver::Property(property) => Some(self.tree[property].header.name),
            Receiver::Script => None,
        }
    }

    fn callee_label(&self, access: Access) -> SmolStr {
        let (tree, name) = (self.tree, self.text(access.name));
        let arguments = match access.target {
            Target::Resolved(it) => spelling::angled(&tree[tree[it].type_arguments], |&ty| self.store.readable(ty)),
            _ if access.type_arguments.is_empty() => String::new(),
            _ => self.written(|types| types.type_arguments(access.type_arguments)),
        };
        if arguments.is_empty() { name.into() } else { format_smolstr!("{name}{arguments}") }
    }

    fn symbol_of(&mut self, kind: ExprKind) -> Option<Arc<Symbol>> {
        if let Some(resolution) = kind.resolution() {
            return Some(self.symbol(self.tree[resolution].callable));
        }
        let (Target::Variable(variable) | Target::BackingField(variable, _) | Target::Delegate(variable)) =
            kind.access()?.target
        else {
            return None;
        };
        Some(Arc::new(Symbol { name: text::variable_text(self.tree, self.store, variable), signature: None }))
    }

    fn children(&mut self, id: ExprId, kind: ExprKind) {
        let tree = self.tree;
        match kind {
            _ if kind.access().is_some() || kind.arguments().is_some() => self.receivers_and_arguments(kind),
            ExprKind::SafeCall { receiver, selector } => {
                self.optional("receiver", Some(receiver));
                self.expression(selector);
            }
            ExprKind::TypeOperation { operand, ty, .. } => {
                self.expression(operand);
                self.type_node("", ty);
            }
            ExprKind::When { subject, branches, .. } => {
                subject.into_iter().for_each(|subject| _ = self.in_role("subject", |this| this.variable(subject)));
                branches.ids().for_each(|branch| self.branch(branch, tree[id].origin));
            }
            ExprKind::Loop { condition, body, .. } => {
                self.optional("condition", Some(condition));
                self.statements(body);
            }
            ExprKind::Try { body, catches, finally } => {
                self.expression(body);
                for catch in catches.ids() {
                    let Catch { parameter, body } = tree[catch];
                    let origin = Origin::written(tree[parameter].header.origin.span.cover(tree[body].origin.span));
                    self.add(node(FirKind::Catch, "", origin, Some(Part::Catch(catch))), |this| {
                        this.variable(parameter);
                        this.statements(body);
                    });
                }
                self.optional("finally", finally);
            }
            _ => tree.for_each_child(id, |child| self.expression(child)),
        }
    }

    fn branch(&mut self, id: Id<Branch>, when: Origin) {
        let (tree, Branch { condition, result, .. }) = (self.tree, self.tree[id]);
        let span = tree[condition.unwrap_or(result)].origin.span.cover(tree[result].origin.span);
        let label = if condition.is_none() { "else" } else { "" };
        self.add(node(FirKind::Branch, label, Origin { span, ..when }, Some(Part::Branch(id))), |this| {
            this.optional("condition", condition);
            this.statements(result);
        });
    }

    fn receivers_and_arguments(&mut self, kind: ExprKind) {
        let (tree, store) = (self.tree, self.store);
        let resolution = kind.resolution().map(|resolution| &tree[resolution]);
        let written = kind.access().and_then(|access| access.receiver);
        match resolution.map(|resolution| (resolution.dispatch_receiver, resolution.extension_receiver)) {
            Some((dispatch, extension)) if dispatch.or(extension).is_some() => {
                self.optional("receiver", dispatch);
                self.optional("extension", extension);
            }
            _ => self.optional("receiver", written),
        }
        for (index, &argument) in tree[kind.arguments().unwrap_or_default()].iter().enumerate() {
            let parameter = resolution.and_then(|resolution| {
                store[resolution.callable].parameters.get(*tree[resolution.parameters].get(index)? as usize)
            });
            if let Some(node) = self.in_role("argument", |this| this.expression(argument)) {
                node.parameter = store.text(parameter.map_or(Name::EMPTY, |parameter| parameter.name)).into();
            }
        }
    }
}
