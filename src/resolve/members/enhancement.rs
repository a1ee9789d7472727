//! Sharpens the flexible types of a Java method with what the members that it overrides know.

use smallvec::SmallVec;

use crate::fir::*;
use crate::resolve::Module;

type Types = SmallVec<[Type; 4]>;

impl Module {
    pub(super) fn enhanced(&self, method: CallableId, bases: &[CallableId]) -> CallableId {
        if bases.is_empty() {
            return method;
        }
        self.add_callable(Callable { provenance: Provenance::Enhanced(method), ..self.sharpened(method, bases) })
    }

    fn sharpened(&self, method: CallableId, bases: &[CallableId]) -> Callable {
        let mut copy = self[method].clone();
        let with_element_types = bases.iter().find(|&&base| self.has_erased_parameters(base));
        for (index, parameter) in copy.parameters.iter_mut().enumerate() {
            let known: Types = bases.iter().filter_map(|&base| Some(self[base].parameters.get(index)?.ty)).collect();
            if let Some(base) = with_element_types.and_then(|&base| self[base].parameters.get(index)) {
                parameter.ty = base.ty;
            }
            parameter.ty = self.enhanced_type(parameter.ty, &known, false);
        }
        if let Some(result) = copy.return_type.get_mut() {
            let known: Types = bases.iter().filter_map(|&base| self[base].return_type.get().copied()).collect();
            *result = self.enhanced_type(*result, &known, true);
        }
        let mut status = copy.status();
        bases.iter().for_each(|&base| {
            status.modifiers |= self[base].status().modifiers & (Modifiers::OPERATOR | Modifiers::INFIX)
        });
        copy.status = status.into();
        copy
    }

    /// A Java class can inherit a Java method beside a Kotlin one that knows more about its types.
    pub(super) fn enhanced_by_siblings(
        &self,
        method: CallableId,
        siblings: &[CallableId],
        heir: Option<ClassId>,
    ) -> CallableId {
        let is_java =
            |class: Option<ClassId>| class.and_then(|class| self.class(class)).is_some_and(|class| class.is_java);
        if siblings.len() == 1 || !is_java(heir) || !is_java(self[self.original(method)].owner) {
            return method;
        }
        self.add_callable(self.sharpened(method, siblings))
    }

    /// `known` are the types in the same place of the overridden members. A result takes the narrowest of their
    /// answers; anywhere else they have to agree.
    pub(super) fn enhanced_type(&self, ty: Type, known: &[Type], is_result: bool) -> Type {
        if !self.contains(ty, Contents::FLEXIBLE) {
            return ty;
        }
        let (lower, upper) = (self.lower_bound(ty), self.upper_bound(ty));
        let verdict = |answers: SmallVec<[bool; 4]>| {
            let narrowest = *answers.iter().min()?;
            (is_result || answers.iter().all(|&answer| answer == narrowest)).then_some(narrowest)
        };
        let decided = |question: &dyn Fn(Type) -> Option<bool>| {
            let answer = |&ty: &Type| {
                question(self.lower_bound(ty)).filter(|&lower| Some(lower) == question(self.upper_bound(ty)))
            };
            verdict(known.iter().filter_map(answer).collect())
        };
        let nullable = decided(&|bound| Some(self[bound].nullable)).filter(|_| lower != upper);
        let read_only = decided(&|bound| self.class_of(bound).and_then(|class| self.is_read_only_collection(class)));
        let (lower, upper) = match read_only {
            Some(_) if self.class_of(lower) == self.class_of(upper) => (lower, upper),
            Some(true) => (self.marked_nullable(upper, false), upper),
            Some(false) => (lower, self.marked_nullable(lower, true)),
            None => (lower, upper),
        };
        // A narrower result may have other arguments altogether.
        let known = if is_result && known.iter().any(|&other| !self.is_equivalent(ty, other)) { &[] } else { known };
        let enhance = |bound: Type| {
            let arguments = self[bound].arguments.iter().enumerate().map(|(index, argument)| {
                let at_index =
                    known.iter().filter_map(|&ty| self.arguments(ty).get(index)).filter(|known| !known.is_star());
                Projection {
                    ty: self.enhanced_type(argument.ty, &at_index.map(|known| known.ty).collect::<Types>(), false),
                    ..*argument
                }
            });
            let bound = self.with_arguments(bound, &arguments.collect::<Projections>());
            nullable.map_or(bound, |nullable| {
                self.with_mark(self.marked_nullable(bound, nullable), Marks::ENHANCED_NULLABILITY)
            })
        };
        self.flexible_type(enhance(lower), enhance(upper))
    }
}
