//! Random logs in every layout, against a model that counts everything afresh after each event.

use proptest::prelude::*;
use stageplan::import::{self, Logs};
use stageplan::quantity::{Bytes, unwatched};

use crate::support::random::seeded;
use crate::support::{Folder, plan};

/// Each table, and the bytes of one of its rows. D is in no subscription.
const TABLES: [(&str, u64); 4] = [("A", 300), ("B", 1000), ("C", 500), ("D", 2000)];
const SUBSCRIPTIONS: [&[usize]; 3] = [&[0], &[0, 1], &[2]];
const CAP: u64 = 6000;

#[derive(Clone, Copy, Debug)]
struct Event {
    ur: usize,
    /// One of CDC's entry types.
    op: &'static str,
    table: usize,
    rows: u64,
    second: u64,
}

impl Event {
    fn is_end(&self) -> bool {
        ["CM", "RB"].contains(&self.op)
    }

    fn bytes(&self) -> u64 {
        self.rows * TABLES[self.table].1 * if self.op == "UP" { 2 } else { 1 }
    }

    /// Its id, op, table, rows and time.
    fn line(&self, offset_hours: u64) -> String {
        let table = if self.is_end() {
            ""
        } else {
            TABLES[self.table].0
        };
        let time = time(self.second + 3600 * offset_hours);
        format!(
            "{},{},{table},{},{time}+0{offset_hours}:00",
            self.ur, self.op, self.rows
        )
    }
}

fn time(second: u64) -> String {
    let start = jiff::civil::date(2026, 3, 31).at(23, 0, 0, 0);
    (start + std::time::Duration::from_secs(second)).to_string()
}

/// Interleaved transactions that all end, at times that all differ.
fn events() -> impl Strategy<Value = Vec<Event>> {
    let dice = (
        0..4usize,
        0..7usize,
        0..4usize,
        1..4u64,
        prop::sample::select(vec![1, 20, 40, 60, 600]),
    );
    prop::collection::vec(dice, 1..70).prop_map(|dice| {
        let mut events: Vec<Event> = Vec::new();
        let mut open = [None; 4];
        let mut second = 0;
        let ends = (0..4).map(|thread| (thread, 4, 0, 1, 1));
        for (thread, op, table, rows, pause) in
            [(0, 0, 0, 1, 1)].into_iter().chain(dice).chain(ends)
        {
            let ur = match op {
                4.. => open[thread].take(),
                _ => Some(*open[thread].get_or_insert(events.len() + 1)),
            };
            let op = ["PT", "PT", "UP", "DL", "CM", "CM", "RB"][op];
            second += pause;
            events.extend(ur.map(|ur| Event {
                ur,
                op,
                table,
                rows,
                second,
            }));
        }
        events
    })
}

#[derive(Debug, Default, PartialEq)]
struct Figures {
    peak: u64,
    with_backlog: u64,
    /// The second at which it passed the cap, the transaction and the table.
    crossing: Option<(String, String, String)>,
}

#[derive(Clone, Copy, Debug)]
struct Options {
    groups: usize,
}

fn counted(events: &[Event], Options { groups }: Options) -> [Figures; 3] {
    SUBSCRIPTIONS.map(|tables| {
        let mut figures = Figures::default();
        for (at, now) in events.iter().enumerate() {
            let so_far = &events[..=at];
            let bytes_in = |ur: usize, tables: &[usize]| -> u64 {
                let own = so_far
                    .iter()
                    .filter(|event| event.ur == ur && !event.is_end());
                own.filter(|event| tables.contains(&event.table))
                    .map(Event::bytes)
                    .sum()
            };
            let has_ended = |ur| so_far.iter().any(|event| event.ur == ur && event.is_end());
            let open = || {
                so_far
                    .iter()
                    .map(|event| event.ur)
                    .filter(|&ur| !has_ended(ur))
            };
            let held: u64 = std::collections::BTreeSet::from_iter(open())
                .into_iter()
                .map(|ur| bytes_in(ur, tables))
                .sum();
            let backlog: u64 = so_far
                .iter()
                .rev()
                .filter(|event| event.op == "CM" && bytes_in(event.ur, tables) > 0)
                .take(groups)
                .map(|commit| bytes_in(commit.ur, tables))
                .sum();
            figures.peak = figures.peak.max(held);
            figures.with_backlog = figures.with_backlog.max(held + backlog);
            if held > CAP && figures.crossing.is_none() {
                let ur = open()
                    .min_by_key(|&ur| u64::MAX - bytes_in(ur, tables))
                    .unwrap();
                let table = tables
                    .iter()
                    .min_by_key(|&&table| u64::MAX - bytes_in(ur, &[table]));
                figures.crossing = Some((
                    time(now.second),
                    ur.to_string(),
                    TABLES[*table.unwrap()].0.into(),
                ));
            }
        }
        figures
    })
}

fn replayed(header: &str, files: &[Vec<String>], Options { groups }: Options) -> [Figures; 3] {
    let tables =
        TABLES.map(|(name, bytes)| format!("{{name: {name}, record_length: {}}}", bytes - 280));
    let plan = plan(&format!(
        "tables: [{}]
subscriptions: [{{name: X, tables: [A]}}, {{name: Y, tables: [A, B]}}, {{name: Z, tables: [C]}}]
staging: {{configured: {CAP}, completed_groups: {groups}}}",
        tables.join(", ")
    ));
    let folder = Folder::new();
    let write = |(at, lines): (usize, &Vec<String>)| {
        folder.write(&at.to_string(), format!("{header}\n{}\n", lines.join("\n")))
    };
    let logs = Logs {
        files: files.iter().enumerate().map(write).collect(),
        ..Logs::default()
    };
    let replay = import::replay(&logs, &plan, &mut unwatched).unwrap();
    for moment in replay.spaces.iter().flat_map(|space| &space.moments) {
        let sum = Bytes::sum(moment.plans.iter().map(|&(_, bytes)| bytes));
        assert!(sum.unwrap() <= moment.held);
    }
    for space in &replay.spaces {
        assert_eq!(
            Bytes::sum(space.peak.units.iter().map(|units| units.bytes)),
            Ok(space.peak.held)
        );
    }
    [0, 1, 2].map(|at| {
        let space = &replay.subscriptions()[at];
        let crossing = space.crossing.as_ref().map(|crossing| {
            let time = crossing.at.time.unwrap().to_string();
            (
                time,
                crossing.cause.ur.to_string(),
                crossing.table.to_string(),
            )
        });
        Figures {
            peak: space.peak.held.0,
            with_backlog: space.with_backlog.0,
            crossing,
        }
    })
}

fn options() -> impl Strategy<Value = Options> {
    (1..4usize).prop_map(|groups| Options { groups })
}

/// The same items in another order, and shared out between two files.
fn scattered(lines: impl Iterator<Item = String>, stride: usize) -> Vec<Vec<String>> {
    let mut lines = Vec::from_iter(lines.enumerate());
    lines.sort_by_key(|(at, _)| at * stride % 101);
    let lines = Vec::from_iter(lines.into_iter().map(|(_, line)| line));
    let (one, other) = lines.split_at(lines.len() / 2);
    vec![one.into(), other.into()]
}

const HEADER: &str = "ur,op,table,rows,time";

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_log_cut_into_members_and_pieces_and_shuffled_equals_the_model(
        events in events(),
        options in options(),
        members in 1..3usize,
        cuts in prop::collection::vec(0..70usize, 0..4),
        stride in 0..99usize,
    ) {
        let mut files = vec![vec![]; members * 5];
        for (at, event) in events.iter().enumerate() {
            let piece = cuts.iter().filter(|&&cut| cut < at).count();
            // The first transaction is on the first member, whose clock is UTC.
            let member = (event.ur - 1) % members;
            files[piece * members + member].push(event.line(2 * member as u64));
        }
        files.rotate_left(stride % 5);
        files.swap(0, stride % 3);
        prop_assert_eq!(replayed(HEADER, &files, options), counted(&events, options));
    }

    #[test]
    fn a_change_list_equals_the_model(events in events(), options in options(), stride in 0..99usize) {
        let lines = events.iter().enumerate().map(|(at, event)| {
            let end = events.iter().rposition(|other| other.ur == event.ur).unwrap();
            format!("{},{at:x},{end:X}", event.line(0))
        });
        let header = format!("{HEADER},position,commit_position");
        prop_assert_eq!(replayed(&header, &scattered(lines, stride), options), counted(&events, options));
    }

    #[test]
    fn audit_records_equal_the_model_with_each_end_at_the_last_change(
        events in events(),
        options in options(),
        stride in 0..99usize,
    ) {
        let changes = Vec::from_iter(events.iter().filter(|event| !event.is_end()));
        let mut ending_early = Vec::new();
        for (at, &&change) in changes.iter().enumerate() {
            ending_early.push(change);
            if changes[at + 1..].iter().all(|later| later.ur != change.ur) {
                ending_early.push(Event { op: "CM", ..change });
            }
        }
        let lines = changes.iter().map(|change| change.line(0));
        let replayed = replayed(HEADER, &scattered(lines, stride), options);
        prop_assert_eq!(replayed, counted(&ending_early, options));
    }

    #[test]
    fn a_list_of_transactions_equals_the_model_with_all_bytes_held_from_the_start(
        events in events(),
        options in options(),
        stride in 0..99usize,
    ) {
        let first_of = |ur| events.iter().find(|event| event.ur == ur).unwrap().second;
        let last_of = |ur| events.iter().rfind(|event| event.ur == ur).unwrap().second;
        let mut from_the_start = Vec::new();
        let mut lines = Vec::new();
        for end in events.iter().filter(|event| event.is_end()) {
            for (table, (name, _)) in TABLES.iter().enumerate() {
                let own = |event: &&Event| (event.ur, event.table) == (end.ur, table);
                let rows = |op| {
                    let events = events.iter().filter(own).filter(|event| event.op == op);
                    events.map(|event| event.rows).sum::<u64>()
                };
let start = first_of(end.ur);
let finish = last_of(end.ur);
                let counts = format!("{},{},{}", rows("PT"), rows("UP"), rows("DL"));
                lines.push(format!("{},{name},{},{},{counts}", end.ur, time(start), time(finish)));
                let at_the_start = |op| Event { op, table, rows: rows(op), second: start, ..*end };
                from_the_start.extend(["PT", "UP", "DL"].map(at_the_start));
            }
            from_the_start.push(Event { op: "CM", ..*end });
        }
        from_the_start.sort_by_key(|event| event.second);
        let header = "URID,TBNAME,BEGIN_TS,Commit time,inserts,updates,deletes";
        let peaks = |figures: [Figures; 3]| figures.map(|figures| (figures.peak, figures.with_backlog));
        let replayed = replayed(header, &scattered(lines.into_iter(), stride), options);
        prop_assert_eq!(peaks(replayed), peaks(counted(&from_the_start, options)));
    }
}
