//! What a grid holds. Its cells are made only as they are looked at.

use std::rc::Rc;

use ratatui::style::Style;

use crate::quantity::{Count, Duration, Ratio};
use crate::report::tables::ResultTable;
use crate::report::{Cell, Figures};
use crate::scenario::Run;
use crate::scenario::{Key, Kind, Owner, Partition, Place, Rows, Scenario};

type ByRow<'a, T> = Box<dyn Fn(usize) -> T + 'a>;

fn input_cell(scenario: &Scenario, place: Place) -> Cell {
    let Some(value) = scenario.value(place) else {
        return Cell::Blank;
    };
    match (value.kind(), value.shown().parse()) {
        _ if place.key == Partition::FIRST_KEY && value.shown().is_empty() => {
            Cell::text("(the empty key)")
        }
        (_, _) if place.key == Run::WINDOW_MINUTES => {
            let minutes = value
                .magnitude()
                .map(|thousandths| Count((thousandths / 1000) as u64));
            minutes.map(Duration::from_minutes).into()
        }
        (Kind::Choice, Ok(number)) => Cell::Measure(value.shown(), number),
        _ => Cell::input(value),
    }
}

pub struct Column<'a> {
    pub title: String,
    pub entry: ByRow<'a, Cell>,
    /// What typing in a row changes. `None` for a result.
    pub place: Option<ByRow<'a, Place>>,
    is_bar: bool,
}

impl<'a> Column<'a> {
    pub fn result<E: Into<Cell>>(title: &str, entry: impl Fn(usize) -> E + 'a) -> Self {
        Self {
            title: title.into(),
            entry: Box::new(move |row| entry(row).into()),
            place: None,
            is_bar: false,
        }
    }

    pub fn bar(share: impl Fn(usize) -> Option<Ratio> + 'a) -> Self {
        Self {
            is_bar: true,
            ..Self::result("", move |row| share(row).map(Cell::Bar))
        }
    }

    pub fn input(
        title: &str,
        scenario: &'a Scenario,
        place: impl Fn(usize) -> Place + Clone + 'a,
    ) -> Self {
        let shown = place.clone();
        Self {
            place: Some(Box::new(place)),
            ..Self::result(title, move |row| input_cell(scenario, shown(row)))
        }
    }

    /// One key of a list's rows.
    pub fn key(scenario: &'a Scenario, list: Rows, key: Key) -> Self {
        let list_of_rows = scenario.list(list);
        let field = list_of_rows.and_then(|rows| rows.blank_row().field(key));
        let title = field.map_or(key.name(), |field| field.title);
        Self::input(title, scenario, move |row| list.at(row, key))
    }

    pub fn titled(mut self, title: &str) -> Self {
        self.title = title.into();
        self
    }
}

/// What adding to a grid adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    List(Rows),
    Settings,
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

/// What stands before a unit's row.
#[derive(Clone, Copy)]
pub struct Badge {
    /// The colour of its part of the chart.
    pub style: Style,
    pub is_confirmed: bool,
}

pub struct Grid<'a> {
    pub badge: Option<ByRow<'a, Badge>>,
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
        Self {
            title: title.into(),
            subject: Subject::Results,
            rows,
            reserved_rows: rows,
            columns,
            hint: "",
            explain: Box::new(|_| String::new()),
            link: None,
            badge: None,
        }
    }

    /// Makes the grid of a pane that its tab doesn't show in this state.
    pub fn empty() -> Self {
        Self::results("", 0, vec![])
    }

    pub fn from_table(title: impl Into<String>, table: ResultTable<'a>) -> Self {
        Self::results(title, table.rows, vec![]).with_table(table)
    }

    /// Leaves out a column with no cells, and gives a share its bar.
    pub fn with_table(mut self, table: ResultTable<'a>) -> Self {
        for (title, cell) in table.columns {
            let first = (0..table.rows).map(&cell).find(|cell| *cell != Cell::Blank);
            let cell: Rc<dyn Fn(usize) -> Cell> = cell.into();
            let share = Rc::clone(&cell);
            let bar = move |row| match share(row) {
                Cell::Share(share) => Some(share),
                _ => None,
            };
            let column = Column::result(&title, move |row| cell(row));
            match first {
                Some(Cell::Share(_)) => self.columns.extend([column, Column::bar(bar)]),
                Some(_) => self.columns.push(column),
                None => {}
            }
        }
        self
    }

    /// Shows a list's rows, starting with the columns for `keys`.
    pub fn list(
        title: impl Into<String>,
        scenario: &'a Scenario,
        list: Rows,
        keys: &[Key],
    ) -> Self {
        let rows = scenario.list(list).map_or(0, |list| list.count());
        let mut grid = Self::results(title, rows, vec![]);
        grid.subject = Subject::List(list);
        grid.with_keys(scenario, keys)
    }

    /// Shows a row for each of the places that exist.
    pub fn settings(title: &str, scenario: &'a Scenario, mut places: Vec<Place>) -> Self {
        places.retain(|&place| scenario.field(place).is_some());
        let titles = Vec::from_iter(places.iter().filter_map(|&place| scenario.field(place)));
        let mut grid = Self::results(title, places.len(), vec![]);
        grid.subject = Subject::Settings;
        grid.with([
            Column::result("", move |row| Cell::text(titles[row].title)),
            Column::input("", scenario, move |row| places[row]),
        ])
    }

    pub fn figures(title: impl Into<String>, Figures(figures): Figures) -> Self {
        let figures = Rc::new(figures);
        let labels = figures.clone();
        let values = figures.clone();
        let columns = vec![
            Column::result("", move |row| Cell::text(&labels[row].label)),
            Column::result("", move |row| values[row].value.clone()),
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

    pub fn explained(mut self, explain: impl Fn(usize) -> String + 'a) -> Self {
        self.explain = Box::new(explain);
        self
    }

    pub fn linked(mut self, link: impl Fn(usize) -> Link + 'a) -> Self {
        self.link = Some(Box::new(link));
        self
    }

    pub fn reserving(mut self, rows: usize) -> Self {
        self.reserved_rows = rows;
        self
    }

    /// The row and column at which a place is edited here. A whole list is edited from its first
    /// row.
    pub fn cell_of(&self, place: Place) -> Option<(usize, usize)> {
        let find_in = |row| {
            let is_there = |&column: &usize| self.place(row, column) == Some(place);
            Some((row, (0..self.columns.len()).find(is_there)?))
        };
        match (self.subject, place.owner) {
            (Subject::List(list), Owner::Row(rows, row)) if list == rows => {
                find_in(row).or(Some((row, 0)))
            }
            (Subject::List(_), Owner::Row(..)) => None,
            (Subject::List(list), _) => (list.place() == place).then_some((0, 0)),
            (Subject::Settings, _) => (0..self.rows).find_map(find_in),
            _ => None,
        }
    }

    /// The columns that the cursor stops on: all but the bars, and the labels of settings.
    pub fn stops(&self) -> Vec<usize> {
        let first = usize::from(self.subject == Subject::Settings);
        (first..self.columns.len())
            .filter(|&at| !self.columns[at].is_bar)
            .collect()
    }

    pub fn has_header(&self) -> bool {
        self.rows > 0 && self.columns.iter().any(|column| !column.title.is_empty())
    }

    pub fn place(&self, row: usize, column: usize) -> Option<Place> {
        let place = self.columns.get(column)?.place.as_ref()?;
        (row < self.rows).then(|| place(row))
    }
}
