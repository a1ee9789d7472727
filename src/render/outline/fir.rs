//! The outline of FIR, raw or resolved.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use super::{Anchor, Node, Outline, Symbol, TypeNames};
use crate::fir::*;
use crate::render::spelling::WrittenTypes;
use crate::render::text::{self, Part};
use crate::source::{Source, Span};

/// The kinds of nodes in an outline of FIR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
pub enum FirKind {
    File,
    Package,
    Import,
    Script,
    Class,
    TypeAlias,
    TypeParameter,
    Type,
    Function,
    Constructor,
    Getter,
    Setter,
    Lambda,
    Initializer,
    Property,
    Field,
    EnumEntry,
    Variable,
    Parameter,
    Annotation,
    Literal,
    Template,
    Unit,
    Access,
    Call,
    ConstructorDelegation,
    CallableReference,
    GetClass,
    Qualifier,
    This,
    Super,
    SafeCall,
    Subject,
    NotNull,
    Elvis,
    Logic,
    Equality,
    Comparison,
    TypeOperation,
    SmartCast,
    SamConversion,
    Assignment,
    Increment,
    Block,
    When,
    Branch,
    Loop,
    Jump,
    Return,
    Throw,
    Try,
    Catch,
    ArrayLiteral,
    NamedArgument,
    Spread,
    Vararg,
    Error,
}

impl Outline {
    pub fn of_fir(source: &Source, tree: &Tree, store: &Store) -> Self {
        let mut builder = Builder {
            tree,
            store,
            outline: Self { nodes: Vec::with_capacity(tree.all::<Expr>().len()) },
            depth: 0,
            types: FxHashMap::default(),
            symbols: FxHashMap::default(),
        };
        let whole = Origin::written(Span::new(0, source.text().len() as u32));
        builder.add(node(FirKind::File, &tree.name, whole, Some(Part::File)), Builder::file);
        builder.outline
    }
}

pub(super) struct Builder<'a> {
    pub tree: &'a Tree,
    pub store: &'a Store,
    outline: Outline,
    depth: u32,
    types: FxHashMap<Type, Arc<TypeNames>>,
    symbols: FxHashMap<CallableId, Arc<Symbol>>,
}

pub(super) fn node(kind: FirKind, label: impl Into<SmolStr>, origin: Origin, part: Option<Part>) -> Node {
    let anchor = part.map_or(Anchor::Nowhere, Anchor::Fir);
    Node { kind: kind.into(), label: label.into(), span: origin.span, origin: origin.sugar, anchor, ..Node::default() }
}

impl<'a> Builder<'a> {
    pub fn add(&mut self, node: Node, children: impl FnOnce(&mut Self)) {
        let index = self.outline.open(Node { depth: self.depth, ..node });
        self.depth += 1;
        children(self);
        self.depth -= 1;
        self.outline.close(index);
    }

    /// Gives a role to the first node that `add` adds.
    pub fn in_role(&mut self, role: &'static str, add: impl FnOnce(&mut Self)) -> Option<&mut Node> {
        let index = self.outline.nodes.len();
        add(self);
        let node = self.outline.nodes.get_mut(index)?;
        node.role = role;
        Some(node)
    }

    pub fn text(&self, name: Name) -> &'a str {
        self.store.text(name)
    }

    fn file(&mut self) {
        let tree = self.tree;
        self.each(tree.annotations);
        if tree.package != Name::EMPTY {
            let label = self.text(tree.package).replace('/', ".");
            self.add(node(FirKind::Package, label, Origin::default(), None), |_| {});
        }
        for import in &tree.imports {
            let path: Vec<_> =
                import.path.iter().map(|&it| self.text(it)).chain(import.is_star.then_some("*")).collect();
            let alias = import.alias.map(|alias| format!(" as {}", self.text(alias))).unwrap_or_default();
            let label = format_smolstr!("{}{alias}", path.join("."));
            self.add(node(FirKind::Import, label, Origin::written(import.span), None), |_| {});
        }
        self.declarations(tree.declarations);
    }

    pub fn type_names(&mut self, ty: Type) -> Option<Arc<TypeNames>> {
        let store = self.store;
        let names = || Arc::new(TypeNames { short: store.readable(ty), qualified: Some(text::type_text(store, ty)) });
        (ty != Type::UNKNOWN).then(|| self.types.entry(ty).or_insert_with(names).clone())
    }

    /// The resolved type, or else the written one.
    pub fn type_ref_names(&mut self, id: TypeRefId) -> Option<Arc<TypeNames>> {
        let TypeRef { ty, kind, .. } = self.tree[id];
        self.type_names(ty).or_else(|| {
            let written = || TypeNames { short: self.written(|types| types.type_ref(id)), qualified: None };
            (!matches!(kind, TypeRefKind::Implicit)).then(written).map(Arc::new)
        })
    }

    pub fn written(&self, spell: impl FnOnce(WrittenTypes) -> String) -> String {
        let (tree, store) = (self.tree, self.store);
        let annotation = |it| text::listing(tree, store, &[Part::Expr(it)]).text.replace('\n', "");
        spell(WrittenTypes { tree, store, annotation: &annotation })
    }

    pub fn type_node(&mut self, role: &'static str, id: TypeRefId) {
        if let ty @ Some(_) = self.type_ref_names(id) {
            let origin = Origin::written(self.tree[id].span);
            self.add(Node { role, ty, ..node(FirKind::Type, "", origin, Some(Part::Type(id))) }, |_| {});
        }
    }

    pub fn symbol(&mut self, callable: CallableId) -> Arc<Symbol> {
        let store = self.store;
        let symbol = || {
            let signature = Some(store.readable_signature(callable));
            Arc::new(Symbol { name: text::callable_text(store, callable), signature })
        };
        self.symbols.entry(callable).or_insert_with(symbol).clone()
    }
}
