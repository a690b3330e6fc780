use proptest::prelude::*;
use stageplan::quantity::{Bytes, Count, Duration, LARGEST, Ratio, SizeBase};

use crate::support::assert_has;
use crate::support::random::seeded;

#[test]
fn every_spelling_of_a_count_is_the_same_count() {
    for text in [
        "1200",
        "1,200",
        "1_200",
        "1 200",
        "1\u{a0}200",
        "1200.0",
        " +1200 ",
        "1.2E3",
        "01200",
    ] {
        assert_eq!(Count::parse(text), Ok(Count(1200)), "{text}");
    }
}

#[test]
fn a_doubtful_count_gets_its_reason() {
    let cases = [
        ("1.200", "ambiguous"),
        ("1,2", "ambiguous"),
        ("-1", "negative"),
        ("1.5", "not a whole number"),
        ("0x10", "not a whole number"),
        ("9223372036854775808", "too large"),
        ("1e999", "too large"),
    ];
    for (text, reason) in cases.iter() {
        assert_has(&Count::parse(text).unwrap_err(), &[reason]);
    }
}

#[test]
fn a_cap_counts_in_thousands_and_a_peak_in_1024s() {
    let size = |text, base| Bytes::parse_size(text, base).unwrap().0;
    assert_eq!(size("1.5g", SizeBase::Thousands), 1_500_000_000);
    assert_eq!(size("64 KiB", SizeBase::Thousands), 65_536);
    assert_eq!(size("310MB", SizeBase::Binary), 310 << 20);
    assert_eq!(size("0.0001K", SizeBase::Binary), 1);
}

#[test]
fn rounding_never_hides_an_overrun_or_a_miss() {
    assert_eq!(
        [(1, 1000), (999, 1000), (1001, 1000)].map(|(a, b)| Ratio::new(a, b).to_string()),
        ["<1%", ">99%", ">100%"]
    );
    assert_eq!(Duration { millis: 7_200_001 }.to_string(), "2 h 1 min");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_shown_reads_back(number in 0..=LARGEST, shift in 0..63u32) {
        let number = number >> shift;
        prop_assert_eq!(Count::parse(&Count(number).to_string()), Ok(Count(number)));
        for base in [SizeBase::Thousands, SizeBase::Binary] {
            prop_assert_eq!(
                Bytes::parse_size(&Bytes(number).size_text(base), base),
                Ok(Bytes(number))
            );
        }
    }
}
