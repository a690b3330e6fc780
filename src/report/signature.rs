//! The one exact line that each of our exports carries. An import passes over such a file, and
//! `export -o` replaces no other.

pub const REPORT: &str = "Exported from stageplan.";
pub const HTML: &str = "<p>Exported from stageplan.</p>";
pub const CL: &str = "/* Exported from stageplan. */";
pub const SHELL: &str = "# Exported from stageplan.";
pub const JSON: &str = "  \"generator\": \"stageplan\",";
pub const CSV: &str = "section,unit,concurrency,table,record_length,inserts,updates,deletes,bytes,\
    change_volume,total_bytes,commit_every,splittable,confirmed,average_percent,name,item,value,note,waiting";
pub const WORKBOOK: &str = "This sheet is as exported: it doesn't follow changes to the inputs.";

/// A site may paste the keyword into its own member with this line, so it alone proves nothing.
pub const KEYWORD: &str = "* This replaces MAXSUBSCRSTAGESIZE. Keep any continuation comma.";

pub const OF_WHOLE_FILES: [&str; 7] = [REPORT, HTML, CL, SHELL, JSON, CSV, WORKBOOK];
