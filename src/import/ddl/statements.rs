//! Follows each statement, by its first words.

use super::cards::RUN_ON;
use super::catalog::Catalog;
use super::column::{DataType, unqualified};
use super::damage::{blame_placeholder, opening, require_harmless, require_no_misspelling};
use super::ibm_i;
use super::tokens::{TokenKind, Tokens};
use crate::import::error::InputError;
use crate::import::fact::Fact;
use crate::import::notice::Notice;
use crate::scenario::Name;

/// How the statements start that create something else than a replicated table.
const ALIASES: &str = "CREATE VIEW, CREATE ALIAS, CREATE PUBLIC ALIAS";
const AUXILIARY: &str = "CREATE AUX TABLE, CREATE AUXILIARY TABLE";
const TEMPORARY: &str = "CREATE GLOBAL TEMPORARY TABLE, DECLARE GLOBAL TEMPORARY TABLE";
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
    QUIESCE REBUILD RECOVER RENAME";

/// Whether a deck may hold SQL that matters. Others hold TSO commands and utility statements, with
/// rules of their own.
pub fn may_matter(deck: &str) -> bool {
    let deck = deck.to_uppercase();
    let is_for_a_utility = deck.contains("INTO TABLE") || deck.contains("FROM TABLE");
    let mut words = deck.split(|c: char| !c.is_alphanumeric() && c != '_' && c != RUN_ON);
    words.any(|word| match word.replace(RUN_ON, "").as_str() {
        "CREATE" | "ALTER" | "RENAME" | "SQLID" | "SCHEMA" | "CURRENT_SCHEMA" | "DECLARE" => true,
        word => word == "TABLE" && !is_for_a_utility,
    })
}

impl Catalog<'_> {
    pub fn check_and_follow(&mut self, sql: Tokens) -> Result<(), InputError> {
        self.line = sql.line();
        ibm_i::refuse_statement(sql)?;
        require_no_misspelling(sql)?;
        self.follow(sql)
            .map_err(|error| blame_placeholder(sql, error))
    }

    fn follow(&mut self, whole: Tokens) -> Result<(), InputError> {
        let mut sql = whole;
        sql.eat("EXEC SQL");
        let others = [
            (ALIASES, "a view or an alias"),
            (AUXILIARY, "an auxiliary table"),
            (TEMPORARY, "a temporary table"),
        ];
        if let Some((starts, what)) = others.into_iter().find(|(starts, _)| sql.eat_any(starts)) {
            let name = self.qualified(&mut sql)?;
            if starts == ALIASES {
                self.note(0, Fact::Alias(Name::new(&name)));
            }
            self.skip(format!("{name}, {what}"));
        } else if sql.eat("CREATE TABLE") {
            let name = self.qualified(&mut sql)?;
            self.create(name, sql)?;
        } else if sql.eat("DECLARE") {
            self.declare(sql)?;
        } else if sql.eat("ALTER TABLE") {
            self.alter(sql)?;
        } else if sql.eat("DROP TABLE") {
            self.drop_table(sql)?;
        } else if sql.eat_any("DROP DATABASE, DROP TABLESPACE") {
            self.maybe_dropped = self.tables.len();
        } else if !sql.starts_with_any("RENAME INDEX") && sql.eat_any("RENAME TABLE, RENAME") {
            self.rename(sql)?;
        } else if sql.eat_any("CREATE TYPE, CREATE DISTINCT TYPE") {
            self.create_type(sql)?;
        } else if sql.eat("SET CURRENT SQLID") {
            self.sqlid = register_value(sql);
        } else if sql.eat_any("SET SCHEMA, SET CURRENT SCHEMA, SET CURRENT_SCHEMA") {
            self.schema = register_value(sql);
        } else if !is_irrelevant(sql) {
            require_harmless(whole, &self.distinct)?;
            let what = format!(
                "`{}`, which starts no statement that we know",
                opening(whole)
            );
            self.note(self.line, Notice::Aside(what).into());
        }
        Ok(())
    }

    /// A program declares its tables, and also its cursors and variables.
    fn declare(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let name = self.qualified(&mut sql)?;
        if !sql.peek().is_some_and(|word| word.resembles("TABLE")) {
            return Ok(());
        }
        sql.step();
        let count = self.tables.len();
        self.create(name, sql)?;
        self.declared.extend(self.tables.get(count).cloned());
        Ok(())
    }

    /// An array type is no column's type, so it is no error until a column uses it.
    fn create_type(&mut self, mut sql: Tokens) -> Result<(), InputError> {
        let name = sql.name()?;
        if sql.eat("AS")
            && let Ok(source) = DataType::read(&mut sql, &self.distinct)
        {
            self.distinct.insert(unqualified(&name).to_owned(), source);
        } else {
            self.skip(format!("{name}, a type that no column can have"));
        }
        Ok(())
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
    first.is_one_of(words) || sql.eat(":")
}

/// The name that SET gives a register, unless it is one that only Db2 knows.
fn register_value(mut sql: Tokens) -> Option<String> {
    sql.eat("=");
    let is_known = !sql.starts_with_any("USER, SESSION_USER, DEFAULT, CURRENT");
    sql.peek()
        .filter(|token| is_known && token.kind != TokenKind::Variable)
        .map(|token| token.text.to_string())
}
