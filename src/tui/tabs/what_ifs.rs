//! The What-ifs tab: each one beside the base, and the selected one's steps.

use std::sync::Arc;

use crate::plan::{Case, Plan};
use crate::quantity::Ratio;
use crate::report::what_ifs::{in_words, split_units};
use crate::scenario::{Problem, Rows, Step, WhatIf, WhatIfId, column_keys};
use crate::staging::{STORAGE_KEYWORD, StagingPlan, cap};
use crate::tui::grid::{Column, Grid, GridCell};
use crate::tui::keys::Action;
use crate::tui::pane::{Band, Pane, Scene, Tab};

pub const TAB: Tab = Tab {
    title: "What-ifs",
    hints: &[
        Action::Enter,
        Action::Add,
        Action::Launch,
        Action::ApplyWhatIf,
        Action::NextPane,
        Action::Undo,
        Action::Save,
        Action::Export,
        Action::NextTab,
        Action::Duplicate,
        Action::Zoom,
    ],
    bands: |_| vec![Band::wide(WHAT_IFS), Band::wide(STEPS)],
};

const WHAT_IFS: Pane = Pane::of_grid("what-ifs", what_ifs);
const STEPS: Pane = Pane::of_grid("steps", steps);

pub fn selected_what_if(scene: Scene) -> Option<WhatIfId> {
    scene.selected(WHAT_IFS, scene.scenario().what_ifs.len())
}

fn planned<'a>(scene: Scene<'a>, row: usize) -> Option<&'a Result<Arc<Case>, Problem>> {
    scene.comparison?.cases.get(row)
}

fn what_ifs(scene: Scene<'_>) -> Grid<'_> {
    let base = scene.plan;
    let case = move |row| planned(scene, row)?.as_ref().ok();
    let figure = |title: &str, cell: fn(&Plan, &StagingPlan) -> GridCell| {
        let of = move |plan: &Plan| Some(cell(plan, plan.staging.as_ref()?));
        Column::result(title, move |row| of(&case(row)?.plan)).pinning(of(base))
    };
    let difference = move |row| match case(row) {
        Some(case) => GridCell::figure(case.difference(base).0, case.difference(base).in_words()),
        None if scene.comparison.is_none() => GridCell::figure(0, "planning"),
        None => GridCell::figure(0, "incomplete"),
    };
    let cap = cap(&base.scenario.staging);
    let columns = [
        Column::key(&base.scenario, Rows::WhatIfs, WhatIf::NAME)
            .pinning(GridCell::text("(the base)")),
        figure("Required", |_, staging| GridCell::size(staging.required)),
        Column::result("Difference", difference),
        figure("Keyword", |_, staging| {
            GridCell::figure(staging.recommended().0, staging.keyword.values())
        }),
        figure("Decided by", |plan, staging| {
            GridCell::text(plan.decider(staging))
        }),
        figure(STORAGE_KEYWORD, |_, staging| {
            GridCell::figure(staging.stg64limit.bytes().0, staging.stg64limit)
        }),
        figure(&format!("Of {cap}"), |plan, _| {
            GridCell::Share(fullness(plan))
        }),
        figure("", |plan, _| GridCell::Bar(fullness(plan))),
    ];
    Grid::list("What-ifs", &base.scenario, Rows::WhatIfs, &[])
        .with(columns)
        .hinted(
            "Press a to name one: a job doubles, a program commits more often, a table gets \
             wider or moves. Then give it steps, below.",
        )
        .explained(move |row| explain(scene, row))
}

fn fullness(plan: &Plan) -> Ratio {
    Ratio::new(plan.required().0, cap(&plan.scenario.staging).0.0)
}

fn explain(scene: Scene, row: usize) -> String {
    match planned(scene, row) {
        None => String::new(),
        Some(Err(problem)) => format!("Not planned yet: {}.", problem.message),
        Some(Ok(case)) => {
            let storage = case
                .plan
                .staging
                .as_ref()
                .map(|staging| format!(", and {STORAGE_KEYWORD} {}", staging.stg64limit));
            let words = split_units(case)
                .unwrap_or_else(|| format!("{}.", in_words(&scene.scenario().what_ifs[row])));
            format!(
                "Required {} ({}){}. {words}",
                case.plan.required(),
                case.difference(scene.plan),
                storage.unwrap_or_default()
            )
        }
    }
}

fn steps(scene: Scene<'_>) -> Grid<'_> {
    let scenario = scene.scenario();
    let Some(id) = selected_what_if(scene) else {
        return Grid::list("Steps", scenario, Rows::Steps(WhatIfId(0)), &[]);
    };
    let title = format!("Steps of {}", scenario.what_ifs[id.0].name);
    Grid::list(title, scenario, Rows::Steps(id), &column_keys::<Step>())
        .hinted(
            "Press a here to add a step. Name its units, or Tab on and name its tables. Then \
             give it an effect.",
        )
        .explained(move |_| explain(scene, id.0))
}
