//! Modifier lists and annotations.

use super::Lowering;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::view::{Node, Parts};

/// What a modifier list says.
#[derive(Default, Clone, Copy)]
pub(super) struct ModifierList<'a> {
    pub status: Status,
    pub annotations: List<ExprId>,
    pub written: List<WrittenModifier>,
    pub class_kind: ClassKind,
    pub variance: Variance,
    pub is_reified: bool,
    pub context_parameters: Option<Node<'a>>,
}

impl Lowering<'_> {
    pub(super) fn modifiers<'n>(&mut self, list: Option<Node<'n>>) -> ModifierList<'n> {
        let mut found = ModifierList::default();
        let Some(list) = list else { return found };
        let annotations = self.collect(|this| {
            for child in list.children() {
                match child.kind {
                    ANNOTATION | ANNOTATION_ENTRY => this.push_annotations(child, None),
                    CONTEXT_PARAMETER_LIST => found.context_parameters = Some(child),
                    PUBLIC_KEYWORD => found.status.visibility = Visibility::Public,
                    PROTECTED_KEYWORD => found.status.visibility = Visibility::Protected,
                    INTERNAL_KEYWORD => found.status.visibility = Visibility::Internal,
                    PRIVATE_KEYWORD => found.status.visibility = Visibility::Private,
                    FINAL_KEYWORD => found.status.modality = Modality::Final,
                    SEALED_KEYWORD => found.status.modality = Modality::Sealed,
                    OPEN_KEYWORD => found.status.modality = Modality::Open,
                    ABSTRACT_KEYWORD => found.status.modality = Modality::Abstract,
                    ENUM_KEYWORD => found.class_kind = ClassKind::Enum,
                    ANNOTATION_KEYWORD => found.class_kind = ClassKind::Annotation,
                    IN_KEYWORD => found.variance = Variance::In,
                    OUT_KEYWORD => found.variance = Variance::Out,
                    REIFIED_KEYWORD => found.is_reified = true,
                    keyword => found.status.modifiers |= modifier(keyword),
                }
            }
        });
        let keywords = list.children().filter(|child| child.kind.is_modifier());
        let written =
            self.tree.add_list(keywords.map(|child| WrittenModifier { keyword: child.kind, span: child.span }));
        ModifierList { annotations, written, ..found }
    }

    /// The header of a written declaration, with those of its modifiers that are among `kept`.
    pub(super) fn header(&self, parts: &Parts, modifiers: &ModifierList, kept: Modifiers) -> Header {
        let mut status = modifiers.status;
        status.modifiers.set(Modifiers::MUTABLE, parts.is_mutable());
        status.modifiers |= self.inherited_expect();
        status.modifiers &= kept;
        Header {
            name: parts.name.filter(|name| name.kind == IDENTIFIER).map_or(Name::NO_NAME, |name| self.name(name)),
            name_span: parts.name.map_or(parts.span, |name| name.span),
            origin: Origin::written(parts.span),
            annotations: modifiers.annotations,
            status,
            written: modifiers.written,
        }
    }

    /// The header of a local variable, for which a plain `_` is no name.
    pub(super) fn local_header(&self, parts: &Parts, modifiers: &ModifierList) -> Header {
        let mut header = self.header(parts, modifiers, Modifiers::MUTABLE | Modifiers::LATEINIT);
        header.status = Status { modifiers: header.status.modifiers, ..super::build::LOCAL };
        match parts.name {
            Some(name) if name.kind == DESTRUCTURING_DECLARATION => {
                header.name = Name::DESTRUCT;
                header.origin.sugar = Sugar::Destructuring;
            }
            Some(name) if self.text(name) == "_" => header.name = Name::UNUSED,
            _ => {}
        }
        header
    }

    pub(super) fn inherited_expect(&self) -> Modifiers {
        if self.is_in_expect { Modifiers::EXPECT } else { Modifiers::empty() }
    }

    /// The annotations among the children of `node`.
    pub(super) fn annotations(&mut self, node: Node) -> List<ExprId> {
        self.collect(|this| node.children().for_each(|child| this.push_annotations(child, None)))
    }

    fn push_annotations(&mut self, node: Node, shared_use_site: Option<UseSite>) {
        let own_use_site = || node.child(ANNOTATION_TARGET)?.first_kind().and_then(use_site);
        if node.kind == ANNOTATION {
            let use_site = own_use_site();
            node.children().for_each(|entry| self.push_annotations(entry, use_site));
        } else if node.kind == ANNOTATION_ENTRY {
            let use_site = own_use_site().or(shared_use_site);
            let (ty, arguments) = (self.constructed_type(node), self.arguments_in(node));
            let annotation =
                self.written(ExprKind::Annotation { use_site, ty, arguments, resolution: None }, node.span);
            self.pending.push(annotation);
        }
    }

    /// Those of `annotations` whose use-site target is `wanted`.
    pub(super) fn targeted(
        &mut self,
        annotations: List<ExprId>,
        wanted: impl Fn(Option<UseSite>) -> bool,
    ) -> List<ExprId> {
        if annotations.is_empty() {
            return annotations;
        }
        self.collect(|Self { tree, pending, .. }| {
            let is_wanted =
                |id: &&ExprId| matches!(tree[**id].kind, ExprKind::Annotation { use_site, .. } if wanted(use_site));
            pending.extend(tree[annotations].iter().filter(is_wanted));
        })
    }

    /// Adds annotations to an expression. Those of a lambda or an object go to its declaration.
    pub(super) fn annotate(&mut self, expression: ExprId, annotations: List<ExprId>) {
        match self.tree[expression].kind {
            _ if annotations.is_empty() => {}
            ExprKind::Function { function, .. } => {
                self.tree[function].header.annotations =
                    self.joined(self.tree[function].header.annotations, annotations);
            }
            ExprKind::Object(class) => {
                self.tree[class].header.annotations = self.joined(self.tree[class].header.annotations, annotations);
            }
            _ => {
                let earlier = self.take_annotations(expression);
                let all = self.joined(earlier, annotations);
                self.tree.expression_annotations.insert(expression, all);
            }
        }
    }

    pub(super) fn take_annotations(&mut self, expression: ExprId) -> List<ExprId> {
        self.tree.expression_annotations.remove(&expression).unwrap_or_default()
    }

    /// The type before the arguments of an annotation or a supertype.
    pub(super) fn constructed_type(&mut self, call: Node) -> TypeRefId {
        let ty = call.child(CONSTRUCTOR_CALLEE).and_then(|callee| callee.child(TYPE_REFERENCE));
        self.required_type(ty, Span::empty(call.span.start))
    }
}

fn modifier(keyword: SyntaxKind) -> Modifiers {
    match keyword {
        EXPECT_KEYWORD => Modifiers::EXPECT,
        ACTUAL_KEYWORD => Modifiers::ACTUAL,
        OVERRIDE_KEYWORD => Modifiers::OVERRIDE,
        INNER_KEYWORD => Modifiers::INNER,
        COMPANION_KEYWORD => Modifiers::COMPANION,
        DATA_KEYWORD => Modifiers::DATA,
        INLINE_KEYWORD => Modifiers::INLINE,
        VALUE_KEYWORD => Modifiers::VALUE,
        FUN_KEYWORD => Modifiers::FUN,
        OPERATOR_KEYWORD => Modifiers::OPERATOR,
        INFIX_KEYWORD => Modifiers::INFIX,
        TAILREC_KEYWORD => Modifiers::TAILREC,
        EXTERNAL_KEYWORD => Modifiers::EXTERNAL,
        SUSPEND_KEYWORD => Modifiers::SUSPEND,
        CONST_KEYWORD => Modifiers::CONST,
        LATEINIT_KEYWORD => Modifiers::LATEINIT,
        VARARG_KEYWORD => Modifiers::VARARG,
        CROSSINLINE_KEYWORD => Modifiers::CROSSINLINE,
        NOINLINE_KEYWORD => Modifiers::NOINLINE,
        _ => Modifiers::empty(),
    }
}

fn use_site(keyword: SyntaxKind) -> Option<UseSite> {
    Some(match keyword {
        ALL_KEYWORD => UseSite::All,
        FILE_KEYWORD => UseSite::File,
        FIELD_KEYWORD => UseSite::Field,
        PROPERTY_KEYWORD => UseSite::Property,
        GET_KEYWORD => UseSite::Getter,
        SET_KEYWORD => UseSite::Setter,
        RECEIVER_KEYWORD => UseSite::Receiver,
        PARAM_KEYWORD => UseSite::ConstructorParameter,
        SETPARAM_KEYWORD => UseSite::SetterParameter,
        DELEGATE_KEYWORD => UseSite::Delegate,
        _ => return None,
    })
}
