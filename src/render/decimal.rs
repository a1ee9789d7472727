//! `Double.toString` and `Float.toString` as JDK 17 has them.
//!
//! That JDK does not always pick the shortest digits (`2e23` prints as `1.9999999999999998E23`), so Rust's own
//! formatting will not do.

use std::cmp::Ordering;
use std::f64::consts::LOG10_2;

use num_bigint::BigInt;

pub fn double_text(value: f64) -> String {
    text(value, f64::MANTISSA_DIGITS as i32, f64::MIN_EXP - 1)
}

pub fn float_text(value: f32) -> String {
    text(value.into(), f32::MANTISSA_DIGITS as i32, f32::MIN_EXP - 1)
}

/// The powers of ten that are written without an `E`.
const PLAIN: std::ops::Range<i32> = -3..7;

fn text(value: f64, precision: i32, lowest_normal_power: i32) -> String {
    if value.is_nan() {
        return "NaN".into();
    }
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_infinite() {
        return format!("{sign}Infinity");
    }
    if value == 0.0 {
        return format!("{sign}0.0");
    }
    let binary = Binary::new(value.abs(), precision, lowest_normal_power);
    let Decimal { digits, power } = binary.whole_digits().unwrap_or_else(|| binary.nearest_digits());
    let digits = digits.to_string();
    let point = digits.len() as i32 + power;
    let digits = digits.trim_end_matches('0');
    if !PLAIN.contains(&(point - 1)) {
        let (first, rest) = digits.split_at(1);
        format!("{sign}{first}.{rest:0<1}E{}", point - 1)
    } else if point <= 0 {
        format!("{sign}0.{}{digits}", "0".repeat(-point as usize))
    } else {
        let point = point as usize;
        let (whole, fraction) = digits.split_at(point.min(digits.len()));
        format!("{sign}{whole:0<point$}.{fraction:0<1}")
    }
}

/// `digits * 10^power`.
struct Decimal {
    digits: u64,
    power: i32,
}

/// `odd * 2^power`.
struct Binary {
    odd: u64,
    power: i32,
    /// The power of two of the highest bit.
    magnitude: i32,
    /// The bits that the format has at this magnitude.
    precision: i32,
}

impl Binary {
    fn new(value: f64, precision: i32, lowest_normal_power: i32) -> Self {
        let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let mantissa = fraction | u64::from(biased != 0) << 52;
        let odd = mantissa >> mantissa.trailing_zeros();
        let power = biased.max(1) - 1075 + mantissa.trailing_zeros() as i32;
        let magnitude = power + odd.ilog2() as i32;
        Self { odd, power, magnitude, precision: precision - (lowest_normal_power - magnitude).max(0) }
    }

    /// A whole number that fits a `Long` is printed in full, but for the digits well below its precision.
    fn whole_digits(&self) -> Option<Decimal> {
        (self.power >= 0 && self.magnitude <= 62).then(|| {
            let dropped = (1u64 << (self.magnitude - self.precision - 1).max(0)).ilog10();
            let unit = 10u64.pow(dropped);
            Decimal { digits: ((self.odd << self.power) + unit / 2) / unit, power: dropped as i32 }
        })
    }

    /// The JDK's first guess at the power of ten of the first digit. It may be one too high.
    fn estimated_power_of_ten(&self) -> i32 {
        let mantissa = self.odd as f64 / (1u64 << self.odd.ilog2()) as f64;
        let logarithm = (mantissa - 1.5) * 0.289_529_654 + 0.176_091_259;
        (logarithm + f64::from(self.magnitude) * LOG10_2).floor() as i32
    }

    /// Long division, until what is left is within the margin that reads back as the same number.
    fn nearest_digits(&self) -> Decimal {
        let estimate = self.estimated_power_of_ten();
        let (up, down) = ((-estimate).max(0), estimate.max(0));
        let margin_power = self.magnitude - self.precision - i32::from(self.odd == 1);
        let shared_twos = (self.power + up).min(down).min(margin_power + up);
        let scaled = |fives: i32, twos: i32| BigInt::from(5).pow(fives as u32) << (twos - shared_twos);
        let mut rest = scaled(up, self.power + up) * self.odd;
        let mut margin = scaled(up, margin_power + up);
        let divisor = scaled(down, down);
        let ten_divisors = &divisor * 10u8;

        // Where the operands fit, the JDK uses machine words, and their overflow shows in the last digit.
        let five_bits = |fives: i32| if fives == 0 { 0 } else { BigInt::from(5).pow(fives as u32).bits() as i32 };
        let needed =
            (self.odd.ilog2() as i32 + 1 + self.power + up + five_bits(up)).max(down + 1 + five_bits(down + 1));
        let word = [32, 64].into_iter().find(|&bits| needed - shared_twos < bits);
        let wrapped = |value: BigInt| match word {
            Some(bits) => {
                ((value + (1u64 << (bits - 1))) & BigInt::from(u64::MAX >> (64 - bits))) - (1u64 << (bits - 1))
            }
            None => value,
        };

        let mut decimal = Decimal { digits: 0, power: estimate + 1 };
        loop {
            decimal.digits = decimal.digits * 10 + u64::try_from(&rest / &divisor).unwrap_or_default();
            decimal.power -= 1;
            rest = rest % &divisor * 10u8;
            margin = wrapped(margin * 10u8);
            let is_first = decimal.power == estimate;
            let overflowed = !is_first && margin <= BigInt::ZERO;
            let reach = wrapped(&rest + &margin);
            let may_cut = overflowed || rest < margin;
            let may_round_up = overflowed || reach > ten_divisors || (word.is_none() && reach == ten_divisors);
            let first_power = estimate - i32::from(decimal.digits == 0 && !may_round_up);
            let needs_second_digit = is_first && !(PLAIN.start..=PLAIN.end).contains(&first_power);
            if needs_second_digit || !(may_cut || may_round_up) {
                continue;
            }
            let is_nearer_above = match wrapped(rest * 2u8 - ten_divisors).cmp(&BigInt::ZERO) {
                Ordering::Equal => decimal.digits % 2 == 1,
                order => order.is_gt(),
            };
            decimal.digits += u64::from(may_round_up && (!may_cut || is_nearer_above));
            return decimal;
        }
    }
}
