//! rust_xlsxwriter panics when it can't write a temporary file. This makes that an error.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::export::error::ExportError;

/// It is global because the library panics on threads of its own.
static IS_WRITING: AtomicBool = AtomicBool::new(false);

/// Whether a panic would be caught here, so that the program's hook should say nothing.
pub fn is_panic_caught() -> bool {
    IS_WRITING.load(Ordering::Relaxed)
}

pub fn guarded(
    write: impl FnOnce() -> Result<Vec<u8>, ExportError>,
) -> Result<Vec<u8>, ExportError> {
    IS_WRITING.store(true, Ordering::Relaxed);
    let outcome = catch_unwind(AssertUnwindSafe(write));
    IS_WRITING.store(false, Ordering::Relaxed);
    outcome.unwrap_or(Err(ExportError::TemporaryFiles))
}
