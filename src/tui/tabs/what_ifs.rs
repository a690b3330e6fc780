//! The What-ifs tab: each one beside the base, and the selected one's steps.

use crate::plan::WhatIfResult;
use crate::report::tables;
use crate::report::what_ifs::{in_words, side_effects};
use crate::scenario::{Problem, Rows, Step, WhatIf, WhatIfId, column_keys};
use crate::staging::STORAGE_KEYWORD;
use crate::tui::grid::Grid;
use crate::tui::ids::PaneId;
use crate::tui::keys::Action::{
    Add, Apply, Duplicate, Enter, Export, Launch, NextPane, NextTab, Save, Undo, Zoom,
};
use crate::tui::pane::{Pane, Scene};
use crate::tui::tab::{Band, Tab};

pub const TAB: Tab = Tab {
    hints: &[
        Add, Apply, NextPane, NextTab, Launch, Save, Undo, Export, Enter, Duplicate, Zoom,
    ],
    bands: |scene| match selected_what_if(scene) {
        Some(_) => vec![Band::wide(WHAT_IFS), Band::wide(STEPS)],
        None => vec![Band::wide(WHAT_IFS)],
    },
    pages: &[],
    is_shown: super::is_about_staging,
};

const WHAT_IFS: Pane = Pane::for_grid(PaneId::WhatIfs, what_ifs);
const STEPS: Pane = Pane::for_grid(PaneId::Steps, steps);

pub fn selected_what_if(scene: Scene) -> Option<WhatIfId> {
    scene.selected(WHAT_IFS, scene.scenario().what_ifs.len())
}

fn planned<'a>(scene: Scene<'a>, row: usize) -> Option<&'a Result<WhatIfResult, Problem>> {
    scene.what_ifs?.cases.get(row)
}

fn what_ifs(scene: Scene<'_>) -> Grid<'_> {
    let base = scene.plan;
    let answer_of = move |row| planned(scene, row)?.as_ref().ok()?.answer.as_ref();
    let title = match (&base.staging, scene.what_ifs) {
        (_, None) => "What-ifs: planning".into(),
        (Some(staging), _) => format!("What-ifs, against {} today", staging.required.in_words()),
        (None, _) => "What-ifs".into(),
    };
    let table = tables::what_ifs(base, base.scenario.what_ifs.len(), answer_of);
    Grid::list(title, &base.scenario, Rows::WhatIfs, &[WhatIf::NAME])
        .with_table(table)
        .hinted(
            "Type a name for one: a job doubles, a program commits more often, a table gets \
             wider or moves. Or press F10 to launch a new application.",
        )
        .explained(move |row| explain(scene, row).unwrap_or_default())
}

fn explain(scene: Scene, row: usize) -> Option<String> {
    let case = match planned(scene, row)? {
        Ok(case) => case,
        Err(problem) => return Some(format!("Not planned yet: {}.", problem.message)),
    };
    let answer = case.answer.as_ref()?;
    let moved = case.difference(scene.plan);
    let steps = || format!("{}.", in_words(&scene.scenario().what_ifs[row]));
    let words = side_effects(case).unwrap_or_else(steps);
    let required = answer.required;
    let storage = answer.stg64limit;
    Some(format!(
        "Required {required} ({moved}), and {STORAGE_KEYWORD} {storage}. {words}"
    ))
}

fn steps(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let Some(id) = selected_what_if(scene) else {
        return Grid::empty();
    };
    let title = format!("Steps of {}", scenario.what_ifs[id.0].name);
    Grid::list(title, scenario, Rows::Steps(id), &column_keys::<Step>())
        .hinted(
            "Type a step's units, or press Enter and Tab on to its tables. Then give it an effect.",
        )
        .explained(move |_| explain(scene, id.0).unwrap_or_default())
}
