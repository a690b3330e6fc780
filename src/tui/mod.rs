//! The editor: key -> action -> update -> draw. It shows a `Plan`, and accepts a change only if it
//! can be planned.

mod app;
mod chart;
mod chord;
mod completion;
mod dialog;
mod draw;
mod editor;
mod field;
mod frame;
mod grid;
mod heights;
mod ids;
mod input;
mod job;
mod keys;
mod layout;
mod pane;
mod session;
mod tab;
mod tabs;
mod terminal;
mod theme;
mod update;
mod view;

pub use app::App;
pub use terminal::{restore_terminal, run};
pub use theme::Theme;
