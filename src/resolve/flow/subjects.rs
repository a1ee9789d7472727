//! The values that facts can be about: those that read the same each time.

use rustc_hash::FxHashMap;

use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::Local;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct SubjectId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Path {
    Local(VariableId),
    This(Receiver),
    /// A property, with the subject that it is read from.
    Property(Option<SubjectId>, CallableId),
    /// A property that may change between two reads. Facts about it serve only to explain errors.
    Changing(Option<SubjectId>, CallableId),
}

#[derive(Default)]
pub(in crate::resolve) struct Subjects {
    entries: Vec<(Path, Type)>,
    numbers: FxHashMap<Path, SubjectId>,
    /// Each read that would have a narrower type if its value could not change.
    pub refused_casts: Vec<(Span, Type)>,
}

impl Subjects {
    pub(super) fn declared_type(&self, subject: SubjectId) -> Type {
        self.entries[subject.0 as usize].1
    }

    pub(super) fn may_change(&self, subject: SubjectId) -> bool {
        matches!(self.entries[subject.0 as usize].0, Path::Changing(..))
    }

    pub(super) fn find(&self, path: Path) -> Option<SubjectId> {
        self.numbers.get(&path).copied()
    }

    pub(super) fn add(&mut self, path: Path, ty: Type) -> SubjectId {
        *self.numbers.entry(path).or_insert_with(|| {
            self.entries.push((path, ty));
            SubjectId(self.entries.len() as u32 - 1)
        })
    }

    /// The local variable that a subject is, or is read from.
    pub(super) fn root_variable(&self, subject: SubjectId) -> Option<VariableId> {
        match self.entries[subject.0 as usize].0 {
            Path::Local(variable) => Some(variable),
            Path::Property(holder, _) | Path::Changing(holder, _) => self.root_variable(holder?),
            Path::This(_) => None,
        }
    }
}

impl Resolver<'_> {
    /// The subject as Kotlin, unless desugaring made it up or it is out of scope.
    pub(super) fn readable_subject(&self, subject: SubjectId) -> Option<String> {
        let m = self.module;
        Some(match self.body.subjects.entries[subject.0 as usize].0 {
            Path::Local(variable) => {
                let name = self[variable].header.name;
                let is_visible =
                    matches!(self.locals(name).next(), Some((Local::Variable(nearest), _)) if nearest == variable);
                Some(m.text(name)).filter(|name| is_visible && !name.starts_with('<'))?.into()
            }
            Path::This(_) => "this".into(),
            Path::Changing(..) => return None,
            Path::Property(None, property) => m.text(m[property].name).into(),
            Path::Property(Some(holder), property) => {
                format!("{}.{}", self.readable_subject(holder)?, m.text(m[property].name))
            }
        })
    }

    pub(super) fn known_receiver_subject(&self, receiver: Receiver) -> Option<SubjectId> {
        self.body.subjects.find(Path::This(receiver))
    }

    /// The subject that an expression reads. Unless `creates`, only one that has come up before.
    pub(super) fn subject_of(&mut self, expr: ExprId, creates: bool) -> Option<SubjectId> {
        let path = match self[expr].kind {
            ExprKind::SmartCast { value, .. } => return self.subject_of(value, creates),
            ExprKind::SafeCallSubject(value) => return self.subject_of(self.innermost_value(value), creates),
            ExprKind::NotNull(value) | ExprKind::TypeOperation { operator: TypeOperator::As, operand: value, .. } => {
                return self.subject_of(value, creates);
            }
            ExprKind::This { target, .. } => Path::This(target?),
            ExprKind::Qualifier { object, .. } => Path::This(Receiver::Class(object?)),
            ExprKind::WhenSubject(variable) | ExprKind::Access(Access { target: Target::Variable(variable), .. }) => {
                self[variable].delegate.is_none().then_some(Path::Local(variable))?
            }
            ExprKind::Access(Access { target: Target::Resolved(resolution), .. }) => {
                let Resolution { callable, dispatch_receiver, .. } = self[resolution];
                let is_stable = self.is_stable_property(callable, dispatch_receiver);
                if !is_stable && self.module[callable].receiver.is_some() {
                    return None;
                }
                let holder = match dispatch_receiver {
                    Some(receiver) => Some(self.subject_of(receiver, creates)?),
                    None => None,
                };
                let is_stable = is_stable && !holder.is_some_and(|holder| self.body.subjects.may_change(holder));
                (if is_stable { Path::Property } else { Path::Changing })(holder, self.module.original(callable))
            }
            _ => return None,
        };
        let ty = self.ty(expr);
        let subject = if creates { self.body.subjects.add(path, ty) } else { self.body.subjects.find(path)? };
        Some(self.body.flow.unaliased(subject))
    }

    /// A `val` of this module with no getter of its own, which no subclass can change.
    fn is_stable_property(&self, property: CallableId, receiver: Option<ExprId>) -> bool {
        let m = self.module;
        let symbol = &m[m.original(property)];
        let in_final_class = || {
            receiver
                .and_then(|receiver| m.class(m.class_of(self.ty(receiver))?))
                .is_some_and(|class| class.status.modality == Modality::Final)
        };
        matches!(symbol.provenance, Provenance::Source(_))
            && !symbol.is_computed
            && symbol.receiver.is_none()
            && !symbol.is(Modifiers::MUTABLE)
            && (symbol.status().modality == Modality::Final || in_final_class())
    }
}
