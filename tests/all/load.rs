use std::collections::HashSet;

use crate::support::unwrapped;
use serde_json::json;

use crate::support::{Folder, assert_has, codes, plan, shipped, shipped_with};

fn example_with(changes: &[(&str, &str)]) -> String {
    shipped_with("parallel-load", changes)
}

const SOURCE: &str = "file: infile, layout: fixed";
const MAINTENANCE: (&str, &str) = ("mode: load", "mode: maintenance");
const SECOND_SOURCE: (&str, &str) = (
    "  sources:\n",
    "  sources:\n    - {file: other, records: 20_000_000}\n",
);

#[test]
fn the_manuals_figures_and_lines_come_out() {
    let folder = Folder::with(&shipped("parallel-load"));
    // The manual's own lines give no layout.
    folder.write("s.yaml", example_with(&[(SOURCE, "file: infile")]));
    let load = &folder.json("export s.yaml")["load"];
    let blocking = [
        "input_records_per_message",
        "output_records_per_message",
        "output_block_bytes",
    ]
    .map(|key| &load[key]);
    assert_eq!(blocking, [160, 148, 31_820]);
    let lines = [
        "\nrun dbl0 -E=err0 -I=infile \"-O=kr(keyrange)\" -S=100000 &\n",
        "\nrun -name=/G/dbl1 dbl1 -E=err1 \"-I=\\$RECEIVE(recform=fb<recsize=200>)\" -X=c \
         -O=\\$RECEIVE &\n",
        "\nimport cat.sch.mytab -ip \\$dbl1 -u mytab.fmt -T 500 &\n",
        "\n\"\" $dbl1\n\"D\" $dbl2\n\"P\" $dbl3\n",
        "BUILDKEY",
        "CONVERTIT",
    ];
    assert_has(&folder.ok("export s.yaml --format oss"), &lines);
    let lines = [
        r"run -name=/G/dbl0 dbl0 -E=err0 -I=infile -O=\$RECEIVE -S=100000 &",
        r"run dbl1 -E=err4 -I=\$dbl0 -X=ciu -T=500 &",
    ];
    assert_has(&script_for("file: infile", &[MAINTENANCE]).out, &lines);
}

#[test]
fn the_time_is_that_of_the_slowest_stage() {
    let timing = |changes: &[_]| {
        let load = &Folder::with(&example_with(changes)).json("export s.yaml")["load"];
        json!([load["seconds"], load["bottleneck"], load["advised_workers"]])
    };
    let uneven = [
        ("\"\"}", "\"\", share_percent: 50}"),
        ("D}", "D, share_percent: 25}"),
        ("P}", "P, share_percent: 25}"),
    ];
    assert_eq!(timing(&[SECOND_SOURCE]), json!([1000.0, "write", null]));
    assert_eq!(timing(&uneven), json!([1000.0, "write", null]));
    assert_eq!(
        timing(&[("read: 200_000", "read: 50_000")]),
        json!([800.0, "read", null])
    );
    assert_eq!(
        timing(&[MAINTENANCE, ("read: 200_000", "read: 60_000")]),
        json!([833.334, "write", 4])
    );
    assert_eq!(codes(&plan(&example_with(&uneven))), ["window-overrun"]);
    assert_eq!(
        codes(&plan(&example_with(&[
            MAINTENANCE,
            ("workers: 4", "workers: 17")
        ]))),
        ["too-many-workers"]
    );
    for changes in [
        &[MAINTENANCE, ("workers: 4", "workers: 16")][..],
        &[("workers: 4", "workers: 17")],
    ] {
        assert!(!codes(&plan(&example_with(changes))).contains(&"too-many-workers"));
    }
}

#[test]
fn a_load_that_cannot_work_is_refused_with_the_reason() {
    let cases = [
        (("first_key: \"\"", "first_key: A"), "empty key"),
        (("first_key: P", "first_key: D"), "repeated"),
        (("first_key: P", "first_key: 'a\"b'"), "double quote"),
        (
            ("first_key: ", "share_percent: 30, first_key: "),
            "add up to 90",
        ),
        (("record_length: 215", "record_length: 32001"), "can't fit"),
        (("first_key: P", "first_key: P, cpu: 16"), "at most 15"),
        ((SOURCE, "file: ' '"), "name is empty"),
        ((SOURCE, "file: \"a\\eb\""), "control character"),
        (("cat.sch.mytab", "-x"), "starts with -"),
    ];
    for (change, reason) in cases {
        assert_has(
            &Folder::with(&example_with(&[change])).refused("export s.yaml --format oss"),
            &["s.yaml:", reason],
        );
    }
}

#[test]
fn workers_are_counted_over_all_sources_and_an_overrun_is_measured() {
    let many = example_with(&[MAINTENANCE, SECOND_SOURCE, ("workers: 4", "workers: 5000")]);
    assert_has(
        &Folder::with(&many).refused("check s.yaml"),
        &["10,000 workers"],
    );
    let late = plan(&example_with(&[(
        "window_minutes: 15",
        "window_minutes: 10",
    )]));
    assert_has(
        &late.findings[0].message,
        &["1 min 7 s over its window of 10 min"],
    );
}

pub fn with_200_partitions() -> String {
    let partitions: String = (0..198)
        .map(|at| format!("    - {{first_key: K{at:03}, cpu: {}}}\n", at % 16))
        .collect();
    example_with(&[SECOND_SOURCE, ("    - {first_key: P}\n", &partitions)])
}

#[test]
fn process_names_stay_legal_and_distinct() {
    let script = Folder::with(&with_200_partitions()).ok("export s.yaml --format oss");
    let names: HashSet<&str> = script
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("-name=/G/"))
        .collect();
    assert_eq!(names.len(), 200);
    assert!(
        names
            .iter()
            .all(|name| name.len() <= 5 && name.starts_with(char::is_alphabetic))
    );
    assert_has(
        &script,
        &[
            "run -cpu=5 -name=/G/d200 dbl1",
            r"run -cpu=5 import cat.sch.mytab -ip \$d200",
        ],
    );
}

/// Runs the script with stand-ins that record their arguments, and that fail if given `failing`.
#[cfg(unix)]
fn run_script(yaml: &str, failing: &str) -> (Folder, crate::support::Ran) {
    let folder = Folder::with(yaml);
    let stand_in = format!(
        "#!/bin/sh\nprintf '[%s]\\n' \"$@\" > call.$$\ncase \"$*\" in *{failing}*) exit 3; esac\n"
    );
    folder.write("stand-in", &stand_in);
    // The shell makes the programs: a file that this process wrote may still be open in another
    // test's child.
    let ran = folder.shell(
        "cp stand-in run; cp stand-in import; chmod +x run import; stageplan export s.yaml -o \
         load.sh; PATH=.:$PATH sh load.sh",
    );
    (folder, ran)
}

#[cfg(unix)]
#[test]
fn file_names_and_keys_stay_text_under_a_real_shell() {
    let text = "a$HOME`>made`;$(>made)'c'\\";
    let quoted = format!("{text:?}");
    let file = format!("file: {quoted}");
    let key = format!("first_key: {quoted}");
    let changes = [
        (SOURCE, file.as_str()),
        ("first_key: P", &key),
        ("name: Parallel load", "name: \"x\\ntouch made\""),
    ];
    for mode in [("mode: load", "mode: load"), MAINTENANCE] {
        let (folder, ran) = run_script(
            &example_with(&[&changes[..], &[mode, SECOND_SOURCE]].concat()),
            "never",
        );
        assert_eq!(
            (ran.code, folder.path("made").exists()),
            (0, false),
            "{}",
            ran.err
        );
        assert_has(
            &folder.shell("cat call.*").out,
            &[&format!("[-I={text}]"), "[-I=other]", "[-O=$RECEIVE]"],
        );
        assert_eq!(
            folder.shell("ls call.* | wc -l").out.trim(),
            if mode == MAINTENANCE { "10" } else { "8" }
        );
        if mode != MAINTENANCE {
            assert_eq!(
                folder.read("kr"),
                format!("\"\" $dbl1\n\"D\" $dbl2\n\"{text}\" $dbl3\n")
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_script_fails_if_any_process_does() {
    let (_, ran) = run_script(&shipped("parallel-load"), "err2");
    assert_eq!(ran.code, 1);
    assert_has(&ran.err, &["failed in 1 of"]);
}

#[cfg(unix)]
#[test]
fn a_layout_reaches_the_loader_as_one_argument() {
    let (folder, ran) = run_script(
        &example_with(&[
            (SOURCE, "file: \"it's<in>\", layout: fixed"),
            (
                "  sources:\n",
                "  sources:\n    - {file: lines, records: 9, layout: text}\n",
            ),
        ]),
        "never",
    );
    assert_eq!(ran.code, 0, "{}", ran.err);
    assert_has(
        &folder.shell("cat call.*").out,
        &["[-I=it's<in>(recform=fb<recsize=200>)]", "[-I=lines(text)]"],
    );
    assert!(
        !folder
            .ok("export s.yaml --format oss")
            .contains("each of its blocks")
    );
    let bare = Folder::with(&example_with(&[(SOURCE, "file: infile")]));
    for format in ["oss", "text"] {
        assert_has(
            &bare.ok(&format!("export s.yaml --format {format}")),
            &["each of its blocks will count", "range-partitioned"],
        );
    }
}

#[test]
fn only_imports_that_share_a_table_give_up_fast_loading() {
    let has_flag = |partitions: &str| {
        let folder = Folder::with(&format!(
            "tables: [{{name: T, record_length: 9}}]\nload: {{table: T, input_record_length: 9, \
             sources: [{{file: in, records: 1}}], partitions: [{partitions}]}}"
        ));
        folder.ok("export s.yaml --format oss").contains(" -T 500")
    };
    assert!(!has_flag("{first_key: ''}"));
    assert!(has_flag("{first_key: ''}, {first_key: M}"));
}

fn script_for(source: &str, changes: &[(&str, &str)]) -> crate::support::Ran {
    let changes = [&[(SOURCE, source)], changes].concat();
    Folder::with(&shipped_with("parallel-load", &changes)).run("export s.yaml --format oss")
}

#[test]
fn only_an_oss_file_is_given_text() {
    for name in [
        "$data.sub.in",
        "\\node.$data.sub.in",
        "=define",
        "/G/data/sub/in",
        "/E/node/G/d/s/in",
        "lines",
    ] {
        let script = script_for(&format!("file: '{name}', layout: text"), &[]).out;
        assert_eq!(script.contains("(text)"), name == "lines", "{script}");
        assert_has(&script, &[name, "text-into-fixed"]);
    }
    assert_has(
        &script_for("file: '$data.sub.in(TEXT)'", &[]).err,
        &["only an OSS file"],
    );
    assert_has(&script_for("file: my file", &[]).err, &["with a space"]);
}

#[test]
fn only_a_fast_load_ends_with_an_online_dump() {
    let one_partition = [("    - {first_key: D}\n    - {first_key: P}\n", "")];
    let script = script_for("file: infile", &one_partition).out;
    assert_has(script.lines().last().unwrap(), &["TMF online dump"]);
    assert!(!script_for("file: infile", &[]).out.contains("TMF"));
}

#[test]
fn a_source_with_no_layout_and_keys_out_of_order_are_found() {
    let found = |changes: &[_]| codes(&plan(&shipped_with("parallel-load", changes)));
    assert!(found(&[]).is_empty());
    assert_eq!(found(&[(", layout: fixed", "")]), ["no-layout"]);
    assert_eq!(
        found(&[("first_key: D", "first_key: X")]),
        ["keys-out-of-order"]
    );
}

#[test]
fn a_structured_guardian_file_gets_no_record_format() {
    let script = script_for("file: $data.sub.in, layout: structured", &[]).out;
    assert_has(&script, &["run dbl0 -E=err0 '-I=$data.sub.in' "]);
    assert!(!script.contains("no-layout"), "{script}");
}

#[test]
fn a_load_that_one_partition_holds_up_names_it() {
    for (shares, advice) in [
        ([10, 80, 10], "first key \"D\" has 80%"),
        ([30, 45, 25], "first key \"D\" has 45%"),
        ([30, 44, 26], "Speed up the bottleneck"),
    ] {
        let mut yaml = shipped_with(
            "parallel-load",
            &[("window_minutes: 15", "window_minutes: 5")],
        );
        for (key, share) in ["\"\"", "D", "P"].into_iter().zip(shares) {
            yaml = yaml.replace(
                &format!("{key}}}"),
                &format!("{key}, share_percent: {share}}}"),
            );
        }
        assert_has(
            &unwrapped(&Folder::with(&yaml).run("check s.yaml").out),
            &[advice],
        );
        // Splitting it is no help while reading is slower.
        let slow_reading = Folder::with(&yaml.replace("read: 200_000", "read: 2000"));
        assert_has(
            &unwrapped(&slow_reading.run("check s.yaml").out),
            &["Speed up the bottleneck"],
        );
    }
}
