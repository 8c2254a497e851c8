//! The HTML report: a fixed page and script from `web/`, and data files that the page loads as it needs them.

mod index;

use handlebars::Handlebars;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{Document, Report};

const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../web/src/data.js"),
    include_str!("../../web/src/widgets.js"),
    include_str!("../../web/src/tables.js"),
    include_str!("../../web/src/treemap.js"),
    include_str!("../../web/src/source.js"),
    include_str!("../../web/src/overview.js"),
    include_str!("../../web/src/pages.js"),
    include_str!("../../web/src/main.js"),
);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// In the file. A panel has gaps between its scripts.
    pub number: u32,
    pub text: String,
    /// The same line of the twin, if it differs.
    pub twin: Option<String>,
}

/// A source file's text, for the HTML report to show.
pub fn listing(path: &str, lines: &[SourceLine]) -> Document {
    let rows: Vec<_> = lines.iter().map(|line| (line.number, &line.text, &line.twin)).collect();
    Document::new(format!("report/source/{}.js", key(path)), data(&rows))
}

pub fn documents(report: &Report) -> impl Iterator<Item = Document> {
    let results = report.by_file().map(|(file, functions)| {
        let results = json!({"lines": file.lines, "functions": functions});
        Document::new(format!("report/results/{}.js", key(&file.path)), data(&results))
    });
    let catalogues = json!({
        "operations": report.trust.operation_classes,
        "statements": report.trust.statement_classes,
        "limitations": report.limitations,
        "name_choices": report.name_choices,
        "dropped_tests": report.dropped_tests,
    });
    let page = Handlebars::new()
        .render_template(include_str!("../../web/index.html"), &json!({"name": report.name, "totals": report.totals}));
    results.chain([
        Document::new("report/catalogues.js", data(&catalogues)),
        Document::new("report/index.js", data(&index::of(report))),
        Document::new("report/report.css", include_str!("../../web/report.css")),
        Document::new("report/report.js", SCRIPT),
        Document::new("report/index.html", page.expect("the page's template is valid")),
    ])
}

/// A file name that is short and harmless whatever the path is.
fn key(path: &str) -> String {
    format!("{:.16x}", Sha256::digest(path))
}

/// A script that hands the value to the page. Browsers parse JSON faster than they do JavaScript.
fn data(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("a report's maps have only text keys");
    format!("document.currentScript.data = JSON.parse('{}');\n", text.replace('\\', "\\\\").replace('\'', "\\'"))
}
