//! What a file is about.

/// The summary lists the kinds in this order, and nothing else depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputKind {
    Tables,
    Changes,
    Subscriptions,
    Peaks,
    Keyword,
    JobTables,
    Log,
    Accounting,
    JobLog,
}

impl InputKind {
    /// Whether it shows some days of the site's work.
    pub fn is_a_sample(self) -> bool {
        matches!(self, Self::Log | Self::Accounting | Self::JobLog)
    }

    /// Whether a sheet that has been read as another kind may be read as this one too, as a sheet of
    /// each table's length and subscription is.
    pub fn can_share_a_sheet_with(self, other: Self) -> bool {
        match self {
            Self::Subscriptions => matches!(other, Self::Tables | Self::Changes),
            Self::Peaks => matches!(other, Self::Tables | Self::Changes | Self::Subscriptions),
            _ => false,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Changes => "changes",
            Self::Subscriptions => "subscriptions",
            Self::Peaks => "peaks",
            Self::Keyword => "the keyword in force",
            Self::Log => "a log",
            Self::JobTables => "the jobs' tables",
            Self::Accounting => "accounting",
            Self::JobLog => "Db2's job log",
        }
    }
}
