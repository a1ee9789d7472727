//! Types as Kotlin. Platform types, captured types, intersections and classes out of reach cannot be written.

use super::{Desugaring, Doc, Printer, dotted};
use crate::fir::*;
use crate::generics::Strategy;
use crate::render::spelling::{self, WrittenTypes};

impl<'a> Printer<'a> {
    pub(super) fn written(&self, spell: impl FnOnce(WrittenTypes) -> String) -> Doc<'a> {
        let annotation = |annotation| self.annotation(annotation) + " ";
        self.text(spell(WrittenTypes { tree: self.tree, store: self.module, annotation: &annotation }))
    }

    pub(super) fn is_written(&self, id: TypeRefId) -> bool {
        !matches!(self.tree[id].kind, TypeRefKind::Implicit)
    }

    /// A type that has to be there.
    pub(super) fn type_ref(&self, id: TypeRefId) -> Doc<'a> {
        if self.rewriting.is_some() {
            return self.text(self.compiled_type(self.tree[id].ty));
        }
        if self.is_written(id) {
            return self.written(|types| types.type_ref(id));
        }
        let ty = self.tree[id].ty;
        self.text(self.type_text(ty).unwrap_or_else(|| self.module.readable(ty)))
    }

    /// `: Type`, if it is written, or is wanted and can be.
    pub(super) fn type_annotation(&self, id: TypeRefId, is_wanted: bool) -> Doc<'a> {
        if self.is_written(id) {
            return self.text(": ") + self.type_ref(id);
        }
        let text = (is_wanted && self.expands(Desugaring::Types)).then(|| self.type_text(self.tree[id].ty));
        text.flatten().map_or_else(|| self.nothing(), |text| self.text(": ") + text)
    }

    pub(super) fn type_text(&self, ty: Type) -> Option<String> {
        let (m, data) = (self.module, &self.module[ty]);
        if self.rewriting.is_some() {
            let is_anonymous = m.class_of(ty).and_then(|class| m.kind_of(class)) == Some(ClassKind::AnonymousObject);
            return (!is_anonymous).then(|| self.compiled_type(ty));
        }
        if let Some(text) =
            m.attributes(ty).abbreviation.filter(|_| !m.is_flexible(ty)).and_then(|it| self.type_text(it))
        {
            return Some(text);
        }
        let mark = if data.nullable { "?" } else { "" };
        match data.kind {
            TypeKind::Class(_) if self.has_arrow(ty) => {
                self.function_type(ty).map(|text| if data.nullable { format!("({text})?") } else { text })
            }
            TypeKind::Class(class) => Some(self.applied_class(class, &data.arguments)? + mark),
            TypeKind::Parameter(parameter) => (self.classifier_named(m[parameter].name) == Some(data.kind))
                .then(|| format!("{}{mark}", self.spelled(m[parameter].name))),
            TypeKind::DefinitelyNotNull(original) => Some(self.type_text(original)? + " & Any"),
            _ => None,
        }
    }

    fn has_arrow(&self, ty: Type) -> bool {
        let arguments = self.module.arguments(ty);
        self.module.function_family(ty).is_some_and(|family| !family.is_reflect())
            && !arguments.is_empty()
            && arguments.iter().all(|argument| argument.variance == Variance::Invariant)
    }

    fn function_type(&self, ty: Type) -> Option<String> {
        let m = self.module;
        let (result, mut parameters) =
            m.arguments(ty).split_last().filter(|_| m.attributes(ty).context_parameters == 0)?;
        let mut text = if m.function_family(ty)?.is_suspend() { "suspend " } else { "" }.to_owned();
        if m.has_mark(ty, Marks::EXTENSION_FUNCTION) {
            let receiver = self.type_text(parameters.split_off_first()?.ty)?;
            text += &if receiver.contains(' ') { format!("({receiver}).") } else { receiver + "." };
        }
        Some(format!("{text}({}) -> {}", self.projections(parameters)?, self.type_text(result.ty)?))
    }

    fn projections(&self, arguments: &[Projection]) -> Option<String> {
        let projection = |argument: &Projection| match argument.variance {
            Variance::Star => Some("*".to_owned()),
            variance => Some(format!("{}{}", spelling::variance(variance), self.type_text(argument.ty)?)),
        };
        Some(arguments.iter().map(projection).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn applied_class(&self, class: ClassId, arguments: &[Projection]) -> Option<String> {
        let m = self.module;
        let (own, outer) = arguments.split_at_checked(m.class(class)?.own_type_parameters)?;
        let name = m.class_name(class);
        let path = match name.outer {
            Some(holder) if !outer.is_empty() && m.is_inner(class) && self.can_see(class) => {
                format!("{}.{}", self.applied_class(holder, outer)?, self.spelled(name.name))
            }
            _ => self.class_path(class)?,
        };
        Some(if own.is_empty() { path } else { format!("{path}<{}>", self.projections(own)?) })
    }

    /// The shortest name that means `class` here.
    pub(super) fn class_path(&self, class: ClassId) -> Option<String> {
        let (m, name) = (self.module, self.module.class_name(class));
        if !self.can_see(class) {
            return None;
        }
        // The standard library has aliases such as `ArrayList` for the classes of the JDK.
        let means_class = |found: ClassId| {
            found == class
                || m.class(found).is_some_and(|it| it.source.is_none()) && m.expanded_class(found) == Some(class)
        };
        let simple = self.spelled(name.name);
        match (self.classifier_named(name.name), name.outer) {
            (Some(TypeKind::Class(found)), _) if means_class(found) && name.name != Name::COMPANION => {
                Some(simple.into())
            }
            (_, Some(outer)) => Some(format!("{}.{simple}", self.class_path(outer)?)),
            _ if name.is_local || name.package == Name::EMPTY => None,
            _ => Some(format!("{}.{simple}", dotted(m.text(name.package).split('/')))),
        }
    }

    fn can_see(&self, class: ClassId) -> bool {
        let (m, outer) = (self.module, self.module.class_name(class).outer);
        let Some(symbol) = m.class(class) else { return false };
        match (symbol.status.visibility, outer) {
            (Visibility::Public | Visibility::Local | Visibility::Unknown, _) => true,
            (Visibility::Internal, _) => symbol.source.is_some(),
            (Visibility::Private, None) => symbol.source.is_some_and(|source| source.file == self.file),
            (Visibility::Private, Some(outer)) => self.enclosing_classes().any(|around| around == outer),
            (Visibility::Protected, Some(outer)) => self.enclosing_classes().any(|around| m.inherits(around, outer)),
            _ => false,
        }
    }

    /// `<T : Bound>`, and the `where` clause for the parameters that have several bounds.
    pub(super) fn type_parameters(&self, parameters: List<TypeParameterDeclaration>) -> (Doc<'a>, Doc<'a>) {
        let (tree, mut declared, mut constraints) = (self.tree, Vec::new(), Vec::new());
        let is_left = |it: &&TypeParameterDeclaration| match self.rewriting.map(|rewriting| rewriting.strategy) {
            Some(Strategy::Boxing) => self.module[it.symbol].is_reified,
            strategy => strategy != Some(Strategy::Expansion),
        };
        for parameter in tree[parameters].iter().filter(is_left) {
            let symbol = &self.module[parameter.symbol];
            let reified = if symbol.is_reified { "reified " } else { "" };
            let start = self.annotations(tree[parameter.annotations].to_vec(), false);
            let start = start + reified + spelling::variance(symbol.variance) + self.name(symbol.name);
            let bound = |&bound: &TypeRefId| self.text(" : ") + self.type_ref(bound);
            match &tree[parameter.bounds] {
                [only] => declared.push(start + bound(only)),
                bounds => {
                    declared.push(start);
                    constraints.extend(bounds.iter().map(|it| self.name(symbol.name) + bound(it)));
                }
            }
        }
        let enclosed = |open, items: Vec<_>, close| match items.is_empty() {
            true => self.nothing(),
            false => self.commas(items).enclose(open, close),
        };
        (enclosed("<", declared, ">"), enclosed(" where ", constraints, ""))
    }
}
