//! What each owner does to make the change, to check it and to undo it.

use super::facts::Request;
use crate::plan::Action;
use crate::quantity::{Bytes, Count};
use crate::report::document::Point;
use crate::staging::{
    AT_CAP_MESSAGE, CONFIGURATION_MEMBER, Keyword, NEAR_CAP_MESSAGE, STORAGE_KEYWORD,
    STORAGE_MEMBER, most_groups,
};

impl Request<'_> {
    pub(super) fn storage(&self) -> Point {
        let staging = self.staging;
        let text = format!(
            "{STORAGE_KEYWORD} needs {} by IBM's rough rule, which is the cap for {}, plus the engine's \
             other storage. All together they require {}.",
            staging.stg64limit,
            Count::from(staging.spaces.len()).of("subscription"),
            staging.auxiliary.bytes.in_words()
        );
        Point::new("Storage", text)
    }

    /// Offers a keyword with fewer completed groups, if that would halve the size.
    pub(super) fn fewer_groups(&self) -> Option<Point> {
        if self.action() != Action::Raise {
            return None;
        }
        let half = Bytes(self.staging.required.0 / 2);
        let groups = most_groups(self.plan.workload(), self.staging, half)?;
        let mut fewer = self.plan.scenario.clone();
        fewer.staging.completed_groups = Some(groups);
        let fewer = self.plan.after(fewer).ok()?.staging?;
        let values = Keyword {
            groups,
            ..fewer.advised
        }
        .values();
        let text = format!(
            "{values} keeps fewer completed groups, and would do too. We don't know its cost in throughput."
        );
        (fewer.required <= half).then(|| Point::new("Or", text))
    }

    pub(super) fn steps(&self) -> Vec<Point> {
        let staging = self.staging;
        if self.action() != Action::Raise {
            return vec![];
        }
        let storage = format!(
            "Systems programmer: save CDC's JCL. See that its MEMLIMIT covers {STORAGE_KEYWORD}, and that \
             the page data sets have {} of a 3390 for it.",
            staging.auxiliary.cylinders.of("cylinder")
        );
        let members = format!(
            "CDC administrator: save {CONFIGURATION_MEMBER} and {STORAGE_MEMBER}. In the first, set {}. In the \
             second, raise {STORAGE_KEYWORD} if it is below the storage above.",
            staging.advised
        );
        let restart =
            "CDC administrator: restart the CDC address space. That interrupts every subscription.";
        let check = format!(
            "Check the value in force, which should be {}. STATUS should show at most {}. \
             {NEAR_CAP_MESSAGE} warns near the cap, and {AT_CAP_MESSAGE} stops at it.",
            staging.advised.values(),
            staging.required.in_words()
        );
        vec![
            Point::new("Step 1", storage),
            Point::new("Step 2", members),
            Point::new("Step 3", restart),
            Point::new("Step 4", check),
            Point::new("Back out", self.way_back()),
        ]
    }

    fn way_back(&self) -> String {
        let old = match self.plan.scenario.staging.configured {
            Some(_) if self.staging.mark_above_cap.is_some() => String::new(),
            Some(given) if given.groups.is_none() => format!(", with a size of {}", given.size),
            Some(_) => format!(", with {}", self.in_force().values()),
            None => String::new(),
        };
        format!("Restore the JCL and both members{old}, and restart. The risk then returns.")
    }
}
