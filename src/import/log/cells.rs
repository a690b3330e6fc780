//! The cells of a log that hold a time or a position.

use jiff::civil::DateTime;

use crate::quantity::LogTime;
use crate::text::cut;

/// The length of "2026-03-31 23:15:02".
const TO_THE_SECOND: usize = 19;

/// Reads times, and puts those with an offset from UTC on one clock.
#[derive(Default)]
pub struct Clock {
    /// Neighbouring rows mostly share their second, so that part is parsed once.
    second: Option<([u8; TO_THE_SECOND], LogTime)>,
    /// In nanoseconds: the first offset that was read, at which all times are given.
    pub offset: Option<i64>,
    pub has_time_without_offset: bool,
}

impl Clock {
    /// Db2's `2026-03-31-23.15.02.123456`, CDC's `2026-03-31-23:15:02`, or ISO 8601.
    #[inline]
    pub fn read(&mut self, cell: &[u8]) -> Option<LogTime> {
        let Some((whole, rest)) = cell.split_first_chunk::<TO_THE_SECOND>() else {
            return parse(cell).inspect(|_| self.has_time_without_offset = true);
        };
        let second = match self.second {
            Some((known, time)) if known == *whole => time,
            _ => self.second.insert((*whole, parse(whole)?)).1,
        };
        let mut rest = match rest {
            [b'.' | b',', fraction @ ..] => fraction,
            _ => rest,
        };
        let mut nanoseconds = 0;
        let mut place = LogTime::SECOND;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            // Db2 has up to 12 decimals, and those after the ninth come to nothing here.
            place /= 10;
            nanoseconds += i64::from(digit - b'0') * place;
            rest = after;
        }
        if rest.is_empty() {
            self.has_time_without_offset = true;
        } else {
            let own = offset(rest.trim_ascii_start())?;
            nanoseconds += *self.offset.get_or_insert(own) - own;
        }
        second.0.checked_add(nanoseconds).map(LogTime)
    }
}

/// `Z`, `UTC`, `+02:00`, `+0200`, `+02` or `+2:00`, in nanoseconds.
fn offset(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        b"Z" | b"z" | b"UTC" | b"GMT" => return Some(0),
        [b'+', digits @ ..] => (1, str::from_utf8(digits).ok()?),
        [b'-', digits @ ..] => (-1, str::from_utf8(digits).ok()?),
        _ => return None,
    };
    let (hours, minutes) = match digits.split_once([':', '.']) {
        Some(parts) => parts,
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (digits, "0"),
    };
    let minutes =
        60 * i64::from(hours.parse::<u8>().ok()?) + i64::from(minutes.parse::<u8>().ok()?);
    Some(sign * minutes * LogTime::MINUTE)
}

fn parse(cell: &[u8]) -> Option<LogTime> {
    let text = str::from_utf8(cell)
        .ok()
        .filter(|text| text.len() > "2026-03-31".len() && !text.contains('+'))?;
    let time = text
        .parse()
        .or_else(|_| DateTime::strptime("%Y-%m-%d-%H.%M.%S", text))
        .or_else(|_| DateTime::strptime("%Y-%m-%d-%H:%M:%S", text));
    LogTime::of(time.ok()?)
}

pub fn not_a_time(cell: &[u8]) -> String {
    let text = cut(&String::from_utf8_lossy(cell), 40);
    format!("`{text}`, and not a time like 2026-03-31-23.15.02 or 2026-03-31 23:15:02")
}

/// An RBA or an LRSN, in hexadecimal, bare or as `X'..'`.
pub fn position(cell: &[u8], column: &str) -> Result<u128, String> {
    let text = String::from_utf8_lossy(cell);
    let quoted = text
        .strip_prefix(['X', 'x'])
        .and_then(|rest| rest.strip_prefix('\'')?.strip_suffix('\''));
    let digits = quoted.unwrap_or(&text);
    let is_hexadecimal = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let number = u128::from_str_radix(digits, 16)
        .ok()
        .filter(|_| is_hexadecimal);
    number.ok_or_else(|| {
        format!(
            "`{column}` is `{}`, and not up to 32 hexadecimal digits, such as 00C4 or X'00C4'",
            cut(&text, 40)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_of_a_time_is_the_same_time() {
        let mut clock = Clock::default();
        for text in [
            "2026-03-31-23.15.02.123456",
            "2026-03-31 23:15:02.123456000000",
            "2026-03-31T23:15:02,123456Z",
            "2026-04-01T01:15:02.123456+02:00",
            "2026-03-31 17:45:02.123456 -0530",
            "2026-03-31-23:15:02.123456",
        ] {
            assert_eq!(
                clock.read(text.as_bytes()).unwrap().to_string(),
                "2026-03-31T23:15:02.123456"
            );
        }
        for text in [
            "31/03/2026 23:15:02",
            "2026-03-31 11:15:02 PM",
            "2026-03-31",
            "23:15",
            "9999-12-31-23.59.59",
        ] {
            assert_eq!(clock.read(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn a_position_is_hexadecimal_of_any_width() {
        for text in ["C4", "00c4", "X'00C4'"] {
            assert_eq!(position(text.as_bytes(), ""), Ok(0xc4));
        }
        for text in ["", "+C4", "1.2E+10", "X'C4"] {
            assert!(position(text.as_bytes(), "").is_err(), "{text}");
        }
    }
}
