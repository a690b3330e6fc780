//! The bytes that a column takes in a row. docs/imports.md marks the sizes that we could not
//! confirm.

use foldhash::HashMap;

use super::tokens::{Token, TokenKind, Tokens};
use crate::import::error::InputError;
use crate::text::cut;

pub const ROWID: u128 = 19;
const LOB_INDICATOR: u128 = 6;

/// Spellings of more than one word come before their first word alone.
const SYNONYMS: [(&str, &str); 12] = [
    ("CHARACTER VARYING", "VARCHAR"),
    ("CHAR VARYING", "VARCHAR"),
    ("BINARY VARYING", "VARBINARY"),
    ("CHARACTER LARGE OBJECT", "CLOB"),
    ("CHAR LARGE OBJECT", "CLOB"),
    ("BINARY LARGE OBJECT", "BLOB"),
    ("DOUBLE PRECISION", "DOUBLE"),
    ("LONG VARCHAR", "LONG VARCHAR"),
    ("LONG VARGRAPHIC", "LONG VARGRAPHIC"),
    ("CHARACTER", "CHAR"),
    ("INT", "INTEGER"),
    ("DEC", "DECIMAL"),
];

/// The words of a column's clauses.
const CLAUSE_WORDS: &str = "\
    NOT NULL WITH WITHOUT DEFAULT FOR BIT SBCS MIXED DATA CCSID ASCII EBCDIC UNICODE GENERATED \
    ALWAYS BY AS IDENTITY EACH ROW ON UPDATE CHANGE TIMESTAMP BEGIN START END TRANSACTION ID \
    IMPLICITLY HIDDEN INLINE LENGTH PRIMARY KEY UNIQUE CHECK CONSTRAINT REFERENCES DELETE CASCADE \
    RESTRICT SET NO ACTION ENFORCED ENABLE QUERY OPTIMIZATION FIELDPROC SECURITY LABEL CURRENT \
    DATE TIME ZONE TIMEZONE SQLID USER SESSION_USER , .";
/// The words after which comes a name or a value of the user's own.
const BEFORE_VALUES: &str = "\
    DEFAULT CONSTRAINT REFERENCES FIELDPROC CCSID LENGTH . - + X";
const ROW_TIMES: &str = "AS ROW BEGIN, AS ROW START, AS ROW END, AS TRANSACTION START ID";
/// The words that add to a column's length.
const LENGTHENING: [&str; 6] = ["INLINE", "VARYING", "LARGE", "ZONE", "TIMEZONE", "LENGTH"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Plain,
    Lob,
    RowId,
    Xml,
}

#[derive(Clone, Copy, Debug)]
pub struct DataType {
    pub contents: Contents,
    bytes: u128,
    /// A LOB has here the bytes in each unit of its inline length, and that length.
    inline: (u128, u32),
}

/// The types that CREATE TYPE has defined, by the last part of their names.
pub type DistinctTypes = HashMap<String, DataType>;

pub fn unqualified(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub name: String,
    pub data: DataType,
    is_nullable: bool,
    /// The first word in its clauses that we don't know.
    pub unknown_word: Option<String>,
}

impl TableColumn {
    pub fn read(mut tokens: Tokens, distinct: &DistinctTypes) -> Result<Self, InputError> {
        let name = tokens.name()?;
        tokens
            .peek()
            .ok_or_else(|| tokens.error(format!("column {name} has no type")))?;
        let data = match DataType::implied_by(tokens) {
            Some(data) => data,
            None => DataType::read(&mut tokens, distinct)?,
        };
        if let Some(word) = column_in(tokens, distinct) {
            return Err(InputError::at(
                word.line,
                format!("a comma seems to be missing before column {}", word.text),
            ));
        }
        let unknown_word = unknown_word(tokens).map_err(|word| {
            InputError::at(
                word.line,
                format!(
                    "`{}` may change the length of column {name}, and we don't understand it",
                    cut(&word.text, 40)
                ),
            )
        })?;
        // An identity column is never null.
        let is_nullable = tokens
            .after("NOT NULL")
            .or(tokens.after("AS IDENTITY"))
            .is_none();
        Ok(Self {
            name,
            data,
            is_nullable,
            unknown_word,
        })
    }

    pub fn bytes(&self) -> u128 {
        let (unit, length) = self.data.inline;
        self.data.bytes + unit * u128::from(length) + u128::from(self.is_nullable)
    }
}

impl DataType {
    fn plain(bytes: u128) -> Self {
        Self {
            contents: Contents::Plain,
            bytes,
            inline: (0, 0),
        }
    }
    pub fn read(tokens: &mut Tokens, distinct: &DistinctTypes) -> Result<Self, InputError> {
        let start = *tokens;
        let name = match SYNONYMS.iter().find(|(spelling, _)| tokens.eat(spelling)) {
            Some((_, name)) => (*name).to_owned(),
            None => tokens.name()?,
        };
        let argument = tokens.list()?.first().copied();
        let needs_length =
            || start.error(format!("{name} needs its length, as a number with no unit"));
        let size = |default: Option<u128>| {
            let Some(mut argument) = argument else {
                return default.ok_or_else(needs_length);
            };
            let number = argument.number().ok_or_else(needs_length)?;
            // Any other unit, such as CODEUNITS32, would make the column longer than its number.
            let own_unit = if name.ends_with("GRAPHIC") {
                "CODEUNITS16"
            } else {
                "OCTETS"
            };
            argument.eat(own_unit);
            argument
                .peek()
                .map_or(Ok(u128::from(number)), |_| Err(needs_length()))
        };
        let plain = Self::plain;
        let lob = |unit| Self {
            contents: Contents::Lob,
            bytes: LOB_INDICATOR,
            inline: (unit, 0),
        };
        let no_such_precision = || start.error(format!("{name} has no such precision"));
        let mut data = match name.strip_prefix("SYSIBM.").unwrap_or(&name) {
            "SMALLINT" => plain(2),
            "INTEGER" | "REAL" | "DATE" => plain(4),
            "BIGINT" | "DOUBLE" => plain(8),
            "TIME" => plain(3),
            "FLOAT" => match size(Some(53))? {
                1..=21 => plain(4),
                22..=53 => plain(8),
                _ => return Err(no_such_precision()),
            },
            "DECIMAL" | "NUMERIC" => plain(size(Some(5))? / 2 + 1),
            "DECFLOAT" => match size(Some(34))? {
                16 => plain(9),
                34 => plain(17),
                _ => return Err(no_such_precision()),
            },
            "TIMESTAMP" => {
                let has_zone = tokens.eat("WITH TIME ZONE") || tokens.eat("WITH TIMEZONE");
                plain(7 + size(Some(6))?.div_ceil(2) + if has_zone { 2 } else { 0 })
            }
            "CHAR" | "BINARY" => plain(size(Some(1))?),
            "VARCHAR" | "VARBINARY" => plain(size(None)? + 2),
            "GRAPHIC" => plain(2 * size(Some(1))?),
            "VARGRAPHIC" => plain(2 * size(None)? + 2),
            "CLOB" | "BLOB" => lob(1),
            "DBCLOB" => lob(2),
            "ROWID" => Self {
                contents: Contents::RowId,
                ..plain(ROWID)
            },
            "XML" => Self {
                contents: Contents::Xml,
                ..plain(14)
            },
            "LONG VARCHAR" | "LONG VARGRAPHIC" => {
                let advice = "import the catalog's RECLENGTH instead";
                let message = format!("the length of a {name} depends on its page size: {advice}");
                return Err(start.error(message));
            }
            other => *distinct.get(unqualified(other)).ok_or_else(|| {
                start.error(format!(
                    "unknown type {name}: give its CREATE TYPE, or import the catalog's \
                     RECLENGTH instead"
                ))
            })?,
        };
        data.read_inline_length(*tokens)?;
        Ok(data)
    }

    /// Db2 lets a column that it stamps with a time leave its type out.
    fn implied_by(clauses: Tokens) -> Option<Self> {
        if !clauses.starts_with_any("NOT NULL, GENERATED, IMPLICITLY HIDDEN") {
            return None;
        }
        let has = |phrase| clauses.after(phrase).is_some();
        let bytes = if has("AS ROW CHANGE TIMESTAMP") {
            10
        } else if ROW_TIMES.split(", ").any(has) {
            13
        } else {
            return None;
        };
        Some(Self::plain(bytes))
    }

    /// A LOB keeps its inline length when its type is changed.
    pub fn changed_to(self, mut new: Self) -> Self {
        if new.inline.1 == 0 {
            new.inline.1 = self.inline.1;
        }
        new
    }

    /// Whether the subsystem's LOB_INLINE_LENGTH decides how much of it is in the row.
    pub fn lacks_inline_length(self) -> bool {
        self.contents == Contents::Lob && self.inline.1 == 0
    }

    pub fn read_inline_length(&mut self, clauses: Tokens) -> Result<(), InputError> {
        if let Some(mut length) = clauses.after("INLINE LENGTH") {
            self.inline.1 = length
                .number()
                .ok_or_else(|| length.error("INLINE LENGTH needs a number"))?;
        }
        Ok(())
    }
}

/// The first word of some clauses that we don't know, or as an error one that may hide a length.
fn unknown_word<'a>(mut clauses: Tokens<'a>) -> Result<Option<String>, &'a Token> {
    let mut unknown = None;
    let mut before: Option<&Token> = None;
    while let Some(word) = clauses.step() {
        let is_known = word.is_one_of(CLAUSE_WORDS);
        let is_value = !is_known && before.is_some_and(|before| before.is_one_of(BEFORE_VALUES));
        let is_number = word.text.starts_with(|c: char| c.is_ascii_digit());
        let is_after_unknown =
            before.is_none_or(|before| before.is(",") || unknown.as_ref() == Some(&before.text));
        let hides_a_length = match word.kind {
            TokenKind::Word if word.is("(") => is_after_unknown,
            TokenKind::Word if word.is("LENGTH") => {
                !before.is_some_and(|before| before.is("INLINE"))
            }
            TokenKind::Word if word.is("ZONE") => !before.is_some_and(|before| before.is("TIME")),
            TokenKind::Word if is_known || is_value => false,
            TokenKind::Word => {
                is_number
                    || LENGTHENING
                        .iter()
                        .any(|lengthening| word.resembles(lengthening))
            }
            _ => !is_value && word.text.contains(','),
        };
        if hides_a_length {
            return Err(word);
        }
        if !(is_known || is_value || word.is("(")) {
            unknown.get_or_insert(word.text.clone());
        }
        before = Some(word);
    }
    Ok(unknown.map(String::from))
}

/// The words after which a type's name is part of a clause, as in DEFAULT CURRENT DATE.
pub const BEFORE_TYPE_WORDS: &str = "\
    INCLUDING EXCLUDING LIKE LABEL ACCELERATOR CURRENT CHANGE WITH WITHOUT DEFAULT REFERENCES \
    CONSTRAINT FIELDPROC . IN TABLE USE EDITPROC VALIDPROC DATABASE KEY CHECK";

/// The first word, outside parentheses, that a type follows.
pub fn column_in<'a>(mut sql: Tokens<'a>, distinct: &DistinctTypes) -> Option<&'a Token> {
    while let Some(word) = sql.step() {
        // These words follow most columns, and no type can have one as its name.
        let cannot_be_a_type =
            |next: &Token| matches!(&*next.text, "NOT" | "NULL" | "WITH" | "DEFAULT");
        if sql.peek().is_none_or(cannot_be_a_type) || word.is_one_of(BEFORE_TYPE_WORDS) {
            continue;
        }
        if DataType::read(&mut { sql }, distinct).is_ok() {
            return Some(word);
        }
    }
    None
}
