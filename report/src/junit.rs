//! junit.xml: a suite per source file, and a case per test.

use crate::xml::Xml;
use crate::{Outcome, Report, assignments};

pub fn write(report: &Report) -> String {
    let mut outcomes: Vec<_> = report.outcomes().collect();
    outcomes.sort_by_key(|outcome| outcome.file);
    Xml::document(|xml| {
        counted(xml, "testsuites", "semipure", &outcomes, |xml| {
            for suite in outcomes.chunk_by(|first, second| first.file == second.file) {
                counted(xml, "testsuite", suite[0].file, suite, |xml| suite.iter().for_each(|each| case(xml, each)));
            }
        });
    })
}

fn counted(xml: &mut Xml, element: &str, name: &str, outcomes: &[Outcome], content: impl FnOnce(&mut Xml)) {
    let (all, failed) = (outcomes.len(), outcomes.iter().filter(|outcome| outcome.failure.is_some()).count());
    xml.element(
        element,
        &[("name", &name), ("tests", &all), ("failures", &failed), ("errors", &0), ("time", &0)],
        content,
    );
}

fn case(xml: &mut Xml, Outcome { file, function, line, name, test, failure }: &Outcome) {
    // Consumers tell cases apart by class and name, and take what precedes the last dot for a package.
    let class = format!("{file}.{function}");
    xml.element(
        "testcase",
        &[("classname", &class), ("name", name), ("file", file), ("line", line), ("time", &0)],
        |xml| {
            if let Some(test) = test {
                xml.element("properties", &[], |xml| {
                    xml.empty("property", &[("name", &"confidence"), ("value", &test.confidence)]);
                    xml.empty("property", &[("name", &"basis"), ("value", &test.basis)]);
                });
            }
            if let Some(failure) = failure {
                let given = test.map(|test| format!("given: {}\n", assignments(&test.inputs))).unwrap_or_default();
                xml.element("failure", &[("message", failure)], |xml| xml.text(&(given + failure)));
            }
        },
    );
}
