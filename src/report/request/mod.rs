//! The change request.

mod evidence;
mod page;

pub use page::{Origin, page};
