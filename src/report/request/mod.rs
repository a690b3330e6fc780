//! The change request.

mod evidence;
mod facts;
mod page;
mod steps;

pub use facts::Origin;
pub use page::page;
