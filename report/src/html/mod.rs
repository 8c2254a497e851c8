//! The HTML report: a fixed page and script from `web/`, and data files that the page loads as it needs them.

mod index;

use std::collections::{BTreeMap, HashMap};

use handlebars::Handlebars;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    Catalogue, Document, DroppedTest, Format, Function, FunctionNotes, Limitations, Line, LineNotes, Location,
    NameChoice, Report, Supplement,
};

const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../web/src/data.js"),
    include_str!("../../web/src/widgets.js"),
    include_str!("../../web/src/table.js"),
    include_str!("../../web/src/tables.js"),
    include_str!("../../web/src/tests.js"),
    include_str!("../../web/src/failures.js"),
    include_str!("../../web/src/findings.js"),
    include_str!("../../web/src/classes.js"),
    include_str!("../../web/src/treemap.js"),
    include_str!("../../web/src/source.js"),
    include_str!("../../web/src/overview.js"),
    include_str!("../../web/src/pages.js"),
    include_str!("../../web/src/main.js"),
);

/// The files that every report has.
pub const FILES: [(&str, Format); 5] = [
    ("report/catalogues.js", |report, _, supplement| catalogues(report, supplement)),
    ("report/index.js", index::script),
    ("report/report.css", |_, _, _| include_str!("../../web/report.css").to_owned()),
    ("report/report.js", |_, _, _| SCRIPT.to_owned()),
    ("report/index.html", |report, _, _| page(report)),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    /// In the file. A panel has gaps between its scripts.
    pub number: u32,
    pub text: &'a str,
    /// The same line of the twin, if it differs.
    pub twin: Option<String>,
}

/// A source file's text, for the HTML report to show.
pub fn listing(path: &str, lines: &[SourceLine]) -> Document {
    let rows: Vec<_> = lines.iter().map(|line| (line.number, line.text, &line.twin)).collect();
    Document::new(format!("report/source/{}.js", key(path)), data(&rows))
}

/// One file for each source file.
pub fn results(report: &Report, supplement: &Supplement) -> impl ParallelIterator<Item = Document> {
    #[derive(Serialize)]
    struct Results<'a> {
        lines: &'a [Line],
        line_notes: Option<&'a BTreeMap<u32, LineNotes>>,
        functions: &'a [Function],
        function_notes: &'a [FunctionNotes],
    }
    // A file's functions follow one another, so it is enough to know where they start.
    let starts: HashMap<_, _> = report.functions.iter().enumerate().rev().map(|(at, it)| (&it.file, at)).collect();
    report.by_file().collect::<Vec<_>>().into_par_iter().with_max_len(1).map(move |(file, functions)| {
        let start = starts.get(&file.path).copied().unwrap_or_default();
        let results = Results {
            lines: &file.lines,
            line_notes: supplement.lines.get(&file.path),
            functions,
            function_notes: supplement.functions.get(start..start + functions.len()).unwrap_or_default(),
        };
        Document::new(format!("report/results/{}.js", key(&file.path)), data(&results))
    })
}

fn catalogues(report: &Report, supplement: &Supplement) -> String {
    #[derive(Serialize)]
    struct Catalogues<'a> {
        operations: &'a Catalogue,
        statements: &'a Catalogue,
        class_places: &'a BTreeMap<String, Vec<Location>>,
        limitations: &'a Limitations,
        name_choices: &'a [NameChoice],
        dropped_tests: &'a [DroppedTest],
    }
    data(&Catalogues {
        operations: &report.trust.operation_classes,
        statements: &report.trust.statement_classes,
        class_places: &supplement.class_places,
        limitations: &report.limitations,
        name_choices: &report.name_choices,
        dropped_tests: &report.dropped_tests,
    })
}

fn page(report: &Report) -> String {
    let context = json!({"name": report.name, "totals": report.totals});
    Handlebars::new()
        .render_template(include_str!("../../web/index.html"), &context)
        .expect("the page's template is valid")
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
