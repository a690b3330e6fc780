//! Importing subscriptions, from XML or from a sheet.

use crate::support::{Folder, assert_has, read, resaved, scenario};

#[test]
fn subscriptions_come_from_xml_or_a_sheet_and_leave_their_credentials_behind() {
    let xml = read("tests/data/cases/subscription.xml");
    let sheet =
        "Subscription,Schema,Table,Password\nDWH,SALES  ,ORDERS,never-show-this\n,SALES,LINES,\n";
    for file in resaved(&xml)
        .into_iter()
        .chain(resaved(sheet))
        .chain([crate::sheets::workbook(sheet)])
    {
        let folder = Folder::with(&read("tests/data/cases/base.yaml"));
        folder.write("in", file);
        let all = folder.ok("import subscriptions in --into s.yaml") + &folder.read("s.yaml");
        assert!(!all.contains("-this"), "{all}");
        let subscription = &scenario(&folder.read("s.yaml")).subscriptions[0];
        assert_eq!(
            format!("{}: {}", subscription.name, subscription.tables),
            "DWH: SALES.ORDERS, SALES.LINES"
        );
    }
}

#[test]
fn a_subscription_loses_a_table_only_to_prune() {
    let subscriptions = "subscriptions: [{name: DWH, tables: ['SALES.*'], observed_peak: 1M}, {name: OLD, \
         tables: []}]";
    let yaml = read("tests/data/cases/base.yaml") + subscriptions;
    let folder = Folder::with(&yaml);
    folder.write("s.csv", "subscription,table\ndwh,SALES.LINES\n");
    assert_has(
        &folder.ok("import subscriptions s.csv --into s.yaml"),
        &["2 items: SALES.ORDERS in DWH, OLD."],
    );
    assert_eq!(folder.read("s.yaml"), yaml);
    folder.ok("import subscriptions s.csv --into s.yaml --prune");
    let left = scenario(&folder.read("s.yaml")).subscriptions;
    assert_eq!(
        (
            left.len(),
            left[0].tables.to_string(),
            left[0].observed_peak.is_some()
        ),
        (1, "SALES.LINES".into(), true)
    );
    folder.write("s.csv", "subscription,table\nNEW,HR.PAY\n");
    assert_has(
        &folder.refused("import subscriptions s.csv --into s.yaml"),
        &["line 2: no record length is known for HR.PAY"],
    );
}
