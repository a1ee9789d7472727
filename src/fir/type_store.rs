//! Making types and taking them apart, as far as that needs no class hierarchy.

use smallvec::SmallVec;

use super::*;

impl Store {
    pub fn intern_type(
        &self,
        kind: TypeKind,
        arguments: &[Projection],
        nullable: bool,
        attributes: AttributesId,
    ) -> Type {
        Type(
            self.types
                .intern(
                    (kind, nullable, attributes, arguments),
                    |data| {
                        data.kind == kind
                            && data.nullable == nullable
                            && data.attributes == attributes
                            && *data.arguments == *arguments
                    },
                    || {
                        let mut contents = arguments
                            .iter()
                            .fold(self.contents_of(kind), |all, argument| all | self[argument.ty].contents);
                        contents.set(
                            Contents::ATTRIBUTES,
                            contents.contains(Contents::ATTRIBUTES) || attributes != AttributesId::NONE,
                        );
                        let nesting = match kind {
                            TypeKind::Flexible { lower: inner, .. } | TypeKind::DefinitelyNotNull(inner) => {
                                self[inner].nesting
                            }
                            TypeKind::Captured(captured) => self[self[captured].projection.ty].nesting,
                            _ => arguments
                                .iter()
                                .map(|argument| self[argument.ty].nesting)
                                .max()
                                .unwrap_or(0)
                                .saturating_add(1),
                        };
                        let size = match kind {
                            TypeKind::Flexible { lower, upper, .. } => {
                                self[lower].size.saturating_add(self[upper].size)
                            }
                            TypeKind::Captured(captured) => self[self[captured].projection.ty].size,
                            _ => arguments
                                .iter()
                                .fold(1, |size: u32, argument| size.saturating_add(self[argument.ty].size)),
                        };
                        TypeData {
                            kind,
                            nullable,
                            attributes,
                            arguments: SmallVec::from_slice(arguments),
                            contents,
                            nesting,
                            size,
                        }
                    },
                )
                .0,
        )
    }

    fn contents_of(&self, kind: TypeKind) -> Contents {
        match kind {
            TypeKind::Class(class) if self.class_name(class).is_local => Contents::LOCAL_CLASS,
            TypeKind::Class(_) | TypeKind::Unknown => Contents::empty(),
            TypeKind::Parameter(_) => Contents::PARAMETER,
            TypeKind::Flexible { lower, upper, .. } => Contents::FLEXIBLE | self[lower].contents | self[upper].contents,
            TypeKind::DefinitelyNotNull(original) => self[original].contents,
            TypeKind::Intersection => Contents::INTERSECTION,
            TypeKind::Captured(captured) => Contents::CAPTURED | self[self[captured].projection.ty].contents,
            TypeKind::Variable(_) => Contents::VARIABLE,
            TypeKind::IntegerLiteral(_) => Contents::INTEGER_LITERAL,
            TypeKind::Error => Contents::ERROR,
        }
    }

    /// A type with no arguments, no `?` and no attributes.
    pub fn simple_type(&self, kind: TypeKind) -> Type {
        self.intern_type(kind, &[], false, AttributesId::NONE)
    }

    pub fn class_type(&self, class: ClassId, arguments: &[Projection]) -> Type {
        self.intern_type(TypeKind::Class(class), arguments, false, AttributesId::NONE)
    }

    /// The type of `this` in a class: each of `parameters` is its own argument.
    pub fn self_type(&self, class: ClassId, parameters: &[TypeParameterId]) -> Type {
        let arguments: Projections =
            parameters.iter().map(|&parameter| self.parameter_type(parameter).into()).collect();
        self.class_type(class, &arguments)
    }

    pub fn parameter_type(&self, parameter: TypeParameterId) -> Type {
        self.simple_type(TypeKind::Parameter(parameter))
    }

    /// The range from the lower bound of `lower` to the upper bound of `upper`.
    pub fn flexible_type(&self, lower: Type, upper: Type) -> Type {
        self.flexible_or_raw_type(lower, upper, false)
    }

    pub fn flexible_or_raw_type(&self, lower: Type, upper: Type, is_raw: bool) -> Type {
        let (lower, upper) = (self.lower_bound(lower), self.upper_bound(upper));
        if lower == upper && !is_raw { lower } else { self.simple_type(TypeKind::Flexible { lower, upper, is_raw }) }
    }

    pub fn lower_bound(&self, ty: Type) -> Type {
        if let TypeKind::Flexible { lower, .. } = self[ty].kind { lower } else { ty }
    }

    pub fn upper_bound(&self, ty: Type) -> Type {
        if let TypeKind::Flexible { upper, .. } = self[ty].kind { upper } else { ty }
    }

    /// Changes both bounds of a flexible type, or else the type itself.
    pub fn map_bounds(&self, ty: Type, mut change: impl FnMut(Type) -> Type) -> Type {
        match self[ty].kind {
            TypeKind::Flexible { lower, upper, is_raw } => {
                self.flexible_or_raw_type(change(lower), change(upper), is_raw)
            }
            _ => change(ty),
        }
    }

    /// The class of a type, or of its lower bound.
    pub fn class_of(&self, ty: Type) -> Option<ClassId> {
        match self[ty].kind {
            TypeKind::Class(class) => Some(class),
            TypeKind::Flexible { lower, .. } => self.class_of(lower),
            _ => None,
        }
    }

    /// The arguments of a type, or of its lower bound.
    pub fn arguments(&self, ty: Type) -> &[Projection] {
        &self[self.lower_bound(ty)].arguments
    }

    pub fn contains(&self, ty: Type, contents: Contents) -> bool {
        self[ty].contents.intersects(contents)
    }

    pub fn with_arguments(&self, ty: Type, arguments: &[Projection]) -> Type {
        let data = &self[ty];
        self.intern_type(data.kind, arguments, data.nullable, data.attributes)
    }

    /// Adds or removes the `?`. That settles what Java left open, so the type loses its mark of enhancement.
    pub fn with_nullability(&self, ty: Type, nullable: bool) -> Type {
        let data = &self[ty];
        if data.attributes == AttributesId::NONE && !matches!(data.kind, TypeKind::Flexible { .. }) {
            return self.marked_nullable(ty, nullable);
        }
        self.map_bounds(ty, |bound| {
            let marked = self.marked_nullable(bound, nullable);
            self.with_attributes(marked, |attributes| attributes.marks.remove(Marks::ENHANCED_NULLABILITY))
        })
    }

    /// Adds or removes the `?`, keeping all attributes.
    pub fn marked_nullable(&self, ty: Type, nullable: bool) -> Type {
        let data = &self[ty];
        match data.kind {
            TypeKind::Flexible { .. } => self.map_bounds(ty, |bound| self.marked_nullable(bound, nullable)),
            TypeKind::DefinitelyNotNull(original) if nullable => self.marked_nullable(original, true),
            TypeKind::Intersection => {
                let parts: Projections =
                    data.arguments.iter().map(|part| self.marked_nullable(part.ty, nullable).into()).collect();
                let all_nullable = parts.iter().all(|part| self[part.ty].nullable);
                self.intern_type(data.kind, &parts, all_nullable, data.attributes)
            }
            TypeKind::Error | TypeKind::Unknown => ty,
            _ if data.nullable == nullable => ty,
            _ => {
                let changed = self.intern_type(data.kind, &data.arguments, nullable, data.attributes);
                let Some(alias) = self[data.attributes].abbreviation else { return changed };
                let alias = self.marked_nullable(alias, nullable);
                self.with_attributes(changed, |attributes| attributes.abbreviation = Some(alias))
            }
        }
    }

    /// The attributes of a type, or of its lower bound.
    pub fn attributes(&self, ty: Type) -> &Attributes {
        &self[self[self.lower_bound(ty)].attributes]
    }

    pub fn has_mark(&self, ty: Type, mark: Marks) -> bool {
        self.attributes(ty).marks.intersects(mark)
    }

    pub fn with_attributes(&self, ty: Type, change: impl Fn(&mut Attributes)) -> Type {
        self.map_bounds(ty, |bound| {
            let data = &self[bound];
            let mut attributes = self[data.attributes].clone();
            change(&mut attributes);
            if attributes == self[data.attributes] || data.kind == TypeKind::Error {
                return bound;
            }
            self.intern_type(data.kind, &data.arguments, data.nullable, self.intern_attributes(attributes))
        })
    }

    pub fn with_mark(&self, ty: Type, mark: Marks) -> Type {
        self.with_attributes(ty, |attributes| attributes.marks |= mark)
    }

    pub fn intern_attributes(&self, attributes: Attributes) -> AttributesId {
        AttributesId(self.attributes.intern(&attributes, |other| *other == attributes, || attributes.clone()).0)
    }

    /// `Any?`, or `T` bounded by it: whether `null` may be a value of the type.
    pub fn can_be_null(&self, ty: Type) -> bool {
        let data = &self[ty];
        data.nullable
            || match data.kind {
                TypeKind::Flexible { upper, .. } => self.can_be_null(upper),
                TypeKind::Parameter(parameter) => self[parameter].bounds().iter().all(|&bound| self.can_be_null(bound)),
                TypeKind::Intersection => data.arguments.iter().all(|part| self.can_be_null(part.ty)),
                TypeKind::Captured(captured) => {
                    self[captured].supertypes.get().is_none_or(|all| all.iter().all(|&bound| self.can_be_null(bound)))
                }
                TypeKind::Variable(_) => true,
                _ => false,
            }
    }

    /// The type without `null`: `String` for `String?`, `T & Any` for `T`.
    pub fn definitely_not_null(&self, ty: Type) -> Type {
        self.map_bounds(ty, |bound| {
            let unmarked = self.marked_nullable(bound, false);
            let data = &self[unmarked];
            match data.kind {
                TypeKind::Parameter(_) | TypeKind::Variable(_) | TypeKind::Captured(_)
                    if self.can_be_null(unmarked) =>
                {
                    self.simple_type(TypeKind::DefinitelyNotNull(unmarked))
                }
                TypeKind::Intersection if self.can_be_null(unmarked) => {
                    let parts: Projections =
                        data.arguments.iter().map(|part| self.definitely_not_null(part.ty).into()).collect();
                    self.with_arguments(unmarked, &parts)
                }
                _ => unmarked,
            }
        })
    }

    /// `Function2<A, B, R>` and its kin, from `[A, B]` and `R`.
    pub fn function_type(&self, family: FunctionFamily, parameters: &[Type], result: Type, has_receiver: bool) -> Type {
        let arguments: Projections = parameters.iter().chain([&result]).map(|&ty| ty.into()).collect();
        let ty = self.class_type(self.function_class(family, parameters.len()), &arguments);
        if has_receiver { self.with_mark(ty, Marks::EXTENSION_FUNCTION) } else { ty }
    }

    /// The family of a function type.
    pub fn function_family(&self, ty: Type) -> Option<FunctionFamily> {
        Some(self.function_class_shape(self.class_of(ty)?)?.0)
    }

    /// The type that a `vararg` parameter of `element`s has inside its function.
    pub fn vararg_array_type(&self, element: Type) -> Type {
        self.primitive_array_type(element)
            .unwrap_or_else(|| self.class_type(ClassId::ARRAY, &[Projection { variance: Variance::Out, ty: element }]))
    }

    /// `IntArray` for `Int`, and so on.
    pub fn primitive_array_type(&self, element: Type) -> Option<Type> {
        let TypeKind::Class(class) = self[element].kind else { return None };
        (class.has_primitive_array() && !self[element].nullable).then(|| {
            let name = format!("{}Array", self.text(self.class_name(class).name));
            self.class_type(self.top_level_class(Name::KOTLIN, self.name(&name)), &[])
        })
    }

    /// The element type of any array type.
    pub fn array_element_type(&self, array: Type) -> Option<Type> {
        let class = self.class_of(array)?;
        if class == ClassId::ARRAY {
            return self.arguments(array).first().map(|argument| argument.ty);
        }
        let name = self.class_name(class);
        let element = self.text(name.name).strip_suffix("Array").filter(|_| name.package == Name::KOTLIN)?;
        let element = self.top_level_class(Name::KOTLIN, self.name(element));
        element.has_primitive_array().then(|| self.class_type(element, &[]))
    }
}

impl ClassId {
    /// `Boolean`, `Char` or a signed number.
    pub fn is_primitive(self) -> bool {
        (Self::BOOLEAN.0..=Self::DOUBLE.0).contains(&self.0)
    }

    pub fn is_unsigned(self) -> bool {
        (Self::UBYTE.0..=Self::ULONG.0).contains(&self.0)
    }

    fn has_primitive_array(self) -> bool {
        self.is_primitive() || self.is_unsigned()
    }
}
