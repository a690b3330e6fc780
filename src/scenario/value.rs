//! The values that a key can hold, each read from and written as text.

use std::fmt;

use super::{Name, Patterns};
use crate::quantity::{Bytes, Count, Decimal, SizeBase};
use crate::text::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Count,
    Decimal,
    Size,
    Flag,
    /// A word from a fixed set, or a number.
    Choice,
    Text,
}

impl Kind {
    pub fn is_figure(self) -> bool {
        matches!(self, Self::Count | Self::Decimal | Self::Size)
    }

    pub fn expected(self) -> &'static str {
        match self {
            Self::Count => "a whole number",
            Self::Decimal => "a number",
            Self::Size => "a size",
            Self::Flag => "true or false",
            Self::Choice => "a word or a number",
            Self::Text => "text",
        }
    }
}

/// A type that one cell or one YAML scalar holds.
pub trait Scalar: Sized + fmt::Display {
    const KIND: Kind;

    fn parse(text: &str) -> Result<Self, String>;

    /// The spelling for a file, where it differs from the one for a reader.
    fn written(&self) -> String {
        self.to_string()
    }

    /// The magnitude that a field's limits apply to.
    fn thousandths(&self) -> Option<u128> {
        None
    }
}

/// A `Scalar`, or an optional one, behind a reference.
pub trait Value {
    fn kind(&self) -> Kind;
    fn is_optional(&self) -> bool;
    fn set(&mut self, text: &str) -> Result<(), String>;
    /// Spells the value for a file, or gives `None` when it isn't given.
    fn text(&self) -> Option<String>;
    /// Spells the value for a reader, or gives empty text when it isn't given.
    fn shown(&self) -> String;
    fn magnitude(&self) -> Option<u128>;
}

impl<T: Scalar> Value for T {
    fn kind(&self) -> Kind {
        T::KIND
    }
    fn is_optional(&self) -> bool {
        false
    }
    fn set(&mut self, text: &str) -> Result<(), String> {
        T::parse(text).map(|value| *self = value)
    }
    fn text(&self) -> Option<String> {
        Some(self.written())
    }
    fn shown(&self) -> String {
        self.to_string()
    }
    fn magnitude(&self) -> Option<u128> {
        self.thousandths()
    }
}

impl<T: Scalar> Value for Option<T> {
    fn kind(&self) -> Kind {
        T::KIND
    }
    fn is_optional(&self) -> bool {
        true
    }
    fn set(&mut self, text: &str) -> Result<(), String> {
        let says_none = T::KIND != Kind::Text && text.trim().eq_ignore_ascii_case("none");
        *self = if says_none || text.trim().is_empty() {
            None
        } else {
            Some(T::parse(text)?)
        };
        Ok(())
    }
    fn text(&self) -> Option<String> {
        self.as_ref().map(T::written)
    }
    fn shown(&self) -> String {
        self.as_ref().map(T::to_string).unwrap_or_default()
    }
    fn magnitude(&self) -> Option<u128> {
        self.as_ref().and_then(T::thousandths)
    }
}

/// Picks one of `words`, in any letter case, with or without the `*` of a CL special value.
pub fn choose<T: Copy>(text: &str, words: &[(&str, T)], expected: &str) -> Result<T, String> {
    let typed = text.trim().trim_start_matches('*');
    let is_typed = |(word, _): &&(&str, T)| word.eq_ignore_ascii_case(typed);
    words.iter().find(is_typed).map(|own| own.1).ok_or_else(|| {
        match did_you_mean(typed, words.iter().map(|&(word, _)| word)) {
            Some(hint) => format!("`{text}` is not {expected}: {hint}"),
            None => format!("`{text}` is not {expected}"),
        }
    })
}

/// Makes an enum a `Scalar` that is one of some words.
macro_rules! words {
    ($name:ident, $expected:literal, $($variant:ident = $word:literal),+) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $word,)+
                })
            }
        }

        impl super::value::Scalar for $name {
            const KIND: super::Kind = super::Kind::Choice;

            fn parse(text: &str) -> Result<Self, String> {
                super::value::choose(text, &[$(($word, Self::$variant)),+], $expected)
            }
        }
    };
}

pub(super) use words;

/// Whether a value that may be a word or a number was meant as a number.
pub fn starts_like_a_number(text: &str) -> bool {
    text.trim()
        .starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'))
}

impl Scalar for Count {
    const KIND: Kind = Kind::Count;
    fn parse(text: &str) -> Result<Self, String> {
        Count::parse_typed(text)
    }

    fn written(&self) -> String {
        self.0.to_string()
    }
    fn thousandths(&self) -> Option<u128> {
        Some(self.wide() * 1000)
    }
}

impl Scalar for Bytes {
    const KIND: Kind = Kind::Size;
    fn parse(text: &str) -> Result<Self, String> {
        Bytes::parse_size(text, SizeBase::Thousands)
    }
    fn written(&self) -> String {
        self.0.to_string()
    }
    fn thousandths(&self) -> Option<u128> {
        Count(self.0).thousandths()
    }
}

impl Scalar for Decimal {
    const KIND: Kind = Kind::Decimal;
    fn parse(text: &str) -> Result<Self, String> {
        Decimal::parse(text)
    }
    fn thousandths(&self) -> Option<u128> {
        Some(self.wide())
    }
}

impl Scalar for bool {
    const KIND: Kind = Kind::Flag;
    fn parse(text: &str) -> Result<Self, String> {
        let words = ["true", "yes", "y", "on"].map(|word| (word, true));
        let opposites = ["false", "no", "n", "off"].map(|word| (word, false));
        choose(text, &[words, opposites].concat(), "true or false")
    }
}

impl Scalar for String {
    const KIND: Kind = Kind::Text;
    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl Scalar for Name {
    const KIND: Kind = Kind::Text;
    fn parse(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            Err("a name can't be empty".into())
        } else {
            Ok(Self::new(text))
        }
    }
    fn written(&self) -> String {
        self.as_str().to_owned()
    }
}

impl Scalar for Patterns {
    const KIND: Kind = Kind::Text;
    fn parse(text: &str) -> Result<Self, String> {
        Ok(Patterns::parse(text))
    }
}

macro_rules! size_with_units {
    ($(#[$doc:meta])* $name:ident, $base:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub Bytes);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0.size_text($base))
            }
        }

        impl Scalar for $name {
            const KIND: Kind = Kind::Size;
            fn parse(text: &str) -> Result<Self, String> {
                Bytes::parse_size(text, $base).map(Self)
            }
            fn thousandths(&self) -> Option<u128> {
                self.0.thousandths()
            }
        }
    };
}

size_with_units! {
    /// A limit on storage, in which 1K is 1000 bytes.
    Cap, SizeBase::Thousands
}

size_with_units! {
    /// A high-water mark from the engine, in which 1K is 1024 bytes.
    ObservedPeak, SizeBase::Binary
}
