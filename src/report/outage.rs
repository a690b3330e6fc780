//! What to do when a subscription has stopped at its cap. It all fits one screen of 80x24.

use super::advice::ibms_figure;
use super::cell::Cell;
use super::document::Report;
use crate::plan::Plan;
use crate::quantity::{Count, LogTime};
use crate::staging::{
    CONFIGURATION_MEMBER, Keyword, RESTART_HEADROOM, Restart, STORAGE_KEYWORD, STORAGE_MEMBER,
};
use crate::text::{cut, join};

pub const WIDTH: usize = 80;
const MAX_JOBS: usize = 3;

fn minute(time: LogTime) -> String {
    format!("{} {}", time.date(), &time.clock()[..5])
}

pub fn report(plan: &Plan, restart: &Restart) -> Report {
    let mut report = Report::default();
    let name = plan.membership.names[restart.subscription].short();
    let keyword = restart.keyword;
    let stg64limit = restart.stg64limit;
    let cap = restart.cap.in_words();
    let writing = restart.writing_bytes.in_words();
    let why = if restart.bytes == plan.required() {
        "That is what the scenario requires, which covers this stop too.".into()
    } else if restart.writing_bytes > restart.cap {
        format!("That is the cap of {cap}, {writing} for the jobs below, and {RESTART_HEADROOM}%.")
    } else {
        format!("That is twice the cap of {cap}, and {RESTART_HEADROOM}%.")
    };
    let mut sentences = vec![format!("Restart {name} with {keyword}."), why];
    if plan.scenario.staging.configured.is_none() && restart.cap == Keyword::DEFAULT.size.0 {
        let default = Keyword::DEFAULT.size;
        sentences.push(format!(
            "We assumed that the cap is IBM's default, {default}. If yours is larger, give it as \
             `configured` and ask again, or this may lower it."
        ));
    }
    sentences.extend(ibms_figure(plan));
    report.text(join(sentences, " "));
    report.list([
        format!("Save a copy of {CONFIGURATION_MEMBER}, {STORAGE_MEMBER} and CDC's JCL. In the \
            first, set that keyword."),
        format!(
            "In the second, set {STORAGE_KEYWORD} to at least {stg64limit}, plus the engine's other \
             storage. The JCL's MEMLIMIT must cover it."
        ),
        "Restart the CDC address space. That stops the other subscriptions too.".into(),
        format!("Check the value in force, start them all, and watch {name} catch up."),
        "To go back, restore the copies and restart. It then stops at the same work.".into(),
    ]);
    let Some(time) = restart.time else {
        report.text("To see which jobs were writing, and size for them, give Db2's job log too.");
        return report;
    };
    let mut title = format!("Writing at {}", minute(time));
    if restart.writing.len() > MAX_JOBS {
        title += &format!(" ({MAX_JOBS} of {})", Count::from(restart.writing.len()));
    }
    let rows = restart.writing.iter().take(MAX_JOBS).map(|long| {
        let [first, last] = [long.first_time, long.last_time].map(|time| time.clock());
        let times = format!("{} to {}", &first[..5], &last[..5]);
        [
            (&*title, Cell::Text(cut(&long.who.job, 12))),
            ("Plan", Cell::Text(cut(&long.who.plan, 8))),
            ("Log records", Count(long.log_records).into()),
            ("Messages", Cell::Text(times)),
        ]
    });
    report.table(rows);
    let mut text = String::new();
    if restart.writing.is_empty() {
        text = format!("No DSNJ031I is within 15 minutes of {}. ", minute(time));
    }
    let an_hour_before = LogTime(time.0 - LogTime::HOUR);
    let earlier = minute(restart.last_message.unwrap_or(an_hour_before));
    report.text(format!(
        "{text}If {name} was lagging, it stopped on work from earlier than the time of the stop. \
         To ask about that time, add --at \"{earlier}\"."
    ));
    report
}
