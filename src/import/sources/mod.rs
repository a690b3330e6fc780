//! The formats that we read, with one file for each.

mod accounting;
mod audit_records;
mod catalog_listing;
mod change_list;
pub mod change_sheet;
mod configuration_member;
mod console;
mod ddl_script;
mod job_log;
mod job_table_sheet;
pub mod peak_sheet;
pub mod row_log;
pub mod subscription_sheet;
mod subscription_xml;
pub mod table_sheet;
mod thread_times;
mod transaction_list;

pub use ddl_script::DdlScript;

use super::kind::InputKind;
use super::log::LogSource;
use super::source::Source;

/// A file goes to the first source that recognises it. If none does, and the user has said what kind
/// of file it is, the last source of that kind says what it lacks.
pub const SOURCES: &[(InputKind, &dyn Source)] = &[
    (InputKind::Accounting, &accounting::Accounting),
    (InputKind::Log, &LogSource(&audit_records::AuditRecords)),
    (
        InputKind::Log,
        &LogSource(&transaction_list::TransactionList),
    ),
    (InputKind::Log, &LogSource(&change_list::ChangeList)),
    (InputKind::Log, &LogSource(&row_log::RowLog)),
    (InputKind::JobLog, &job_log::JobLog),
    (
        InputKind::Keyword,
        &configuration_member::ConfigurationMember,
    ),
    (InputKind::Tables, &catalog_listing::CatalogListing),
    (InputKind::Tables, &ddl_script::DdlScript),
    (InputKind::Subscriptions, &subscription_xml::SubscriptionXml),
    (InputKind::Changes, &change_sheet::ChangeSheet),
    (InputKind::Tables, &table_sheet::TableSheet),
    (
        InputKind::Subscriptions,
        &subscription_sheet::SubscriptionSheet,
    ),
    (InputKind::Peaks, &peak_sheet::PeakSheet),
    (InputKind::JobTables, &job_table_sheet::JobTableSheet),
];
