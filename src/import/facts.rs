//! All that an import's files hold, but for the logs' events, which are read later.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::accounted::Accounted;
use super::error::Origin;
use super::fact::{Fact, Given, JobTable};
use super::kind::InputKind;
use super::log::LogFile;
use super::remarks::Remarks;
use super::unread::Unread;
use crate::import::notice::Notice;
use crate::scenario::{Change, Configured, Name, Peak, Table, UnitOfRecovery};
use crate::staging::JobLog;

#[derive(Default)]
pub struct Facts {
    pub tables: Vec<(Origin, Given<Table>)>,
    /// How many tables the files gave, before any were found to be one.
    pub table_rows: usize,
    pub unmeasured: Vec<Name>,
    pub aliases: Vec<Name>,
    pub ddl: Vec<(Arc<str>, String)>,
    pub units: Vec<(Origin, Given<UnitOfRecovery>)>,
    pub changes: Vec<(Origin, Name, Given<Change>)>,
    /// Each subscription and one of its tables.
    pub subscriptions: Vec<(Origin, Name, Name)>,
    pub peaks: Vec<(Origin, Name, Peak)>,
    pub logs: Vec<LogFile>,
    pub configured: Vec<(Origin, Configured)>,
    pub accounted: Accounted,
    pub job_logs: Vec<JobLog>,
    pub job_tables: Vec<(Origin, JobTable)>,
    pub renamed_columns: Vec<&'static str>,
    pub remarks: Remarks,
    /// The files that were read, by their kind.
    pub files: BTreeMap<InputKind, Vec<Arc<str>>>,
    pub unread: Unread,
}

impl Facts {
    pub fn accounting_files(&self) -> &[Arc<str>] {
        self.files
            .get(&InputKind::Accounting)
            .map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, file: &Arc<str>, line: u64, fact: Fact) {
        let origin = || Origin::new(file, line);
        match fact {
            Fact::Table(table) => {
                self.table_rows += 1;
                self.tables.push((origin(), table));
            }
            Fact::Unmeasured(name) => self.unmeasured.push(name),
            Fact::Alias(name) => self.aliases.push(name),
            Fact::Ddl(text) => self.ddl.push((Arc::clone(file), text)),
            Fact::Unit(unit) => self.units.push((origin(), unit)),
            Fact::Change(unit, change) => self.changes.push((origin(), unit, change)),
            Fact::Subscription(name, table) => self.subscriptions.push((origin(), name, table)),
            Fact::Peak(subscription, peak) => self.peaks.push((origin(), subscription, peak)),
            Fact::Configured(values) => self.configured.push((origin(), values)),
            Fact::Notice(Notice::Skipped(what)) => self.remarks.skipped.push((origin(), what)),
            Fact::Notice(Notice::Aside(what)) => self.remarks.asides.push((origin(), what)),
            Fact::Notice(Notice::IgnoredColumn(title)) => self.remarks.ignore_column(title),
            Fact::Remark(sentence) => self.remarks.say_of_file(Arc::clone(file), sentence),
            Fact::Thread(thread) => {
                let file_being_read = self.accounting_files().len().saturating_sub(1);
                self.accounted.add(file_being_read, thread);
            }
            Fact::JobLog(log) => self.job_logs.push(log),
            Fact::JobTable(row) => self.job_tables.push((origin(), row)),
            Fact::Notice(Notice::RenamedColumn(name)) => self.renamed_columns.push(name),
            Fact::Log(log) => self.logs.push(*log),
        }
    }
}
