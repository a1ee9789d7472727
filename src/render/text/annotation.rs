//! Annotations and modifiers.

use super::Renderer;
use crate::fir::*;

const MODIFIERS: [(Modifiers, &str); 17] = [
    (Modifiers::EXPECT, "expect "),
    (Modifiers::ACTUAL, "actual "),
    (Modifiers::EXTERNAL, "external "),
    (Modifiers::OVERRIDE, "override "),
    (Modifiers::STATIC, "static "),
    (Modifiers::INNER, "inner "),
    (Modifiers::COMPANION, "companion "),
    (Modifiers::DATA, "data "),
    (Modifiers::INLINE, "inline "),
    (Modifiers::VALUE, "value "),
    (Modifiers::FUN, "fun "),
    (Modifiers::OPERATOR, "operator "),
    (Modifiers::INFIX, "infix "),
    (Modifiers::TAILREC, "tailrec "),
    (Modifiers::SUSPEND, "suspend "),
    (Modifiers::CONST, "const "),
    (Modifiers::LATEINIT, "lateinit "),
];

impl Renderer<'_> {
    #[inline]
    pub(super) fn annotations(&mut self, annotations: List<ExprId>) {
        if !annotations.is_empty() {
            self.annotations_where(annotations, |_| true);
        }
    }

    pub(super) fn annotations_where(&mut self, annotations: List<ExprId>, wanted: impl Fn(Option<UseSite>) -> bool) {
        for &annotation in &self.tree[annotations] {
            if matches!(self.tree[annotation].kind, ExprKind::Annotation { use_site, .. } if wanted(use_site)) {
                self.annotation(annotation);
            }
        }
    }

    pub(super) fn annotation(&mut self, annotation: ExprId) {
        let (tree, store) = (self.tree, self.store);
        let ExprKind::Annotation { use_site, ty, arguments, resolution } = tree[annotation].kind else { return };
        self.put("@");
        self.put(use_site.map_or("", use_site_prefix));
        self.type_ref(ty);
        if let Some(resolution) = resolution.map(|resolution| &tree[resolution]) {
            self.put("(");
            let mapped = tree[arguments].iter().zip(&tree[resolution.parameters]);
            self.separated(mapped, ", ", |this, (&argument, &parameter)| {
                this.name(store[resolution.callable].parameters[parameter as usize].name);
                this.put(" = ");
                this.expression(match tree[argument].kind {
                    ExprKind::NamedArgument { value, .. } => value,
                    _ => argument,
                });
            });
            self.put(")");
        } else {
            self.arguments(arguments);
        }
        if use_site == Some(UseSite::File) { self.out.end_line() } else { self.put(" ") }
    }

    pub(super) fn status(&mut self, status: Status) {
        self.visibility(status.visibility);
        self.put(match status.modality {
            Modality::Unknown if status.is(Modifiers::OVERRIDE) => "open? ",
            Modality::Unknown => "final? ",
            Modality::Final => "final ",
            Modality::Sealed => "sealed ",
            Modality::Open => "open ",
            Modality::Abstract => "abstract ",
        });
        self.modifiers(status.modifiers);
    }

    pub(super) fn visibility(&mut self, visibility: Visibility) {
        self.put(match visibility {
            Visibility::Unknown => "public? ",
            Visibility::Public => "public ",
            Visibility::Protected => "protected ",
            Visibility::Internal => "internal ",
            Visibility::Private | Visibility::PrivateToThis => "private ",
            Visibility::Local => "local ",
            Visibility::Package => "public/*package*/ ",
            Visibility::ProtectedAndPackage => "protected/*protected and package*/ ",
        });
    }

    pub(super) fn modifiers(&mut self, modifiers: Modifiers) {
        if !modifiers.is_empty() {
            for (modifier, text) in MODIFIERS {
                self.put_if(modifiers.contains(modifier), text);
            }
        }
    }
}

fn use_site_prefix(use_site: UseSite) -> &'static str {
    match use_site {
        UseSite::All => "ALL:",
        UseSite::File => "FILE:",
        UseSite::Field => "FIELD:",
        UseSite::Property => "PROPERTY:",
        UseSite::Getter => "PROPERTY_GETTER:",
        UseSite::Setter => "PROPERTY_SETTER:",
        UseSite::Receiver => "RECEIVER:",
        UseSite::ConstructorParameter => "CONSTRUCTOR_PARAMETER:",
        UseSite::SetterParameter => "SETTER_PARAMETER:",
        UseSite::Delegate => "PROPERTY_DELEGATE_FIELD:",
    }
}
