//! The FIR of one file: arenas of nodes, each of which knows its origin.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::*;
use crate::source::Span;

/// The place of a file in its module.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct FileId(pub u32);

/// Where a symbol is declared.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Declared {
    pub file: FileId,
    pub declaration: Declaration,
}

/// Why a node exists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub span: Span,
    pub sugar: Sugar,
}

impl Origin {
    pub fn written(span: Span) -> Self {
        Self { span, sugar: Sugar::None }
    }

    pub fn with(self, sugar: Sugar) -> Self {
        Self { sugar, ..self }
    }
}

/// The desugaring that made a node.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Sugar {
    /// Written as it stands.
    #[default]
    None,
    If,
    WhenSubject,
    WhenCondition,
    For,
    Operator,
    Comparison,
    In,
    Increment,
    AugmentedAssignment,
    Index,
    IndexedAssignment,
    SafeCall,
    Destructuring,
    Template,
    Invoke,
    /// Braces around a branch or a body that has none.
    ImplicitBlock,
    /// The `return` of an expression body or of a lambda's last expression.
    ImplicitReturn,
    ImplicitUnit,
    ImplicitReceiver,
    /// The parameter `it`.
    ImplicitParameter,
    ImplicitConstructor,
    /// A property declared in a primary constructor.
    ConstructorProperty,
    DefaultAccessor,
    DelegatedProperty,
    ClassDelegation,
    DataMember,
    EnumMember,
    Vararg,
    /// A lambda passed as an interface, or an integer constant widened to `Long`.
    Conversion,
    Script,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub path: Vec<Name>,
    pub is_star: bool,
    pub alias: Option<Name>,
    pub span: Span,
}

#[derive(Default, Debug)]
pub struct Tree {
    /// The file's name, without folders.
    pub name: String,
    pub package: Name,
    pub imports: Vec<Import>,
    pub annotations: List<ExprId>,
    /// A script has one, [`Declaration::Script`].
    pub declarations: List<Declaration>,
    /// Few expressions have annotations, so they are kept aside.
    pub expression_annotations: FxHashMap<ExprId, List<ExprId>>,
    arenas: Arenas,
}

/// A node, or an element of a list, that a tree can hold.
pub trait Stored: Sized {
    fn arena(tree: &Tree) -> &Vec<Self>;
    fn arena_mut(tree: &mut Tree) -> &mut Vec<Self>;
}

/// Copies, since an allocator may keep the whole block of what is only shrunk.
fn trim<T: Copy>(arena: &mut Vec<T>, spare_percent: usize) {
    let wanted = arena.len() + arena.len() * spare_percent / 100;
    if !(wanted..=wanted + wanted / 4 + 4).contains(&arena.capacity()) {
        let old = std::mem::replace(arena, Vec::with_capacity(wanted));
        arena.extend_from_slice(&old);
    }
}

macro_rules! arenas {
    ($($field:ident: $node:ty,)*) => {
        #[derive(Default, Debug)]
        struct Arenas {
            $($field: Vec<$node>,)*
        }

        impl Arenas {
            fn trim(&mut self, spare_percent: usize) {
                $(trim(&mut self.$field, spare_percent);)*
            }
        }

        $(impl Stored for $node {
            #[inline]
            fn arena(tree: &Tree) -> &Vec<Self> {
                &tree.arenas.$field
            }

            #[inline]
            fn arena_mut(tree: &mut Tree) -> &mut Vec<Self> {
                &mut tree.arenas.$field
            }
        })*
    };
}

arenas! {
    expressions: Expr,
    expression_lists: ExprId,
    branches: Branch,
    catches: Catch,
    resolutions: Resolution,
    parameter_indices: u32,
    declarations: Declaration,
    classes: ClassDeclaration,
    functions: Function,
    variables: Variable,
    variable_lists: VariableId,
    scripts: Script,
    type_parameters: TypeParameterDeclaration,
    type_refs: TypeRef,
    type_ref_lists: TypeRefId,
    type_segments: TypeSegment,
    type_arguments: TypeArgument,
    function_type_parameters: FunctionTypeParameter,
    types: Type,
    written_modifiers: WrittenModifier,
}

impl Tree {
    /// An empty tree with about the room that so much source takes once it is resolved.
    pub fn with_room_for(source_bytes: usize) -> Self {
        /// A large file grows seldom for its size, and may be mostly text.
        const MAX_BYTES: usize = 64 << 10;
        let (mut tree, one_in) = (Self::default(), |bytes| source_bytes.min(MAX_BYTES) / bytes);
        tree.arenas.expressions.reserve(one_in(7));
        tree.arenas.expression_lists.reserve(one_in(10));
        tree.arenas.variables.reserve(one_in(70));
        tree.arenas.type_refs.reserve(one_in(45));
        tree
    }

    /// Leaves about so much room to grow. A module keeps all its trees, so their spare room adds up.
    pub fn trim(&mut self, spare_percent: usize) {
        self.arenas.trim(spare_percent);
    }

    /// Reads the expressions in the order of memory, which the processor can fetch ahead. A walk that meets each
    /// of them first would wait for it.
    pub fn warm_up(&self) {
        std::hint::black_box(self.arenas.expressions.iter().filter(|expr| expr.ty == Type::ERROR).count());
    }

    pub fn add<T: Stored>(&mut self, node: T) -> Id<T> {
        let arena = T::arena_mut(self);
        arena.push(node);
        Id::from_index(arena.len() - 1)
    }

    pub fn add_list<T: Stored>(&mut self, nodes: impl IntoIterator<Item = T>) -> List<T> {
        let arena = T::arena_mut(self);
        let start = arena.len();
        arena.extend(nodes);
        List::new(start, arena.len() - start)
    }

    /// Adds an expression whose type is not known yet.
    pub fn add_expr(&mut self, kind: ExprKind, origin: Origin) -> ExprId {
        self.add(Expr { kind, origin, ty: Type::UNKNOWN })
    }

    /// Every `T` ever added, also those that resolution has since replaced.
    pub fn all<T: Stored>(&self) -> List<T> {
        List::new(0, T::arena(self).len())
    }
}

impl<T: Stored> Index<Id<T>> for Tree {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &T::arena(self)[id.index()]
    }
}

impl<T: Stored> IndexMut<Id<T>> for Tree {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut T::arena_mut(self)[id.index()]
    }
}

impl<T: Stored> Index<List<T>> for Tree {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &T::arena(self)[list.range()]
    }
}
