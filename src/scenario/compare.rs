//! The inputs to a MIMIX compare schedule.

use std::fmt;

use super::record::{Shared, optional, record, required, usual};
use super::value::{Scalar, choose, starts_like_a_number};
use super::{Day, Kind, TimeOfDay};
use crate::quantity::{Bytes, Count, Decimal};

record! {
    pub struct Compare as "compare section" {
        /// The data group's name and its two systems, for DGDFN.
        Value data_group: Option<String> => optional("Data group");
        /// The number of bins that each member's records are divided into.
        Value subsets: Count = Count(100) => required("Subsets").positive().at_most(1_000_000_000);
        /// none, calc, or a stripe's size in bytes. With none, the bins move as a member grows.
        Value interleave: Interleave => usual("Interleave");
        /// The stripe that we assume for *CALC, whose size the vendor doesn't publish.
        Value calc_bytes: Bytes = Bytes(65_536) => optional("*CALC bytes").positive();
        /// How fast a compare reads, in millions of bytes a second. Without it there are no times.
        Value mb_per_second: Option<Decimal> => optional("MB a second").positive().at_most(1_000_000);
        /// Milliseconds for each separate range of records that a run reads.
        Value reposition_ms: Decimal => optional("Reposition ms").at_most(1_000_000);
        /// Appended to each CMPFILDTA. We could not confirm the default's keyword.
        Value extra_parameters: String = Compare::ADVANCED_SUBSETS => optional("Extra parameters");
        /// The MIMIX installation's library, which qualifies CMPFILDTA.
        Value library: Option<String> => optional("Library");
        /// JOBD for each schedule entry: NAME or LIBRARY/NAME.
        Value job_description: Option<String> => optional("Job description");
        /// What the schedule entries' names start with. Give each data group on a system its own.
        Value entry_prefix: String = "CMP" => optional("Entry prefix");
        /// The runs, in time order.
        List runs: Shared<Run> => optional("Runs");
    }
}

impl Compare {
    pub const ADVANCED_SUBSETS: &str = "SUBSETOPT(*ADVANCED)";
}

record! {
    pub struct Run as "run" {
        /// A weekday, or a day number from 1. A schedule uses one or the other.
        Value day: Day => required("Day");
        /// The first bin, or *FIRST. A run with no first and last is a window that has no bins yet.
        Value first: Option<Bin> => optional("First");
        /// The last bin, or *LAST.
        Value last: Option<Bin> => optional("Last");
        /// The time of day, such as 22:00.
        Value start: Option<TimeOfDay> => optional("Start");
        /// How long the run may take, in minutes.
        Value window_minutes: Option<Count> => optional("Window").positive().at_most(1_000_000);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interleave {
    None,
    #[default]
    Calc,
    Bytes(Bytes),
}

/// An interleave is displayed as CL spells it.
impl fmt::Display for Interleave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("*NONE"),
            Self::Calc => f.write_str("*CALC"),
            Self::Bytes(bytes) => write!(f, "{}", bytes.0),
        }
    }
}

impl Scalar for Interleave {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        if !starts_like_a_number(text) {
            return choose(
                text,
                &[("none", Self::None), ("calc", Self::Calc)],
                "none, calc or a number of bytes",
            );
        }
        match Bytes::parse(text)? {
            Bytes::ZERO => {
                Err("an interleave must be above 0 bytes: for no interleave, write none".into())
            }
            bytes => Ok(Self::Bytes(bytes)),
        }
    }

    fn written(&self) -> String {
        self.to_string().trim_start_matches('*').to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bin {
    First,
    Last,
    Number(u64),
}

impl Bin {
    pub fn number(self, subsets: Count) -> u64 {
        match self {
            Self::First => 1,
            Self::Last => subsets.0,
            Self::Number(number) => number,
        }
    }
}

impl fmt::Display for Bin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::First => f.write_str("*FIRST"),
            Self::Last => f.write_str("*LAST"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

impl Scalar for Bin {
    const KIND: Kind = Kind::Choice;

    fn parse(text: &str) -> Result<Self, String> {
        if !starts_like_a_number(text) {
            return choose(
                text,
                &[("first", Self::First), ("last", Self::Last)],
                "a bin number, *FIRST or *LAST",
            );
        }
        match Count::parse(text)?.0 {
            0 => Err("bins are numbered from 1".into()),
            number => Ok(Self::Number(number)),
        }
    }
}
