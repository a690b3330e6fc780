//! The formats that we read, with one file for each.

mod accounting;
mod audit_records;
mod catalog_listing;
mod change_list;
pub mod change_sheet;
mod configuration_member;
mod ddl_script;
mod job_log;
mod job_table_sheet;
pub mod peak_sheet;
pub mod row_log;
pub mod subscription_sheet;
mod subscription_xml;
pub mod table_sheet;
mod transaction_list;

use super::fact::Kind;
use super::source::Source;

/// A file goes to the first source that recognises it. If none does, and the user has said what kind
/// of file it is, the last source of that kind says what it lacks.
pub const SOURCES: &[(Kind, &dyn Source)] = &[
    (Kind::Accounting, &accounting::Accounting),
    (Kind::Log, &audit_records::AuditRecords),
    (Kind::Log, &transaction_list::TransactionList),
    (Kind::Log, &change_list::ChangeList),
    (Kind::Log, &row_log::RowLog),
    (Kind::JobLog, &job_log::JobLog),
    (Kind::Keyword, &configuration_member::ConfigurationMember),
    (Kind::Tables, &catalog_listing::CatalogListing),
    (Kind::Tables, &ddl_script::DdlScript),
    (Kind::Subscriptions, &subscription_xml::SubscriptionXml),
    (Kind::Changes, &change_sheet::ChangeSheet),
    (Kind::Tables, &table_sheet::TableSheet),
    (Kind::Subscriptions, &subscription_sheet::SubscriptionSheet),
    (Kind::Peaks, &peak_sheet::PeakSheet),
    (Kind::JobTables, &job_table_sheet::JobTableSheet),
];
