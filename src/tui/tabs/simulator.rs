//! The compare's simulator. It plays a cycle night by night, over one growing member.

use std::cmp::Reverse;

use crossterm::event::KeyCode;
use ratatui::text::{Line, Span};

use super::nights::{Strip, legend, mark};
use crate::compare::{ComparePlan, Fate, Playback};
use crate::quantity::Count;
use crate::report::explain::compare::{self as explain, advsubset};
use crate::report::playback as words;
use crate::report::schedule::catching_up;
use crate::scenario::{Compare, Owner, Rows, Run, TableId};
use crate::text::{first_few, join};
use crate::tui::chord::{Chord, key};
use crate::tui::grid::{Column, Grid, Motion};
use crate::tui::ids::{PaneId, TabId};
use crate::tui::keys::{self, Action};
use crate::tui::pane::{Pane, PaneKeys, Picture, Scene, plain};
use crate::tui::theme::{ALARM, FAINT, PLAIN, STRONG, padded, spread};
use crate::tui::view::View;

pub const SIMULATOR: Pane = Pane::for_picture(PaneId::Simulator, picture).with_keys(&PaneKeys {
    on_key,
    hints: &[
        ("Left Right", "night"),
        ("Space", "*NONE"),
        ("0-9", "record"),
        ("m", "missed"),
        ("Up Down", "file"),
        ("Tab", "pane"),
    ],
});

pub const TONIGHTS_BINS: Pane = Pane::for_grid(PaneId::TonightsBins, tonights_bins);

/// The picture has a row for each run, up to this many.
const MOST_ROWS: usize = 28;

/// Gives the place, among the members, of the one that is shown.
fn shown_member(scene: Scene, compare: &ComparePlan) -> Option<usize> {
    let row_of = |pane| {
        scene
            .view
            .has_focus(pane)
            .then(|| scene.view.grid(pane).row)
    };
    let of_members = row_of(PaneId::Members).and_then(|row| Some(compare.costs().get(row)?.member));
    let table = row_of(PaneId::Tables)
        .map(TableId)
        .or(scene.view.cycle.member);
    let rank = |&at: &usize| {
        Reverse((
            compare.members[at].missed,
            compare.cycle.members[at].bytes(),
        ))
    };
    let chosen = of_members.or_else(|| compare.member_of(table?));
    chosen.or_else(|| (0..compare.members.len()).min_by_key(rank))
}

/// Gives the run that is shown. It follows the selection in a list of the runs.
pub fn tonight(scene: Scene) -> Option<usize> {
    let compare = scene.plan.compare.ready()?;
    let last = compare.runs.len().checked_sub(1)?;
    let list = [PaneId::Runs, PaneId::SideRuns]
        .into_iter()
        .find(|&pane| scene.view.has_focus(pane));
    let selected = list.map(|pane| scene.view.grid(pane).row);
    let first_with_a_miss = || {
        let member = &compare.cycle.members[shown_member(scene, compare)?];
        let playback = Playback::new(&compare.cycle, member, None);
        let first = playback.gaps().first()?.first;
        (0..=last).find(|&night| playback.fate(first, None, night) == Fate::Missed)
    };
    let night = selected
        .or(scene.view.cycle.night)
        .or_else(first_with_a_miss);
    Some(night.unwrap_or(0).min(last))
}

/// Gives the view with the next night, or the one before.
pub fn stepped(scene: Scene, motion: Motion) -> Option<View> {
    const WEEK: usize = 7;
    let motion = match motion {
        Motion::Left => Motion::Up,
        Motion::Right => Motion::Down,
        other => other,
    };
    let night = motion.from(
        tonight(scene)?,
        scene.plan.compare.ready()?.runs.len(),
        WEEK,
    );
    let mut view = scene.view.clone();
    view.cycle.night = Some(night);
    view.grid_mut(PaneId::Runs).row = night;
    view.grid_mut(PaneId::SideRuns).row = night;
    Some(view)
}

fn on_key(scene: Scene, chord: Chord) -> Option<View> {
    let compare = scene.plan.compare.ready()?;
    let mut view = scene.view.clone();
    let own = &mut view.cycle;
    own.night = Some(tonight(scene)?);
    match (chord.typed(), keys::action(chord)) {
        (Some(digit @ '0'..='9'), _) => {
            let longer = format!("{}{digit}", own.record.unwrap_or(0));
            own.record = Count::parse(&longer)
                .ok()
                .map(|record| record.0)
                .or(own.record);
        }
        (Some(','), _) => {}
        (Some('m'), _) => own.missed_runs = &own.missed_runs ^ &own.night.into_iter().collect(),
        _ if chord == key(KeyCode::Backspace) => {
            own.record = Some(own.record? / 10).filter(|&record| record > 0)
        }
        (_, Some(Action::Back)) if own.record.is_some() => own.record = None,
        (_, Some(Action::Back)) if !own.missed_runs.is_empty() => own.missed_runs.clear(),
        (_, Some(Action::Move(motion @ (Motion::Up | Motion::Down)))) => {
            let at = motion.from(shown_member(scene, compare)?, compare.members.len(), 1);
            own.member = Some(compare.cycle.members[at].table);
        }
        (_, Some(Action::Move(motion))) => return stepped(scene, motion),
        _ => return None,
    }
    Some(view)
}

fn picture(scene: Scene<'_>) -> Picture<'_> {
    const TITLE: &str = "Who reads what";
    let Some((section, compare)) = scene.plan.compare_section() else {
        return Picture::message("Not yet planned", join(scene.plan.compare.problem(), ""));
    };
    let Some(member) = shown_member(scene, compare) else {
        return Picture::message(TITLE, "Give a table its records, on the Workload tab.");
    };
    let Some(night) = tonight(scene) else {
        return Picture::message(TITLE, "Add a run, on the Compare tab.");
    };
    let member = &compare.cycle.members[member];
    let title = format!(
        "{} with {}",
        scene.scenario()[member.table].name,
        section.interleave
    );
    let playback = Playback::new(&compare.cycle, member, scene.catch_up);
    if playback.records(playback.runs() - 1) == 0 {
        return Picture::message(&title, "It has no records.");
    }
    let night = Night {
        scene,
        section,
        compare,
        playback,
        night,
    };
    let text =
        (night.heading().len() + night.magnified().len() + 1 + night.sentences().len()) as u16;
    let runs = compare.runs.len().min(MOST_ROWS) as u16;
    let explanation = explain::run(section, compare, night.night);
    let heights = text + runs.min(2)..=text + runs + 1;
    Picture {
        explanation: if scene.catch_up.is_some() {
            String::new()
        } else {
            explanation
        },
        ..Picture::from_lines(title, heights, move |_, height| {
            night.lines(height.saturating_sub(text.into()))
        })
    }
}

/// All that one night's picture is made from.
struct Night<'a> {
    scene: Scene<'a>,
    section: &'a Compare,
    compare: &'a ComparePlan,
    playback: Playback<'a>,
    night: usize,
}

impl Night<'_> {
    /// `room` is the lines that the text leaves for the rows and their axis.
    fn lines(&self, room: usize) -> Vec<Line<'static>> {
        [
            self.heading(),
            self.rows(room.max(1)),
            self.magnified(),
            vec![legend()],
            self.sentences(),
        ]
        .concat()
    }

    fn is_missed(&self, run: usize) -> bool {
        self.scene.view.cycle.missed_runs.contains(&run)
    }

    fn heading(&self) -> Vec<Line<'static>> {
        let cycle = &self.compare.cycle;
        let missed = if self.is_missed(self.night) {
            ", missed"
        } else {
            ""
        };
        let night = format!(
            "◀ {}, {} of {}{missed} ▶",
            cycle.label(self.night),
            self.night + 1,
            cycle.runs.len()
        );
        let night = Line::from(Span::styled(night, STRONG));
        let member = words::member(cycle, &self.playback, self.night);
        match spread(night.clone(), Span::raw(member.clone()), self.scene.width) {
            Some(both) => vec![both],
            None => [night]
                .into_iter()
                .chain(plain(&member, self.scene.width, 2))
                .collect(),
        }
    }

    /// Gives what stands at the right of a run's row: the bin of the record that was typed, or its own bins.
    fn note_on(&self, run: usize) -> String {
        const WIDE: usize = 44;
        if let Some(record) = self.scene.view.cycle.record {
            let bin = self.playback.bin_of(record, run);
            bin.map(|bin| format!(" bin {}", Count(bin)))
                .unwrap_or_default()
        } else if self.is_missed(run) {
            " missed".into()
        } else if self.scene.width >= WIDE || self.scene.catch_up.is_some() {
            format!(" {}", join(self.playback.bins[run].iter().take(2), ","))
        } else {
            String::new()
        }
    }

    fn rows(&self, room: usize) -> Vec<Line<'static>> {
        let runs = self.playback.runs();
        let count = runs.min(room).min(MOST_ROWS);
        let first = (self.night + 1 + count / 3).min(runs).saturating_sub(count);
        let shown = first..first + count;
        let labels = Vec::from_iter(shown.clone().map(|run| self.compare.cycle.label(run)));
        let notes = Vec::from_iter(shown.clone().map(|run| self.note_on(run)));
        let [margin, right] =
            [&labels, &notes].map(|texts| texts.iter().map(String::len).max().unwrap_or(0));
        let width = self.scene.width.saturating_sub(margin + 1 + right).max(8);
        let last = self.playback.records(runs - 1);
        let strip = Strip::new(&self.playback, last, width);
        let mut lines = Vec::new();
        for ((run, label), note) in shown.zip(labels).zip(notes) {
            let style = if run == self.night { STRONG } else { PLAIN };
            let mut line = Line::from(Span::styled(
                padded(&label, margin + 1),
                if run > self.night { FAINT } else { style },
            ));
            // A night that is still to come shows only how far the member will have grown.
            let so_far = |fate| {
                if run > self.night && fate != Fate::Absent {
                    Fate::ToCome
                } else {
                    fate
                }
            };
            line.extend(strip.on(run).map(so_far).map(mark));
            line.push_span(Span::styled(
                note,
                if self.is_missed(run) { ALARM } else { style },
            ));
            lines.push(line);
        }
        if room > count {
            let pointed = self
                .scene
                .view
                .cycle
                .record
                .and_then(|record| strip.column_of(record));
            lines.push(match pointed {
                Some(column) => Line::styled(format!("{:1$}▲", "", margin + 1 + column), STRONG),
                None => Line::styled(
                    format!("{:margin$} 1{:>2$}", "", Count(last), width - 1),
                    FAINT,
                ),
            });
        }
        lines
    }

    /// Shows one round of stripes, if the member has several.
    fn magnified(&self) -> Vec<Line<'static>> {
        let round = self.playback.member.layout.round();
        let Some(round) = round.filter(|&round| round < self.playback.records(0)) else {
            return vec![];
        };
        let records = Count(round).of("record");
        let captions = [
            format!("The pattern repeats every {records}, magnified here:"),
            format!("The pattern repeats every {records}:"),
        ];
        let caption = captions
            .into_iter()
            .find(|caption| caption.len() <= self.scene.width);
        let strip = Strip::new(&self.playback, round, self.scene.width);
        vec![
            caption
                .unwrap_or(format!("Repeats every {records}:"))
                .into(),
            strip.on(self.night).map(mark).collect(),
        ]
    }

    fn sentences(&self) -> Vec<Line<'static>> {
        let cycle = &self.compare.cycle;
        let view = &self.scene.view;
        let width = self.scene.width;
        if let Some(record) = view.cycle.record {
            return plain(&words::record(cycle, &self.playback, record), width, 6).collect();
        }
        let mut tonight = words::tonight(&self.playback, self.night);
        // Beside the workload, the pane of tonight's bins has the parameter as its title.
        if view.tab == TabId::Compare && !self.playback.bins[self.night].is_empty() {
            tonight += &format!(
                " {}",
                parameters(self.section, &self.playback.bins[self.night])
            );
        }
        let lesson = match self.scene.catch_up {
            Some(catch_up) => catching_up(self.compare, catch_up),
            None if !view.cycle.missed_runs.is_empty() => "Planning the rest of the cycle.".into(),
            None => words::lesson(cycle, &self.playback, self.night),
        };
        plain(&tonight, width, 3)
            .chain(plain(&lesson, width, 4))
            .collect()
    }
}

fn parameters(section: &Compare, ranges: &[crate::compare::Span]) -> String {
    first_few(ranges.iter().map(|&bins| advsubset(section, bins)), 2)
}

/// The subsets and tonight's bins, as cells to edit.
fn tonights_bins(scene: Scene<'_>) -> Grid<'_> {
    // While a bin is half typed, the section can't be planned, and its cells must stay.
    let Some(section) = scene.scenario().compare.as_ref() else {
        return Grid::empty();
    };
    let compare = scene.plan.compare.ready();
    let night = tonight(scene)
        .or(scene.view.cycle.night)
        .unwrap_or(0)
        .min(section.runs.len().saturating_sub(1));
    let left = scene.catch_up.and_then(|catch_up| catch_up.plan_for(night));
    let usual = compare.and_then(|compare| compare.runs.get(night)?.bins);
    let title = match left.map_or(usual.as_slice(), |left| &left.ranges) {
        [] => "No bins tonight".into(),
        ranges => parameters(section, ranges),
    };
    let cell = |title, place| Column::input(title, scene.scenario(), move |_| place);
    let columns = vec![
        cell("Subsets", Owner::Compare.at(Compare::SUBSETS)),
        cell("First", Rows::Runs.at(night, Run::FIRST)),
        cell("Last", Rows::Runs.at(night, Run::LAST)),
        cell("Interleave", Owner::Compare.at(Compare::INTERLEAVE)),
    ];
    Grid::results(title, 1, columns).explained(move |_| match compare {
        Some(compare) => explain::run(section, compare, night),
        None => join(scene.plan.compare.problem(), ""),
    })
}
