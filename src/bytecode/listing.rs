//! The text of `javap -c -p`, with a line of its own where each source line starts.

use std::fmt::{self, Write};

use noak::AccessFlags as Access;

use super::file::code::{Code, Instruction, Op};
use super::file::signature::{Speller, dotted};
use super::file::{ClassFile, Constant, Declaration, Text};
use super::value::Value;
use crate::eval::jvm::decimal::{double_text, float_text};
use crate::fir::utf16;
use crate::render::printable;

const MODIFIERS: [(Access, &str); 10] = [
    (Access::PUBLIC, "public "),
    (Access::PRIVATE, "private "),
    (Access::PROTECTED, "protected "),
    (Access::STATIC, "static "),
    (Access::FINAL, "final "),
    (Access::SYNCHRONIZED, "synchronized "),
    (Access::VOLATILE, "volatile "),
    (Access::TRANSIENT, "transient "),
    (Access::NATIVE, "native "),
    (Access::ABSTRACT, "abstract "),
];

pub fn write_listing(out: &mut impl Write, file: &ClassFile) -> fmt::Result {
    if let Some(source) = &file.source {
        line(out, &format!("Compiled from \"{source}\""))?;
    }
    line(out, &format!("{} {{", class_header(file)))?;
    let fields = file.fields.iter().map(|field| (field, field_header(field)));
    let methods = file.methods.iter().map(|method| (&**method, method_header(file, method)));
    for (position, (declaration, header)) in fields.chain(methods).enumerate() {
        if position > 0 {
            line(out, "")?;
        }
        let member = &declaration.member;
        line(out, &format!("  {};", header.unwrap_or_else(|| format!("{}:{}", member.name, member.descriptor))))?;
        if let Some(code) = &declaration.code {
            write_code(out, file, code)?;
        }
    }
    line(out, "}")
}

fn line(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_str(&safe_line(text))
}

/// One line for a terminal, whatever the text holds.
pub(super) fn safe_line(text: &str) -> String {
    text.trim_end_matches(' ').chars().map(printable).chain(['\n']).collect()
}

fn modifiers(access: Access) -> String {
    MODIFIERS.iter().filter(|(flag, _)| access.contains(*flag)).map(|(_, word)| *word).collect()
}

fn list(names: &[Text], separator: &str) -> String {
    names.iter().map(|it| dotted(it)).collect::<Vec<_>>().join(separator)
}

fn class_header(file: &ClassFile) -> String {
    let generic = |signature: &str| {
        let mut speller = Speller(signature);
        let (parameters, superclass) = (speller.type_parameters()?, speller.next(0)?);
        Some((parameters, superclass, std::iter::from_fn(|| speller.next(0)).collect::<Vec<_>>().join(", ")))
    };
    let (parameters, superclass, interfaces) = (file.signature.as_deref().and_then(generic))
        .unwrap_or_else(|| (String::new(), list(file.superclass.as_slice(), ""), list(&file.interfaces, ",")));
    let (hidden, keyword, link) = match file.access.contains(Access::INTERFACE) {
        true => (Access::SUPER | Access::ABSTRACT, "interface", "extends"),
        false => (Access::SUPER, "class", "implements"),
    };
    let mut text = format!("{}{keyword} {}{parameters}", modifiers(file.access - hidden), dotted(&file.name));
    for (word, types) in [("extends", superclass), (link, interfaces)] {
        if !matches!(&*types, "" | "java.lang.Object") {
            text += &format!(" {word} {types}");
        }
    }
    text
}

fn speller(declaration: &Declaration) -> Speller<'_> {
    Speller(declaration.signature.as_ref().unwrap_or(&declaration.member.descriptor))
}

fn field_header(field: &Declaration) -> Option<String> {
    Some(format!("{}{} {}", modifiers(field.access), speller(field).next(0)?, field.member.name))
}

fn method_header(file: &ClassFile, method: &Declaration) -> Option<String> {
    let (mut speller, mut text) = (speller(method), modifiers(method.access - Access::BRIDGE - Access::VARARGS));
    if file.access.contains(Access::INTERFACE)
        && !method.access.intersects(Access::ABSTRACT | Access::STATIC | Access::PRIVATE)
    {
        text += "default ";
    }
    text += format!("{} ", speller.type_parameters()?).trim_start();
    let mut parameters = speller.parameters()?.join(", ");
    if let Some(rest) = parameters.strip_suffix("[]").filter(|_| method.access.contains(Access::VARARGS)) {
        parameters = format!("{rest}...");
    }
    text += &match &*method.member.name {
        "<clinit>" => "{}".into(),
        "<init>" => format!("{}({parameters})", dotted(&file.name)),
        name => format!("{} {name}({parameters})", speller.next(0)?),
    };
    Some(if method.throws.is_empty() { text } else { format!("{text} throws {}", list(&method.throws, ", ")) })
}

fn write_code(out: &mut impl Write, file: &ClassFile, code: &Code) -> fmt::Result {
    line(out, "    Code:")?;
    for instruction in &code.instructions {
        if let Some(number) = code.lines.get(&instruction.offset) {
            line(out, &format!("      // line {number}"))?;
        }
        let text = format!("{:8}: {:13} {}", instruction.offset, instruction.mnemonic(), operands(file, instruction));
        match instruction.op.constant() {
            Some(index) => line(out, &format!("{text:43} // {}", constant(file, index)))?,
            None => line(out, &text)?,
        }
        if let Op::Switch(switch) = &instruction.op {
            switch.cases.iter().try_for_each(|(key, target)| line(out, &format!("{key:22}: {target}")))?;
            writeln!(out, "{:>22}: {}\n{:>11}", "default", switch.default, "}")?;
        }
    }
    if !code.handlers.is_empty() {
        out.write_str("    Exception table:\n       from    to  target type\n")?;
    }
    code.handlers.iter().try_for_each(|handler| {
        let class = handler.class.as_ref().map_or("any".into(), |it| format!("Class {}", name(it)));
        line(out, &format!("{:12} {:5} {:5}   {class}", handler.range.start, handler.range.end, handler.target))
    })
}

pub(super) fn operands(file: &ClassFile, instruction: &Instruction) -> String {
    match &instruction.op {
        _ if !instruction.has_operands => String::new(),
        Op::Push(value) => number(*value),
        Op::Load(_, slot) | Op::Store(_, slot) => slot.to_string(),
        Op::Increment(slot, amount) => format!("{slot}, {amount}"),
        Op::Branch { target, .. } | Op::Goto(target) | Op::Subroutine(target) => target.to_string(),
        Op::Switch(switch) => match (switch.cases.keys().next(), switch.cases.keys().next_back()) {
            (Some(low), Some(high)) if instruction.mnemonic() == "tableswitch" => format!("{{ // {low} to {high}"),
            _ => format!("{{ // {}", switch.cases.len()),
        },
        Op::NewPrimitives(letter) => {
            format!(" {}", Speller(&char::from(*letter).to_string()).next(0).unwrap_or_default())
        }
        Op::Invoke(_, index) if instruction.mnemonic() == "invokeinterface" => {
            format!("#{index},  {}", file.member(*index).map_or(0, |it| it.shape.words + 1))
        }
        Op::InvokeDynamic(index) => format!("#{index},  0"),
        Op::NewGrid(index, dimensions) => format!("#{index},  {dimensions}"),
        op => op.constant().map(|index| format!("#{index}")).unwrap_or_default(),
    }
}

pub(super) fn number(value: Value) -> String {
    match value {
        Value::Int(value) => value.to_string(),
        Value::Long(value) => format!("{value}l"),
        Value::Float(value) => float_text(value) + "f",
        Value::Double(value) => double_text(value) + "d",
        _ => "null".into(),
    }
}

fn constant(file: &ClassFile, index: u16) -> String {
    match file.constant(index) {
        Constant::Number(value @ Value::Int(_)) => format!("int {}", number(*value)),
        Constant::Number(value @ Value::Long(_)) => format!("long {}", number(*value)),
        Constant::Number(value @ Value::Float(_)) => format!("float {}", number(*value)),
        Constant::Number(value) => format!("double {}", number(*value)),
        Constant::String(text) => format!("String {}", escaped(utf16::decode(text))),
        Constant::Class(class) => format!("class {}", name(class)),
        Constant::Member(tag, it) if it.class == file.name => format!("{tag} {}:{}", name(&it.name), it.descriptor),
        Constant::Member(tag, it) => format!("{tag} {}.{}:{}", name(&it.class), name(&it.name), it.descriptor),
        Constant::CallSite(bootstrap, it) => format!("InvokeDynamic #{bootstrap}:{}:{}", name(&it.name), it.descriptor),
        Constant::MethodType(descriptor) => format!("MethodType {descriptor}"),
        Constant::Handle(..) => "MethodHandle".into(),
        Constant::Other => "Dynamic".into(),
    }
}

fn name(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_$/".contains(c));
    if is_plain { name.into() } else { format!("\"{name}\"") }
}

pub(super) fn escaped(units: impl IntoIterator<Item = u16>) -> String {
    let escape = |c: char| match c {
        '\t' | '\n' | '\r' | '"' | '\'' | '\\' => c.escape_default().to_string(),
        '\u{8}' => "\\b".into(),
        '\u{C}' => "\\f".into(),
        _ if printable(c) != c => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    utf16::printable(units).map(escape).collect()
}
