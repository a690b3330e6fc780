//! Pasted text is data, never keys. A block from a spreadsheet fills cells, as one undo step.

use foldhash::HashMap;

use super::Handled;
use crate::import::csv_reader;
use crate::quantity::Count;
use crate::scenario::{Name, Rows, Scenario, Table};
use crate::text::{join, unguard_cell};
use crate::tui::app::{App, Mode};
use crate::tui::dialog::Dialog;
use crate::tui::grid::{Grid, GridState, Subject};

type Pasted = Vec<Vec<String>>;

/// Spreadsheets copy cells between tabs, and quote those that hold a tab, a quote or a line break.
fn block_of(text: &str) -> Pasted {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_end_matches('\n');
    let mut block = Pasted::new();
    let reader = csv_reader(b'\t').from_reader(text.as_bytes());
    for row in reader.into_records().flatten() {
        // The reader passes over empty lines, and each is a blank cell of a single column.
        let source = &text[row.position().map_or(0, |start| start.byte() as usize)..];
        let empty_lines = source.bytes().take_while(|&byte| byte == b'\n');
        block.extend(empty_lines.map(|_| vec![String::new()]));
        let cells = row.iter().map(|cell| unguard_cell(cell.trim()).to_owned());
        block.push(cells.collect());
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
                editor.on_typed(self.session.plan());
                self.mode = Mode::Edit(editor);
            }
            Mode::Dialog(mut dialog) => {
                if let Dialog::Prompt(prompt) = &mut *dialog {
                    let first_line = line.split(['\r', '\n']).next();
                    prompt.field.paste(first_line.unwrap_or_default());
                }
                self.mode = Mode::Dialog(dialog);
            }
            Mode::Browse | Mode::Edit(_) => {
                let (grid, state) = self.focused()?;
                let block = Placement::new(&grid, state, self.scenario(), block_of(text));
                let filled = block.and_then(|block| {
                    let fill = |draft: &mut Scenario| block.fill(draft, &grid, state);
                    let plan = self.session.plan().with(fill)?;
                    Ok((plan, Count::from(block.rows.len())))
                });
                drop(grid);
                let (plan, rows) = filled.map_err(|why| format!("nothing was pasted: {why}"))?;
                self.session.accept(plan);
                self.inform(format!("Pasted {}. Ctrl+Z undoes that.", rows.of("row")));
            }
        }
        Ok(())
    }
}

/// A block's rows, and where its columns go.
struct Placement {
    rows: Pasted,
    /// The grid's column for each of the block's. `None` under the heading of a result.
    columns: Vec<Option<usize>>,
}

impl Placement {
    /// Places a block by its headings if it has them, or else from the selected cell rightwards.
    fn new(
        grid: &Grid,
        state: &GridState,
        scenario: &Scenario,
        mut rows: Pasted,
    ) -> Result<Self, String> {
        let is_input = |&column: &usize| grid.columns[column].place.is_some();
        let headed = |heading: &String| column_headed(grid, scenario, heading);
        let heads_an_input = |heading| headed(heading).is_some_and(|column| is_input(&column));
        let mut columns = Vec::new();
        if rows.len() > 1 && rows[0].iter().any(heads_an_input) {
            let headings = rows.remove(0);
            let last = headings.iter().rposition(|text| !text.is_empty());
            for heading in &headings[..=last.unwrap_or(0)] {
                let Some(column) = headed(heading) else {
                    let titles = grid.columns.iter().filter(|column| column.place.is_some());
                    return Err(format!(
                        "no column here is headed `{heading}`: they are {}",
                        join(titles.map(|column| &column.title), ", ")
                    ));
                };
                if columns.contains(&Some(column)) {
                    return Err(format!("two columns are headed `{heading}`"));
                }
                columns.push(Some(column).filter(is_input));
            }
        } else if state.column < grid.columns.len() && is_input(&state.column) {
            let rightwards = state.column..grid.columns.len();
            columns.extend(rightwards.filter(is_input).map(Some));
        } else {
            return Err("select a cell that can be edited, or add a row first".into());
        }
        // Between rows that carry their names, a blank one is only a gap. Otherwise it keeps the
        // others in line.
        if columns.contains(&Some(0)) {
            rows.retain(|cells| cells.iter().any(|cell| !cell.is_empty()));
        }
        Ok(Self { rows, columns })
    }

    /// The row for each of the block's, if it has names that are there already, and more than names.
    /// A new name gets a new row.
    fn rows_by_name(&self, scenario: &Scenario, grid: &Grid) -> Option<Vec<usize>> {
        use Rows::{Changes, Subscriptions, Tables, Units};
        let Subject::List(list @ (Tables | Units | Changes(_) | Subscriptions)) = grid.subject
        else {
            return None;
        };
        let column = self.columns.iter().position(|&column| column == Some(0))?;
        let key = |text: &str| Name::new(text).key().to_owned();
        let existing = scenario.list(list)?.rows().map(|row| key(&row.label()));
        let existing: HashMap<String, usize> = existing.zip(0..).collect();
        let find = |cells: &Vec<String>| existing.get(&key(cells.get(column)?)).copied();
        let found = Vec::from_iter(self.rows.iter().map(find));
        let has_figures = self.rows.iter().any(|cells| cells.len() > 1);
        let mut new_rows = existing.len()..;
        let rows = found.iter().flat_map(|row| row.or_else(|| new_rows.next()));
        (has_figures && found.iter().any(Option::is_some)).then(|| rows.collect())
    }

    /// Fills the rows with the block's names or else those from the selected one down, and adds more
    /// as needed.
    fn fill(&self, draft: &mut Scenario, grid: &Grid, state: &GridState) -> Result<(), String> {
        let before = draft.clone();
        let positions = (state.position()..).take(self.rows.len());
        let from_the_selection = positions.map(|position| state.row_at(position));
        let rows = self.rows_by_name(draft, grid);
        let rows = rows.unwrap_or(from_the_selection.collect());
        let missing = rows.iter().filter(|&&row| row >= grid.rows).count();
        match grid.subject {
            _ if missing == 0 => {}
            Subject::List(list) => draft.append_rows(list, missing)?,
            _ => return Err("the block has more rows than there are settings".into()),
        }
        for ((cells, number), row) in self.rows.iter().zip(1..).zip(rows) {
            let inputs = self.columns.len();
            if cells.iter().skip(inputs).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "row {number} has more cells than the {inputs} inputs from here on"
                ));
            }
            for (cell, column) in cells.iter().zip(&self.columns) {
                let Some(place_in) = column.and_then(|at| grid.columns[at].place.as_ref()) else {
                    continue;
                };
                let place = place_in(row);
                let blame = |why| format!("row {number}, {}: {why}", place.key);
                draft.set_by_hand(place, cell).map_err(blame)?;
            }
        }
        draft.follow_renames(&before);
        Ok(())
    }
}

/// A heading may be a column's title or its key. The first column may also be headed by what its
/// rows are, such as "table".
fn column_headed(grid: &Grid, scenario: &Scenario, heading: &str) -> Option<usize> {
    let Subject::List(list) = grid.subject else {
        return None;
    };
    let heading = Some(fold_heading(heading)).filter(|heading| !heading.is_empty())?;
    let noun = fold_heading(scenario.list(list)?.blank_row().noun());
    if heading == noun || heading == noun + "name" {
        return Some(0);
    }
    grid.columns.iter().position(|column| {
        let key = column.place.as_ref().map(|place| place(0).key);
        let is_catalogs = key == Some(Table::RECORD_LENGTH) && heading == "reclength";
        is_catalogs
            || fold_heading(&column.title) == heading
            || key.is_some_and(|key| fold_heading(key.name()) == heading)
    })
}

/// Keeps a heading's letters and digits, so that "Inserts (thousands)" is no heading of ours.
fn fold_heading(heading: &str) -> String {
    let heading = heading.to_lowercase().replace("(bytes)", "");
    heading.replace(|c: char| !c.is_alphanumeric(), "")
}
