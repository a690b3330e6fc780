//! How long work tells of its progress, and is stopped.

use std::ops::ControlFlow;

use super::measures::Ratio;

/// Hears the share that is done, and may stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(Ratio) -> ControlFlow<()>;

/// For work that nobody watches.
pub fn unwatched(_: Ratio) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
