//! What every reader of subscriptions yields.

use crate::import::error::{InputError, require_legible};
use crate::import::tables::unpadded;
use crate::scenario::Name;

/// One table, or a pattern, in one subscription.
pub struct Mapping {
    pub line: u64,
    pub subscription: Name,
    pub table: Name,
}

impl Mapping {
    pub fn new(
        line: u64,
        subscription: &str,
        schema: Option<&str>,
        table: &str,
    ) -> Result<Self, InputError> {
        let table = match schema {
            Some(schema) if !table.contains(['.', '/']) => format!("{schema}.{table}"),
            _ => table.to_owned(),
        };
        require_legible(subscription, line)?;
        require_legible(&table, line)?;
        Ok(Self {
            line,
            subscription: Name::new(subscription),
            table: Name::new(&unpadded(&table)),
        })
    }
}
