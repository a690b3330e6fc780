//! DDL and XML in which one character has slipped.

use crate::support::import_file;
use crate::support::random::seeded;
use crate::support::{Folder, read, scenario};
use proptest::prelude::*;
use proptest::sample::select;
use stageplan::import::InputKind;

/// The text with one character, which is no part of a number, lost or put in.
fn slipped(text: String) -> impl Strategy<Value = String> {
    let strays = prop::option::of(select(vec![
        '\'', '"', '(', ')', ';', ',', '<', '>', '/', ' ', 'Q',
    ]));
    (0..text.len(), strays).prop_map(move |(at, stray)| {
        let mut slipped = text.clone();
        let is_in_a_number = text[at..].starts_with(|c: char| c.is_ascii_digit());
        match stray {
            _ if is_in_a_number => {}
            Some(stray) => slipped.insert(at, stray),
            None => _ = slipped.remove(at),
        }
        slipped
    })
}

const DDL: &str = "CREATE TABLE S.T (A CHAR(10) DEFAULT 'x', B CHAR VARYING(300),
 C CLOB(1M) INLINE LENGTH 90, D TIMESTAMP(9) WITH TIME ZONE, PRIMARY KEY (A), E DEC(31,2)) EDITPROC P;
COMMENT ON TABLE S.T IS 'it';
ALTER TABLE S.T ADD COLUMN F GRAPHIC(40) ALTER COLUMN B SET DATA TYPE VARCHAR(900);
ALTER TABLE S.T ALTER C SET INLINE LENGTH 500;
";

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damaged_ddl_gives_no_shorter_length_without_a_word(ddl in slipped(DDL.into())) {
        let length = |ddl: &str| {
            let (scenario, account) = Folder::new().import_tables("t.sql", ddl).ok()?;
            let longest = scenario
                .tables
                .iter()
                .map(|table| table.record_length)
                .max();
            longest.filter(|_| account.contains("Skipped nothing"))
        };
        let whole = length(DDL).unwrap();
        prop_assert!(length(&ddl).is_none_or(|length| length >= whole), "{ddl}");
    }

    #[test]
    fn damaged_xml_loses_no_table_and_shows_no_credential(
        xml in slipped(read("tests/data/cases/subscription.xml")),
    ) {
        let mut base = scenario(&read("tests/data/cases/base.yaml"));
        let folder = Folder::new();
        let said = match import_file(&[InputKind::Subscriptions], &folder.write("s.xml", &xml), &base) {
            Err(error) => error.to_string(),
            Ok(imported) => {
                let account = imported.to_string();
                base = imported.scenario;
                prop_assert_eq!(base.subscriptions[0].tables.0.len(), 2, "{}", xml);
                format!("{account}{base:?}")
            }
        };
        prop_assert!(!said.contains("never") && !said.contains("nor-"), "{said}");
    }
}
