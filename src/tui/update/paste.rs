//! Pasted text is data, never keys. A block from a spreadsheet fills cells, as one undo step.

use super::Handled;
use crate::import::csv_reader;
use crate::quantity::Count;
use crate::scenario::{Place, Scenario};
use crate::text::unguard_cell;
use crate::tui::app::{App, Mode};
use crate::tui::dialog::Dialog;
use crate::tui::grid::{Column, Grid, GridState, Subject};

type Block = Vec<Vec<String>>;

/// Spreadsheets copy cells between tabs, and quote those that hold a tab, a quote or a line break.
fn block_of(text: &str) -> Block {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches('\n');
    let mut block = Block::new();
    for row in csv_reader(b'\t')
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
    {
        // The reader passes over empty lines, and each is a blank cell of a single column.
        let source = &text[row.position().map_or(0, |start| start.byte() as usize)..];
        block.extend(
            source
                .bytes()
                .take_while(|&byte| byte == b'\n')
                .map(|_| vec![String::new()]),
        );
        block.push(
            row.iter()
                .map(|cell| unguard_cell(cell.trim()).to_owned())
                .collect(),
        );
    }
    block
}

impl App {
    pub(super) fn on_paste(&mut self, text: &str) -> Handled {
        let line = text.trim_matches(['\r', '\n']);
        self.notice = None;
        match std::mem::replace(&mut self.mode, Mode::Browse) {
            Mode::Edit(mut editor) if !line.contains(['\t', '\r', '\n']) => {
                editor.field.paste(line);
                self.on_typed(editor);
            }
            Mode::Dialog(mut dialog) => {
                if let Dialog::Prompt(prompt) = &mut *dialog {
                    prompt
                        .field
                        .paste(line.split(['\r', '\n']).next().unwrap_or_default());
                }
                self.mode = Mode::Dialog(dialog);
            }
            Mode::Browse | Mode::Edit(_) => {
                let (grid, state) = self.focused()?;
                let mut rows = 0;
                let plan = self
                    .session
                    .try_out(|draft| fill(draft, &grid, state, block_of(text)).map(|n| rows = n));
                drop(grid);
                self.session.accept(
                    "paste",
                    plan.map_err(|error| format!("nothing was pasted: {error}"))?,
                );
                self.inform(format!(
                    "Pasted {}. u undoes that.",
                    Count::from(rows).of("row")
                ));
            }
        }
        Ok(())
    }
}

/// Fills the inputs from the selected cell rightwards and downwards, and gives the number of rows.
fn fill(
    draft: &mut Scenario,
    grid: &Grid,
    state: &GridState,
    mut block: Block,
) -> Result<usize, String> {
    let inputs: Vec<(&Column, &dyn Fn(usize) -> Place)> = grid
        .columns
        .iter()
        .skip(state.column)
        .filter_map(|column| Some((column, &**column.place.as_ref()?)))
        .collect();
    if grid
        .columns
        .get(state.column)
        .is_none_or(|column| column.place.is_none())
    {
        return Err("select a cell that can be edited, or add a row first".into());
    }
    // Between rows that carry their names, a blank one is only a gap. Otherwise it keeps the others
    // in line.
    block.retain(|cells| state.column > 0 || cells.iter().any(|cell| !cell.is_empty()));
    let is_heading = |(cell, (column, place)): (&String, &(&Column, &dyn Fn(usize) -> Place))| {
        matches!(grid.subject, Subject::List(_))
            && (cell.eq_ignore_ascii_case(column.title)
                || cell.eq_ignore_ascii_case(place(0).key.name()))
    };
    if block.len() > 1 && block[0].iter().zip(&inputs).any(is_heading) {
        block.remove(0);
    }
    let before = draft.clone();
    for ((cells, number), position) in block.iter().zip(1..).zip(state.position()..) {
        let row = state.row_at(position);
        match grid.subject {
            _ if position < grid.rows => {}
            Subject::List(list) if state.column == 0 => draft.add_blank_row(list)?,
            Subject::List(list) => draft.add_row(list, row, None)?,
            _ => return Err("the block has more rows than there are settings".into()),
        }
        if cells.iter().skip(inputs.len()).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "row {number} has more cells than the {} inputs from here on",
                inputs.len()
            ));
        }
        for (cell, (_, place)) in cells.iter().zip(&inputs) {
            draft
                .set(place(row), cell)
                .map_err(|why| format!("row {number}, {}: {why}", place(row).key))?;
        }
    }
    draft.follow_renames(&before);
    Ok(block.len())
}
