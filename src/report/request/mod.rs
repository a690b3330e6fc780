//! The change request.

mod compare;
mod evidence;
mod facts;
mod page;
mod steps;

pub use facts::Origin;
pub use page::page;

pub use compare::page as compare_page;
