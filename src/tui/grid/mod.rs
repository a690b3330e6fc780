//! The one grid widget. A pane describes a `Grid`, whose cells are made only as they are looked
//! at.

mod columns;
mod draw;
mod state;

pub use columns::Viewport;
pub use state::{GridState, Motion};

use crate::quantity::{Bytes, Count, Duration, Ratio};
use crate::report::{Cell, Figure};
use crate::scenario::{Key, Kind, Owner, Partition, Place, Rows, Scenario};

/// What a cell shows. Entries of one kind sort in their natural order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridCell {
    Blank,
    /// Flush right, and never cut.
    Figure {
        rank: i128,
        text: String,
    },
    Share(Ratio),
    Bar(Ratio),
    Text(String),
}

impl GridCell {
    pub fn figure(rank: impl Into<i128>, text: impl ToString) -> Self {
        Self::Figure {
            rank: rank.into(),
            text: text.to_string(),
        }
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    fn input(scenario: &Scenario, place: Place) -> Self {
        let Some(value) = scenario.value(place) else {
            return Self::Blank;
        };
        match (value.kind(), value.shown()) {
            (_, text) if text.is_empty() && place.key == Partition::FIRST_KEY => {
                Self::text("(the empty key)")
            }
            (_, text) if text.is_empty() => Self::Blank,
            (Kind::Text | Kind::Flag, text) => Self::Text(text),
            (Kind::Choice, text) => text
                .parse::<u64>()
                .map_or(Self::text(&text), |number| Self::figure(number, text)),
            (_, text) => Self::figure(value.magnitude().unwrap_or_default() as i128, text),
        }
    }

    /// Its text. A bar has none.
    pub fn shown(&self) -> String {
        match self {
            Self::Blank | Self::Bar(_) => String::new(),
            Self::Figure { text, .. } | Self::Text(text) => {
                crate::text::printable(text).into_owned()
            }
            Self::Share(share) => share.to_string(),
        }
    }
}

impl From<Bytes> for GridCell {
    fn from(bytes: Bytes) -> Self {
        Self::figure(bytes.0, bytes)
    }
}

impl From<Count> for GridCell {
    fn from(count: Count) -> Self {
        Self::figure(count.0, count)
    }
}

impl From<Duration> for GridCell {
    fn from(time: Duration) -> Self {
        Self::figure(time.millis, time)
    }
}

impl From<&Cell> for GridCell {
    fn from(cell: &Cell) -> Self {
        if cell.is_figure() {
            Self::figure(0, cell.shown())
        } else {
            Self::text(cell.shown())
        }
    }
}

impl<T: Into<GridCell>> From<Option<T>> for GridCell {
    fn from(entry: Option<T>) -> Self {
        entry.map_or(Self::Blank, Into::into)
    }
}

type ByRow<'a, T> = Box<dyn Fn(usize) -> T + 'a>;

pub struct Column<'a> {
    pub title: &'static str,
    pub entry: ByRow<'a, GridCell>,
    /// What typing in a row changes. `None` for a result.
    pub place: Option<ByRow<'a, Place>>,
}

impl<'a> Column<'a> {
    pub fn result<E: Into<GridCell>>(title: &'static str, entry: impl Fn(usize) -> E + 'a) -> Self {
        Self {
            title,
            entry: Box::new(move |row| entry(row).into()),
            place: None,
        }
    }

    fn input(
        title: &'static str,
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

    pub fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }
}

/// What adding to a grid adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    List(Rows),
    Settings(Owner),
    Results,
}

pub struct Grid<'a> {
    pub title: String,
    pub subject: Subject,
    pub rows: usize,
    /// The rows to make room for, so that the layout stays still as the selection moves.
    pub room: usize,
    /// The fewest rows that are worth showing.
    pub least_rows: u16,
    pub columns: Vec<Column<'a>>,
    /// Shown when there are no rows.
    pub hint: &'static str,
    /// The arithmetic behind a row.
    pub explain: ByRow<'a, String>,
}

impl<'a> Grid<'a> {
    pub fn results(title: impl Into<String>, rows: usize, columns: Vec<Column<'a>>) -> Self {
        let explain = Box::new(|_| String::new());
        Self {
            title: title.into(),
            subject: Subject::Results,
            rows,
            room: rows,
            least_rows: 1,
            columns,
            hint: "",
            explain,
        }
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
        let figures = std::rc::Rc::new(figures);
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

    /// Adds a column for each key of the list that has none yet.
    pub fn with_other_keys(self, scenario: &'a Scenario) -> Self {
        let Subject::List(rows) = self.subject else {
            return self;
        };
        let Some(list) = scenario.list(rows) else {
            return self;
        };
        let places = self
            .columns
            .iter()
            .filter_map(|column| column.place.as_ref());
        let shown: Vec<Key> = places.map(|place| place(0).key).collect();
        let others: Vec<Key> = list
            .blank_row()
            .cell_keys()
            .filter(|key| !shown.contains(key))
            .collect();
        self.with_keys(scenario, &others)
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
