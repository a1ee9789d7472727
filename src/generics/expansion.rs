//! Finds the clones that a program needs, starting from the code that is not generic.
//!
//! A member is cloned for each type that is made somewhere and that a receiver of one of its calls could have.

use rustc_hash::{FxHashMap, FxHashSet};

use super::coercions::Walk;
use super::types::may_overlap;
use super::{Bindings, Environment, Rewriting, Strategy, erased_instance, erasure, seen_as};
use crate::diagnostic::Diagnostic;
use crate::fir::*;

/// How often a declaration may need a clone of itself for larger types before that counts as endless.
const MAX_GROWTH: usize = 6;
const MAX_CLONES: usize = 20_000;

/// Why expansion does not end.
#[derive(Debug)]
pub struct Divergence {
    pub file: FileId,
    pub diagnostic: Diagnostic,
}

/// A clone, and the code that first needed it.
struct Reached {
    template: Declared,
    environment: Environment,
    cause: Cause,
    /// How many clones of the same template, each for larger types than the last, lead up to this one.
    growth: usize,
}

#[derive(Clone, Copy)]
struct Cause {
    /// An index into [`Expansion::reached`].
    clone: Option<usize>,
    file: FileId,
    expr: Option<ExprId>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct MemberCall {
    member: CallableId,
    /// As the class that declares the member.
    receiver: Type,
    arguments: Vec<Type>,
}

struct Expansion<'r, 'p> {
    rewriting: &'r mut Rewriting<'p>,
    reached: Vec<Reached>,
    pending: Vec<usize>,
    known_clones: FxHashSet<(Declared, Environment)>,
    known_types: FxHashSet<Type>,
    known_calls: FxHashSet<MemberCall>,
    /// For each class, the types made so far that extend it, and the calls of its members.
    instances: FxHashMap<ClassId, Vec<Type>>,
    calls: FxHashMap<ClassId, Vec<MemberCall>>,
    /// The type parameters around each local function.
    scopes: FxHashMap<CallableId, Vec<TypeParameterId>>,
}

/// Rewrites all the code that is no template, and then each clone that it leads to.
pub(super) fn rewrite_all(rewriting: &mut Rewriting) -> Result<(), Divergence> {
    let (reached, pending, known_clones, known_types, known_calls, instances, calls, scopes) = Default::default();
    let mut expansion =
        Expansion { rewriting, reached, pending, known_clones, known_types, known_calls, instances, calls, scopes };
    for (file, tree) in (0..).map(FileId).zip(expansion.rewriting.trees.clone()) {
        let roots = &tree[tree.declarations];
        expansion.walk(file, None, |walk| roots.iter().for_each(|&declaration| walk.declaration(declaration)));
    }
    // The newest first, so that an endless chain shows before it has branched widely.
    while let Some(clone) = expansion.pending.pop() {
        expansion.check_growth(clone)?;
        let Declared { file, declaration } = expansion.reached[clone].template;
        expansion.walk(file, Some(clone), |walk| walk.contents(declaration));
    }
    Ok(())
}

impl Rewriting<'_> {
    /// The type that a constructor call, an object expression or a conversion makes an instance of.
    pub fn made_by(&self, tree: &Tree, expr: ExprId) -> Option<Type> {
        let (m, Expr { kind, ty, .. }) = (self.module, tree[expr]);
        let callee = kind.resolution().map(|resolution| &m[tree[resolution].callable]);
        let is_conversion = callee.is_some_and(|it| matches!(it.provenance, Provenance::SamConstructor(_)));
        match kind {
            ExprKind::Object(class) => Some(tree[class].self_type),
            _ if is_conversion || matches!(kind, ExprKind::SamConversion(_)) => {
                Some(erased_instance(m, erasure(m, ty)))
            }
            _ if callee?.kind != CallableKind::Constructor => None,
            ExprKind::CallableReference { .. } => m.arguments(ty).last().map(|result| result.ty),
            ExprKind::Call(_) => Some(ty),
            _ => None,
        }
    }

    /// The types that a call hands to a function or a constructor of the user's, or to a reified parameter.
    pub fn passed_types(&self, tree: &Tree, call: ExprId) -> Vec<Type> {
        let Some(resolution) = tree[call].kind.resolution().map(|it| &tree[it]) else { return Vec::new() };
        let (m, callee) = (self.module, self.module.original(resolution.callable));
        let arguments = match (&m[callee], tree[call].kind) {
            (_, ExprKind::DelegatedConstructorCall { ty, .. }) => {
                m.arguments(tree[ty].ty).iter().map(|it| it.ty).collect()
            }
            (Callable { kind: CallableKind::Constructor, .. }, _) => {
                self.made_by(tree, call).iter().flat_map(|&ty| m.arguments(ty)).map(|it| it.ty).collect()
            }
            _ => tree[resolution.type_arguments].to_vec(),
        };
        let is_passed = |&parameter: &TypeParameterId| m[parameter].is_reified || self.holder(parameter).is_some();
        m[callee].type_parameters.iter().zip(arguments).filter(|it| is_passed(it.0)).map(|it| it.1).collect()
    }
}

impl Expansion<'_, '_> {
    fn walk(&mut self, file: FileId, clone: Option<usize>, start: impl FnOnce(&mut Walk)) {
        let environment = clone.map(|clone| self.reached[clone].environment).unwrap_or_default();
        let mut walk = Walk::new(self.rewriting, file, environment);
        start(&mut walk);
        let Walk { uses, declarations, .. } = walk;
        if self.rewriting.strategy != Strategy::Expansion {
            return;
        }
        let (m, tree) = (self.rewriting.module, self.rewriting.trees[file.0 as usize]);
        for declaration in declarations {
            match (declaration, tree.symbol(declaration)) {
                (Declaration::Class(class), _) if m.type_parameters_of(tree[class].id).is_empty() => {
                    self.make(tree[class].self_type, Cause { clone, file, expr: None })
                }
                (_, Some(function)) if m[function].owner.is_none() => {
                    let around = self.rewriting.bindings(environment).iter().map(|binding| binding.0).collect();
                    self.scopes.entry(function).or_insert(around);
                }
                _ => {}
            }
        }
        uses.into_iter().for_each(|expr| self.follow(tree, expr, environment, Cause { clone, file, expr: Some(expr) }));
    }

    fn follow(&mut self, tree: &Tree, expr: ExprId, environment: Environment, cause: Cause) {
        let (r, m) = (&*self.rewriting, self.rewriting.module);
        if let Some(ty) = r.made_by(tree, expr) {
            return self.make(r.type_argument(environment, ty), cause);
        }
        let Some(resolution) = tree[expr].kind.resolution().map(|it| &tree[it]) else { return };
        let callee = match m[m.original(resolution.callable)].provenance {
            Provenance::Delegated(base) => m.original(base),
            _ => m.original(resolution.callable),
        };
        let Some(source) = r.source_of(callee).filter(|_| m[callee].kind != CallableKind::Constructor) else { return };
        let arguments = tree[resolution.type_arguments].iter().map(|&ty| r.type_argument(environment, ty)).collect();
        if let Some(owner) = m[callee].owner {
            let receiver = resolution.dispatch_receiver.map(|it| r.settled(environment, tree[it].ty));
            let receiver = receiver.and_then(|ty| m.supertype_as(ty, owner)).unwrap_or_else(|| m.star_type(owner));
            return self.call(
                owner,
                MemberCall { member: callee, receiver: r.type_argument(environment, receiver), arguments },
                cause,
            );
        }
        let around = self.scopes.get(&callee).into_iter().flatten();
        let around = around.filter_map(|&parameter| Some((parameter, r.argument(environment, parameter)?)));
        let bindings = around.chain(r.call_parameters(callee).iter().copied().zip(arguments)).collect();
        self.reach(source, bindings, cause);
    }

    /// The user's classes that a type extends, each with the arguments that it gets.
    fn lineage(&self, ty: Type) -> Vec<(ClassId, Declared, Bindings)> {
        let (r, m) = (&*self.rewriting, self.rewriting.module);
        let level = |&(class, _): &(ClassId, Type)| {
            let (source, seen) = (m.class(class)?.source?, seen_as(m, ty, class)?);
            let arguments = m.arguments(seen).iter().map(|argument| argument.ty);
            Some((class, source, r.instance_parameters(class).iter().copied().zip(arguments).collect()))
        };
        m.ancestors(erasure(m, ty)).iter().filter_map(level).collect()
    }

    /// An instance needs its constructors and its fields, and whatever the library may call.
    fn make(&mut self, ty: Type, cause: Cause) {
        if !self.known_types.insert(ty) {
            return;
        }
        for (class, source @ Declared { file, declaration }, bindings) in self.lineage(ty) {
            let (tree, Declaration::Class(id)) = (self.rewriting.trees[file.0 as usize], declaration) else { continue };
            self.reach(source, bindings.clone(), cause);
            for &member in &tree[tree[id].members] {
                let Some(symbol) = tree.symbol(member) else { continue };
                let is_needed = match member {
                    Declaration::Variable(property) => {
                        let Variable { initializer, delegate, getter, receiver, .. } = tree[property];
                        let is_computed = getter.is_some_and(|getter| tree[getter].body.is_some());
                        initializer.or(delegate).is_some() || !is_computed && receiver.is_none()
                    }
                    _ => self.rewriting.module[symbol].kind == CallableKind::Constructor,
                };
                if is_needed || self.rewriting.overrides_library(symbol) {
                    self.reach(Declared { file, declaration: member }, bindings.clone(), cause);
                }
            }
            self.instances.entry(class).or_default().push(ty);
            for call in self.calls.get(&class).cloned().unwrap_or_default() {
                self.dispatch(ty, class, &call, cause);
            }
        }
    }

    fn call(&mut self, owner: ClassId, call: MemberCall, cause: Cause) {
        if self.known_calls.insert(call.clone()) {
            for ty in self.instances.get(&owner).cloned().unwrap_or_default() {
                self.dispatch(ty, owner, &call, cause);
            }
            self.calls.entry(owner).or_default().push(call);
        }
    }

    /// Clones what a call may run on an instance, and what may give it default values.
    fn dispatch(&mut self, ty: Type, owner: ClassId, call: &MemberCall, cause: Cause) {
        let (m, called) = (self.rewriting.module, &self.rewriting.module[call.member]);
        if !seen_as(m, ty, owner).is_some_and(|seen| may_overlap(m, seen, call.receiver)) {
            return;
        }
        let overrides = |a, b| m.any_overridden(a, &|base| m.original(base) == b);
        for (class, _, bindings) in self.lineage(ty) {
            // A class may meet an interface with a member that it inherits from elsewhere.
            let is_unrelated = !m.inherits(class, owner) && !m.inherits(owner, class);
            for &member in m.declared_members(class, called.name) {
                let is_alike = m[member].parameters.len() == called.parameters.len()
                    && m[member].type_parameters.len() == called.type_parameters.len();
                if let Some(source) = self.rewriting.source_of(member)
                    && (is_unrelated && is_alike || overrides(member, call.member) || overrides(call.member, member))
                {
                    let own =
                        self.rewriting.call_parameters(member).iter().copied().zip(call.arguments.iter().copied());
                    self.reach(source, bindings.iter().copied().chain(own).collect(), cause);
                }
            }
        }
    }

    fn reach(&mut self, template: Declared, bindings: Bindings, cause: Cause) {
        if !self.rewriting.is_template(template) {
            return;
        }
        let environment = Environment(self.rewriting.environments.insert_full(bindings).0 as u32);
        if self.known_clones.insert((template, environment)) {
            let earlier = self.forebears(cause).find(|earlier| earlier.template == template);
            let has_grown = |earlier: &Reached| self.depth(environment) > self.depth(earlier.environment);
            let growth = earlier.map_or(0, |earlier| earlier.growth + usize::from(has_grown(earlier)));
            self.rewriting.clones.entry(template).or_default().push(environment);
            self.pending.push(self.reached.len());
            self.reached.push(Reached { template, environment, cause, growth });
        }
    }

    /// The clone that a cause is in, the one that needed that, and so on.
    fn forebears(&self, cause: Cause) -> impl Iterator<Item = &Reached> {
        let clone = |cause: Cause| cause.clone.map(|index| &self.reached[index]);
        std::iter::successors(clone(cause), move |reached| clone(reached.cause))
    }

    fn depth(&self, environment: Environment) -> usize {
        let mut level: FxHashSet<Type> = self.rewriting.bindings(environment).iter().map(|it| it.1).collect();
        let mut depth = 0;
        while !level.is_empty() {
            level = level.iter().flat_map(|&ty| self.rewriting.module.arguments(ty)).map(|it| it.ty).collect();
            depth += 1;
        }
        depth
    }

    fn check_growth(&self, clone: usize) -> Result<(), Divergence> {
        let (r, m, last) = (&*self.rewriting, self.rewriting.module, &self.reached[clone]);
        let (file, tree) = (last.cause.file, r.trees[last.cause.file.0 as usize]);
        let span = last.cause.expr.map(|expr| tree[expr].origin.span).unwrap_or_default();
        if self.reached.len() > MAX_CLONES {
            let diagnostic = Diagnostic::limit(span, format!("expansion needs more than {MAX_CLONES} clones"));
            return Err(Divergence { file, diagnostic });
        }
        if last.growth < MAX_GROWTH {
            return Ok(());
        }
        let header = r.trees[last.template.file.0 as usize].header(last.template.declaration);
        let name = m.text(header.map_or(Name::EMPTY, |header| header.name));
        let chain: Vec<_> = self.forebears(last.cause).filter(|it| it.template == last.template).collect();
        let step = |reached: &&Reached| {
            let arguments: Vec<_> = r.bindings(reached.environment).iter().map(|it| m.readable(it.1)).collect();
            format!("for <{}>, ", arguments.join(", "))
        };
        let steps: String = chain.iter().rev().take(3).map(step).collect();
        let message = format!("polymorphic recursion: `{name}` needs a clone {steps}and so on without end");
        let diagnostic = Diagnostic::error("POLYMORPHIC_RECURSION", span, message)
            .with_help("boxing and type-passing have one body for all types, so they can compile this");
        Err(Divergence { file, diagnostic })
    }
}
