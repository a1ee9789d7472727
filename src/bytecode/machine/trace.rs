//! One line for each instruction, with the operand stack and the locals that it finds.

use std::rc::Rc;

use super::{Frame, Machine};
use crate::bytecode::file::Constant;
use crate::bytecode::file::code::Op;
use crate::bytecode::file::signature::Speller;
use crate::bytecode::library::classes::{STRING, box_letter};
use crate::bytecode::listing::{escaped, number, operands, safe_line};
use crate::bytecode::value::{Result, Value};
use crate::eval::Stream;
use crate::fir::utf16;

/// Longer strings and arrays are cut off.
const MAX_UNITS: usize = 24;
const MAX_ELEMENTS: usize = 8;

fn short(class: &str) -> String {
    let spelled = Speller(class).next(0).filter(|_| class.starts_with('[')).unwrap_or_else(|| class.into());
    spelled.rsplit(['/', '.']).next().unwrap_or_default().into()
}

fn quoted(units: &[u16]) -> String {
    let rest = if units.len() > MAX_UNITS { "..." } else { "" };
    format!("\"{}\"{rest}", escaped(units.iter().copied().take(MAX_UNITS)))
}

impl Machine<'_> {
    #[cold]
    pub(super) fn trace_step(&mut self) -> Result<()> {
        self.trace_left = self.trace_left.and_then(|left| left.checked_sub(1));
        let Some(frame) = self.frames.last().cloned().filter(|_| self.trace_left.is_some()) else {
            return self.trace_line("(the trace stops here, and the program goes on; --max-trace shows more)");
        };
        let (place, code) = (frame.place(), frame.method.code());
        if self.traced_place.as_ref().is_none_or(|(base, last)| *base != frame.base || **last != place) {
            self.trace_line(&place)?;
            self.traced_place = Some((frame.base, Rc::from(place)));
        }
        let held =
            |range: std::ops::Range<usize>| self.stack[range].iter().enumerate().filter(|it| *it.1 != Value::Empty);
        let stack: Vec<_> = held(self.floor..self.stack.len()).map(|(_, value)| self.glimpse(*value)).collect();
        let locals = held(frame.base..self.floor).map(|(slot, value)| {
            let name = code.variable(slot, frame.offset()).map_or(slot.to_string(), String::from);
            format!("{name}={}", self.glimpse(*value))
        });
        let (stack, locals) = (format!("[{}]", stack.join(", ")), locals.collect::<Vec<_>>().join(" "));
        self.trace_line(&format!("{:6}: {:36} {stack:28} {locals}", frame.offset(), instruction(&frame)))
    }

    pub(super) fn trace_output(&mut self, units: &[u16]) -> Result<()> {
        self.trace_line(&format!("        prints \"{}\"", escaped(units.iter().copied())))
    }

    fn trace_line(&mut self, text: &str) -> Result<()> {
        self.write(Stream::Output, &safe_line(text))
    }

    /// Runs none of the program's code. The number after `#` tells objects apart.
    fn glimpse(&self, value: Value) -> String {
        let (Value::Object(reference), Some(object)) = (value, self.peek(value)) else { return number(value) };
        let class = &**self.class_name(object.class);
        let element = |value: &Value| if let Value::Object(it) = value { format!("#{it}") } else { number(*value) };
        let mut elements: Vec<_> = object.values.iter().take(MAX_ELEMENTS).map(element).collect();
        elements.extend((object.values.len() > MAX_ELEMENTS).then(|| "...".into()));
        match class {
            STRING => quoted(&object.text),
            "java/lang/StringBuilder" => format!("StringBuilder#{reference}({})", quoted(&object.text)),
            _ if class.starts_with('[') => format!("{}#{reference}{{{}}}", short(class), elements.join(", ")),
            _ if box_letter(class).is_some() => format!("{}#{reference}({})", short(class), elements.concat()),
            _ => format!("{}#{reference}", short(class)),
        }
    }
}

fn instruction(frame: &Frame) -> String {
    let (file, instruction) = (&frame.method.file, &frame.method.code().instructions[frame.at]);
    let operand = match instruction.op.constant().map(|index| file.constant(index)) {
        Some(Constant::Number(value)) => number(*value),
        Some(Constant::String(text)) => quoted(&utf16::decode(text)),
        Some(Constant::Class(class)) => short(class),
        Some(Constant::Member(_, member)) => format!("{}.{}", short(&member.class), member.name),
        Some(Constant::CallSite(_, site)) => site.name.to_string(),
        _ if matches!(instruction.op, Op::Switch(_)) => String::new(),
        _ => operands(file, instruction),
    };
    format!("{} {}", instruction.mnemonic(), operand.trim_start())
}
