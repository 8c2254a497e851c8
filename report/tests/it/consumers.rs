//! Other people's programs read what we write. `.ci/run` installs them.

use std::path::Path;
use std::process::Command;

use semipure_report::{Gates, Report};

use crate::sample;

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web");

/// What the program prints. It must end with `status`.
#[track_caller]
fn run(folder: &Path, status: i32, words: &[&str]) -> String {
    let output = Command::new(words[0]).args(&words[1..]).current_dir(folder).output().expect(words[0]);
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{words:?}\n{text}");
    text
}

#[test]
#[ignore = "needs junitparser"]
fn junitparser_reads_the_verdict_and_counts_as_we_do() {
    let folder = sample::written(&sample::report());
    run(folder.path(), 1, &["junitparser", "verify", "junit.xml"]);
    let counted = run(folder.path(), 0, &["junitparser", "merge", "junit.xml", "-"]);
    assert!(counted.contains(r#"<testsuites tests="3" failures="2""#), "{counted}");

    let mut passing = Report { stranded_tests: Vec::new(), ..sample::report() };
    passing.functions[1].cases.pop();
    run(sample::written(&passing).path(), 0, &["junitparser", "verify", "junit.xml"]);
}

#[test]
#[ignore = "needs pycobertura"]
fn pycobertura_finds_the_lines_that_are_missed() {
    let folder = sample::written(&sample::report());
    let table = run(folder.path(), 0, &["pycobertura", "show", "--format", "json", "coverage.xml"]);
    let table: serde_json::Value = serde_json::from_str(&table).unwrap();
    assert_eq!(table["files"][0]["Filename"], sample::ODD_PATH);
    assert_eq!(table["files"][1]["Missing"], "~3, 4");
    assert_eq!(table["total"]["Stmts"], 4);
}

#[test]
#[ignore = "needs check-jsonschema, and npm ci in report/web"]
fn sarif_fits_its_schema() {
    let schema = format!("{WEB}/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
    for report in [sample::report(), Report::default()] {
        let words = ["check-jsonschema", "--regex-variant", "nonunicode", "--schemafile", &schema, "findings.sarif"];
        run(sample::written(&report).path(), 0, &words);
    }
}

#[test]
#[ignore = "needs Chromium, and npm ci in report/web"]
fn the_page_works_in_a_browser() {
    let mut report = sample::report();
    let mut before = sample::report();
    before.findings.pop();
    before.functions[1].tests = 3;
    report.compare_with(&sample::previous(&before));
    Gates { line_coverage: Some(80.0), ..Gates::default() }.judge(&mut report, None);
    let folders = [report, sample::large(), Report::default()].map(|report| sample::written(&report));
    let [small, large, empty] = folders.each_ref().map(|folder| folder.path().to_str().unwrap());
    run(Path::new(WEB), 0, &["node", "test/browser.mjs", small, large, empty, sample::AWKWARD, sample::ODD_PATH]);
}
