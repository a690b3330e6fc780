//! Words in a heading or a title which give a unit, or say that a figure is not a plain maximum.

use crate::text::cut;

const LETTERS: [&str; 15] = [
    "k", "kb", "kib", "m", "mb", "mib", "mm", "mn", "mil", "mill", "g", "gb", "bn", "tsd", "thou",
];
const WORDS: [&str; 11] = [
    "hundred", "thousand", "million", "billion", "lakh", "lac", "crore", "mio", "mrd", "kilobyte",
    "megabyte",
];
const AVERAGES: [&str; 7] = [
    "avg", "average", "mean", "median", "typical", "usual", "minimum",
];

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '^');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Says whether a word is a multiplier, such as 000, x100, 1k, 1e3 or 10^6.
fn is_multiplier(word: &str) -> bool {
    let number = word.trim_start_matches('x');
    let after_one = number.strip_prefix('1').unwrap_or_default();
    number.trim_start_matches('0').is_empty() && number.len() >= 3
        || (!after_one.is_empty() && after_one.chars().all(|c| c == '0'))
        || LETTERS.contains(&after_one.trim_start_matches('0'))
        || after_one.starts_with('e')
        || number.starts_with("10^")
}

/// What follows a heading in brackets: "(thousands)", "('000)", "(x1k)" or "(KB)".
pub fn is_scale(unit: &str) -> bool {
    words_of(unit)
        .iter()
        .map(|word| word.trim_end_matches('s'))
        .any(|word| LETTERS.contains(&word) || WORDS.contains(&word) || is_multiplier(word))
}

/// Whether a cell or a word is nothing but a scale, such as "MB" or "thousands".
fn is_name_of_a_scale(text: &str) -> bool {
    let word = text.trim_end_matches(['s', 'S']);
    let sizes = ["kb", "kib", "mb", "mib", "gb", "gib", "gigabyte"];
    let mut names = sizes.iter().chain(&WORDS[1..4]).chain(&WORDS[9..]);
    names.any(|name| name.eq_ignore_ascii_case(word))
}

/// Gives the unit at the end of a heading such as "Peak (MB)", "peak_mb" or "Bytes".
pub fn size_unit_in(heading: &str) -> Option<&'static str> {
    let words = words_of(heading);
    if words
        .iter()
        .any(|word| is_multiplier(word) || WORDS[..9].contains(&word.trim_end_matches('s')))
    {
        return None;
    }
    match words.last()?.as_str() {
        // The public decoder of the engine's SMF records gives bytes under MaxByStg.
        "bytes" | "b" | "peakbytes" | "maxbystg" => Some(""),
        "k" | "kb" | "kib" | "kilobytes" | "peakkb" => Some("KB"),
        "m" | "mb" | "mib" | "megabytes" | "peakmb" => Some("MB"),
        "g" | "gb" | "gib" | "gigabytes" | "peakgb" => Some("GB"),
        _ => None,
    }
}

/// Whether a heading names an average. Its words may run together.
pub fn is_average(heading: &str) -> bool {
    let is_short_for_one = |word: &String| ["av", "ave", "min", "ø"].contains(&word.as_str());
    let lower = heading.to_lowercase();
    AVERAGES.iter().any(|word| lower.contains(word))
        || words_of(heading).iter().any(is_short_for_one)
}

/// A denial such as "Maxima, not averages" doesn't count.
pub fn speaks_of_averages(prose: &str) -> bool {
    let words = words_of(prose);
    let has = |wanted: &[&str]| {
        words
            .iter()
            .any(|word| wanted.contains(&word.trim_end_matches('s')))
    };
    has(&["avg", "average", "averaged", "median", "typical"])
        && !has(&[
            "not", "never", "max", "maximum", "maxima", "peak", "largest",
        ])
}

pub fn not_a_maximum(what: &str) -> String {
    format!("{what} isn't a maximum: a size needs the most that is ever reached")
}

/// Refuses a title such as "All counts in thousands". "Top 1,000 tables" is no scale.
pub fn require_unscaled(prose: &str) -> Result<(), String> {
    let words = words_of(prose);
    let is_plural = |word: &String| {
        word.strip_suffix('s')
            .is_some_and(|word| WORDS.contains(&word) || word.ends_with("000"))
    };
    let is_times = |word: &String| word.starts_with('x') && is_multiplier(word);
    let follows_in = words
        .windows(2)
        .any(|pair| ["in", "x"].contains(&pair[0].as_str()) && is_scale(&pair[1]));
    // "Tables over 100 MB" is no scale, but "Peaks (MB)" is.
    let is_bare_unit = |at: usize| {
        is_name_of_a_scale(&words[at])
            && !words[..at].last().is_some_and(|before| {
                before.ends_with(|c: char| c.is_ascii_digit()) && before.len() < 4
            })
    };
    if follows_in
        || (0..words.len()).any(is_bare_unit)
        || prose.contains("'000")
        || words.iter().any(|word| is_plural(word) || is_times(word))
    {
        return Err(format!(
            "`{}` says that the figures are scaled: give them in full",
            cut(prose, 60)
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_a_size_its_unit() {
        for (heading, unit) in [
            ("Peak (MB)", Some("MB")),
            ("peak_gb", Some("GB")),
            ("High-water mark [KiB]", Some("KB")),
            ("Peak bytes", Some("")),
            ("MaxByStg", Some("")),
            ("Peak", None),
            ("Peak (thousands of KB)", None),
            ("Peak (x1000 bytes)", None),
        ] {
            assert_eq!(size_unit_in(heading), unit, "{heading}");
        }
    }
}
