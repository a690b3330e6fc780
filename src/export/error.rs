//! Why a plan can't be exported.

use crate::scenario::Problem;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The scenario lacks something that the format needs, or holds something that it can't.
    #[error(transparent)]
    Scenario(#[from] Problem),
    #[error("the workbook can't be written: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
    #[error(
        "the workbook can't be written, because its temporary files can't: is {} full?",
        std::env::temp_dir().display()
    )]
    TemporaryFiles,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Csv(#[from] ::csv::Error),
    #[error("the change request is a page: export it as text, markdown or html")]
    NoBrief,
    #[error("a log is shown in a report: export it as text, markdown or html")]
    NoLog,
}
