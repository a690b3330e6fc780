//! Every kind of finding, and where each one shows. Its name and its level are a public contract.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// An export of one planner carries the errors and warnings of that planner's topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Staging,
    Compare,
    Load,
    WhatIfs,
}

/// `check`, the full reports and the Size tab list every finding. These places have room for only
/// some, and leave out any that they already say in their own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownIn {
    Footer,
    Request,
    WhatIfs,
    Import,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub level: Level,
    pub topic: Topic,
    pub shown_in: &'static [ShownIn],
}

macro_rules! codes {
    ($($code:ident $name:literal $level:ident $topic:ident [$($place:ident),*])*) => {
        $(pub const $code: Code = Code {
            name: $name,
            level: Level::$level,
            topic: Topic::$topic,
            shown_in: &[$(ShownIn::$place),*],
        };)*
    };
}

codes! {
    CONFIGURED_TOO_SMALL     "configured-too-small"     Error    Staging  []
    LOWER_BOUND              "lower-bound"              Error    Staging  [Footer, Request, WhatIfs]
    NO_MARKS                 "no-marks"                 Error    Staging  [Footer, Request]
    OBSERVED_ABOVE_FORMULA   "observed-above-formula"   Error    Staging  [Footer, Request]
    PATTERN_MATCHES_NOTHING  "pattern-matches-nothing"  Error    Staging  [Footer, Request, WhatIfs]
    UNIT_EXCEEDS_SIZE        "unit-exceeds-size"        Error    Staging  [Footer, Request]
    DEFAULT_TOO_SMALL        "default-too-small"        Warning  Staging  []
    CAP_UNKNOWN              "cap-unknown"              Warning  Staging  [Footer]
    BACKLOG_NOT_COVERED      "backlog-not-covered"      Warning  Staging  []
    RUNNING_OUT              "running-out"              Warning  Staging  [Footer]
    TABLE_NOT_SUBSCRIBED     "table-not-subscribed"     Warning  Staging  [Footer, Request]
    NO_WORKLOAD              "no-workload"              Warning  Staging  [Footer]
    ASSUMES_COMMIT_CHANGE    "assumes-commit-change"    Warning  Staging  [Footer, Request, WhatIfs]
    SIZED_FROM_MEASUREMENTS  "sized-from-measurements"  Warning  Staging  [Footer, Request, WhatIfs]
    NO_MONTH_END_SEEN        "no-month-end-seen"        Warning  Staging  [Footer, Request, WhatIfs, Import]
    NEAR_CAP                 "near-cap"                 Note     Staging  []
    DEFAULT_SUFFICES         "default-suffices"         Note     Staging  []
    STEP_MATCHES_NOTHING     "pattern-matches-nothing"  Error    WhatIfs  [Footer, WhatIfs]
    WHAT_IF_INCOMPLETE       "section-incomplete"       Error    WhatIfs  [Footer, WhatIfs]
    COMPARE_INCOMPLETE       "section-incomplete"       Error    Compare  [Footer]
    RECORDS_MISSED           "records-missed"           Error    Compare  [Footer]
    COMPARE_OVERRUN          "window-overrun"           Error    Compare  [Footer]
    BINS_REPEATED            "bins-repeated"            Warning  Compare  [Footer]
    MEMBER_TOO_LARGE         "member-too-large"         Warning  Compare  [Footer]
    RUNS_OVERLAP             "runs-overlap"             Warning  Compare  [Footer]
    GROWTH_NEEDED            "growth-unknown"           Warning  Compare  [Footer]
    GROWTH_UNKNOWN           "growth-unknown"           Note     Compare  []
    SAMPLE_ONLY              "sample-only"              Note     Compare  []
    RUN_READS_NOTHING        "run-reads-nothing"        Note     Compare  []
    LOAD_INCOMPLETE          "section-incomplete"       Error    Load     [Footer]
    LOAD_OVERRUN             "window-overrun"           Error    Load     [Footer]
    TOO_MANY_WORKERS         "too-many-workers"         Warning  Load     [Footer]
    NO_LAYOUT                "no-layout"                Warning  Load     [Footer]
    KEYS_OUT_OF_ORDER        "keys-out-of-order"        Warning  Load     [Footer]
    TEXT_INTO_FIXED          "text-into-fixed"          Warning  Load     [Footer]
}
