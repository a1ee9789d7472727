//! Named functions, parameters, bodies and contracts.

use smallvec::SmallVec;

use super::build::{LOCAL, made, made_header};
use super::modifiers::ModifierList;
use super::{Container, Lowering};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

const FUNCTION_MODIFIERS: Modifiers = Modifiers::EXPECT
    .union(Modifiers::ACTUAL)
    .union(Modifiers::EXTERNAL)
    .union(Modifiers::OVERRIDE)
    .union(Modifiers::INLINE)
    .union(Modifiers::OPERATOR)
    .union(Modifiers::INFIX)
    .union(Modifiers::TAILREC)
    .union(Modifiers::SUSPEND);

const PARAMETER_MODIFIERS: Modifiers = Modifiers::VARARG.union(Modifiers::CROSSINLINE).union(Modifiers::NOINLINE);

/// How a parameter gets its type, and whether `_` is a name for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Typing {
    /// Of a named function or a constructor.
    Required,
    /// Of a `catch` or a `context`.
    RequiredMaybeUnused,
    /// Of a lambda or an anonymous function.
    Inferred,
    /// Of a setter, with the type of its property.
    Defaults(TypeRefId),
}

impl Lowering<'_> {
    pub(super) fn named_function(&mut self, node: Node, container: Container) -> FunctionId {
        let parts = Parts::of(node);
        let label = self.own_label(node);
        let modifiers = self.modifiers(parts.modifiers);
        let mut header = self.header(&parts, &modifiers, FUNCTION_MODIFIERS);
        if container == Container::Block {
            header.status.visibility = Visibility::Local;
        }
        if parts.name.is_none() {
            self.report("FUNCTION_DECLARATION_WITH_NO_NAME", node.span, "this function needs a name");
        }
        let function = Function::new(header, FunctionKind::Named, self.result_type(&parts));
        self.complete_function(Function { label, is_label_written: label.is_some(), ..function }, &parts, &modifiers)
    }

    pub(super) fn result_type(&mut self, parts: &Parts) -> TypeRefId {
        self.written_type_or(parts, if parts.has_equals { Type::UNKNOWN } else { Type::UNIT })
    }

    /// Adds all that follows `fun`, but for the name and the result type.
    pub(super) fn complete_function(
        &mut self,
        function: Function,
        parts: &Parts,
        modifiers: &ModifierList,
    ) -> FunctionId {
        let typing = if function.kind == FunctionKind::Named { Typing::Required } else { Typing::Inferred };
        self.scoped(|this| {
            this.within_function(function, |this, id| {
                this.tree[id].type_parameters = this.declare_type_parameters(parts);
                this.tree[id].context_parameters = this.context_parameters(modifiers);
                this.tree[id].receiver = parts.receiver.map(|receiver| this.type_ref(receiver));
                this.tree[id].parameters = this.parameters(parts.parameters, typing);
                this.fill_body(id, parts);
            })
        })
    }

    /// Adds the function first, so that a `return` in the parts that `fill` lowers can point at it.
    pub(super) fn within_function(
        &mut self,
        function: Function,
        fill: impl FnOnce(&mut Self, FunctionId),
    ) -> FunctionId {
        let id = self.tree.add(function);
        self.functions.push(id);
        fill(self, id);
        self.functions.pop();
        id
    }

    pub(super) fn fill_body(&mut self, function: FunctionId, parts: &Parts) {
        if let Some(effects) = parts.contract {
            let list = self.collect_each(effects.children_of(CONTRACT_EFFECT), |this, effect| {
                this.expression_in(effect, "The contract effect is not an expression")
            });
            self.tree[function].contract = Some(self.written(ExprKind::ArrayLiteral(list), effects.span));
        }
        if let Some(block) = parts.body {
            let body = self.body(Some(block), block.span);
            self.tree[function].body = Some(body);
            self.set_contract_apart(function, body);
        } else if parts.has_equals {
            let value = self.required(parts.value, parts.span, "Function has no body (but should)");
            self.tree[function].body = Some(self.returning_body(function, value));
        }
    }

    /// A `contract { }` that opens a body gets a block of its own.
    fn set_contract_apart(&mut self, function: FunctionId, body: ExprId) {
        let ExprKind::Block(statements) = self.tree[body].kind else { return };
        let Some(first) = statements.get(0) else { return };
        let call = self.tree[first];
        if self.is_contract_call(call) {
            self.tree[first] = self.block_of(&[call], self.tree[call].origin.with(Sugar::ImplicitBlock));
            self.tree[function].contract.get_or_insert(call);
        }
    }

    fn is_contract_call(&self, statement: ExprId) -> bool {
        let ExprKind::Call(Call { callee, arguments, .. }) = &self.tree[statement].kind else { return false };
        let receiver_of = |expression: ExprId, name: &str| match self.tree[expression].kind {
            ExprKind::Access(access) if self.store.text(access.name) == name => Some(access.receiver),
            _ => None,
        };
        let is_package = |receiver| Some(receiver_of(receiver_of(receiver, "contracts")??, "kotlin")?.is_none());
        callee.name == Name::CONTRACT
            && matches!(self.tree[*arguments], [lambda] if matches!(self.tree[lambda].kind, ExprKind::Function { .. }))
            && callee.receiver.is_none_or(|receiver| is_package(receiver) == Some(true))
    }

    pub(super) fn context_parameters(&mut self, modifiers: &ModifierList) -> List<VariableId> {
        let Some(list) = modifiers.context_parameters else { return List::EMPTY };
        let parameters = list.children().filter_map(|node| match node.kind {
            VALUE_PARAMETER => Some(self.parameter(node, Typing::RequiredMaybeUnused)),
            CONTEXT_RECEIVER => Some(self.context_receiver(node)),
            _ => None,
        });
        let parameters: Vec<_> = parameters.collect();
        self.tree.add_list(parameters)
    }

    /// The older form, `context(Type)`, which may have a label in place of a name.
    fn context_receiver(&mut self, node: Node) -> VariableId {
        let header =
            made_header(self.label_in(node).unwrap_or_default(), made(node.span, Sugar::ImplicitReceiver), LOCAL);
        let ty = self.required_type(node.child(TYPE_REFERENCE), node.span);
        self.tree.add(Variable::new(header, VariableKind::Parameter, ty))
    }

    pub(super) fn parameters(&mut self, list: Option<Node>, typing: Typing) -> List<VariableId> {
        let parameters: SmallVec<[_; 8]> =
            items(list, VALUE_PARAMETER).map(|node| self.parameter(node, typing)).collect();
        self.tree.add_list(parameters)
    }

    pub(super) fn parameter(&mut self, node: Node, typing: Typing) -> VariableId {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let code = match self.functions.last().map(|&function| self.tree[function].kind) {
            _ if typing == Typing::RequiredMaybeUnused => "VAL_OR_VAR_ON_CATCH_PARAMETER",
            Some(FunctionKind::SecondaryConstructor) => "VAL_OR_VAR_ON_SECONDARY_CONSTRUCTOR_PARAMETER",
            _ => "VAL_OR_VAR_ON_FUN_PARAMETER",
        };
        self.forbid_keyword(&parts, code);
        self.parameter_of(&parts, &modifiers, typing)
    }

    pub(super) fn forbid_keyword(&mut self, parameter: &Parts, code: &'static str) {
        if parameter.keyword.is_some() {
            self.report(code, parameter.span, "only a parameter of a primary constructor takes `val` or `var`");
        }
    }

    pub(super) fn parameter_of(&mut self, parts: &Parts, modifiers: &ModifierList, typing: Typing) -> VariableId {
        let mut header = match typing {
            Typing::Required | Typing::Defaults(_) => self.header(parts, modifiers, Modifiers::empty()),
            Typing::RequiredMaybeUnused | Typing::Inferred => self.local_header(parts, modifiers),
        };
        header.status = Status { modifiers: modifiers.status.modifiers & PARAMETER_MODIFIERS, ..LOCAL };
        let ty = match (parts.ty, typing) {
            (Some(_), _) | (None, Typing::Inferred) => self.written_or_inferred_type(parts),
            (None, Typing::Defaults(ty)) => ty,
            (None, _) => {
                self.report("VALUE_PARAMETER_WITHOUT_EXPLICIT_TYPE", parts.span, "this parameter needs a type");
                self.error_type("No type for parameter", parts.span)
            }
        };
        let initializer = self.value_of(parts, "Should have default value");
        self.tree.add(Variable { initializer, ..Variable::new(header, VariableKind::Parameter, ty) })
    }

    /// The expression after `=`, if there is that sign.
    pub(super) fn value_of(&mut self, parts: &Parts, reason: &str) -> Option<ExprId> {
        parts.has_equals.then(|| self.required(parts.value, parts.span, reason))
    }
}
