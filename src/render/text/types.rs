//! Resolved types.

use super::Renderer;
use crate::fir::*;

impl Renderer<'_> {
    pub(super) fn resolved_type(&mut self, ty: Type) {
        if ty == Type::UNIT {
            return self.put("R|kotlin/Unit|");
        }
        self.put("R|");
        self.outermost_type(ty);
        self.put("|");
    }

    pub(super) fn outermost_type(&mut self, ty: Type) {
        self.type_at(ty, true);
    }

    pub(super) fn ty(&mut self, ty: Type) {
        self.type_at(ty, false);
    }

    fn type_at(&mut self, ty: Type, is_outermost: bool) {
        let store = self.store;
        let data = &store[ty];
        let attributes = &store[data.attributes];
        if let Some(alias) = attributes.abbreviation.filter(|_| attributes.marks.contains(Marks::UNEXPANDED)) {
            return self.ty(alias);
        }
        let arrow = self.arrow_family(data);
        // Inside another type, a function type shows no attributes.
        if data.attributes != AttributesId::NONE && (is_outermost || arrow.is_none()) {
            self.attributes(attributes, arrow.is_some());
        }
        if let Some(family) = arrow {
            return self.function_type(data, family.is_suspend());
        }
        match data.kind {
            TypeKind::Class(class) => {
                self.class_id(class);
                self.angled(&data.arguments, Self::projection);
            }
            TypeKind::Parameter(parameter) => self.name(store[parameter].name),
            TypeKind::Flexible { lower, upper, is_raw } => self.flexible_type(lower, upper, is_raw),
            TypeKind::DefinitelyNotNull(original) => {
                self.ty(original);
                self.put(" & Any");
            }
            TypeKind::Intersection => {
                self.put("it(");
                self.separated(&data.arguments, " & ", |this, part| this.ty(part.ty));
                return self.put(")");
            }
            TypeKind::Captured(captured) => {
                self.put("CapturedType(");
                self.projection(store[captured].projection);
                self.put(")");
            }
            TypeKind::Variable(number) => {
                self.put("TypeVariable(");
                self.out.put_number(number.into());
                self.put(")");
            }
            TypeKind::IntegerLiteral(_) => self.put("ILT"),
            TypeKind::Error => self.put("ERROR CLASS"),
            TypeKind::Unknown => self.put("<implicit>"),
        }
        self.put_if(data.nullable, "?");
    }

    /// The family of a type that is printed with an arrow.
    fn arrow_family(&self, data: &TypeData) -> Option<FunctionFamily> {
        let TypeKind::Class(class) = data.kind else { return None };
        let (family, _) = self.store.function_class_shape(class)?;
        (!family.is_reflect() && !data.arguments.is_empty()).then_some(family)
    }

    fn flexible_type(&mut self, lower: Type, upper: Type, is_raw: bool) {
        let (low, high) = (&self.store[lower], &self.store[upper]);
        let is_same = low.arguments == high.arguments
            || low.kind == TypeKind::Intersection && self.store.marked_nullable(lower, true) == upper;
        if low.kind == high.kind && is_same && !low.nullable && high.nullable {
            self.put_if(is_raw, "Raw type ");
            let has_arrow = self.arrow_family(low).is_some();
            self.put_if(has_arrow, "(");
            self.ty(lower);
            return self.put(if has_arrow { ")!" } else { "!" });
        }
        self.put(if is_raw { "ft<Raw type " } else { "ft<" });
        self.commas(&[lower, upper], Self::ty);
        self.put(">");
    }

    fn function_type(&mut self, data: &TypeData, is_suspend: bool) {
        let Some((&result, mut parameters)) = data.arguments.split_last() else { return };
        let attributes = &self.store[data.attributes];
        self.put_if(data.nullable, "(");
        self.put_if(is_suspend, "suspend ");
        if let Some(context @ [_, ..]) = parameters.split_off(..usize::from(attributes.context_parameters)) {
            self.put("context");
            self.parenthesized(context, Self::projection);
            self.put(" ");
        }
        if let [receiver, rest @ ..] = parameters
            && attributes.marks.contains(Marks::EXTENSION_FUNCTION)
            && !receiver.is_star()
        {
            self.projection(*receiver);
            self.put(".");
            parameters = rest;
        }
        self.parenthesized(parameters, Self::projection);
        self.put(" -> ");
        self.projection(result);
        self.put_if(data.nullable, ")?");
    }

    /// In the order of the names that the compiler has for them.
    fn attributes(&mut self, attributes: &Attributes, is_function: bool) {
        let has = |mark| attributes.marks.contains(mark);
        if let Some(written) = attributes.explicit_argument {
            self.put("ExplicitTypeArgumentIfMadeFlexibleSyntheticallyTypeAttribute(coneType=");
            self.ty(written);
            self.put(", relevantFeature=");
            self.put(if has(Marks::LOSES_NULLABILITY) {
                "DontMakeExplicitJavaTypeArgumentsFlexible) "
            } else {
                "null) "
            });
        }
        if let Some(alias) = attributes.abbreviation {
            self.put("{");
            self.ty(alias);
            self.put("=} ");
        }
        if attributes.context_parameters > 0 {
            self.put("@ContextFunctionTypeParams(");
            self.out.put_number(attributes.context_parameters.into());
            self.put(") ");
        }
        self.put_if(has(Marks::ENHANCED_NULLABILITY), "@EnhancedNullability ");
        self.put_if(has(Marks::EXACT), "@Exact ");
        self.put_if(has(Marks::EXTENSION_FUNCTION) && !is_function, "@ExtensionFunctionType ");
        self.put_if(has(Marks::NO_INFER), "@NoInfer ");
        self.put_if(has(Marks::UNSAFE_VARIANCE), "@UnsafeVariance ");
        for &annotation in &attributes.annotations {
            self.put("@R|");
            self.class_id(annotation);
            self.put("|()  ");
        }
        if let Some(name) = attributes.parameter_name {
            self.put("@R|kotlin/ParameterName|(name = String(");
            self.name(name);
            self.put("))  ");
        }
    }

    fn projection(&mut self, projection: Projection) {
        self.variance(projection.variance);
        if !projection.is_star() {
            self.ty(projection.ty);
        }
    }

    pub(super) fn variance(&mut self, variance: Variance) {
        match variance {
            Variance::Invariant => {}
            Variance::In => self.put("in "),
            Variance::Out => self.put("out "),
            Variance::Star => self.put("*"),
        }
    }
}
