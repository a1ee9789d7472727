//! Output, input, the clock and chance: all that reaches the host.

use super::Returned;
use crate::eval::code::Native;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;
use crate::eval::{Outcome, Stream};
use crate::fir::utf16;

const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("print" | "println", ["CharArray"]) => return None,
        ("print", [_]) => |m, a| print(m, Stream::Output, a, None),
        ("println", [] | [_]) => |m, a| print(m, Stream::Output, a, Some(LINE_FEED)),
        ("readLine" | "readlnOrNull", []) => read_line,
        ("exitProcess", [_]) => |_, a| Err(Stop::Halt(Box::new(Outcome::Exited(a[0].int())))),
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "printError" => |m, a| print(m, Stream::Errors, a, None),
        "closeOutput" => |m, _| {
            m.natives.is_output_closed = true;
            Ok(Value::UNIT)
        },
        "peekInput" => |m, _| {
            fill(m)?;
            Ok(m.natives.unread.last().map_or(-1, |&unit| i32::from(unit)).into())
        },
        "skipInput" => |m, _| {
            m.natives.unread.pop();
            Ok(Value::UNIT)
        },
        "clockNanos" => |m, _| Ok(m.host.now().into()),
        "randomLong" => |m, _| {
            // SplitMix64.
            let state = m.natives.random.unwrap_or_else(|| m.host.seed()).wrapping_add(0x9E37_79B9_7F4A_7C15);
            m.natives.random = Some(state);
            let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            Ok(((mixed ^ mixed >> 31) as i64).into())
        },
        _ => return None,
    })
}

fn print(m: &mut Machine, stream: Stream, values: &[Value], end: Option<u16>) -> Returned {
    /// Output is dearer than other work, so that a runaway printer stops before it fills a disk.
    const COST_OF_A_UNIT: usize = 64;
    let mut units = values.first().map(|&value| m.text_of(value)).transpose()?.unwrap_or_default().into_vec();
    units.extend(end);
    if stream == Stream::Output && m.natives.is_output_closed {
        return Ok(Value::UNIT);
    }
    if stream == Stream::Output {
        units.splice(..0, m.natives.high_surrogate.take());
        m.natives.high_surrogate = units.pop_if(|unit| *unit & 0xFC00 == 0xD800);
    }
    m.charge(units.len().saturating_mul(COST_OF_A_UNIT));
    let text: String = utf16::printable(units).collect();
    m.tracer.output_length += if stream == Stream::Output { text.len() } else { 0 };
    if m.host.write(stream, &text) { Ok(Value::UNIT) } else { Err(Stop::Halt(Box::new(Outcome::OutputRefused))) }
}

fn fill(m: &mut Machine) -> Result<(), Stop> {
    if m.natives.unread.is_empty() {
        // A line that is cut off at this length takes the whole budget, so it never passes for a complete one.
        let line = m.host.read_line(m.options.budgets.memory / 2).unwrap_or_default();
        m.reserve(line.len() * 2)?;
        m.natives.unread = line.encode_utf16().collect();
        m.natives.unread.reverse();
    }
    Ok(())
}

fn read_line(m: &mut Machine, _: &[Value]) -> Returned {
    fill(m)?;
    let mut line = std::mem::take(&mut m.natives.unread);
    if line.is_empty() {
        return Ok(Value::NULL);
    }
    line.reverse();
    if line.pop_if(|unit| *unit == LINE_FEED).is_some() {
        line.pop_if(|unit| *unit == CARRIAGE_RETURN);
    }
    Ok(m.new_string(line))
}
