//! What became of the parts of a file that give no figure.

pub enum Notice {
    /// Data that was passed over, in a few words. What could make a size too small is an error.
    Skipped(String),
    /// Text around the data that was passed over, such as a title.
    Aside(String),
    IgnoredColumn(String),
    /// This column was read under a heading that the user gave.
    RenamedColumn(&'static str),
}

/// Takes each notice, with its line.
pub type Notify<'a> = &'a mut dyn FnMut(u64, Notice);
