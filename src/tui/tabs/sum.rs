//! The selected subscription's size, as a short sum with a bar for each term.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::subscriptions::selected_subscription;
use crate::quantity::Ratio;
use crate::report::sum;
use crate::tui::ids::PaneId;
use crate::tui::pane::{Pane, Picture, Scene, plain};
use crate::tui::theme::{ACCENT, bar, padded};

pub const SUM: Pane = Pane::for_picture(PaneId::Sum, picture);

/// A size such as "12.5 GB", with the spaces around it.
const FIGURE: usize = 12;
const LONGEST_BAR: usize = 30;

fn picture(scene: Scene<'_>) -> Picture<'_> {
    let Some(staging) = &scene.plan.staging else {
        return Picture::message("", "");
    };
    let id = selected_subscription(scene);
    let required = staging.spaces[id].required();
    let terms = sum::labelled_terms(scene.plan, &staging.spaces[id]);
    let notes = sum::worst_moment(scene.plan, id).unwrap_or_default();
    let most = (terms.len() + plain(&notes, scene.width, 3).count()) as u16;
    let least = most.min(terms.len() as u16 + 2);
    Picture::from_lines(
        sum::title(scene.plan, staging, id),
        least..=most,
        move |width, height| {
            let widths = terms.iter().map(|(label, _)| label.width() + 2);
            let labels = widths.max().unwrap_or(0).min(width - FIGURE);
            let longest = (width - FIGURE - labels).min(LONGEST_BAR);
            let lines = terms.iter().map(|(label, bytes)| {
                let indent = if label.starts_with('+') { "" } else { "  " };
                let label = padded(&format!("{indent}{label}"), labels);
                let mut line = Line::from(format!("{label} {:>9}  ", bytes.in_words()));
                line.extend(bar(Ratio::new(bytes.0, required.0), longest, ACCENT));
                line
            });
            let notes = plain(&notes, width, height.saturating_sub(terms.len()));
            lines.chain(notes).collect()
        },
    )
}
