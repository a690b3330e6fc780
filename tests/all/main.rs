//! Every test, in one binary so that they link once.

#![allow(clippy::unwrap_used, clippy::panic)]

mod accounting;
mod advice;
mod bad_input;
mod cases;
mod causes;
mod commands;
mod compare;
mod confirmed;
mod ddl;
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
mod logs;
mod losses;
mod measured;
mod migration;
mod mutations;
mod outage;
mod quantity;
mod questions;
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
mod unknown_tables;
mod verdicts;
mod what_ifs;
mod workbooks;
mod yaml;
