//! What a strategy for generics adds to a program: coercions, clones and hidden parameters.

use super::layout::{Level, Printed};
use super::{Doc, MARK, Printer};
use crate::fir::*;
use crate::generics::{Change, Coercion, Strategy};

impl<'a> Printer<'a> {
    pub(super) fn follows(&self, strategy: Strategy) -> bool {
        self.rewriting.is_some_and(|rewriting| rewriting.strategy == strategy)
    }

    pub(super) fn coercion(&self, id: ExprId) -> Option<Coercion> {
        self.rewriting?.coercion(self.environment, self.file, id)
    }

    /// `box(a)`, `unbox<Int>(a)`, `cast<String>(a)` and `upcast<Any>(a)`
    pub(super) fn coerced(&self, id: ExprId, (doc, level): Printed<'a>) -> Printed<'a> {
        let doc = if self.marked.contains(&id) { self.text(MARK) + doc } else { doc };
        let Some(Coercion { change, upcast }) = self.coercion(id) else { return (doc, level) };
        let to = |name: &str, ty| format!("{name}<{}>", self.compiled_type(ty));
        let change = change.map(|change| match change {
            Change::Box => "box".to_owned(),
            Change::Unbox(ty) => to("unbox", ty),
            Change::UnboxUnlessNull(ty) => to("unboxUnlessNull", ty),
            Change::Cast(ty) => to("cast", ty),
        });
        let steps = change.into_iter().chain(upcast.map(|ty| to("upcast", ty)));
        (steps.fold(doc, |doc, step| self.text(step) + doc.parens()), Level::Postfix)
    }

    pub(super) fn is_template(&self, declaration: Declaration) -> bool {
        self.rewriting.is_some_and(|rewriting| rewriting.is_template(Declared { file: self.file, declaration }))
    }

    /// Prints a template once for each clone that belongs here, and anything else once.
    pub(super) fn clones(&mut self, declaration: Declaration, print: impl Fn(&mut Self) -> Doc<'a>) -> Vec<Doc<'a>> {
        let Some(rewriting) = self.rewriting.filter(|_| self.is_template(declaration)) else {
            return vec![print(self)];
        };
        let around = self.environment;
        let clones = rewriting.clones(Declared { file: self.file, declaration }, around).map(|clone| {
            self.environment = clone;
            print(self)
        });
        let clones = clones.collect();
        self.environment = around;
        clones
    }

    /// What stands where a declaration stood. The classes nested in a template stay under its name.
    pub(super) fn in_place_of(&mut self, declaration: Declaration, owner: super::declarations::Owner) -> Vec<Doc<'a>> {
        let (tree, mut docs) =
            (self.tree, self.clones(declaration, |this| this.single_declaration(declaration, owner)));
        let Some(header) = tree.header(declaration).filter(|_| self.is_template(declaration)) else { return docs };
        if docs.is_empty() && owner.is_none() {
            docs.push(self.text("// Nothing needs a clone of ") + self.name(header.name) + ".");
        }
        if let Declaration::Class(class) = declaration {
            let nested: Vec<_> =
                tree[tree[class].members].iter().copied().filter(|&it| self.is_nested_class(it)).collect();
            let sections = self.members(&nested, None);
            let holder = self.text("class ") + self.name(header.name) + " ";
            docs.extend((!sections.is_empty()).then(|| holder + self.braced(vec![self.sections(sections)])));
        }
        docs
    }

    pub(super) fn is_nested_class(&self, member: Declaration) -> bool {
        matches!(member, Declaration::Class(class) if !self.module.is_inner(self.tree[class].id))
    }

    /// `T: Type` for each type parameter that is passed.
    pub(super) fn hidden_parameters(&self, parameters: List<TypeParameterDeclaration>, keyword: &str) -> Vec<Doc<'a>> {
        let Some(rewriting) = self.rewriting.filter(|it| it.strategy == Strategy::TypePassing) else {
            return Vec::new();
        };
        let passed = self.tree[parameters].iter().filter(|parameter| rewriting.holder(parameter.symbol).is_some());
        passed.map(|it| self.text(format!("{keyword}{}: Type", self.spelled(self.module[it.symbol].name)))).collect()
    }

    pub(super) fn hidden_arguments(&self, call: ExprId) -> Vec<Doc<'a>> {
        let Some(rewriting) = self.rewriting.filter(|it| it.strategy == Strategy::TypePassing) else {
            return Vec::new();
        };
        rewriting.passed_types(self.tree, call).into_iter().map(|ty| self.type_value(ty)).collect()
    }

    fn type_value(&self, ty: Type) -> Doc<'a> {
        let (text, data) = (self.compiled_type(ty), &self.module[self.module.lower_bound(ty)]);
        let is_at_hand = matches!(data.kind, TypeKind::Parameter(_)) && !data.nullable;
        self.text(if is_at_hand { text } else { format!("type<{text}>") })
    }

    /// `T.isInstance(a)` and its kin, for an `is` or an `as` that asks a type value.
    pub(super) fn test_by_type_value(
        &mut self,
        operator: TypeOperator,
        operand: ExprId,
        ty: Type,
    ) -> Option<Printed<'a>> {
        self.rewriting.filter(|it| it.strategy == Strategy::TypePassing && it.tests_arguments(operator, ty))?;
        let method = match operator {
            TypeOperator::Is => ".isInstance",
            TypeOperator::IsNot => ".isNoInstance",
            TypeOperator::As => ".cast",
            TypeOperator::SafeAs => ".castOrNull",
        };
        Some((self.type_value(ty) + method + self.expression(operand).parens(), Level::Postfix))
    }
}
