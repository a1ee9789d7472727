//! The classic ways to compile generic code, as rewritings of the resolved tree.
//!
//! A rewritten program shares its nodes with the original. A clone is a declaration under an [`Environment`], which
//! gives its type parameters their types, and each expression of each clone may carry a [`Coercion`]. The Kotlin
//! printer shows that, and the evaluator runs it.

mod coercions;
mod expansion;
mod signatures;
mod types;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use coercions::{Change, Coercion};
pub use expansion::Divergence;
pub use types::{canonical, erased_element, erased_instance, erasure, is_unboxed, parameters_in, seen_as};

use crate::fir::*;
use crate::resolve::Module;

/// How generic code is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Strategy {
    /// One erased body, with boxes and casts around it: Kotlin's way on the JVM
    Boxing,
    /// One clone for each list of type arguments: the way of C++ and Rust
    Expansion,
    /// One body that gets its type arguments at run time: the way of Swift, and of .NET for references
    TypePassing,
}

impl Strategy {
    pub const ALL: [Self; 3] = [Self::Boxing, Self::Expansion, Self::TypePassing];
}

/// The types that a clone was made for. Code outside any clone has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Environment(u32);

type Bindings = Vec<(TypeParameterId, Type)>;

pub struct Rewriting<'p> {
    pub strategy: Strategy,
    module: &'p Module,
    trees: Vec<&'p Tree>,
    environments: IndexSet<Bindings, FxBuildHasher>,
    coercions: FxHashMap<(Environment, FileId, ExprId), Coercion>,
    /// In the order in which they were reached.
    clones: FxHashMap<Declared, Vec<Environment>>,
    /// What declares each type parameter that is known at run time.
    holders: FxHashMap<TypeParameterId, Holder>,
    /// How many nodes the rewritten tree has.
    pub size: usize,
}

/// Where the argument for a type parameter is at run time.
#[derive(Clone, Copy)]
pub enum Holder {
    /// In a hidden parameter of a function or a property.
    Call,
    /// In each instance of a class.
    Instance(ClassId),
}

impl<'p> Rewriting<'p> {
    /// Only expansion can fail.
    pub fn new(strategy: Strategy, module: &'p Module, trees: Vec<&'p Tree>) -> Result<Self, Divergence> {
        let (environments, (coercions, clones, holders)) = (IndexSet::from_iter([Vec::new()]), Default::default());
        let mut rewriting = Self { strategy, module, trees, environments, coercions, clones, holders, size: 0 };
        if strategy != Strategy::Boxing {
            rewriting.find_holders();
        }
        expansion::rewrite_all(&mut rewriting)?;
        let nodes = |it: &Coercion| usize::from(it.change.is_some()) + usize::from(it.upcast.is_some());
        rewriting.size += rewriting.coercions.values().map(nodes).sum::<usize>();
        Ok(rewriting)
    }

    fn find_holders(&mut self) {
        let m = self.module;
        for &tree in &self.trees {
            for class in tree[tree.all::<ClassDeclaration>()].iter().filter(|it| it.kind != ClassKind::TypeAlias) {
                let own = tree[class.type_parameters].iter();
                self.holders.extend(own.map(|parameter| (parameter.symbol, Holder::Instance(class.id))));
            }
            let functions = tree[tree.all::<Function>()].iter().filter_map(|function| function.symbol);
            let properties = tree[tree.all::<Variable>()].iter().filter_map(|property| property.symbol);
            for callable in functions.chain(properties).filter(|&it| m[it].kind != CallableKind::Constructor) {
                // The library would call such an override without its types.
                if !m[callable].type_parameters.is_empty() && !self.overrides_library(callable) {
                    self.holders.extend(m[callable].type_parameters.iter().map(|&it| (it, Holder::Call)));
                }
            }
        }
    }

    fn overrides_library(&self, callable: CallableId) -> bool {
        let (m, is_source) = (self.module, |it| self.source_of(it).is_some());
        m[callable].is(Modifiers::OVERRIDE) && m.any_overridden(callable, &|base| !is_source(m.original(base)))
    }

    /// Nothing for a parameter that is erased.
    pub fn holder(&self, parameter: TypeParameterId) -> Option<Holder> {
        self.holders.get(&parameter).copied()
    }

    /// The type parameters whose arguments a call gives, as values or by its choice of a clone.
    pub fn call_parameters(&self, callable: CallableId) -> &'p [TypeParameterId] {
        let parameters = &self.module[callable].type_parameters;
        let is_held = parameters.first().is_some_and(|&first| matches!(self.holder(first), Some(Holder::Call)));
        if is_held { parameters } else { &[] }
    }

    /// The type parameters whose arguments an instance of the class has, those from around the class too.
    pub fn instance_parameters(&self, class: ClassId) -> &'p [TypeParameterId] {
        let symbol = self.module.class(class).filter(|_| self.strategy != Strategy::Boxing);
        let is_users = symbol.and_then(|it| it.source).is_some_and(|source| self.tree(source.file).is_some());
        if is_users { self.module.type_parameters_of(class) } else { &[] }
    }

    fn tree(&self, file: FileId) -> Option<&'p Tree> {
        self.trees.get(file.0 as usize).copied()
    }

    fn source_of(&self, callable: CallableId) -> Option<Declared> {
        let Provenance::Source(source) = self.module[callable].provenance else { return None };
        self.tree(source.file).map(|_| source)
    }

    /// Whether only the clones of a declaration are left in the program.
    pub fn is_template(&self, Declared { file, declaration }: Declared) -> bool {
        let Some(tree) = self.tree(file).filter(|_| self.strategy == Strategy::Expansion) else { return false };
        let is_generic = |class| !self.instance_parameters(class).is_empty();
        match (declaration, tree.symbol(declaration)) {
            (Declaration::Class(class), _) => tree[class].kind != ClassKind::TypeAlias && is_generic(tree[class].id),
            (_, Some(it)) => !self.call_parameters(it).is_empty() || self.module[it].owner.is_some_and(is_generic),
            _ => false,
        }
    }

    /// The clones of a template that belong inside the clone `around`.
    pub fn clones(&self, template: Declared, around: Environment) -> impl Iterator<Item = Environment> {
        let agrees = move |&(parameter, ty): &_| self.argument(around, parameter).is_none_or(|outer| outer == ty);
        let all = self.clones.get(&template).into_iter().flatten().copied();
        all.filter(move |&clone| self.bindings(clone).iter().all(agrees))
    }

    /// How many clones there are of classes, and of functions and properties with type parameters of their own.
    pub fn clone_count(&self) -> usize {
        let is_counted = |template: &Declared| {
            let symbol = self.tree(template.file).and_then(|tree| tree.symbol(template.declaration));
            symbol.is_none_or(|symbol| !self.call_parameters(symbol).is_empty())
        };
        self.clones.iter().filter(|entry| is_counted(entry.0)).map(|entry| entry.1.len()).sum()
    }

    fn bindings(&self, environment: Environment) -> &Bindings {
        &self.environments[environment.0 as usize]
    }

    pub fn argument(&self, environment: Environment, parameter: TypeParameterId) -> Option<Type> {
        self.bindings(environment).iter().find(|binding| binding.0 == parameter).map(|binding| binding.1)
    }

    /// What a type of the original is in a clone.
    pub fn settled(&self, environment: Environment, ty: Type) -> Type {
        let mut argument = |leaf| match leaf {
            TypeKind::Parameter(parameter) => self.argument(environment, parameter).map(Projection::from),
            _ => None,
        };
        self.module.replace(ty, Contents::PARAMETER, &mut argument)
    }

    /// A type argument in the one form that clones and objects are told apart by.
    pub fn type_argument(&self, environment: Environment, ty: Type) -> Type {
        self.settled(environment, canonical(self.module, ty, &|parameter| self.holders.contains_key(&parameter)))
    }

    pub fn coercion(&self, environment: Environment, file: FileId, expr: ExprId) -> Option<Coercion> {
        self.coercions.get(&(environment, file, expr)).copied()
    }

    /// Whether `as` or `is` with this type looks at more than the JVM does.
    pub fn tests_arguments(&self, operator: TypeOperator, ty: Type) -> bool {
        match self.module.head(ty) {
            TypeKind::Parameter(parameter) => self.holder(parameter).is_some(),
            // What `is` may say about arguments follows from the operand.
            TypeKind::Class(class) if matches!(operator, TypeOperator::As | TypeOperator::SafeAs) => {
                !self.instance_parameters(class).is_empty() && self.module.arguments(ty).iter().any(|it| !it.is_star())
            }
            _ => false,
        }
    }
}
