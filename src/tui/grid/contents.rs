//! What a grid holds. Its cells are made only as they are looked at.

use std::rc::Rc;

use super::cell::GridCell;
use crate::report::tables::ResultTable;
use crate::report::{Cell, Figure};
use crate::scenario::{Key, Owner, Place, Rows, Scenario};

type ByRow<'a, T> = Box<dyn Fn(usize) -> T + 'a>;

pub struct Column<'a> {
    pub title: String,
    pub entry: ByRow<'a, GridCell>,
    /// What typing in a row changes. `None` for a result.
    pub place: Option<ByRow<'a, Place>>,
}

impl<'a> Column<'a> {
    pub fn result<E: Into<GridCell>>(title: &str, entry: impl Fn(usize) -> E + 'a) -> Self {
        Self {
            title: title.into(),
            entry: Box::new(move |row| entry(row).into()),
            place: None,
        }
    }

    fn input(
        title: &str,
        scenario: &'a Scenario,
        place: impl Fn(usize) -> Place + Clone + 'a,
    ) -> Self {
        let shown = place.clone();
        Self {
            place: Some(Box::new(place)),
            ..Self::result(title, move |row| GridCell::input(scenario, shown(row)))
        }
    }

    /// One key of a list's rows.
    pub fn key(scenario: &'a Scenario, list: Rows, key: Key) -> Self {
        let title = scenario
            .list(list)
            .and_then(|list| list.blank_row().field(key))
            .map_or(key.name(), |field| field.title);
        Self::input(title, scenario, move |row| list.at(row, key))
    }

    pub fn titled(self, title: &str) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }
}

/// What adding to a grid adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    List(Rows),
    Settings(Owner),
    Results,
}

pub enum Link {
    /// Goes to the cell that causes the row.
    GoTo(Place),
    /// Types this text into that cell.
    Set(Place, String),
    /// Shows the log for this subscription, or for all tables.
    LogOf(usize),
    /// Puts the log's cursor on this moment.
    Moment(usize),
}

pub struct Grid<'a> {
    pub title: String,
    pub subject: Subject,
    pub rows: usize,
    /// The rows to make room for, so that the layout stays still as the selection moves. With
    /// none, a grid that has rows is left out.
    pub reserved_rows: usize,

    pub columns: Vec<Column<'a>>,
    /// Shown when there are no rows.
    pub hint: &'static str,
    /// The arithmetic behind a row.
    pub explain: ByRow<'a, String>,
    /// What Enter does on a row of results.
    pub link: Option<ByRow<'a, Link>>,
}

impl<'a> Grid<'a> {
    pub fn results(title: impl Into<String>, rows: usize, columns: Vec<Column<'a>>) -> Self {
        let explain = Box::new(|_| String::new());
        Self {
            title: title.into(),
            subject: Subject::Results,
            rows,
            reserved_rows: rows,

            columns,
            hint: "",
            explain,
            link: None,
        }
    }

    /// For a pane that its tab doesn't show in this state.
    pub fn empty() -> Self {
        Self::results("", 0, vec![])
    }

    pub fn of_table(title: impl Into<String>, table: ResultTable<'a>) -> Self {
        Self::results(title, table.rows, vec![]).with_table(table)
    }

    /// Leaves out a column with no cells, and gives a share its bar.
    pub fn with_table(mut self, table: ResultTable<'a>) -> Self {
        for (title, cell) in table.columns {
            let cell: Rc<dyn Fn(usize) -> Cell> = cell.into();
            let Some(first) = (0..table.rows)
                .map(&*cell)
                .find(|cell| *cell != Cell::Blank)
            else {
                continue;
            };
            let share = Rc::clone(&cell);
            self.columns.push(Column::result(&title, move |row| {
                GridCell::from(&cell(row))
            }));
            if matches!(first, Cell::Share(_)) {
                self.columns
                    .push(Column::result("", move |row| match share(row) {
                        Cell::Share(share) => GridCell::Bar(share),
                        _ => GridCell::Blank,
                    }));
            }
        }
        self
    }

    /// A list's rows, starting with the columns for `keys`.
    pub fn list(
        title: impl Into<String>,
        scenario: &'a Scenario,
        list: Rows,
        keys: &[Key],
    ) -> Self {
        let rows = scenario.list(list).map_or(0, |list| list.count());
        Self {
            subject: Subject::List(list),
            ..Self::results(title, rows, vec![])
        }
        .with_keys(scenario, keys)
    }

    /// A row for each of the places that exist.
    pub fn settings(
        title: impl Into<String>,
        scenario: &'a Scenario,
        owner: Owner,
        places: Vec<Place>,
    ) -> Self {
        let titled =
            |place: Place| Some((scenario.record(place.owner)?.field(place.key)?.title, place));
        let (titles, places): (Vec<_>, Vec<_>) = places.into_iter().filter_map(titled).unzip();
        let rows = places.len();
        let columns = vec![
            Column::result("", move |row| GridCell::text(titles[row])),
            Column::input("", scenario, move |row| places[row]),
        ];
        Self {
            subject: Subject::Settings(owner),
            ..Self::results(title, rows, columns)
        }
    }

    pub fn figures(title: impl Into<String>, figures: Vec<Figure>) -> Self {
        let figures = Rc::new(figures);
        let labels = figures.clone();
        let values = figures.clone();
        let columns = vec![
            Column::result("", move |row| GridCell::text(&labels[row].label)),
            Column::result("", move |row| GridCell::from(&values[row].value)),
        ];
        Self::results(title, figures.len(), columns).explained(move |row| figures[row].to_string())
    }

    pub fn with(mut self, columns: impl IntoIterator<Item = Column<'a>>) -> Self {
        self.columns.extend(columns);
        self
    }

    pub fn with_keys(self, scenario: &'a Scenario, keys: &[Key]) -> Self {
        let Subject::List(list) = self.subject else {
            return self;
        };
        self.with(keys.iter().map(|&key| Column::key(scenario, list, key)))
    }

    pub fn hinted(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn explained(self, explain: impl Fn(usize) -> String + 'a) -> Self {
        Self {
            explain: Box::new(explain),
            ..self
        }
    }

    pub fn linked(self, link: impl Fn(usize) -> Link + 'a) -> Self {
        Self {
            link: Some(Box::new(link)),
            ..self
        }
    }

    /// The row and column at which a place is edited here. A whole list is edited from its first
    /// row.
    pub fn cell_of(&self, place: Place) -> Option<(usize, usize)> {
        let find_in = |row| {
            let mut columns = 0..self.columns.len();
            Some((
                row,
                columns.find(|&column| self.place(row, column) == Some(place))?,
            ))
        };
        match (self.subject, place.owner) {
            (Subject::List(list), Owner::Row(rows, row)) if list == rows => {
                find_in(row).or(Some((row, 0)))
            }
            (Subject::List(list), owner)
                if list.place() == place && !matches!(owner, Owner::Row(..)) =>
            {
                Some((0, 0))
            }
            (Subject::Settings(_), _) => (0..self.rows).find_map(find_in),
            _ => None,
        }
    }

    pub fn has_header(&self) -> bool {
        self.rows > 0 && self.columns.iter().any(|column| !column.title.is_empty())
    }

    pub fn place(&self, row: usize, column: usize) -> Option<Place> {
        Some(self
            .columns
            .get(column)?
            .place
            .as_ref()
            .filter(|_| row < self.rows)?(row))
    }
}
