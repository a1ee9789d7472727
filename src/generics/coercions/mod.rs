//! Finds what has to happen to each value on its way from where it is made to where it is used.

mod calls;

use rustc_hash::FxHashMap;

use super::{Environment, Rewriting, Strategy, erased_element, erasure, is_unboxed};
use crate::fir::*;
use crate::resolve::Module;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coercion {
    pub change: Option<Change>,
    /// The supertype that the value then moves to, which takes no work at run time.
    pub upcast: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Box,
    Unbox(Type),
    /// Before `?:`, `?.` or `==`, which look for null first.
    UnboxUnlessNull(Type),
    /// Checks the class of a value whose place does not vouch for it.
    Cast(Type),
}

/// Where a value goes.
#[derive(Clone, Copy)]
struct Slot {
    /// The type of the place in the compiled program.
    held: Type,
    /// The type that the source asks for, if the value is handed over and not only looked at.
    asked: Option<Type>,
}

impl Slot {
    fn of(ty: Type) -> Self {
        Self { held: ty, asked: Some(ty) }
    }

    fn looking_at(held: Type) -> Self {
        Self { held, asked: None }
    }
}

/// Rewrites the code of one clone.
pub(super) struct Walk<'r, 'p> {
    rewriting: &'r mut Rewriting<'p>,
    module: &'p Module,
    tree: &'p Tree,
    file: FileId,
    environment: Environment,
    results: FxHashMap<FunctionId, Option<Slot>>,
    /// The expressions that may need clones.
    pub uses: Vec<ExprId>,
    /// The declarations that it has come by, templates too.
    pub declarations: Vec<Declaration>,
}

impl<'r, 'p> Walk<'r, 'p> {
    pub fn new(rewriting: &'r mut Rewriting<'p>, file: FileId, environment: Environment) -> Self {
        let (module, tree) = (rewriting.module, rewriting.trees[file.0 as usize]);
        let (results, uses, declarations) = Default::default();
        Self { rewriting, module, tree, file, environment, results, uses, declarations }
    }

    fn settled(&self, ty: Type) -> Type {
        self.rewriting.settled(self.environment, ty)
    }

    fn type_of(&self, expr: ExprId) -> Type {
        self.settled(self.tree[expr].ty)
    }

    fn nullable(&self, ty: Type) -> Type {
        self.module.marked_nullable(ty, true)
    }

    /// Leaves a template to its clones, but not the classes that are only nested in it.
    pub fn declaration(&mut self, declaration: Declaration) {
        let tree = self.tree;
        self.declarations.push(declaration);
        if !self.rewriting.is_template(Declared { file: self.file, declaration }) {
            return self.contents(declaration);
        }
        if let Declaration::Class(class) = declaration {
            let nested = tree[tree[class].members].iter().filter(|member| matches!(member, Declaration::Class(_)));
            nested.for_each(|&nested| self.declaration(nested));
        }
    }

    pub fn contents(&mut self, declaration: Declaration) {
        let tree = self.tree;
        self.rewriting.size += 1;
        match declaration {
            Declaration::Class(class) => {
                let is_clone = self.rewriting.is_template(Declared { file: self.file, declaration });
                let members = tree[tree[class].members].iter();
                members
                    .filter(|it| !is_clone || !matches!(it, Declaration::Class(_)))
                    .for_each(|&it| self.declaration(it))
            }
            Declaration::Script(script) => tree[tree[script].declarations].iter().for_each(|&it| self.declaration(it)),
            Declaration::Initializer(block) => self.expr(block, None),
            Declaration::Function(function) => {
                let result = self.settled(tree[tree[function].return_type].ty);
                self.function(function, tree[function].symbol.map_or(result, |it| self.rewriting.result_of(it, result)))
            }
            Declaration::Variable(id) => {
                let variable = &tree[id];
                variable.initializer.into_iter().for_each(|value| self.expr(value, Some(self.slot_of(id))));
                variable.delegate.into_iter().for_each(|it| self.expr(it, Some(Slot::of(self.type_of(it)))));
                let accessors = variable.getter.into_iter().chain(variable.setter).map(Declaration::Function);
                accessors.chain(variable.field.map(Declaration::Variable)).for_each(|part| self.contents(part));
            }
        }
    }

    fn slot_of(&self, variable: VariableId) -> Slot {
        Slot::of(self.settled(self.tree[self.tree[variable].ty].ty))
    }

    fn function(&mut self, id: FunctionId, held: Type) {
        let (tree, function) = (self.tree, &self.tree[id]);
        let asked = Some(self.settled(tree[function.return_type].ty)).filter(|&ty| !self.module.is_unit(ty));
        self.results.insert(id, asked.map(|_| Slot { held, asked }));
        if self.rewriting.strategy == Strategy::TypePassing {
            self.rewriting.size += function.type_parameters.len();
        }
        tree[function.parameters].iter().for_each(|&parameter| self.contents(Declaration::Variable(parameter)));
        function.delegation.into_iter().chain(function.body).for_each(|expr| self.expr(expr, None));
    }

    /// There is no slot for a value that is dropped, or used in whatever form it has.
    fn expr(&mut self, id: ExprId, slot: Option<Slot>) {
        self.rewriting.size += 1;
        let (Some(held), Some(slot)) = (self.produce(id, slot), slot) else { return };
        self.record(id, self.coercion(id, held, slot));
    }

    fn record(&mut self, id: ExprId, coercion: Coercion) {
        if coercion != Coercion::default() {
            self.rewriting.coercions.insert((self.environment, self.file, id), coercion);
        }
    }

    fn coercion(&self, id: ExprId, held: Type, slot: Slot) -> Coercion {
        let (m, ty) = (self.module, self.type_of(id));
        let (from, to) = (erasure(m, held), erasure(m, slot.held));
        let is_lost = m.class_of(ty) != Some(from) && to != ClassId::UNIT && !m.inherits(from, to)
            || self.is_narrower_array(held, slot.held);
        let change = match (is_unboxed(m, held), is_unboxed(m, slot.held)) {
            _ if m.is_nothing_like(ty) => return Coercion::default(),
            (true, false) => Some(Change::Box),
            (false, true) => Some(Change::Unbox(slot.held)),
            _ if is_lost => return Coercion { change: Some(Change::Cast(slot.held)), upcast: None },
            _ => None,
        };
        Coercion { change, upcast: slot.asked.filter(|&asked| self.moves_up(id, asked)) }
    }

    fn is_narrower_array(&self, held: Type, wanted: Type) -> bool {
        let m = self.module;
        let element =
            m.arguments(wanted).first().filter(|it| matches!(it.variance, Variance::Invariant | Variance::Out));
        let (Some(parameter), Some(element)) = (erased_element(m, held), element) else { return false };
        !m.inherits(erasure(m, m.parameter_type(parameter)), erasure(m, element.ty))
    }

    fn moves_up(&self, id: ExprId, asked: Type) -> bool {
        let (m, ty) = (self.module, self.type_of(id));
        match self.tree[id].kind {
            ExprKind::SmartCast { value, .. } if m.is_subtype(self.type_of(value), asked) => {
                self.moves_up(value, asked)
            }
            ExprKind::Function { .. } | ExprKind::CallableReference { .. } | ExprKind::Vararg(_) => false,
            _ if self.rewriting.strategy == Strategy::Boxing && erasure(m, ty) == erasure(m, asked) => false,
            _ => m.is_subtype(ty, asked) && !m.is_subtype(asked, self.nullable(ty)),
        }
    }

    /// Walks an expression, and gives the type of the place that its value is in. Gives nothing if there is no
    /// value, or if it is its parts that go to `slot`.
    fn produce(&mut self, id: ExprId, slot: Option<Slot>) -> Option<Type> {
        let (m, tree, ty) = (self.module, self.tree, self.type_of(id));
        let reference = Some(Slot::looking_at(self.nullable(ty)));
        // Branches that all give a number share one box.
        let joins = is_unboxed(m, ty) || slot.is_some_and(|slot| slot.asked.is_none());
        let branch = slot.filter(|_| !m.is_unit(ty)).map(|slot| if joins { Slot::of(ty) } else { slot });
        match tree[id].kind {
            ExprKind::Access(Access { target: Target::Variable(variable), receiver, .. }) => {
                receiver.into_iter().for_each(|receiver| self.expr(receiver, None));
                return Some(self.slot_of(variable).held);
            }
            ExprKind::WhenSubject(variable) => return Some(self.slot_of(variable).held),
            kind if let Some(resolution) = kind.resolution() => return Some(self.call(id, &tree[resolution])),
            ExprKind::Block(statements) => {
                let last = tree[statements].last();
                tree[statements].iter().for_each(|it| self.expr(*it, slot.filter(|_| Some(it) == last)));
                return None;
            }
            ExprKind::When { subject, branches, .. } => {
                subject.into_iter().for_each(|subject| self.contents(Declaration::Variable(subject)));
                for it in &tree[branches] {
                    it.condition.into_iter().for_each(|condition| self.condition(condition));
                    self.expr(it.result, branch);
                }
                return joins.then_some(ty);
            }
            ExprKind::Try { body, catches, finally } => {
                self.expr(body, branch);
                tree[catches].iter().for_each(|catch| self.expr(catch.body, branch));
                finally.into_iter().for_each(|finally| self.expr(finally, None));
                return joins.then_some(ty);
            }
            ExprKind::Elvis { left, right } => {
                match tree[left].kind {
                    ExprKind::SafeCall { receiver, selector } if is_unboxed(m, ty) => {
                        self.safe_call(receiver, selector, Some(Slot::looking_at(ty)))
                    }
                    _ if is_unboxed(m, ty) => self.opened(left),
                    _ => self.expr(left, reference),
                }
                self.expr(right, slot.map(|_| Slot::of(ty)));
            }
            ExprKind::SafeCall { receiver, selector } => self.safe_call(receiver, selector, slot.and(reference)),
            ExprKind::NotNull(operand) if !is_unboxed(m, self.type_of(operand)) => {
                self.expr(operand, reference);
                return Some(self.nullable(ty));
            }
            ExprKind::SmartCast { value, .. } => return self.produce(value, None),
            ExprKind::NamedArgument { value, .. } => {
                self.expr(value, slot);
                return None;
            }
            ExprKind::Logic { left, right, .. } => [left, right].into_iter().for_each(|it| self.condition(it)),
            ExprKind::Loop { condition, body, .. } => {
                self.condition(condition);
                self.expr(body, None);
            }
            ExprKind::Equality { operator, left, right } => self.equality(operator, [left, right]),
            ExprKind::TypeOperation { operator, operand, .. } => {
                let own = self.type_of(operand);
                let stays = is_unboxed(m, own) && own == ty && operator == TypeOperator::As;
                self.expr(operand, Some(Slot::looking_at(if stays { own } else { Type::NULLABLE_ANY })));
                let is_test = matches!(operator, TypeOperator::Is | TypeOperator::IsNot);
                return Some(if stays || is_test { ty } else { self.nullable(ty) });
            }
            ExprKind::Assignment { target, value } => {
                let held = self.produce(target, None);
                self.expr(value, held.map(|held| Slot { held, asked: Some(self.declared_type(target)) }));
            }
            ExprKind::Return { target, value, .. } => {
                self.expr(value, target.and_then(|target| *self.results.get(&target)?))
            }
            ExprKind::Throw(exception) => self.expr(exception, Some(Slot::looking_at(Type::THROWABLE))),
            ExprKind::Vararg(elements) => {
                self.elements(elements, m.array_element_type(ty).unwrap_or(Type::NULLABLE_ANY), ty)
            }
            ExprKind::Function { function, .. } => self.lambda(function, None),
            ExprKind::SamConversion(value) => self.conversion(id, value),
            ExprKind::Object(class) => {
                self.uses.push(id);
                self.declaration(Declaration::Class(class));
            }
            ExprKind::Declaration(declaration) => self.declaration(declaration),
            _ => tree.for_each_child(id, |child| self.expr(child, None)),
        }
        Some(ty)
    }

    fn declared_type(&self, target: ExprId) -> Type {
        match self.tree[target].kind {
            ExprKind::SmartCast { value, .. } => self.type_of(value),
            _ => self.type_of(target),
        }
    }

    /// A number that may be null is tested, and then used without its box.
    fn opened(&mut self, id: ExprId) {
        let (ty, number) = (self.type_of(id), self.module.with_nullability(self.type_of(id), false));
        self.expr(id, Some(Slot::looking_at(ty)));
        if !is_unboxed(self.module, ty) && is_unboxed(self.module, number) {
            self.record(id, Coercion { change: Some(Change::UnboxUnlessNull(number)), upcast: None });
        }
    }

    fn condition(&mut self, id: ExprId) {
        self.expr(id, Some(Slot::looking_at(Type::BOOLEAN)));
    }

    fn safe_call(&mut self, receiver: ExprId, selector: ExprId, slot: Option<Slot>) {
        let is_on_number = |resolution: Id<Resolution>| {
            let callee = &self.module[self.module.original(self.tree[resolution].callable)];
            callee.receiver.is_none_or(|receiver| is_unboxed(self.module, receiver))
        };
        match self.tree[selector].kind.resolution().is_some_and(is_on_number) {
            true => self.opened(receiver),
            false => self.expr(receiver, Some(Slot::looking_at(self.type_of(receiver)))),
        }
        self.expr(selector, slot);
    }

    /// Two numbers are compared as they are, even if one of them may be null. Anything else is compared as references.
    fn equality(&mut self, operator: EqualityOperator, operands: [ExprId; 2]) {
        let (m, types) = (self.module, operands.map(|operand| self.type_of(operand)));
        let is_identity = matches!(operator, EqualityOperator::Identical | EqualityOperator::NotIdentical);
        let is_number = |&ty: &Type| is_unboxed(m, if is_identity { ty } else { m.with_nullability(ty, false) });
        let are_numbers = types.iter().all(is_number) && types.iter().any(|&ty| is_unboxed(m, ty));
        for operand in operands {
            match self.tree[operand].kind {
                ExprKind::SafeCall { .. } if !is_identity => self.expr(operand, None),
                _ if are_numbers => self.opened(operand),
                _ => self.expr(operand, Some(Slot::looking_at(Type::NULLABLE_ANY))),
            }
        }
    }
}
