//! The one interface that every format meets, and the types that it is made of.

pub use super::error::InputError;
pub use super::fact::{Emit, Fact, Given};
pub use super::lines::Lines;
pub use super::options::Reading;
pub use super::sheet::Head;

pub trait Source {
    /// Whether a file that starts so is in this format, even if `read` would then refuse it.
    fn recognises(&self, head: &Head, reading: &Reading) -> bool;

    fn read(&self, lines: Lines, reading: &Reading, emit: Emit) -> Result<(), InputError>;
}
