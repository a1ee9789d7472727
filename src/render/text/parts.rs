//! Pieces of the dump, and the links from its text to the source.

use super::Renderer;
use crate::fir::*;
use crate::render::listing::{Link, Listing};
use crate::source::Span;

/// Something that the dump has a piece of text for.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    File,
    Declaration(Declaration),
    Parameter(VariableId),
    Expr(ExprId),
    Branch(Id<Branch>),
    Catch(Id<Catch>),
    Type(TypeRefId),
}

/// The dump of each of `parts` on lines of its own, without indentation.
pub fn listing(tree: &Tree, store: &Store, parts: &[Part]) -> Listing {
    let mut text = String::new();
    let mut renderer = Renderer { links: Some(Vec::new()), ..Renderer::new(tree, store, &mut text) };
    for &part in parts {
        match part {
            Part::File => renderer.file(),
            Part::Declaration(declaration) => {
                renderer.classes = classes_around_constructor(tree, store, declaration).unwrap_or_default();
                renderer.declaration(declaration);
            }
            Part::Parameter(parameter) => renderer.parameter(parameter),
            Part::Expr(expression) => renderer.expression(expression),
            Part::Branch(branch) => renderer.branch(&tree[branch]),
            Part::Catch(catch) => renderer.catch(&tree[catch]),
            Part::Type(ty) => renderer.type_ref(ty),
        }
        renderer.out.finish_line();
    }
    let mut links = renderer.links.unwrap_or_default();
    // A node that ends its own line is followed by indentation that may have been taken back.
    for link in &mut links {
        let end = text.floor_char_boundary(link.text.end);
        link.text.start = link.text.start.min(end);
        link.text.end = link.text.start + text[link.text.start..end].trim_end().len();
    }
    Listing { text, links }
}

/// The constructor of an inner class names the outer one.
fn classes_around_constructor<'a>(
    tree: &'a Tree,
    store: &Store,
    declaration: Declaration,
) -> Option<Vec<&'a ClassDeclaration>> {
    let Declaration::Function(function) = declaration else { return None };
    let own =
        store.class_of(tree[tree[function].return_type].ty).filter(|_| tree[function].header.name == Name::INIT)?;
    let declared = |id| tree[tree.all::<ClassDeclaration>()].iter().find(|class| class.id == id);
    Some(vec![declared(store.class_name(own).outer?)?, declared(own)?])
}

impl Renderer<'_> {
    /// Notes that what `print` prints stands for `span`.
    #[inline]
    pub(super) fn linked(&mut self, span: Span, print: impl FnOnce(&mut Self)) {
        let start = self.out.position();
        let index = self.links.as_mut().map(|links| {
            links.push(Link { text: start..start, span });
            links.len() - 1
        });
        print(self);
        if let (Some(index), Some(links)) = (index, &mut self.links) {
            links[index].text.end = self.out.position();
        }
    }
}
