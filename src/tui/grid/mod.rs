//! The one grid widget, which every pane of rows and columns uses.

mod columns;
mod contents;
mod draw;
mod state;

pub use columns::Viewport;
pub use contents::{Badge, Column, Grid, Link, Subject};
pub use state::{GridState, Motion};
