//! Every test, in one binary so that they link once.

#![allow(clippy::unwrap_used, clippy::panic)]

mod bad_input;
mod cases;
mod commands;
mod compare;
mod ddl;
mod design;
mod docs;
mod editor;
mod editor_files;
mod exports;
mod files;
mod fit;
mod folders;
mod load;
mod log_files;
mod log_model;
mod logs;
mod losses;
mod measured;
mod mutations;
mod periods;
mod quantity;
mod recalculation;
mod request;
mod review;
mod screens;
mod sheets;
mod staging;
mod support;
#[cfg(unix)]
mod terminal;
mod tight;
mod tight_choices;
mod traces;
mod verdicts;
mod what_ifs;
mod workbooks;
