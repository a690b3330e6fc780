//! The names of the tabs and of the panes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TabId {
    #[default]
    Workload,
    Size,
    WhatIfs,
    Log,
    Compare,
    Load,
}

impl TabId {
    pub const ALL: [Self; 6] = [
        Self::Workload,
        Self::Size,
        Self::WhatIfs,
        Self::Log,
        Self::Compare,
        Self::Load,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Workload => "Workload",
            Self::Size => "Size",
            Self::WhatIfs => "What-ifs",
            Self::Log => "Log",
            Self::Compare => "Compare",
            Self::Load => "Load",
        }
    }
}

/// Tells a pane from all others, whichever tab it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PaneId {
    // The Workload tab has these.
    Start,
    Answer,
    Units,
    Changes,
    Tables,
    Formula,
    TonightsBins,
    SideRuns,

    // The Size tab and its pages have these.
    Subscriptions,
    Sum,
    Questions,
    Findings,
    Causes,
    Peaks,
    UndatedMark,
    Trend,
    Options,
    StagingFigures,
    Averages,
    Filters,
    Estimate,

    // The What-ifs tab has these.
    WhatIfs,
    Steps,

    // The Log tab has these.
    Verdict,
    LogChart,
    OpenAtPeak,
    LogSpaces,
    Largest,

    // The Compare tab has these. The simulator is on the Workload tab too.
    Simulator,
    Runs,
    CompareOptions,
    Interleaves,
    Members,
    Week,
    Forecast,

    // The Load tab has these.
    Pipeline,
    LoadOptions,
    LoadFigures,
    Sources,
    Partitions,
    Workers,
}
