//! The inside of the `stageplan` program. It exists for the binary, the tests and the benchmarks,
//! and is no public API: anything here may change in any release.

#![doc(hidden)]

pub mod cli;
pub mod clock;
pub mod compare;
pub mod export;
pub mod import;
pub mod load;
pub mod plan;
pub mod quantity;
pub mod report;
pub mod scenario;
pub mod staging;
pub mod store;
pub mod text;
pub mod tui;

/// What the unit tests share.
#[cfg(test)]
mod testing {
    pub fn plan(yaml: &str) -> crate::plan::Plan {
        crate::plan::evaluate(&crate::store::parse(yaml).unwrap()).unwrap()
    }
}
