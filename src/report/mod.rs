//! The words and charts that screens and exports share: figures, their arithmetic, and answers.

pub mod advice;
pub mod answers;
mod cell;
mod document;
pub mod explain;
pub mod fit;
pub mod log;
mod log_chart;
pub mod moments;
pub mod outage;
pub mod playback;
pub mod questions;
pub mod request;
pub mod schedule;
pub mod sections;
pub mod signature;
pub mod sum;
pub mod tables;
pub mod what_ifs;

pub use cell::{Cell, Figure, Figures};
pub use document::{Block, Chart, PAGE_WIDTH, Point, Report, given_inputs, holds_figures};
pub use log_chart::{ChartColumn, ChartView, LogChart, MAX_BANDS, Mark};
