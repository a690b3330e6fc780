//! Numbers as people type them. One reader serves files, sheets, cells and arguments.

use super::{Bytes, Count, Decimal, LARGEST, Overflow};

/// What K, M, G and T mean. IBM doesn't say, so each use takes the reading that errs on the safe
/// side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeBase {
    /// Powers of 1000, rounded down: for a cap or a budget.
    Thousands,
    /// Powers of 1024, rounded up: for an observed peak.
    Binary,
}

const PREFIXES: [&str; 4] = ["K", "M", "G", "T"];
const GROUP_MARKS: [char; 7] = [',', '_', ' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];

impl SizeBase {
    fn unit(self, power: usize) -> u128 {
        let base: u128 = if self == Self::Binary { 1024 } else { 1000 };
        base.pow(power as u32)
    }
}

/// The exact value `numerator / denominator`.
struct Number {
    numerator: u128,
    denominator: u128,
}

impl Number {
    fn read(text: &str, expected: &str) -> Result<Self, String> {
        let malformed = || format!("`{text}` is not {expected}");
        if text.is_empty() {
            return Err(format!("{expected} is needed"));
        }
        if text
            .strip_prefix(['-', '\u{2212}'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(format!("`{text}` is negative: give 0 or more"));
        }
        let unsigned = text.strip_prefix('+').unwrap_or(text);
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => {
                (mantissa, exponent.parse::<i16>().map_err(|_| malformed())?)
            }
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: String = whole
            .chars()
            .filter(|c| !GROUP_MARKS.contains(c))
            .chain(fraction.chars())
            .collect();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        if !is_well_grouped(whole) {
            return Err(format!(
                "`{text}` is ambiguous: group digits in threes, and mark a fraction with a point"
            ));
        }
        let places = fraction.trim_end_matches('0').len();
        let significant = &digits[..digits.len() - (fraction.len() - places)];
        let shift = i64::from(exponent) - places as i64;
        let power = |shift: i64| 10u128.checked_pow(u32::try_from(shift.max(0)).ok()?);
        let numerator = format!("0{significant}")
            .parse::<u128>()
            .ok()
            .and_then(|n| n.checked_mul(power(shift)?));
        Ok(Self {
            numerator: numerator.ok_or_else(|| too_large(text))?,
            denominator: power(-shift).ok_or_else(malformed)?,
        })
    }

    /// The whole part of this number times `factor`, and whether that is all of it.
    fn scaled(&self, factor: u128, text: &str) -> Result<(u64, bool), String> {
        let product = self
            .numerator
            .checked_mul(factor)
            .ok_or_else(|| too_large(text))?;
        let whole =
            Count::checked(product / self.denominator).map_err(|Overflow| too_large(text))?;
        Ok((whole.0, product % self.denominator == 0))
    }
}

fn too_large(text: &str) -> String {
    format!("`{text}` is too large: the limit is {}", Count(LARGEST))
}

/// Threes, or India's twos before a last three.
fn is_well_grouped(whole: &str) -> bool {
    let groups: Vec<&str> = whole.split(GROUP_MARKS).collect();
    let [first, middle @ .., last] = groups.as_slice() else {
        return true;
    };
    let all = |length| middle.iter().all(|group| group.len() == length);
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (all(3) || all(2))
}

/// `1.200` is twelve hundred in much of Europe.
fn refuse_grouping_points(text: &str) -> Result<(), String> {
    if text.contains('.') && !text.contains(GROUP_MARKS) {
        let digits = text.replace('.', "");
        if digits.bytes().all(|byte| byte.is_ascii_digit())
            && is_well_grouped(&text.replace('.', ","))
        {
            return Err(format!(
                "`{text}` is ambiguous: if the point groups digits, write {digits}"
            ));
        }
    }
    Ok(())
}

impl Count {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Some(plain) = text.parse().ok().filter(|&plain| plain <= LARGEST) {
            return Ok(Self(plain));
        }
        refuse_grouping_points(text)?;
        match Number::read(text, "a whole number")?.scaled(1, text)? {
            (whole, true) => Ok(Self(whole)),
            (_, false) => Err(format!("`{text}` is not a whole number")),
        }
    }
}

impl Count {
    /// Also reads `150k` and `1.5M`, as people type them.
    pub fn parse_typed(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (number, factor) = match text.split_at_checked(text.len().saturating_sub(1)) {
            Some((number, "k" | "K")) if !number.is_empty() => (number.trim_end(), 1000),
            Some((number, "m" | "M")) if !number.is_empty() => (number.trim_end(), 1_000_000),
            _ => return Self::parse(text),
        };
        refuse_grouping_points(number)?;
        let not_a_count = || format!("`{text}` is not a whole number");
        let number = Number::read(number, "a whole number").map_err(|_| not_a_count())?;
        match number.scaled(factor, text)? {
            (whole, true) => Ok(Self(whole)),
            (_, false) => Err(not_a_count()),
        }
    }
}

impl Decimal {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches('%').trim_end();
        match Number::read(text, "a number")?.scaled(1000, text)? {
            (thousandths, true) => Ok(Self { thousandths }),
            (_, false) => Err(format!("`{text}` has more than three decimal places")),
        }
    }
}

impl Bytes {
    /// Reads `1200`, `600M`, `1.5 GB` or `64KiB`.
    pub fn parse_size(text: &str, base: SizeBase) -> Result<Self, String> {
        let text = text.trim();
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let suffix = text[number.len()..].to_ascii_uppercase();
        let not_a_size =
            || format!("`{text}` is not a size: give bytes, or a number with K, M, G or T");
        if number.is_empty() {
            return Err(not_a_size());
        }
        if matches!(suffix.as_str(), "" | "B" | "BYTES") {
            return Count::parse(number).map(|count| Self(count.0));
        }
        let power = 1 + PREFIXES
            .iter()
            .position(|prefix| suffix.starts_with(prefix))
            .ok_or_else(not_a_size)?;
        let unit = match &suffix[1..] {
            "" | "B" => base.unit(power),
            "IB" => SizeBase::Binary.unit(power),
            _ => return Err(not_a_size()),
        };
        let (whole, exact) = Number::read(number.trim_end(), "a size")?.scaled(unit, text)?;
        Self::checked(u128::from(whole) + u128::from(!exact && base == SizeBase::Binary))
            .map_err(|_| too_large(text))
    }

    /// Spells this size exactly, and as the keyword takes it: a whole number, with G, M, K or no letter.
    pub fn size_text(self, base: SizeBase) -> String {
        let divides = |&power: &usize| self.0 > 0 && self.wide().is_multiple_of(base.unit(power));
        match (1..=3).rev().find(divides) {
            Some(power) => format!("{}{}", self.wide() / base.unit(power), PREFIXES[power - 1]),
            None => self.0.to_string(),
        }
    }
}
