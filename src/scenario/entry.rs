//! What typing into a cell does to a draft.

use super::calendar::TimeOfDay;
use super::compare::Run;
use super::id::UnitId;
use super::options::StagingOptions;
use super::place::{Owner, Place, Rows};
use super::value::{Kind, Scalar, Value};
use super::workload::Scenario;
use super::workload::UnitOfRecovery;
use crate::quantity::{Decimal, is_expression, work_out};

impl Scenario {
    /// Types into each of the cells. A sum that starts from a cell's own value passes over those
    /// of a range that have none.
    pub fn type_into(&mut self, places: &[Place], text: &str) -> Result<(), String> {
        let before = self.clone();
        let is_relative = is_expression(text) && !text.trim_start().starts_with('=');
        let has_figure = |&place: &Place| before.value(place).and_then(Value::magnitude).is_some();
        let is_scaling = is_relative && places.iter().any(has_figure);
        let window = text.split_once(['-', '–']);
        let window = window.filter(|(start, _)| start.contains(':'));
        for &place in places.iter().filter(|own| !is_scaling || has_figure(own)) {
            match window.filter(|_| is_a_runs_time(place)) {
                Some((start, end)) => self.set_window(place.owner, start, end)?,
                None => self.set_by_hand(place, &before.worked_out(place, text)?)?,
            }
        }
        self.follow_renames(&before);
        Ok(())
    }

    /// Sets a cell as a person's own word. A new figure confirms a unit that an import made.
    pub fn set_by_hand(&mut self, place: Place, text: &str) -> Result<(), String> {
        let shown = |draft: &Self| draft.value(place).and_then(Value::text);
        let before = shown(self);
        self.set(place, text)?;
        let figures = [
            UnitOfRecovery::CONCURRENCY,
            UnitOfRecovery::WAITING,
            UnitOfRecovery::COMMIT_EVERY,
        ];
        match place.owner {
            _ if shown(self) == before => {}
            Owner::Row(Rows::Changes(unit), _) => self.confirm(unit),
            Owner::Row(Rows::Units, row) if figures.contains(&place.key) => {
                self.confirm(UnitId(row))
            }
            _ => {}
        }
        Ok(())
    }

    pub fn confirm(&mut self, unit: UnitId) {
        if self[unit].is_imported() || self[unit].evidence.is_some() {
            self.unit_mut(unit).confirmed = true;
        }
    }

    /// Takes a window such as 22:00-04:00, which may pass midnight.
    fn set_window(&mut self, run: Owner, start: &str, end: &str) -> Result<(), String> {
        let end = if end.trim() == "24:00" { "00:00" } else { end };
        let [from, to] = [TimeOfDay::parse(start)?, TimeOfDay::parse(end)?].map(TimeOfDay::seconds);
        let seconds = (to + TimeOfDay::SECONDS_A_DAY - from - 1) % TimeOfDay::SECONDS_A_DAY + 1;
        self.set(run.at(Run::START), start.trim())?;
        self.set(run.at(Run::WINDOW_MINUTES), &(seconds / 60).to_string())
    }

    /// The text itself, unless it is a sum in a cell that holds a figure.
    fn worked_out(&self, place: Place, text: &str) -> Result<String, String> {
        if place.key == Run::WINDOW_MINUTES
            && let Some(minutes) = minutes_in(text)
        {
            return Ok(minutes.to_string());
        }
        let figure = self.value(place).filter(|value| value.kind().is_figure());
        let Some(value) = figure.filter(|_| is_expression(text)) else {
            return Ok(text.to_owned());
        };
        // A number with a unit, such as 500M, means what it would mean alone in this cell.
        let number = |text: &str| {
            if value.kind() == Kind::Decimal || !text.ends_with(char::is_alphabetic) {
                return Decimal::parse(text).map(Decimal::wide);
            }
            let mut scratch = self.clone();
            scratch.set(place, text)?;
            Ok(scratch.value(place).and_then(Value::magnitude).unwrap_or(0))
        };
        let thousandths = work_out(text, value.magnitude(), &number)?;
        let groups = self.staging.configured.and_then(|given| given.groups);
        let groups = groups.filter(|_| place.key == StagingOptions::CONFIGURED);
        Ok(match (value.kind(), groups) {
            (Kind::Decimal, _) => format!("{}.{:03}", thousandths / 1000, thousandths % 1000),
            (_, Some(groups)) => format!("({},{})", thousandths.div_ceil(1000), groups.0),
            _ => thousandths.div_ceil(1000).to_string(),
        })
    }
}

/// Reads a window as the screen shows it, such as "4 h", "90 min" or "1 h 30 min".
fn minutes_in(text: &str) -> Option<u128> {
    let text = text.trim().to_lowercase();
    let (hours, rest) = text.split_once('h').unwrap_or(("0", &text));
    let minutes = match rest.trim_end_matches(['m', 'i', 'n']).trim() {
        "" => "0",
        minutes => minutes,
    };
    let [hours, minutes] = [hours, minutes].map(|figure| Decimal::parse(figure).ok());
    let thousandths = 60 * hours?.wide() + minutes?.wide();
    text.ends_with(['h', 'm', 'n'])
        .then_some(thousandths / 1000)
}

fn is_a_runs_time(place: Place) -> bool {
    matches!(place.owner, Owner::Row(Rows::Runs, _))
        && [Run::START, Run::WINDOW_MINUTES].contains(&place.key)
}

#[cfg(test)]
mod tests {

    use crate::scenario::id::TableId;
    use crate::scenario::options::StagingOptions;
    use crate::scenario::place::{Owner, Place};
    use crate::scenario::workload::Table;
    use crate::testing::plan;

    fn typed(place: Place, text: &str) -> Result<String, String> {
        let yaml = "tables: [{name: T, record_length: 101, filtered_percent: 10}]\nstaging: \
             {configured: 2G}";
        let mut draft = plan(yaml).scenario;
        draft.type_into(&[place], text)?;
        Ok(draft.value(place).unwrap().shown())
    }

    #[test]
    fn sums_are_exact_and_round_up() {
        let length = TableId(0).at(Table::RECORD_LENGTH);
        for (text, result) in [
            ("*2", "202"),
            ("+10%", "112"),
            ("-1", "100"),
            ("/2", "51"),
            ("*150%", "152"),
            ("=40*25", "1,000"),
            ("= 1,000 + 2*(3-1)", "1,004"),
            ("=1/3*3", "1"),
            ("=200+50*10%", "205"),
            ("*2+1", "203"),
        ] {
            assert_eq!(typed(length, text).as_deref(), Ok(result), "{text}");
        }
        assert_eq!(
            typed(TableId(0).at(Table::FILTERED_PERCENT), "/3").unwrap(),
            "3.334"
        );
        assert_eq!(
            typed(Owner::Staging.at(StagingOptions::CONFIGURED), "+500M").unwrap(),
            "2500M"
        );
        assert_eq!(typed(TableId(0).at(Table::NAME), "=1+1").unwrap(), "=1+1");
    }

    #[test]
    fn a_sum_with_no_answer_says_why() {
        let growth = TableId(0).at(Table::GROWTH_PER_DAY);
        let deep = format!("={}", "(".repeat(9999));
        for (text, reason) in [
            ("=1/0", "by 0"),
            ("-1", "less than 0"),
            ("=(1", "isn't closed"),
            ("=1)", "worked out"),
            ("*", "needed"),
            ("=9e15*9e15*9e15", "overflow"),
            (&deep, "too many"),
        ] {
            assert!(typed(growth, text).unwrap_err().contains(reason), "{text}");
        }
        assert!(
            typed(TableId(0).at(Table::RECORDS), "*2")
                .unwrap_err()
                .contains("empty")
        );
    }
}
