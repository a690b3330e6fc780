//! Every test of reading, replaying and importing a log.

pub mod commands;
pub mod derived_units;
pub mod files;
pub mod layouts;
pub mod lower_bounds;
pub mod model;
