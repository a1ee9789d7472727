//! Why resolution chose as it did, for one stretch of one file. Nothing is recorded unless it is asked for.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use super::calls::{Flaw, Rank, Site, Tried};
use crate::fir::*;
use crate::source::Span;

pub struct Recorder {
    file: FileId,
    span: Span,
    record: Mutex<Record>,
}

#[derive(Clone, Default)]
pub struct Record {
    attempts: FxHashMap<(Span, Name), Vec<Attempt>>,
    /// In the order in which the expressions were resolved.
    pub smart_casts: Vec<(Span, Vec<SmartCast>)>,
}

/// A value that is known to have a narrower type than its declared one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmartCast {
    /// As Kotlin, such as `user.name`.
    pub subject: String,
    pub declared: Type,
    pub narrowed: Type,
}

#[derive(Clone)]
struct Attempt {
    callable: CallableId,
    rank: Rank,
    /// `None` for one that applies.
    flaw: Option<(Flaw, String)>,
}

/// What became of a candidate. They sort from the closest to the farthest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Chosen,
    /// It applies at the level of the winner.
    LessSpecific,
    /// It applies, but the search ended at a nearer level.
    Farther,
    /// It applies, but so does another, and neither is better.
    Ambiguous,
    Rejected(String),
    /// An extension for some other type.
    WrongReceiver,
}

impl Recorder {
    pub fn new(file: FileId, span: Span) -> Self {
        Self { file, span, record: Mutex::default() }
    }

    pub fn record(&self) -> Record {
        self.record.lock().clone()
    }
}

impl Record {
    /// The candidates for the name of `access`, which resolved to `chosen`, with the closest first.
    pub fn candidates(&self, m: &super::Module, access: Access, chosen: Option<CallableId>) -> Vec<(CallableId, Fate)> {
        let attempts = self.attempts.get(&(access.name_span, access.name)).into_iter().flatten();
        let is_chosen = |attempt: &Attempt| chosen.is_some_and(|it| m.original(it) == m.original(attempt.callable));
        let level = attempts.clone().filter(|it| is_chosen(it) && it.flaw.is_none()).map(|it| it.rank).min();
        let fate = |attempt: &Attempt| match (&attempt.flaw, level) {
            (None, _) if is_chosen(attempt) => Fate::Chosen,
            (Some((Flaw::WrongReceiver, _)), _) => Fate::WrongReceiver,
            (Some((_, reason)), _) => Fate::Rejected(reason.clone()),
            (None, Some(level)) if level < attempt.rank => Fate::Farther,
            (None, Some(_)) => Fate::LessSpecific,
            (None, None) => Fate::Ambiguous,
        };
        let mut candidates: Vec<_> = attempts.map(|attempt| (attempt.callable, fate(attempt))).collect();
        candidates.sort_by_key(
            |(_, fate)| if let Fate::Rejected(_) = fate { Fate::Rejected(String::new()) } else { fate.clone() },
        );
        let mut seen = FxHashSet::default();
        candidates.retain(|&(callable, _)| seen.insert(m.original(callable)));
        candidates
    }
}

impl<'m> Resolver<'m> {
    #[inline]
    pub(super) fn recorder_for(&self, expr: ExprId) -> Option<&'m Recorder> {
        let overlaps = |span: Span| span.start < self.span(expr).end && self.span(expr).start < span.end;
        self.module.recorder.as_ref().filter(|recorder| recorder.file == self.file.id && overlaps(recorder.span))
    }

    /// The reason for a flaw is the message that it would have as an error.
    #[cold]
    pub(super) fn record_attempt(&mut self, recorder: &Recorder, site: &Site, rank: Rank, tried: &Tried) {
        let flaw = tried.flaw.map(|flaw| {
            let reported = std::mem::take(&mut self.file.diagnostics);
            self.report_flaw(site, tried.candidate, flaw);
            let reason = std::mem::replace(&mut self.file.diagnostics, reported).pop().map(|it| it.message);
            let fallback =
                if matches!(flaw, Flaw::LowPriority) { "it has low priority" } else { "an argument does not fit" };
            (flaw, reason.unwrap_or_else(|| fallback.into()))
        });
        let attempt = Attempt { callable: tried.candidate.callable, rank, flaw };
        recorder.record.lock().attempts.entry((site.name_span, site.name)).or_default().push(attempt);
    }

    #[cold]
    pub(super) fn record_smart_casts(&self, recorder: &Recorder, expr: ExprId) {
        recorder.record.lock().smart_casts.push((self.span(expr), self.smart_casts_in_force()));
    }
}
