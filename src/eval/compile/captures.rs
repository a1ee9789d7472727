//! What lambdas, local functions and local classes take from the code around them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::fir::*;
use crate::generics::{self, Holder, Rewriting, Strategy};
use crate::resolve::Module;

/// Something that code keeps in a register, and that code inside it can capture.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Key {
    Variable(VariableId),
    This(Receiver),
    /// The closure of a local function.
    Function(FunctionId),
    /// The object that holds what a local class captures.
    Class(ClassId),
    Reified(TypeParameterId),
    /// The token by which a lambda returns from a function around it.
    Return(FunctionId),
    /// The token by which a lambda breaks or continues a loop around it.
    Loop(ExprId),
    /// The receiver of a safe call or of a bound reference.
    Value(ExprId),
}

#[derive(Default)]
pub(super) struct Captures {
    of_declaration: FxHashMap<Declaration, Rc<[Key]>>,
    all: FxHashSet<Key>,
}

impl Captures {
    pub fn of(module: &Module, tree: &Tree, rewriting: Option<&Rewriting>) -> Self {
        let (captures, used, declared) = Default::default();
        let mut walk = Walk { module, tree, rewriting, captures, used, declared, statics: &[] };
        let script = tree.script().map(|script| {
            let variables = tree[script.declarations].iter().filter_map(|&declaration| match declaration {
                Declaration::Variable(variable) => Some(variable),
                _ => None,
            });
            variables.chain(tree[script.parameters].iter().copied()).collect::<Vec<_>>()
        });
        walk.statics = script.as_deref().unwrap_or_default();
        tree[tree.top_level()].iter().for_each(|&declaration| walk.declaration(declaration));
        walk.captures
    }

    pub fn taken_by(&self, declaration: Declaration) -> Rc<[Key]> {
        self.of_declaration.get(&declaration).cloned().unwrap_or_default()
    }

    pub fn is_captured(&self, key: Key) -> bool {
        self.all.contains(&key)
    }
}

/// What a call needs beside its receivers and arguments: the closure of a local function, or of a local class.
pub(super) fn callee_key(module: &Module, callable: CallableId) -> Option<Key> {
    let symbol = &module[module.original(callable)];
    match (&symbol.provenance, symbol.owner) {
        (_, Some(class)) if symbol.kind == CallableKind::Constructor => {
            (module.class_name(class).is_local && !module.is_inner(class)).then_some(Key::Class(class))
        }
        (&Provenance::Source(Declared { declaration: Declaration::Function(function), .. }), _) => {
            (symbol.status().visibility == Visibility::Local).then_some(Key::Function(function))
        }
        _ => None,
    }
}

pub(super) fn reified_parameter(module: &Module, ty: Type) -> Option<TypeParameterId> {
    match module.head(ty) {
        TypeKind::Parameter(parameter) if module[parameter].is_reified => Some(parameter),
        _ => None,
    }
}

/// Where code finds what it needs to make a value of a type.
pub(super) fn type_keys(module: &Module, rewriting: Option<&Rewriting>, ty: Type) -> Vec<Key> {
    let Some(rewriting) = rewriting.filter(|it| it.strategy == Strategy::TypePassing) else {
        let with_elements = std::iter::successors(Some(ty), |&ty| module.array_element_type(ty));
        return with_elements.filter_map(|ty| reified_parameter(module, ty)).map(Key::Reified).collect();
    };
    let key = |parameter| match rewriting.holder(parameter) {
        Some(Holder::Instance(class)) => Some(Key::This(Receiver::Class(class))),
        holder => (holder.is_some() || module[parameter].is_reified).then_some(Key::Reified(parameter)),
    };
    generics::parameters_in(module, ty).into_iter().filter_map(key).collect()
}

struct Walk<'a> {
    module: &'a Module,
    tree: &'a Tree,
    rewriting: Option<&'a Rewriting<'a>>,
    captures: Captures,
    used: Vec<Key>,
    declared: Vec<Key>,
    /// The variables of a script, which any code can reach.
    statics: &'a [VariableId],
}

impl Walk<'_> {
    /// Records what a local declaration uses and does not declare.
    fn closure(&mut self, declaration: Declaration) {
        let outer = (std::mem::take(&mut self.used), std::mem::take(&mut self.declared));
        self.declaration(declaration);
        let mut seen: FxHashSet<Key> = self.declared.iter().copied().collect();
        let free: Rc<[Key]> = self.used.iter().copied().filter(|&key| seen.insert(key)).collect();
        (self.used, self.declared) = outer;
        self.used.extend(free.iter());
        self.captures.all.extend(free.iter());
        self.captures.of_declaration.insert(declaration, free);
    }

    fn declaration(&mut self, declaration: Declaration) {
        let tree = self.tree;
        match declaration {
            Declaration::Class(class) => {
                self.declared.extend([Key::This(Receiver::Class(tree[class].id)), Key::Class(tree[class].id)]);
                tree[tree[class].members].iter().for_each(|&member| self.declaration(member));
            }
            Declaration::Function(id) => {
                let function = &tree[id];
                self.declared.extend([Key::This(Receiver::Function(id)), Key::Function(id), Key::Return(id)]);
                self.declared.extend(tree[function.type_parameters].iter().map(|it| Key::Reified(it.symbol)));
                tree[function.parameters].iter().for_each(|&it| self.declaration(Declaration::Variable(it)));
                function.delegation.into_iter().chain(function.body).for_each(|expr| self.expr(expr));
            }
            Declaration::Variable(id) => {
                let variable = &tree[id];
                self.declared.extend([Key::Variable(id), Key::This(Receiver::Property(id))]);
                variable.initializer.into_iter().chain(variable.delegate).for_each(|expr| self.expr(expr));
                variable
                    .getter
                    .into_iter()
                    .chain(variable.setter)
                    .for_each(|it| self.declaration(Declaration::Function(it)));
                variable.field.into_iter().for_each(|field| self.declaration(Declaration::Variable(field)));
            }
            Declaration::Initializer(block) => self.expr(block),
            Declaration::Script(_) => {}
        }
    }

    fn use_type(&mut self, ty: Type) {
        self.used.extend(type_keys(self.module, self.rewriting, ty));
    }

    fn expr(&mut self, expr: ExprId) {
        let (m, tree, kind) = (self.module, self.tree, self.tree[expr].kind);
        if let Some(resolution) = kind.resolution().map(|resolution| tree[resolution]) {
            let written = kind.access().and_then(|access| access.receiver);
            let receivers = resolution.dispatch_receiver.into_iter().chain(resolution.extension_receiver);
            receivers.filter(|&receiver| Some(receiver) != written).for_each(|receiver| self.expr(receiver));
            self.used.extend(callee_key(m, resolution.callable));
            tree[resolution.type_arguments].iter().for_each(|&ty| self.use_type(ty));
        }
        self.rewriting.and_then(|it| it.made_by(tree, expr)).into_iter().for_each(|ty| self.use_type(ty));
        match kind {
            ExprKind::Access(Access { target: Target::Variable(variable) | Target::Delegate(variable), .. })
                if matches!(tree[variable].kind, VariableKind::Local | VariableKind::Parameter)
                    && !self.statics.contains(&variable) =>
            {
                self.used.push(Key::Variable(variable))
            }
            ExprKind::WhenSubject(variable) => self.used.push(Key::Variable(variable)),
            ExprKind::Access(Access { target: Target::BackingField(_, Some(receiver)), .. })
            | ExprKind::Super { receiver: Some(receiver), .. } => self.expr(receiver),
            ExprKind::This { target: Some(Receiver::Class(class)), .. }
                if m.kind_of(class) == Some(ClassKind::Object) => {}
            ExprKind::This { target: Some(receiver), .. } if receiver != Receiver::Script => {
                self.used.push(Key::This(receiver))
            }
            ExprKind::Return { target: Some(function), .. } => self.used.push(Key::Return(function)),
            ExprKind::Jump { target: Some(target), .. } => self.used.push(Key::Loop(target)),
            ExprKind::Loop { .. } => self.declared.push(Key::Loop(expr)),
            ExprKind::TypeOperation { ty, .. } => self.use_type(tree[ty].ty),
            ExprKind::ReifiedParameter(parameter) => self.used.push(Key::Reified(parameter)),
            ExprKind::When { subject, .. } => self.declared.extend(subject.map(Key::Variable)),
            ExprKind::Try { catches, .. } => {
                self.declared.extend(tree[catches].iter().map(|it| Key::Variable(it.parameter)))
            }
            ExprKind::Function { function, .. } => return self.closure(Declaration::Function(function)),
            ExprKind::Object(class) => return self.closure(Declaration::Class(class)),
            ExprKind::Declaration(declaration @ Declaration::Function(function)) => {
                self.declared.push(Key::Function(function));
                return self.closure(declaration);
            }
            ExprKind::Declaration(declaration @ Declaration::Class(class)) => {
                self.declared.push(Key::Class(tree[class].id));
                return self.closure(declaration);
            }
            ExprKind::Declaration(declaration) => return self.declaration(declaration),
            _ => {}
        }
        tree.for_each_child(expr, |child| self.expr(child));
    }
}
