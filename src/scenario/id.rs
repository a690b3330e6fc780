//! Which row of a list. Each list has a type of its own, so that one's row can't index another.

use typed_index_collections::TiVec;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(borsh::BorshSerialize, borsh::BorshDeserialize)]
        pub struct $name(pub usize);

        impl From<usize> for $name {
            fn from(row: usize) -> Self {
                Self(row)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}

id! {
    TableId
}
id! {
    UnitId
}
id! {
    /// A listed subscription or, with none listed, the one named ALL.
    SubscriptionId
}

pub type ByTable<T> = TiVec<TableId, T>;
pub type ByUnit<T> = TiVec<UnitId, T>;
pub type BySubscription<T> = TiVec<SubscriptionId, T>;

id! {
    WhatIfId
}
