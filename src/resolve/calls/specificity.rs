//! Picks, among applicable candidates, the one whose parameters could be passed on to all the others.

use smallvec::SmallVec;

use super::tower::Tried;
use super::{Site, Use};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::infer::Reason;

/// A candidate as far as specificity goes.
struct Signature<'m> {
    symbol: &'m Callable,
    receiver: Option<Type>,
    /// The declared type that each argument is passed as.
    parameters: SmallVec<[Type; 4]>,
    has_vararg: bool,
    defaults_used: usize,
}

pub(super) type Survivors = SmallVec<[Tried; 2]>;

impl<'m> Resolver<'m> {
    /// Leaves one candidate, or several if none is best.
    pub(super) fn keep_most_specific(&mut self, site: &Site, found: &mut Survivors) {
        let m = self.module;
        if found.iter().any(|tried| !m.has_unknown_inputs(tried.candidate.callable)) {
            found.retain(|tried| !m.has_unknown_inputs(tried.candidate.callable));
        }
        if self.keep_the_best(site, found) {
            return;
        }
        let tie_breakers: [&dyn Fn(&Tried) -> bool; 5] = [
            &|tried| !m[tried.candidate.callable].is(Modifiers::EXPECT),
            &|tried| !matches!(m[tried.candidate.callable].provenance, Provenance::SamConstructor(_)),
            &|tried| m[tried.candidate.callable].status().modality != Modality::Abstract,
            &|tried| !tried.parameters.iter().any(|&(_, is_converted)| is_converted),
            &|tried| m[tried.candidate.callable].kind != CallableKind::Property,
        ];
        for is_preferred in tie_breakers {
            let mut preferred: Survivors = found.iter().filter(|tried| is_preferred(tried)).cloned().collect();
            if !preferred.is_empty() && preferred.len() < found.len() && self.keep_the_best(site, &mut preferred) {
                *found = preferred;
                return;
            }
        }
    }

    fn keep_the_best(&mut self, site: &Site, found: &mut Survivors) -> bool {
        let signatures: SmallVec<[Signature; 4]> = found.iter().map(|tried| self.signature(site, tried)).collect();
        let best = self.best_signature(&signatures, false).or_else(|| self.best_signature(&signatures, true));
        if let Some(best) = best {
            found.swap(0, best);
            found.truncate(1);
        }
        best.is_some()
    }

    fn signature(&self, site: &Site, tried: &Tried) -> Signature<'m> {
        let m = self.module;
        let symbol = &m[tried.candidate.callable];
        let passed_as = |(&argument, &(index, is_converted)): (&ExprId, &(u32, bool))| {
            let declared = self.type_asked_of(argument, &symbol.parameters[index as usize]);
            is_converted.then(|| m.sam_function_type(declared)).flatten().unwrap_or(declared)
        };
        let is_passed = |index: usize| tried.parameters.iter().any(|&(passed, _)| passed as usize == index);
        let mut signature = Signature {
            symbol,
            receiver: symbol.receiver,
            parameters: site.arguments.iter().zip(&tried.parameters).map(passed_as).collect(),
            has_vararg: symbol.parameters.iter().any(|parameter| parameter.vararg.is_some()),
            defaults_used: (0..symbol.parameters.len())
                .filter(|&index| !is_passed(index) && symbol.parameters[index].vararg.is_none())
                .count(),
        };
        if let Use::Reference { expected, unbound } = site.usage {
            signature.parameters =
                symbol.parameters.iter().map(|parameter| parameter.vararg.unwrap_or(parameter.ty)).collect();
            signature.defaults_used = symbol.parameters.len();
            if expected.is_some_and(|expected| m.function_family(expected).is_some()) {
                signature.parameters.truncate(expected.map_or(0, |expected| {
                    m.arguments(expected).len().saturating_sub(1 + usize::from(unbound.is_some()))
                }));
            }
        }
        signature
    }

    fn best_signature(&mut self, signatures: &[Signature], prefers_plain: bool) -> Option<usize> {
        let indices = || 0..signatures.len();
        let tops: SmallVec<[usize; 4]> = indices()
            .filter(|&index| {
                indices().all(|other| {
                    other == index || self.is_as_specific(&signatures[index], &signatures[other], prefers_plain)
                })
            })
            .collect();
        let shape = |&index: &usize| (signatures[index].has_vararg, signatures[index].defaults_used);
        let simplest = tops.iter().copied().min_by_key(shape)?;
        (tops.iter().filter(|&index| shape(index) == shape(&simplest)).count() == 1).then_some(simplest)
    }

    fn is_as_specific(&mut self, specific: &Signature, general: &Signature, prefers_plain: bool) -> bool {
        let m = self.module;
        let generics = &general.symbol.type_parameters;
        if prefers_plain && (!specific.symbol.type_parameters.is_empty() || !generics.is_empty()) {
            return specific.symbol.type_parameters.is_empty();
        }
        if specific.parameters.len() != general.parameters.len() {
            return false;
        }
        let pairs = || {
            specific
                .receiver
                .zip(general.receiver)
                .into_iter()
                .chain(specific.parameters.iter().copied().zip(general.parameters.iter().copied()))
        };
        let is_primitive = |ty: Type| m.class_of(ty).is_some_and(ClassId::is_primitive) && !m.is_marked_nullable(ty);
        // Java's `int` is more specific than its `Integer`.
        if pairs()
            .any(|(own, other)| is_primitive(own) && is_primitive(other) && m.is_flexible(own) && !m.is_flexible(other))
        {
            return false;
        }
        self.body.infer.system.would_hold(|system| {
            let substitution = Substitution::new(
                generics,
                generics
                    .iter()
                    .map(|&parameter| system.add_variable(m, Some(parameter)))
                    .collect::<SmallVec<[Type; 3]>>(),
            );
            let mut require = |sub, sup| system.require_subtype(m, sub, substitution.apply(m, sup), Reason::Argument);
            generics.iter().all(|&parameter| {
                let variable = substitution.apply(m, m.parameter_type(parameter));
                m[parameter].bounds().iter().all(|&bound| bound == Type::NULLABLE_ANY || require(variable, bound))
            }) && pairs()
                .all(|(own, other)| is_preferred_number(m.class_of(own), m.class_of(other)) || require(own, other))
        })
    }
}

/// A literal that fits several integer types takes `Int` first.
fn is_preferred_number(own: Option<ClassId>, other: Option<ClassId>) -> bool {
    matches!(
        own.zip(other),
        Some(
            (ClassId::INT, ClassId::LONG | ClassId::SHORT | ClassId::BYTE)
                | (ClassId::SHORT, ClassId::BYTE)
                | (ClassId::UINT, ClassId::ULONG | ClassId::USHORT | ClassId::UBYTE)
                | (ClassId::USHORT, ClassId::UBYTE)
        )
    )
}
