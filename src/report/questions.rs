//! The questions, in words that an application team can answer.

use super::document::Report;
use crate::plan::Plan;
use crate::scenario::UnitOfRecovery;
use crate::staging::{Ask, Question};
use crate::text::join;

/// A report gives this many.
pub const FIRST_FEW: usize = 3;

pub const HEADING: &str = "These answers could lower the size:";

/// Puts one ask into words. `who` names the unit.
pub fn ask_in_words(ask: Ask, who: &str) -> String {
    match ask {
        Ask::Tables => format!("Which tables does {who} change?"),
        Ask::CommitEvery => format!("How many rows does {who} change between commits, at most?"),
        Ask::Waiting if who == "it" => {
            "How many of its commits can come among ten in a row?".into()
        }
        Ask::Waiting => format!("How many commits of {who} can come among ten in a row?"),
    }
}

/// Gives what helps someone to answer, if anything does.
pub fn hint(ask: Ask, unit: &UnitOfRecovery) -> Option<String> {
    let evidence = unit.evidence.as_ref();
    let average = evidence.and_then(|evidence| evidence.average_rows);
    let records = evidence.and_then(|evidence| evidence.log_records);
    match (ask, average, records) {
        (Ask::Tables, ..) | (Ask::CommitEvery, None, None) => None,
        (Ask::CommitEvery, Some(average), None) => Some(format!("It averages {average}.")),
        (Ask::CommitEvery, None, Some(records)) => Some(format!(
            "Its largest DSNJ031I has {}.",
            records.of("log record")
        )),
        (Ask::CommitEvery, Some(average), Some(records)) => Some(format!(
            "It averages {average}, and its largest DSNJ031I has {}.",
            records.of("log record")
        )),
        (Ask::Waiting, ..) => {
            Some("It is 1 if it commits once a run, and other work follows.".into())
        }
    }
}

pub fn with_hint(ask: Ask, unit: &UnitOfRecovery) -> String {
    let asked = ask_in_words(ask, &unit.name_with_jobs());
    join([asked].into_iter().chain(hint(ask, unit)), " ")
}

/// Says what the answers to a question could save.
pub fn saving(plan: &Plan, question: &Question) -> String {
    let staging = plan
        .staging
        .as_ref()
        .filter(|_| question.asks == [Ask::Waiting]);
    let if_one = staging.map(|staging| staging.saved_if_one_waits(&plan.scenario, question.unit));
    match if_one {
        Some(saved) if saved.0 > 0 => format!("An answer of 1 saves {}.", saved.in_words()),
        _ if question.saves_at_most.0 > 0 => {
            format!(
                "That could save up to {}.",
                question.saves_at_most.in_words()
            )
        }
        _ if question.saves_in_all.0 > 0 => {
            "That would lower only the smaller subscriptions.".into()
        }
        _ => "That saves nothing while a peak sets the size.".into(),
    }
}

/// Gives all of a question in a few sentences. Only the first names the unit.
pub fn in_words(plan: &Plan, question: &Question) -> String {
    let name = plan.scenario[question.unit].name_with_jobs();
    let mut sentences = Vec::new();
    for &ask in &question.asks {
        let who = if sentences.is_empty() { &name } else { "it" };
        sentences.push(ask_in_words(ask, who));
        sentences.extend(hint(ask, &plan.scenario[question.unit]));
    }
    sentences.push(saving(plan, question));
    join(sentences, " ")
}

pub fn first_few(plan: &Plan) -> impl Iterator<Item = String> {
    let questions = plan.questions.iter().take(FIRST_FEW);
    questions.map(|question| in_words(plan, question))
}

pub fn add_to(report: &mut Report, plan: &Plan) {
    if !plan.questions.is_empty() {
        report.text(HEADING);
        report.list(first_few(plan));
    }
}
