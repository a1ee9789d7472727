//! `java.util.Formatter` in an English locale, without dates.

use num_bigint::{BigInt, Sign};

use super::decimal::Digits;

pub enum Argument {
    Null,
    Boolean(bool),
    Char(u16),
    /// With its width in bits.
    Integer(i64, u32),
    Big(BigInt),
    Floating(f64),
    /// The text of a `BigDecimal`.
    Decimal(String),
    Other,
}

pub enum Part<'a> {
    Text(&'a [u16]),
    Field(Specifier),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// The simple name of an exception in `java.util`, and its message.
    Invalid(&'static str, String),
    /// The conversion does not take this kind of argument.
    Mismatch,
    Unsupported,
}

pub struct Specifier {
    /// As it was written.
    pub text: String,
    /// `None` for `%%` and `%n`.
    pub argument: Option<usize>,
    flags: String,
    width: usize,
    precision: Option<usize>,
    pub conversion: char,
}

pub fn parse(format: &[u16]) -> Result<Vec<Part<'_>>, Error> {
    let (mut parts, mut rest, mut next, mut last) = (Vec::new(), format, 0, 0);
    while let Some(start) = rest.iter().position(|&unit| unit == u16::from(b'%')) {
        parts.push(Part::Text(&rest[..start]));
        rest = &rest[start + 1..];
        let is_option = |&&unit: &&u16| u8::try_from(unit).is_ok_and(|byte| b"0123456789-#+ ,(<$.".contains(&byte));
        let length = rest.iter().take_while(is_option).count();
        let options = String::from_utf16_lossy(&rest[..length]);
        let conversion = rest.get(length).and_then(|&unit| char::from_u32(unit.into()));
        let unknown = |c: char| Error::Invalid("UnknownFormatConversionException", format!("Conversion = '{c}'"));
        let malformed = || unknown(options.chars().next().or(conversion).unwrap_or('%'));
        let conversion = conversion.filter(|&c| c.is_ascii_alphabetic() || c == '%').ok_or_else(malformed)?;
        rest = &rest[length + 1..];
        let (index, sized) =
            options.split_once('$').map_or((None, &options[..]), |(index, sized)| (Some(index), sized));
        let (flags, sized) =
            sized.split_at(sized.len() - sized.trim_start_matches(['-', '#', '+', ' ', '0', ',', '(', '<']).len());
        let (width, precision) =
            sized.split_once('.').map_or((sized, None), |(width, precision)| (width, Some(precision)));
        let number =
            |text: &str| text.parse::<i32>().ok().and_then(|it| usize::try_from(it).ok()).ok_or_else(malformed);
        let argument = match index {
            _ if matches!(conversion, '%' | 'n') => None,
            _ if flags.contains('<') => Some(last),
            Some(index) => Some(number(index)?.wrapping_sub(1)),
            None => {
                next += 1;
                Some(next - 1)
            }
        };
        last = argument.unwrap_or(last);
        let text = format!("%{options}{conversion}");
        match conversion {
            't' | 'T' | 'a' | 'A' | 'h' | 'H' => return Err(Error::Unsupported),
            _ if !"sSbBcCdoxXeEfgG%n".contains(conversion) => return Err(unknown(conversion)),
            _ if width.is_empty() && flags.contains(['-', '0']) => {
                return Err(Error::Invalid("MissingFormatWidthException", text));
            }
            'd' | 'o' | 'x' | 'X' | 'c' if let Some(precision) = precision => {
                return Err(Error::Invalid("IllegalFormatPrecisionException", precision.into()));
            }
            's' | 'c' | 'b' if let Some(flag) = flags.chars().find(|flag| !"-<".contains(*flag)) => {
                let message = format!("Conversion = {conversion}, Flags = {flag}");
                return Err(Error::Invalid("FormatFlagsConversionMismatchException", message));
            }
            _ => {}
        }
        let (width, precision) =
            (if width.is_empty() { 0 } else { number(width)? }, precision.map(number).transpose()?);
        parts.push(Part::Field(Specifier { text, argument, flags: flags.into(), width, precision, conversion }));
    }
    parts.push(Part::Text(rest));
    Ok(parts)
}

impl Specifier {
    /// About the most units that it adds to those of its argument.
    pub fn padding(&self) -> usize {
        self.width + self.precision.unwrap_or(0)
    }

    /// `text` is the argument's `toString()`, which only `%s` needs.
    pub fn format(&self, argument: &Argument, mut text: Vec<u16>) -> Result<Vec<u16>, Error> {
        let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
        let conversion = self.conversion.to_ascii_lowercase();
        text = match (conversion, argument) {
            ('%', _) => units("%"),
            ('n', _) => units("\n"),
            ('s', _) => text,
            ('b', _) => {
                units(if matches!(argument, Argument::Null | Argument::Boolean(false)) { "false" } else { "true" })
            }
            (_, Argument::Null) => units("null"),
            ('c', &Argument::Char(unit)) => vec![unit],
            ('c', &Argument::Integer(code, ..=32)) => {
                units(&char::from_u32(code as u32).ok_or(Error::Unsupported)?.to_string())
            }
            ('d', &Argument::Integer(number, _)) => {
                units(&self.number(number < 0, "", &number.unsigned_abs().to_string(), ""))
            }
            ('o' | 'x', &Argument::Integer(number, bits)) => {
                units(&self.integer(&(number as u64 & u64::MAX >> (64 - bits)).into()))
            }
            ('d' | 'o' | 'x', Argument::Big(number)) => units(&self.integer(number)),
            ('e' | 'f' | 'g', &Argument::Floating(number)) if number.is_nan() => units("NaN"),
            ('e' | 'f' | 'g', &Argument::Floating(number)) if number.is_infinite() => {
                let (before, after) = self.signs(number < 0.0);
                units(&format!("{before}Infinity{after}"))
            }
            ('e' | 'f' | 'g', &Argument::Floating(number)) => {
                units(&self.decimal(number.is_sign_negative(), Digits::shortest(number)))
            }
            ('e' | 'f' | 'g', Argument::Decimal(text)) => {
                units(&self.decimal(text.starts_with('-'), Digits::parse(text)))
            }
            _ => return Err(Error::Mismatch),
        };
        if matches!(conversion, 's' | 'b') || matches!(argument, Argument::Null) {
            text.truncate(self.precision.unwrap_or(usize::MAX));
        }
        if self.conversion.is_ascii_uppercase() {
            text = super::text::map_text(&text, str::to_uppercase);
        }
        let at = if self.flags.contains('-') { text.len() } else { 0 };
        text.splice(at..at, std::iter::repeat_n(u16::from(b' '), self.width.saturating_sub(text.len())));
        Ok(text)
    }

    fn integer(&self, number: &BigInt) -> String {
        let (radix, prefix) = match self.conversion {
            'd' => (10, ""),
            'o' => (8, "0"),
            _ => (16, "0x"),
        };
        let prefix = if self.flags.contains('#') { prefix } else { "" };
        self.number(number.sign() == Sign::Minus, prefix, &number.magnitude().to_str_radix(radix), "")
    }

    fn decimal(&self, is_negative: bool, mut digits: Digits) -> String {
        let mut places = self.precision.unwrap_or(6) as i64;
        let mut is_scientific = matches!(self.conversion, 'e' | 'E');
        if matches!(self.conversion, 'g' | 'G') {
            let significant = places.max(1);
            digits.round(significant);
            is_scientific = !(-3..=significant).contains(&digits.point.into());
            places = significant - if is_scientific { 1 } else { digits.point.into() };
        }
        digits.round(places + if is_scientific { 1 } else { digits.point.into() });
        let point = if is_scientific { 1 } else { i64::from(digits.point) };
        let dot = if places > 0 || self.flags.contains('#') { "." } else { "" };
        let exponent = if is_scientific { format!("e{:+03}", digits.point - 1) } else { String::new() };
        let rest = format!("{dot}{}{exponent}", digits.slice(point..point + places));
        self.number(is_negative, "", &digits.slice(0.min(point - 1)..point), &rest)
    }

    fn signs(&self, is_negative: bool) -> (&'static str, &'static str) {
        match is_negative {
            true if self.flags.contains('(') => ("(", ")"),
            true => ("-", ""),
            false if self.flags.contains('+') => ("+", ""),
            false if self.flags.contains(' ') => (" ", ""),
            false => ("", ""),
        }
    }

    fn number(&self, is_negative: bool, prefix: &str, whole: &str, rest: &str) -> String {
        let ((before, after), mut grouped) = (self.signs(is_negative), String::new());
        for (index, digit) in whole.char_indices() {
            if self.flags.contains(',') && index > 0 && (whole.len() - index).is_multiple_of(3) {
                grouped.push(',');
            }
            grouped.push(digit);
        }
        let length = before.len() + prefix.len() + grouped.len() + rest.len() + after.len();
        let zeros = "0".repeat(if self.flags.contains('0') { self.width.saturating_sub(length) } else { 0 });
        format!("{before}{prefix}{zeros}{grouped}{rest}{after}")
    }
}
