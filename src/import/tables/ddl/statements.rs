//! Gives each statement its fate, by its first words.

use super::cards::RUN_ON;
use super::catalog::Catalog;
use super::column::{DataType, unqualified};
use super::damage::{blame_placeholder, opening, require_harmless, require_no_misspelling};
use super::ibm_i;
use super::tokens::{TokenKind, Tokens};
use crate::import::error::InputError;
use crate::import::ledger::Fate;

const NOT_TABLES: [(&str, &str); 7] = [
    ("CREATE VIEW", "a view"),
    ("CREATE ALIAS", "an alias"),
    ("CREATE AUX TABLE", "an auxiliary table"),
    ("CREATE AUXILIARY TABLE", "an auxiliary table"),
    ("CREATE GLOBAL TEMPORARY TABLE", "a temporary table"),
    ("DECLARE GLOBAL TEMPORARY TABLE", "a temporary table"),
    ("CREATE PUBLIC ALIAS", "an alias"),
];
/// What CREATE and ALTER can be followed by, with no bearing on any row's length.
const OTHER_OBJECTS: &str = "\
    DATABASE TABLESPACE LOB LARGE STOGROUP INDEX UNIQUE TYPE SEQUENCE SYNONYM TRIGGER PROCEDURE \
    FUNCTION VARIABLE ROLE TRUSTED MASK PERMISSION SCHEMA VIEW OR";
/// The first words of other such statements, of those inside a procedure, and of the utilities'.
const OTHER_VERBS: &str = "\
    COMMIT ROLLBACK SAVEPOINT RELEASE GRANT REVOKE COMMENT LABEL INSERT UPDATE DELETE MERGE \
    SELECT WITH VALUES TRUNCATE LOCK REFRESH EXPLAIN CALL CONNECT DROP SET DECLARE BEGIN END IF \
    ELSE ELSEIF WHILE LOOP REPEAT UNTIL FOR CASE WHEN LEAVE ITERATE RETURN SIGNAL RESIGNAL GET \
    OPEN FETCH CLOSE PREPARE EXECUTE INCLUDE WHENEVER LOAD UNLOAD REORG RUNSTATS TEMPLATE LISTDEF \
    QUIESCE REBUILD RECOVER";

/// Whether a deck may hold SQL that matters. Others hold TSO commands and utility statements, with
/// rules of their own.
pub fn may_matter(deck: &str) -> bool {
    let deck = deck.to_uppercase();
    let is_for_a_utility = deck.contains("INTO TABLE") || deck.contains("FROM TABLE");
    let has = |wanted: &[&str]| {
        let mut words = deck.split(|c: char| !c.is_alphanumeric() && c != '_' && c != RUN_ON);
        words.any(|word| wanted.contains(&word.replace(RUN_ON, "").as_str()))
    };
    has(&[
        "CREATE",
        "ALTER",
        "RENAME",
        "SQLID",
        "SCHEMA",
        "CURRENT_SCHEMA",
        "DECLARE",
    ]) || (has(&["TABLE"]) && !is_for_a_utility)
}

impl Catalog<'_> {
    pub fn run(&mut self, sql: Tokens) -> Result<Fate, InputError> {
        ibm_i::refuse_statement(sql)?;
        require_no_misspelling(sql)?;
        self.follow(sql)
            .map_err(|error| blame_placeholder(sql, error))
    }

    fn follow(&mut self, whole: Tokens) -> Result<Fate, InputError> {
        let mut sql = whole;
        sql.eat("EXEC SQL");
        if let Some((_, kind)) = NOT_TABLES.iter().find(|(start, _)| sql.eat(start)) {
            Ok(Fate::Skipped(format!(
                "{}, {kind}",
                self.qualified(&mut sql)?
            )))
        } else if sql.eat("CREATE TABLE") {
            let name = self.qualified(&mut sql)?;
            self.create(name, sql)
        } else if sql.eat("DECLARE") {
            self.declare(sql)
        } else if sql.eat("ALTER TABLE") {
            self.alter(sql)
        } else if sql.eat("DROP TABLE") {
            self.drop_table(sql)
        } else if sql.eat("DROP DATABASE") || sql.eat("DROP TABLESPACE") {
            self.maybe_dropped = self.tables.len();
            Ok(Fate::Read)
        } else if sql.eat("RENAME INDEX") {
            Ok(Fate::Irrelevant)
        } else if sql.eat("RENAME TABLE") || sql.eat("RENAME") {
            self.rename(sql)
        } else if sql.eat("CREATE TYPE") || sql.eat("CREATE DISTINCT TYPE") {
            self.create_type(sql)
        } else if sql.eat("SET CURRENT SQLID") {
            self.sqlid = register_value(sql);
            Ok(Fate::Read)
        } else if ["SET SCHEMA", "SET CURRENT SCHEMA", "SET CURRENT_SCHEMA"]
            .iter()
            .any(|set| sql.eat(set))
        {
            self.schema = register_value(sql);
            Ok(Fate::Read)
        } else if is_irrelevant(sql) {
            Ok(Fate::Irrelevant)
        } else {
            require_harmless(whole, &self.distinct)?;
            Ok(Fate::Aside(format!(
                "`{}`, which starts no statement that we know",
                opening(whole)
            )))
        }
    }

    /// A program declares its tables, and also its cursors and variables.
    fn declare(&mut self, mut sql: Tokens) -> Result<Fate, InputError> {
        let name = self.qualified(&mut sql)?;
        if !sql.peek().is_some_and(|word| word.resembles("TABLE")) {
            return Ok(Fate::Irrelevant);
        }
        sql.step();
        let count = self.tables.len();
        let fate = self.create(name, sql)?;
        self.declared.extend(self.tables.get(count).cloned());
        Ok(fate)
    }

    /// An array type is no column's type, so it is no error until a column uses it.
    fn create_type(&mut self, mut sql: Tokens) -> Result<Fate, InputError> {
        let name = sql.name()?;
        if sql.eat("AS")
            && let Ok(source) = DataType::read(&mut sql, &self.distinct)
        {
            self.distinct.insert(unqualified(&name).to_owned(), source);
            return Ok(Fate::Read);
        }
        Ok(Fate::Skipped(format!(
            "{name}, a type that no column can have"
        )))
    }
}

fn is_irrelevant(mut sql: Tokens) -> bool {
    let words = if sql.eat("CREATE") || sql.eat("ALTER") {
        OTHER_OBJECTS
    } else {
        OTHER_VERBS
    };
    let Some(first) = sql.step() else { return true };
    // A procedure's statement may have a label.
    words.split(' ').any(|word| first.is(word)) || sql.eat(":")
}

/// The name that SET gives a register, unless it is one that only Db2 knows.
fn register_value(mut sql: Tokens) -> Option<String> {
    sql.eat("=");
    let is_known = !sql.starts_with_any(&["USER", "SESSION_USER", "DEFAULT", "CURRENT"]);
    sql.peek()
        .filter(|token| is_known && token.kind != TokenKind::Variable)
        .map(|token| token.text.clone())
}
