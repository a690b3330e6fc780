//! IBM's formula, worked out for the largest units, where the window has room for it.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::size_bar::Colours;
use crate::report::explain::staging as explain;
use crate::text::cut;
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Picture, Scene, TabStop};
use crate::tui::theme::{FAINT, STRONG, padded};

pub const FORMULA: Pane = Pane::for_picture(PaneId::Formula, picture).with_tab_stop(TabStop::Never);

fn picture(scene: Scene<'_>) -> Picture<'_> {
    const TITLE: &str = "IBM's formula";
    let plan = scene.plan;
    let Some(staging) = &plan.staging else {
        return Picture::message(TITLE, "");
    };
    let colours = Colours::new(staging);
    let count = colours.units().len() as u16;
    Picture::from_lines(TITLE, count.min(3) + 1..=count + 2, move |width, height| {
        let heading = format!("Each table holds {}.", explain::term_in_words());
        let mut lines =
            Vec::from_iter((height > count as usize + 1).then(|| Line::styled(heading, FAINT)));
        let names = colours
            .units()
            .iter()
            .map(|&id| plan.scenario[id].name.short().width());
        let names = names.max().unwrap_or(0);
        let total = staging.total_change_volume.to_string();
        let figures = total.len();
        let room = width.saturating_sub(names + figures + 7).min(90);
        let shown = Vec::from_iter(
            colours
                .units()
                .iter()
                .take(height.saturating_sub(1 + lines.len())),
        );
        for &id in shown.iter().copied() {
            let unit = &plan.scenario[id];
            let times = format!("; x {}", unit.concurrency);
            let volume = cut(
                &explain::change_volume(plan, staging, id),
                room.saturating_sub(times.len()),
            );
            let text = format!(
                " {}  {:>room$} = {:>figures$}",
                padded(&unit.name.short(), names),
                volume + &times,
                staging.unit_totals[id]
            );
            lines.push(Line::from(vec![
                Span::styled("■", colours.of(id)),
                text.into(),
            ]));
        }
        let label = match staging.units.len() - shown.len() {
            0 => "TotalChangeVolume".to_owned(),
            others => format!("With {others} more, TotalChangeVolume"),
        };
        let indent = names + room + 4;
        lines.push(Line::styled(format!("{label:>indent$} = {total}"), STRONG));
        lines
    })
}
