//! What happened during a run, as plain data.

use std::fmt::Write;
use std::sync::Arc;

use super::Place;
use super::heap::Data;
use super::link::layout::{ENUM_NAME, MESSAGE};
use super::machine::Machine;
use super::value::{Tag, Value};
use crate::fir::{ClassId, FileId};
use crate::source::Span;

/// A value's text is cut off at about this many bytes.
const MAX_TEXT: usize = 120;

/// Which steps to record.
#[derive(Clone, Debug)]
pub struct Tracing {
    /// Only those in functions of this name, and in their lambdas.
    pub function: Option<String>,
    /// Only those that start in this span.
    pub within: Option<(FileId, Span)>,
    /// The program runs on after so many, untraced.
    pub max_steps: usize,
}

impl Default for Tracing {
    fn default() -> Self {
        Self { function: None, within: None, max_steps: 10_000 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// Whether there were more than [`Tracing::max_steps`].
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// An expression gave its value.
    Value,
    /// A call returned. Holds the signature of the overload that was called.
    Called(Arc<str>),
    /// Nothing uses the value that a statement computed.
    Discarded,
    /// Holds the name of a variable or a parameter that got the value.
    Assigned(Arc<str>),
    /// This branch of an `if`, a `when` or a `try` was taken. There is no value.
    Branch,
    Returned,
    Thrown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub place: Place,
    pub event: Event,
    /// Made without running any of the program's code, so tracing changes nothing.
    pub value: String,
    /// How many calls of the program's own functions are under way around this one.
    pub depth: usize,
    /// How many bytes of standard output were written before.
    pub output_length: usize,
}

#[derive(Default)]
pub struct Tracer {
    pub trace: Trace,
    pub points: Vec<(Place, Event)>,
    pub output_length: usize,
    /// The frames of the program's own functions, as of the last step.
    frames: Vec<usize>,
}

impl Machine<'_> {
    pub(super) fn record(&mut self, point: u32, value: Value) {
        if self.options.tracing.as_ref().is_none_or(|tracing| self.tracer.trace.steps.len() >= tracing.max_steps) {
            self.tracer.trace.is_cut_short = true;
            return;
        }
        let frame = self.depth() - 1;
        while self.tracer.frames.last().is_some_and(|&other| other >= frame || self.place_of(other).is_none()) {
            self.tracer.frames.pop();
        }
        for caller in self.tracer.frames.last().map_or(0, |last| last + 1)..frame {
            if self.place_of(caller).is_some() {
                self.tracer.frames.push(caller);
            }
        }
        let (place, event) = self.tracer.points[point as usize].clone();
        let mut text = String::new();
        if event != Event::Branch {
            self.describe(value, &mut text);
        }
        if text.len() > MAX_TEXT {
            text.replace_range(text.floor_char_boundary(MAX_TEXT).., "…");
        }
        let Tracer { trace, frames, output_length, .. } = &mut self.tracer;
        trace.steps.push(Step { place, event, value: text, depth: frames.len(), output_length: *output_length });
        frames.push(frame);
    }

    fn describe(&mut self, value: Value, out: &mut String) {
        if out.len() > MAX_TEXT {
            return;
        }
        let Some(object) = self.heap.get(value) else {
            _ = match (value.tag, value.scalar_text()) {
                (Tag::Class | Tag::JavaClass, _) => {
                    let class = self.denoted_class(value).unwrap_or(ClassId::ANY);
                    write!(out, "{}::class", self.simple_name(class))
                }
                (Tag::Char, text) => write!(out, "'{}'", text.escape_debug()),
                (Tag::Long, text) => write!(out, "{text}L"),
                (Tag::Float, text) if value.double().is_finite() => write!(out, "{text}f"),
                (tag, text) if tag.is_unsigned() => write!(out, "{text}u"),
                (Tag::Unit, _) => write!(out, "Unit"),
                (_, text) => write!(out, "{text}"),
            };
            return;
        };
        let class = object.class;
        let is_set = self.module.inherits(class, self.library_class("kotlin/collections/Set"));
        match &object.data {
            Data::Text(units) => _ = write!(out, "{:?}", String::from_utf16_lossy(&units[..units.len().min(MAX_TEXT)])),
            Data::Big(number) if number.bits() < 4 * MAX_TEXT as u64 => _ = write!(out, "{number}"),
            Data::Progression => {
                let [first, last, step] = [0, 1, 2].map(|slot| object.fields[slot]);
                self.describe(first, out);
                out.push_str(if step.bits > 0 { ".." } else { " downTo " });
                self.describe(last, out);
                out.extend((step.bits.unsigned_abs() > 1).then(|| format!(" step {}", step.bits.unsigned_abs())));
            }
            Data::Closure(_) => out.push_str("{ … }"),
            Data::Array(_) | Data::List(_) => {
                let elements = (0..MAX_TEXT).map_while(|index| Some((None, object.element(index)?))).collect();
                self.describe_all(('[', ']'), elements, out);
            }
            Data::Table(table) => {
                let entries = std::iter::successors(table.first(), |&position| table.after(position));
                let entries = entries.take(MAX_TEXT).filter_map(|position| table.entry(position));
                let entries =
                    entries.map(|it| if is_set { (None, it.key) } else { (Some(it.key), it.value) }).collect();
                self.describe_all(if is_set { ('[', ']') } else { ('{', '}') }, entries, out);
            }
            _ => self.describe_instance(value, class, out),
        }
    }

    fn describe_instance(&mut self, value: Value, class: ClassId, out: &mut String) {
        let field = |this: &mut Self, slot| this.field(value, slot).unwrap_or(Value::NULL);
        if self.module.inherits(class, ClassId::ENUM) {
            let name = field(self, ENUM_NAME);
            return out.push_str(&self.utf8(name).unwrap_or_default());
        }
        out.push_str(self.simple_name(class));
        let slots = match self.layout(class) {
            _ if self.module.inherits(class, ClassId::THROWABLE) => vec![MESSAGE],
            Ok(layout) => layout.constructor_properties.iter().map(|property| property.1).collect(),
            Err(_) => Vec::new(),
        };
        if !slots.is_empty() {
            let fields = slots.into_iter().map(|slot| (None, field(self, slot))).collect();
            self.describe_all(('(', ')'), fields, out);
        }
    }

    fn describe_all(&mut self, brackets: (char, char), items: Vec<(Option<Value>, Value)>, out: &mut String) {
        out.push(brackets.0);
        for (index, (key, value)) in items.into_iter().enumerate() {
            out.push_str(if index == 0 { "" } else { ", " });
            if let Some(key) = key {
                self.describe(key, out);
                out.push('=');
            }
            self.describe(value, out);
        }
        out.push(brackets.1);
    }
}
