//! What the tests share: a folder to run the program in, a screen to type into, and random
//! scenarios.

pub mod random;
pub mod screen;
pub mod site;

use stageplan::import::{ImportError, Imported, InputKind, Sources};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use stageplan::export::{ExportError, ExportInput, Format};
use stageplan::plan::{Plan, evaluate};
use stageplan::scenario::Scenario;
use stageplan::store;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stageplan");

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// In order of name.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = in_repository(folder)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

/// The text of a shipped scenario.
pub fn shipped(name: &str) -> String {
    read(&format!("scenarios/{name}.yaml"))
}

/// The same with each old text, which must be there, replaced by its new one.
#[track_caller]
pub fn shipped_with(name: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(shipped(name), |text, (old, new)| {
        assert_has(&text, &[old]);
        text.replace(old, new)
    })
}

/// The order system, with a run that has no bins.
pub fn unscheduled() -> String {
    shipped("order-system").replace("first: 1, last: 8, ", "")
}

pub fn scenario(yaml: &str) -> Scenario {
    store::parse(yaml).unwrap()
}

pub fn plan(yaml: &str) -> Plan {
    evaluate(&scenario(yaml)).unwrap()
}

pub fn import_file(
    kinds: &'static [InputKind],
    file: &Path,
    into: &Scenario,
) -> Result<Imported, ImportError> {
    stageplan::import::import(
        &Sources::new(file, kinds),
        into,
        &mut stageplan::quantity::unwatched,
    )
}

pub fn codes(plan: &Plan) -> Vec<&'static str> {
    plan.findings
        .iter()
        .map(|finding| finding.code.name)
        .collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts.iter() {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With one scenario, `s.yaml`.
    pub fn with(yaml: &str) -> Self {
        let folder = Self::new();
        folder.write("s.yaml", yaml);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn copy(&self, from: &str) {
        let from = in_repository(from);
        fs::copy(&from, self.0.path().join(from.file_name().unwrap())).unwrap();
    }

    /// Copies all that is in a folder of the repository.
    pub fn copy_folder(&self, from: &str, to: &str) {
        let from = in_repository(from);
        for entry in walkdir::WalkDir::new(&from) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let name = Path::new(to).join(path.strip_prefix(&from).unwrap());
                self.write(name.to_str().unwrap(), fs::read(&path).unwrap());
            }
        }
    }

    pub fn execute(&self, command: &mut Command) -> Ran {
        let output = command
            .env("SOURCE_DATE_EPOCH", "1767312000")
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran {
            code: output.status.code().unwrap_or(-1),
            out,
            err,
        }
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.execute(Command::new(PROGRAM).args(arguments.split_whitespace()))
    }

    /// Runs a script in which `stageplan` is the program under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(PROGRAM).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        self.execute(Command::new("sh").args(["-ec", script]).env("PATH", path))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
        ran.out
    }

    /// The message of a command that must exit 2 and print no result.
    #[track_caller]
    pub fn refused(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(
            (ran.code, ran.out.as_str()),
            (2, ""),
            "{arguments}: {}",
            ran.err
        );
        ran.err
    }

    /// Imports a file into an empty scenario. Returns that and the account, or the error.
    pub fn import_tables(
        &self,
        name: &str,
        contents: impl AsRef<[u8]>,
    ) -> Result<(Scenario, String), String> {
        let scenario = scenario("tables: []");
        let imported = import_file(&[InputKind::Tables], &self.write(name, contents), &scenario)
            .map_err(|why| why.to_string())?;
        let account = imported.to_string();
        Ok((imported.scenario, account))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json"))).unwrap()
    }
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(unit)
        .collect()
}

/// The same text as other systems save it.
pub fn resaved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let with_mark = format!("\u{feff}{text}");
    vec![
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        crlf.into(),
        with_mark.into(),
        text.trim_end().into(),
    ]
}

/// Text with its lines joined, so that a phrase is found wherever it was wrapped.
pub fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

pub fn exported(plan: &Plan, format: &str) -> Result<Vec<u8>, ExportError> {
    let format: Format = clap::ValueEnum::from_str(format, false).unwrap();
    let input = ExportInput::new(plan, "s.yaml", jiff::civil::date(2026, 1, 2));
    let mut bytes = Vec::new();
    stageplan::export::export_to(&mut bytes, &input, format)?;
    Ok(bytes)
}

/// A copy of the sample site, in the folder `site`.
pub fn sample_site() -> Folder {
    let folder = Folder::new();
    folder.copy_folder("scenarios/site", "site");
    folder
}

/// Each subscription of a sample, with the two peaks that were worked out apart from the program.
pub fn true_peaks(sample: &str) -> Vec<(String, [u64; 2])> {
    let row = |line: &str| {
        let cells = Vec::from_iter(line.split(','));
        (
            cells[0].to_owned(),
            [1, 2].map(|at| cells[at].parse().unwrap()),
        )
    };
    read(&format!("tests/data/{sample}-peaks.csv"))
        .lines()
        .skip(1)
        .map(row)
        .collect()
}
