//! `Double.toString` and `Float.toString` with the shortest digits, as from JDK 19 on.

use std::fmt::LowerExp;

/// `0.digits * 10^point`, without leading or trailing zeros. Zero has no digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digits {
    pub digits: Vec<u8>,
    pub point: i32,
}

impl Digits {
    /// From text such as `12.5` or `1.25e-3`; a sign is ignored.
    pub fn parse(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let whole = mantissa.bytes().take_while(|&byte| byte != b'.').filter(u8::is_ascii_digit).count();
        let all: String = mantissa.chars().filter(char::is_ascii_digit).collect();
        let digits = all.trim_start_matches('0');
        let point = (whole as i32 - (all.len() - digits.len()) as i32).saturating_add(exponent.parse().unwrap_or(0));
        Self { digits: digits.trim_end_matches('0').into(), point: if digits.is_empty() { 1 } else { point } }
    }

    /// The JDK prints at least two digits, and takes the nearest pair even where one digit would do.
    pub fn shortest(value: impl LowerExp) -> Self {
        let digits = Self::parse(&format!("{value:e}"));
        if digits.digits.len() == 1 { Self::parse(&format!("{value:.1e}")) } else { digits }
    }

    /// Keeps `count` digits, rounding half up.
    pub fn round(&mut self, count: i64) {
        let is_up = usize::try_from(count).ok().and_then(|at| self.digits.get(at)).is_some_and(|&digit| digit >= b'5');
        self.digits.truncate(count.max(0) as usize);
        while self.digits.pop_if(|digit| *digit == if is_up { b'9' } else { b'0' }).is_some() {}
        match self.digits.last_mut() {
            Some(last) => *last += u8::from(is_up),
            None if is_up => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            None => self.point = 1,
        }
    }

    /// The digits at these places, counted from the first, with zeros where there are none.
    pub fn slice(&self, places: std::ops::Range<i64>) -> String {
        let digit = |place| usize::try_from(place).ok().and_then(|at| self.digits.get(at)).map_or('0', |&it| it.into());
        places.map(digit).collect()
    }
}

pub fn double_text(value: f64) -> String {
    text(value, || Digits::shortest(value))
}

pub fn float_text(value: f32) -> String {
    text(value.into(), || Digits::shortest(value))
}

fn text(value: f64, digits: impl FnOnce() -> Digits) -> String {
    if value.is_nan() {
        return "NaN".into();
    }
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_infinite() {
        return format!("{sign}Infinity");
    }
    let digits = digits();
    let (point, length) = (i64::from(digits.point), digits.digits.len() as i64);
    if (-2..=7).contains(&point) {
        format!("{sign}{}.{}", digits.slice(0.min(point - 1)..point), digits.slice(point..length.max(point + 1)))
    } else {
        format!("{sign}{}.{}E{}", digits.slice(0..1), digits.slice(1..length.max(2)), point - 1)
    }
}

/// `doubleToLongBits`, which knows only one NaN.
pub fn double_bits(value: f64) -> i64 {
    if value.is_nan() { 0x7FF8 << 48 } else { value.to_bits() as i64 }
}

pub fn float_bits(value: f32) -> i32 {
    if value.is_nan() { 0x7FC0 << 16 } else { value.to_bits() as i32 }
}

/// The part of a text that Rust parses as `Double.parseDouble` would parse the whole.
pub fn float_syntax(text: &str) -> Option<&str> {
    let text = text.trim_matches(|c| c <= ' ');
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if matches!(unsigned, "NaN" | "Infinity") {
        return Some(text);
    }
    unsigned
        .starts_with(|c: char| c.is_ascii_digit() || c == '.')
        .then(|| text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_the_shortest() {
        let cases = [
            (2e23, "2.0E23"),
            (f64::from_bits(1), "4.9E-324"),
            (-0.0, "-0.0"),
            (0.001, "0.001"),
            (0.0001, "1.0E-4"),
            (9999999.0, "9999999.0"),
            (1e7, "1.0E7"),
            (0.1 + 0.2, "0.30000000000000004"),
        ];
        for (value, text) in cases {
            assert_eq!(double_text(value), text);
        }
        assert_eq!(float_text(0.1), "0.1");
    }

    #[test]
    fn text_reads_back_as_the_same_number() {
        let mut random = fastrand::Rng::with_seed(1);
        for value in (0..2000).map(|_| f64::from_bits(random.u64(..))).filter(|value| value.is_finite()) {
            assert_eq!(double_text(value).parse(), Ok(value));
        }
    }
}
