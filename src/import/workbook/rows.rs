//! A worksheet's rows, read a cell at a time.

use calamine::{DataRef, Dimensions, XlsxError};
use foldhash::HashMap;

use super::archive::{Workbook, damaged};
use super::cell::{Suffix, WorkbookCell, suffix_of};
use crate::import::error::InputError;
use crate::import::sheet::is_total;

/// Excel's own limit.
const MAX_COLUMNS: u32 = 16_384;

/// A row and a column, counted from 0.
type Position = (u32, u32);

impl Workbook<'_> {
    /// Hands over each row that holds something, with its number.
    pub fn scan(
        &mut self,
        sheet: &str,
        mut take: impl FnMut(&[WorkbookCell], u64) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let suffixes = self.suffixes(sheet).map_err(damaged)?;
        let mut merged = Merged::new(
            self.xlsx
                .merge_cells_by_sheet_name(sheet)
                .map_err(damaged)?,
        );
        let mut reader = self.xlsx.worksheet_cells_reader(sheet).map_err(damaged)?;
        let mut cells = Vec::new();
        let mut row = 0;
        loop {
            let stored = reader.next_cell_with_formula_metadata().map_err(damaged)?;
            if !cells.is_empty() && stored.as_ref().is_none_or(|next| next.pos.0 != row) {
                merged.spread(row, &mut cells);
                take(&cells, u64::from(row) + 1)?;
                cells.clear();
            }
            let Some(stored) = stored else { return Ok(()) };
            // Programs that write a formula leave its result out, or store 0 or empty text in its
            // place.
            let stand_ins = [DataRef::Float(0.0), DataRef::String(String::new())];
            let is_stand_in = self.awaits_calculation && stand_ins.contains(&stored.value);
            let cell = match stored.formula {
                Some(_) if is_stand_in || stored.value == DataRef::Empty => {
                    WorkbookCell::Uncalculated
                }
                _ => WorkbookCell::new(stored.value, suffixes.get(&stored.pos)),
            };
            row = stored.pos.0;
            if cell.is_filled() {
                merged.note(stored.pos, &cell);
                put(&mut cells, stored.pos.1, cell);
            }
        }
    }

    fn suffixes(&mut self, sheet: &str) -> Result<HashMap<Position, Suffix>, XlsxError> {
        let mut reader = self.xlsx.worksheet_cells_reader(sheet)?;
        let by_style = Vec::from_iter(reader.styles().iter().map(suffix_of));
        let mut suffixes = HashMap::default();
        while by_style.iter().any(Option::is_some)
            && let Some((row, column, style)) = reader.next_style_id()?
        {
            if let Some(Some(suffix)) = by_style.get(style) {
                suffixes.insert((row, column), suffix.clone());
            }
        }
        Ok(suffixes)
    }
}

fn put(cells: &mut Vec<WorkbookCell>, column: u32, cell: WorkbookCell) {
    if column < MAX_COLUMNS {
        cells.resize(cells.len().max(column as usize + 1), WorkbookCell::Blank);
        cells[column as usize] = cell;
    }
}

/// Merged cells. Only the first of each is stored, and reading the rest as blank would make a size
/// too small.
struct Merged {
    by_start: HashMap<Position, Dimensions>,
    begun: Vec<(Dimensions, WorkbookCell)>,
}

impl Merged {
    fn new(areas: Vec<Dimensions>) -> Self {
        Self {
            by_start: areas.into_iter().map(|area| (area.start, area)).collect(),
            begun: vec![],
        }
    }

    fn note(&mut self, position: Position, cell: &WorkbookCell) {
        self.begun.extend(
            self.by_start
                .remove(&position)
                .map(|area| (area, cell.clone())),
        );
    }

    /// A merged cell counts in each row that it spans, bar a subtotal's. Text across columns is a
    /// title, and stays one cell.
    fn spread(&mut self, row: u32, cells: &mut Vec<WorkbookCell>) {
        self.begun.retain(|(area, _)| area.end.0 >= row);
        if cells
            .iter()
            .find(|cell| cell.is_filled())
            .is_some_and(|first| is_total(first.text().trim()))
        {
            return;
        }
        for (area, cell) in &self.begun {
            let last = if matches!(cell, WorkbookCell::Number(_)) {
                area.end.1.min(MAX_COLUMNS)
            } else {
                area.start.1
            };
            for column in area.start.1..=last {
                put(cells, column, cell.clone());
            }
        }
    }
}
