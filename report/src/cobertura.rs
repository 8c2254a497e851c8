//! coverage.xml in Cobertura's format: a package per folder, and a class per source file.

use std::collections::BTreeMap;

use crate::xml::{Attributes, Xml};
use crate::{File, Function, Line, Report, share};

pub fn write(report: &Report) -> String {
    let mut folders: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (file, functions) in report.by_file().filter(|(file, _)| !file.lines.is_empty()) {
        folders
            .entry(file.path.rsplit_once('/').map_or(".", |(folder, _)| folder))
            .or_default()
            .push((file, functions));
    }
    let totals = &report.totals;
    Xml::document(|xml| {
        let attributes: Attributes = &[
            ("line-rate", &rate(totals.lines_covered, totals.lines)),
            ("branch-rate", &rate(totals.branches_covered, totals.branches)),
            ("lines-covered", &totals.lines_covered),
            ("lines-valid", &totals.lines),
            ("branches-covered", &totals.branches_covered),
            ("branches-valid", &totals.branches),
            ("complexity", &0),
            ("version", &env!("CARGO_PKG_VERSION")),
            // The format demands a time, and the same input must give the same bytes.
            ("timestamp", &0),
        ];
        xml.element("coverage", attributes, |xml| {
            xml.element("sources", &[], |xml| xml.element("source", &[], |xml| xml.text(".")));
            xml.element("packages", &[], |xml| folders.iter().for_each(|(folder, files)| package(xml, folder, files)));
        });
    })
}

fn package(xml: &mut Xml, folder: &str, files: &[(&File, &[Function])]) {
    let [lines, branches] = rates(files.iter().flat_map(|(file, _)| &file.lines));
    xml.element(
        "package",
        &[("name", &folder), ("line-rate", &lines), ("branch-rate", &branches), ("complexity", &0)],
        |xml| {
            xml.element("classes", &[], |xml| files.iter().for_each(|(file, functions)| class(xml, file, functions)));
        },
    );
}

fn class(xml: &mut Xml, file: &File, functions: &[Function]) {
    rated(xml, "class", &file.path, ("filename", &file.path), &file.lines, |xml| {
        xml.element("methods", &[], |xml| {
            for function in functions {
                let rest = &file.lines[file.lines.partition_point(|line| line.number < function.line)..];
                let own = &rest[..rest.partition_point(|line| line.number <= function.last_line)];
                // Jenkins refuses two methods with one name and signature, and a file may define a name twice.
                rated(xml, "method", &function.name, ("signature", &format!("(line {})", function.line)), own, |_| {});
            }
        });
    });
}

/// An element with the rates of its lines, which follow its other content.
fn rated(
    xml: &mut Xml,
    element: &str,
    name: &str,
    (key, value): (&str, &str),
    lines: &[Line],
    content: impl FnOnce(&mut Xml),
) {
    let [line_rate, branch_rate] = rates(lines.iter());
    let attributes: Attributes =
        &[("name", &name), (key, &value), ("line-rate", &line_rate), ("branch-rate", &branch_rate), ("complexity", &0)];
    xml.element(element, attributes, |xml| {
        content(xml);
        xml.element("lines", &[], |xml| lines.iter().for_each(|each| line(xml, each)));
    });
}

fn line(xml: &mut Xml, Line { number, tests, branches, branches_covered, .. }: &Line) {
    match (branches_covered * 100).checked_div(*branches) {
        None => xml.empty("line", &[("number", number), ("hits", tests), ("branch", &false)]),
        Some(percent) => {
            let covered = format!("{percent}% ({branches_covered}/{branches})");
            xml.empty(
                "line",
                &[("number", number), ("hits", tests), ("branch", &true), ("condition-coverage", &covered)],
            );
        }
    }
}

/// Of lines, and of branches.
fn rates<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> [String; 2] {
    let total = |measure: fn(&Line) -> u32| lines.clone().map(|line| measure(line) as usize).sum();
    [
        rate(total(|line| line.tests.min(1)), total(|_| 1)),
        rate(total(|line| line.branches_covered), total(|line| line.branches)),
    ]
}

fn rate(part: usize, whole: usize) -> String {
    format!("{:.4}", share(part, whole))
}
