//! Reports as JSON, HTML, JUnit, Cobertura, SARIF and Markdown.
//!
//! Each is a function of the [`Report`] alone, and nothing here touches the disk.

mod baseline;
mod changes;
mod cobertura;
mod gates;
mod html;
mod junit;
mod markdown;
mod model;
mod rows;
mod sarif;
pub mod sign_off;
mod xml;

use std::collections::HashMap;
use std::sync::LazyLock;

use rayon::prelude::*;

pub use baseline::Baseline;
pub use changes::Previous;
pub use gates::Gates;
pub use html::{SourceLine, listing};
pub use model::*;

/// A file to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// Below the output folder, with `/` between the parts.
    pub path: String,
    pub text: String,
}

impl Document {
    fn new(path: impl Into<String>, text: impl Into<String>) -> Document {
        Document { path: path.into(), text: text.into() }
    }
}

/// All that is written from report.json. The HTML report also needs a [`listing`] of each file.
pub fn documents(report: &Report) -> impl ParallelIterator<Item = Document> {
    static NO_SUPPLEMENT: LazyLock<Supplement> = LazyLock::new(Supplement::default);
    documents_with(report, &[], &NO_SUPPLEMENT)
}

/// Gives the same as [`documents`], with the details of the findings and the supplement.
pub fn documents_with<'a>(
    report: &'a Report,
    details: &'a [FindingDetails],
    supplement: &'a Supplement,
) -> impl ParallelIterator<Item = Document> {
    let whole: [(&str, Format); _] = [
        ("junit.xml", |report, _, _| junit::write(report)),
        ("coverage.xml", |report, _, _| cobertura::write(report)),
        ("findings.sarif", |report, details, _| sarif::write(report, details)),
        ("summary.md", |report, _, supplement| markdown::write(report, supplement)),
    ];
    let whole: Vec<_> = whole.into_iter().chain(html::FILES).collect();
    let write = |(path, write): (&str, Format)| Document::new(path, write(report, details, supplement));
    // One thread makes these in turn, as each may take hundreds of megabytes.
    let count = whole.len();
    whole.into_par_iter().with_min_len(count).map(write).chain(html::results(report, supplement))
}

/// Gives junit.xml and coverage.xml for hand-written tests. `coverage` has the files and functions that they could run.
pub fn test_documents(results: &[TestResult], coverage: &Report) -> [Document; 2] {
    [
        Document::new("junit.xml", junit::write_results(results)),
        Document::new("coverage.xml", cobertura::write(coverage)),
    ]
}

type Format = fn(&Report, &[FindingDetails], &Supplement) -> String;

impl Report {
    /// Each file with its functions.
    fn by_file(&self) -> impl Iterator<Item = (&File, &[Function])> {
        let groups = self.functions.chunk_by(|first, second| first.file == second.file);
        let groups: HashMap<_, _> = groups.map(|group| (group[0].file.as_str(), group)).collect();
        self.files.iter().map(move |file| (file, groups.get(file.path.as_str()).copied().unwrap_or_default()))
    }

    pub fn meets_gates(&self) -> bool {
        self.gates.iter().all(|gate| gate.passed)
    }

    /// The first error of each file that has one. The others often follow from it.
    pub fn first_errors(&self) -> impl Iterator<Item = (&str, &FileError)> {
        let readable = self.files.iter().filter(|file| !file.encrypted);
        readable.filter_map(|file| Some((file.path.as_str(), file.errors.first()?)))
    }

    /// Every stored test, and how it fared.
    fn outcomes(&self) -> impl Iterator<Item = Outcome<'_>> {
        let replayed = self.functions.iter().flat_map(|Function { file, name: function, line, cases, .. }| {
            cases.iter().map(|test| Outcome {
                file,
                function,
                line: *line,
                name: &test.name,
                test: Some(test),
                failure: test.failure.as_deref(),
            })
        });
        let stranded = self.stranded_tests.iter().map(|DroppedTest { file, function, test, reason }| Outcome {
            file,
            function,
            line: 0,
            name: test,
            test: None,
            failure: Some(reason),
        });
        replayed.chain(stranded)
    }
}

struct Outcome<'a> {
    file: &'a str,
    function: &'a str,
    /// 0 for a stranded test.
    line: u32,
    name: &'a str,
    test: Option<&'a Test>,
    failure: Option<&'a str>,
}

/// `x = 1, y = "a"`.
pub fn assignments(values: &indexmap::IndexMap<String, String>) -> String {
    values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// Where there is nothing to cover, all is covered.
fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 1.0 } else { part as f64 / whole as f64 }
}

/// Rounded down, so that a figure never seems to reach a threshold that it misses.
fn percent(part: usize, whole: usize) -> String {
    let tenths = (part * 1000).checked_div(whole).unwrap_or(1000);
    format!("{}.{}%", tenths / 10, tenths % 10)
}
