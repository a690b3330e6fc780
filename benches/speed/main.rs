//! The speed targets of docs/performance.md. Where a benchmark takes a scale, 1 is the whole estate
//! and 10 a tenth.

#![allow(clippy::unwrap_used)]

mod compare;
mod editor;
mod estate;
mod files;
mod screen;
mod trace;

fn main() {
    divan::main();
}
