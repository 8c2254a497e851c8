//! What each format says, and that the users' text stays text in it.

use rayon::prelude::*;
use roxmltree::{Document, Node};
use semipure_report::{Report, documents};
use serde_json::Value;

use crate::sample::{self, AWKWARD, ODD_PATH};

fn all<'a>(document: &'a Document, name: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_tag_name(name)).collect()
}

#[test]
fn junit_has_every_stored_test_and_how_it_failed() {
    let text = sample::text(&sample::report(), "junit.xml");
    let document = Document::parse(&text).unwrap();
    assert_eq!(["tests", "failures"].map(|key| document.root_element().attribute(key)), [Some("3"), Some("2")]);
    let failures: Vec<_> = all(&document, "failure").iter().filter_map(Node::text).collect();
    assert_eq!(failures, ["the function is gone", &format!("given: level = {AWKWARD}\n{AWKWARD}\u{fffd}\nmore")]);
}

#[test]
fn cobertura_has_the_hits_and_branches_of_each_line() {
    let text = sample::text(&sample::report(), "coverage.xml");
    let document = Document::parse(&text).unwrap();
    let classes = all(&document, "class");
    assert_eq!(classes[0].attribute("filename"), Some(ODD_PATH));
    assert_eq!(["line-rate", "branch-rate"].map(|key| classes[1].attribute(key)), [Some("0.6667"), Some("0.5000")]);
    let lines = all(&document, "method")[1].descendants().filter(|node| node.has_tag_name("line"));
    let lines: Vec<_> = lines
        .map(|line| ["number", "hits", "condition-coverage"].map(|key| line.attribute(key).unwrap_or("")))
        .collect();
    assert_eq!(lines, [["3", "1", "50% (1/2)"], ["4", "0", ""], ["5", "1", ""]]);
}

#[test]
fn sarif_escapes_paths_and_messages() {
    let log: Value = serde_json::from_str(&sample::text(&sample::report(), "findings.sarif")).unwrap();
    let [likely, odd] = [0, 1].map(|position| &log["runs"][0]["results"][position]);
    assert_eq!(likely["message"]["text"], "In pump_speed: division by zero. To see it, call pump_speed with level = 0");
    assert_eq!([&likely["level"], &odd["level"]], ["warning", "note"]);
    assert_eq!(
        odd["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "panels/a%20%3Cb%3E%20%26%20%C3%A9%23%3F%25.pnl"
    );
    assert!(odd["message"]["text"].as_str().unwrap().contains(r"{{{{name}}}} ]]> & `|` [a\](b)"));
}

#[test]
fn markdown_leads_with_the_verdict_and_keeps_its_tables_whole() {
    let text = sample::text(&sample::report(), "summary.md");
    assert!(text.starts_with("## semipure: 2 of 3 tests fail\n"), "{text}");
    assert!(
        text.contains("| This run | 50.0% (1 of 2) | 50.0% (1 of 2) | 50.0% (1 of 2) | 50.0% (2 of 4) |"),
        "{text}"
    );
    assert!(text.contains(&format!("| `` {} `` |", AWKWARD.replace('|', "\\|"))), "{text}");
    for table in text.split("\n\n").filter(|part| part.starts_with('|')) {
        let widths: Vec<_> = table.lines().map(|row| row.replace("\\|", "").matches('|').count()).collect();
        assert!(widths.iter().all(|width| *width == widths[0]), "{table}");
    }
}

#[test]
fn markdown_stays_short() {
    let findings = (0..500).map(|line| sample::finding(&"f".repeat(5_000), line)).collect();
    let text = sample::text(&Report { findings, ..sample::report() }, "summary.md");
    assert!(text.contains("### Findings (500)") && text.contains("The HTML report has 490 more."));
    assert!(text.len() < 10_000);
}

#[test]
fn no_path_of_the_user_becomes_a_path_of_ours() {
    let mut report = sample::report();
    report.files[0].path = "../../outside.ctl".into();
    let is_plain =
        |path: &str| !path.contains("..") && path.chars().all(|c| c.is_ascii_alphanumeric() || "./".contains(c));
    assert!(documents(&report).all(|document| is_plain(&document.path)));
}

#[test]
fn the_page_starts_on_a_small_part_of_a_large_report() {
    assert!(sample::text(&sample::large(), "report/index.js").len() < 2_000_000);
}
