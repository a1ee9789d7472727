//! What a name or a `this` means at the place being printed.

use rustc_hash::FxHashSet;

use super::{Doc, Printer};
use crate::fir::*;

#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// Inside a class, with the label of its `this`.
    Class(ClassId, Option<Name>),
    /// Inside an extension, or a lambda with a receiver.
    Receiver(Receiver, Option<Name>),
    /// Inside a function that a bare `return` leaves.
    Function(FunctionId),
    TypeParameter(TypeParameterId),
    LocalClass(ClassId),
}

/// Every name that is declared or read as a variable.
pub(super) fn variable_names<'a>(tree: &Tree, store: &'a Store) -> FxHashSet<&'a str> {
    let declared = tree[tree.all::<Variable>()].iter().map(|variable| variable.header.name);
    let read = tree[tree.all::<Expr>()].iter().filter_map(|expr| match expr.kind {
        ExprKind::Access(access) => Some(access.name),
        _ => None,
    });
    declared.chain(read).map(|name| store.text(name)).collect()
}

/// The names of what is smart cast anywhere in the file, with [`Name::EMPTY`] for `this`.
pub(super) fn smart_cast_names(tree: &Tree) -> FxHashSet<Name> {
    let name = |expr: &Expr| match expr.kind {
        ExprKind::SmartCast { value, .. } => Some(tree[value].kind.access().map_or(Name::EMPTY, |access| access.name)),
        _ => None,
    };
    tree[tree.all::<Expr>()].iter().filter_map(name).collect()
}

impl<'a> Printer<'a> {
    /// Runs `print`, and leaves the scopes that it has entered.
    pub(super) fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.scopes.len();
        let result = print(self);
        self.scopes.truncate(depth);
        result
    }

    pub(super) fn enter_type_parameters(&mut self, parameters: List<TypeParameterDeclaration>) {
        self.scopes.extend(self.tree[parameters].iter().map(|parameter| Scope::TypeParameter(parameter.symbol)));
    }

    /// Gives one of the compiler's own variables a name that nothing else has.
    pub(super) fn name_temporary(&mut self, variable: VariableId, stem: &'static str) {
        let count = self.name_counts.entry(stem).or_default();
        let name = loop {
            *count += 1;
            let name = if *count == 1 { stem.to_owned() } else { format!("{stem}{count}") };
            if !self.variable_names.contains(name.as_str()) {
                break name;
            }
        };
        self.temporaries.insert(variable, name);
    }

    /// `this` or `this@label`, unless neither would mean `target` here.
    pub(super) fn this_for(&mut self, target: Receiver) -> Option<Doc<'a>> {
        let receivers = self.scopes.iter().rev().filter_map(|scope| match *scope {
            Scope::Class(class, label) => Some((Receiver::Class(class), label)),
            Scope::Receiver(receiver, label) => Some((receiver, label)),
            _ => None,
        });
        if receivers.clone().next()?.0 == target {
            return Some(self.text("this"));
        }
        let label = receivers.clone().find(|it| it.0 == target)?.1?;
        // Even a label further out makes the compiler call this one ambiguous.
        if receivers.filter(|it| it.1 == Some(label)).count() > 1 {
            return None;
        }
        Some(self.labelled_this(Some(label), Some(target)))
    }

    pub(super) fn labelled_this(&mut self, label: Option<Name>, target: Option<Receiver>) -> Doc<'a> {
        if let (Some(_), Some(Receiver::Function(function))) = (label, target) {
            self.named_by_label.insert(function);
        }
        self.text("this") + self.at_label(label)
    }

    pub(super) fn enclosing_classes(&self) -> impl Iterator<Item = ClassId> {
        self.scopes
            .iter()
            .rev()
            .filter_map(|scope| if let Scope::Class(class, _) = *scope { Some(class) } else { None })
    }

    /// What a simple name in a type stands for.
    pub(super) fn classifier_named(&self, name: Name) -> Option<TypeKind> {
        let m = self.module;
        let inherited = |class| {
            let mut holders = [class].into_iter().chain(m.ancestors(class).iter().map(|ancestor| ancestor.0));
            holders.find_map(|holder| {
                m.nested_classifier(holder, name).or_else(|| m.nested_classifier(m.class(holder)?.companion?, name))
            })
        };
        let near = self.scopes.iter().rev().find_map(|scope| match *scope {
            Scope::TypeParameter(parameter) => (m[parameter].name == name).then_some(TypeKind::Parameter(parameter)),
            Scope::LocalClass(class) => (m.class_name(class).name == name).then_some(TypeKind::Class(class)),
            Scope::Class(class, _) => inherited(class).map(TypeKind::Class),
            Scope::Receiver(..) | Scope::Function(_) => None,
        });
        near.or_else(|| m.imported_class(self.file, name).map(TypeKind::Class))
    }
}
