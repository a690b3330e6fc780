//! A description of every key, stated once beside its data.
//!
//! Loading, saving, the grids, the sheets, `diff`, the JSON Schema and the reference page all walk
//! it. docs/architecture.md lists what else a new key needs.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::{Kind, OpWords, Patterns, Value};
use crate::quantity::{Bytes, Count, LARGEST, SizeBase};

/// The name of a key. Only `record!` makes one, as a constant such as `Table::RECORD_LENGTH`, so a
/// misspelt key doesn't compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) &'static str);

impl Key {
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// Optional, but written even at its default.
    Usual,
    Optional,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: Key,
    pub title: &'static str,
    pub help: &'static str,
    pub presence: Presence,
    pub positive: bool,
    pub most: u64,
    /// Whether it is the length of a record, in which 1K is 1024.
    pub is_length: bool,
    /// What its text names, if anything, so that an editor can complete it.
    pub names: Option<Named>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Subscription,
    Table,
    Unit,
}

pub const fn optional(title: &'static str) -> Field {
    Field {
        key: Key(""),
        title,
        help: "",
        presence: Presence::Optional,
        positive: false,
        most: LARGEST,
        is_length: false,
        names: None,
    }
}

pub const fn usual(title: &'static str) -> Field {
    optional(title).with(Presence::Usual)
}

pub const fn required(title: &'static str) -> Field {
    optional(title).with(Presence::Required)
}

impl Field {
    const fn with(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub const fn positive(mut self) -> Self {
        self.positive = true;
        self
    }

    pub const fn names(mut self, named: Named) -> Self {
        self.names = Some(named);
        self
    }

    pub const fn length(mut self) -> Self {
        self.is_length = true;
        self
    }

    pub const fn at_most(self, most: u64) -> Self {
        Self { most, ..self }
    }
}

pub enum Slot<'a> {
    Value(&'a dyn Value),
    Patterns(&'a Patterns),
    Ops(&'a OpWords),
    List(&'a dyn List),
    Section(&'a dyn Section),
}

pub enum SlotMut<'a> {
    Value(&'a mut dyn Value),
    Patterns(&'a mut Patterns),
    Ops(&'a mut OpWords),
    List(&'a mut dyn List),
    Section(&'a mut dyn Section),
}

/// A struct whose fields can be reached by key. `record!` implements it.
pub trait Record: Any {
    fn noun(&self) -> &'static str;
    fn fields(&self) -> &'static [Field];
    fn slot(&self, key: Key) -> Option<Slot<'_>>;
    fn slot_mut(&mut self, key: Key) -> Option<SlotMut<'_>>;
    fn is_default(&self, key: Key) -> bool;
    fn reset(&mut self, key: Key);
    fn same_as(&self, other: &dyn Record) -> bool;
}

impl dyn Record {
    pub fn field(&self, key: Key) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    /// The field that a file spells as `name`.
    pub fn field_named(&self, name: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.key.name() == name)
    }

    /// The keys whose value one cell can hold.
    pub fn cell_keys(&self) -> impl Iterator<Item = Key> {
        let keys = self.fields().iter().map(|field| field.key);
        keys.filter(|&key| self.value(key).is_some())
    }

    /// The key's value, if one cell can hold it.
    pub fn value(&self, key: super::Key) -> Option<&dyn Value> {
        match self.slot(key)? {
            Slot::Value(value) => Some(value),
            Slot::Patterns(patterns) => Some(patterns),
            Slot::Ops(_) | Slot::List(_) | Slot::Section(_) => None,
        }
    }

    /// The text of the first key, which tells a row from its neighbours.
    pub fn label(&self) -> String {
        let first = self.value(self.fields()[0].key);
        first.and_then(Value::text).unwrap_or_default()
    }

    /// Sets a key from text. Blank text gives an optional key its default.
    pub fn set(&mut self, key: Key, text: &str) -> Result<(), String> {
        let no_such_cell = || format!("`{key}` can't be typed into");
        let field = self.field(key).ok_or_else(no_such_cell)?;
        let value: &mut dyn Value = match self.slot_mut(key) {
            Some(SlotMut::Value(value)) => value,
            Some(SlotMut::Patterns(patterns)) => patterns,
            _ => return Err(no_such_cell()),
        };
        let has_default = field.presence != Presence::Required && value.kind() != Kind::Text;
        if text.trim().is_empty() && has_default {
            self.reset(key);
            return Ok(());
        }
        let units = ['k', 'K', 'm', 'M', 'g', 'G', 'b', 'B'];
        if field.is_length && text.trim_end().ends_with(units) {
            value.set(&Bytes::parse_size(text, SizeBase::Binary)?.0.to_string())?;
        } else {
            value.set(text)?;
        }
        match value.magnitude() {
            Some(0) if field.positive => Err(format!("`{key}` must be above 0")),
            Some(thousandths) if thousandths > u128::from(field.most) * 1000 => {
                Err(format!("`{key}` can be at most {}", Count(field.most)))
            }
            _ => Ok(()),
        }
    }
}

/// The keys of a kind of record that are columns in a grid or a sheet.
pub fn column_keys<R: Record + Default>() -> Vec<Key> {
    let blank: &dyn Record = &R::default();
    blank.cell_keys().collect()
}

/// A list of records of one type.
pub trait List {
    fn count(&self) -> usize;
    fn row(&self, index: usize) -> Option<&dyn Record>;
    fn blank_row(&self) -> Box<dyn Record>;
    fn row_mut(&mut self, index: usize) -> Option<&mut dyn Record>;
    /// Inserts a copy of row `source`, or a blank row.
    fn insert_row(&mut self, at: usize, source: Option<usize>) -> &mut dyn Record;
    fn remove_rows(&mut self, rows: &BTreeSet<usize>);
}

impl dyn List + '_ {
    pub fn rows(&self) -> impl Iterator<Item = &dyn Record> {
        (0..self.count()).filter_map(|index| self.row(index))
    }
}

/// Lists are shared until written to, so a copy of a scenario, and a comparison with it, cost
/// little.
pub type Shared<R> = Arc<Vec<R>>;

impl<R: Record + Clone + Default> List for Shared<R> {
    fn count(&self) -> usize {
        self.len()
    }
    fn row(&self, index: usize) -> Option<&dyn Record> {
        Some(self.get(index)?)
    }
    fn blank_row(&self) -> Box<dyn Record> {
        Box::new(R::default())
    }
    fn row_mut(&mut self, index: usize) -> Option<&mut dyn Record> {
        Some(Arc::make_mut(self).get_mut(index)?)
    }
    fn insert_row(&mut self, at: usize, source: Option<usize>) -> &mut dyn Record {
        let rows = Arc::make_mut(self);
        let at = at.min(rows.len());
        let copied = source.and_then(|index| rows.get(index)).cloned();
        rows.insert(at, copied.unwrap_or_default());
        &mut rows[at]
    }
    fn remove_rows(&mut self, rows: &BTreeSet<usize>) {
        let kept = (0..).zip(self.iter()).filter(|(at, _)| !rows.contains(at));
        *self = Arc::new(kept.map(|(_, row)| row.clone()).collect());
    }
}

/// A record inside another, which may be absent.
pub trait Section {
    fn record(&self) -> Option<&dyn Record>;
    fn blank(&self) -> Box<dyn Record>;
    fn record_or_default(&mut self) -> &mut dyn Record;
}

impl<R: Record + Default> Section for R {
    fn record(&self) -> Option<&dyn Record> {
        Some(self)
    }
    fn blank(&self) -> Box<dyn Record> {
        Box::new(R::default())
    }
    fn record_or_default(&mut self) -> &mut dyn Record {
        self
    }
}

impl<R: Record + Default> Section for Option<R> {
    fn record(&self) -> Option<&dyn Record> {
        Some(self.as_ref()?)
    }
    fn blank(&self) -> Box<dyn Record> {
        Box::new(R::default())
    }
    fn record_or_default(&mut self) -> &mut dyn Record {
        self.get_or_insert_default()
    }
}

/// Defines a struct and its `Record`. Each line reads `Slot key: Type = default => field;`, and its
/// doc comment is the help that users see.
macro_rules! record {
    (
        $(#[$doc:meta])*
        pub struct $name:ident as $noun:literal {
            $($(#[doc = $help:literal])+ $slot:ident $key:ident: $type:ty $(= $default:expr)? => $field:expr;)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $type,)+
        }

        pastey::paste! {
            impl $name {
                $(pub const [<$key:upper>]: super::Key = super::Key(stringify!($key));)+
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: record!(@default $type $(, $default)?),)+ }
            }
        }

        impl super::Record for $name {
            fn noun(&self) -> &'static str {
                $noun
            }
            fn fields(&self) -> &'static [super::Field] {
                const {
                    &[$(super::Field {
                        key: super::Key(stringify!($key)),
                        help: concat!($($help),+).trim_ascii(),
                        ..$field
                    },)+]
                }
            }
            fn slot(&self, key: super::Key) -> Option<super::Slot<'_>> {
                match key.name() {
                    $(stringify!($key) => Some(super::Slot::$slot(&self.$key)),)+
                    _ => None,
                }
            }
            fn slot_mut(&mut self, key: super::Key) -> Option<super::SlotMut<'_>> {
                match key.name() {
                    $(stringify!($key) => Some(super::SlotMut::$slot(&mut self.$key)),)+
                    _ => None,
                }
            }
            fn is_default(&self, key: super::Key) -> bool {
                match key.name() {
                    $(stringify!($key) => self.$key.eq(&record!(@default $type $(, $default)?)),)+
                    _ => false,
                }
            }
            fn reset(&mut self, key: super::Key) {
                match key.name() {
                    $(stringify!($key) => self.$key = record!(@default $type $(, $default)?),)+
                    _ => {}
                }
            }
            fn same_as(&self, other: &dyn super::Record) -> bool {
                (other as &dyn std::any::Any).downcast_ref() == Some(self)
            }
        }
    };
    (@default $type:ty) => { <$type>::default() };
    (@default $type:ty, $default:expr) => { <$type>::from($default) };
}

pub(super) use record;
