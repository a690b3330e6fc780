//! Every test, in one binary so that they link once.

#![allow(clippy::unwrap_used, clippy::panic)]

mod accounting;
mod bad_input;
mod cases;
mod commands;
mod compare;
mod ddl;
mod derived_units;
mod design;
mod docs;
mod editor;
mod editor_files;
mod edits;
mod exports;
mod files;
mod fit;
mod folders;
mod keyword_in_force;
mod known_folders;
mod load;
mod log_files;
mod log_model;
mod logs;
mod losses;
mod lower_bounds;
mod measured;
mod migration;
mod mutations;
mod periods;
mod quantity;
mod recalculation;
mod request;
mod review;
mod safety;
mod screens;
mod sheets;
mod staging;
mod support;
#[cfg(unix)]
mod terminal;
mod traces;
mod unknown_tables;
mod verdicts;
mod what_ifs;
mod workbooks;
