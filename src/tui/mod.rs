//! The editor: key -> action -> update -> draw. It shows a `Plan`, and changes the scenario only
//! through `Edit`s.

mod app;
mod dialog;
mod draw;
mod field;
mod grid;
mod job;
mod keys;
mod layout;
mod panes;
mod session;
mod terminal;
mod theme;
mod update;
mod view;

pub use app::App;
pub use keys::help_lines;
pub use terminal::{restore_terminal, run};
pub use theme::Theme;
