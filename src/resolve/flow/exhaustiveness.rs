//! Whether the branches of a `when` cover every value of its subject.

use super::Claim;
use super::subjects::Path;
use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    /// The cases that are still possible once every condition has failed. `None` if they cannot be listed.
    pub(in crate::resolve) fn missing_cases(&self, subject: VariableId) -> Option<Vec<String>> {
        let (m, flow) = (self.module, &self.body.flow);
        let declared = self[self[subject].ty].ty;
        let subject = self.body.subjects.find(Path::Local(subject)).map(|own| flow.unaliased(own));
        let claims: Vec<Claim> = subject.into_iter().flat_map(|subject| flow.claims(subject)).collect();
        let ty = subject.map_or(declared, |subject| self.narrowed(flow, subject, declared));
        if m.contains(ty, Contents::ERROR) {
            return Some(Vec::new());
        }
        let listed = |bound: Type| self.cases_of(m.class_of(bound)?, &claims);
        let is_excluded = claims
            .iter()
            .any(|claim| matches!(*claim, Claim::IsNot(excluded) if m.is_subtype(m.definitely_not_null(ty), excluded)));
        let mut missing = if is_excluded {
            Vec::new()
        } else {
            m.class_bounds(ty).into_iter().filter_map(listed).min_by_key(Vec::len)?
        };
        missing.extend(m.needs_null_check(ty).then(|| "null".into()));
        Some(missing)
    }

    fn cases_of(&self, class: ClassId, claims: &[Claim]) -> Option<Vec<String>> {
        let m = self.module;
        let symbol = m.class(class)?;
        let is_excluded = |claim: &Claim| matches!(*claim, Claim::IsNot(ty) if m.class_of(ty).is_some_and(|excluded| m.inherits(class, excluded)));
        if class == ClassId::NOTHING || claims.iter().any(is_excluded) {
            Some(Vec::new())
        } else if class == ClassId::BOOLEAN {
            Some(
                [true, false]
                    .into_iter()
                    .filter(|&value| !claims.contains(&Claim::IsNotBoolean(value)))
                    .map(|value| value.to_string())
                    .collect(),
            )
        } else if symbol.kind == ClassKind::Enum {
            let is_covered = |name: Name| {
                claims.iter().any(|claim| matches!(*claim, Claim::IsNotEntry(entry) if (m[entry].owner, m[entry].name) == (Some(class), name)))
            };
            Some(
                symbol
                    .enum_entries
                    .iter()
                    .filter(|&&name| !is_covered(name))
                    .map(|&name| m.text(name).into())
                    .collect(),
            )
        } else if symbol.status.modality == Modality::Sealed {
            let whole = |subclass| {
                vec![format!(
                    "{}{}",
                    if m.kind_of(subclass) == Some(ClassKind::Object) { "" } else { "is " },
                    m.readable_class(subclass)
                )]
            };
            let subclasses = symbol.sealed_subclasses.get().into_iter().flatten();
            Some(
                subclasses
                    .flat_map(|&subclass| self.cases_of(subclass, claims).unwrap_or_else(|| whole(subclass)))
                    .collect(),
            )
        } else {
            None
        }
    }
}
