//! sign-off.md: what an upgrade changes, for the person who approves it.

use crate::markdown::{code, place, plain, table};
use crate::{Document, Environment};

/// All that the page tells. Functions and tests are written `file: function` and `file: function: test`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SignOff {
    pub old: Side,
    pub new: Side,
    /// The suite has so many tests.
    pub tests: usize,
    /// So many classes were probed in both environments.
    pub compared: usize,
    pub differences: Vec<ClassDifference>,
    /// Each test that expects what an environment gave, with that environment's name.
    pub accepted: Vec<[String; 2]>,
    /// The functions that the old environment has and the new one lacks.
    pub lost_functions: Vec<String>,
    pub gaps: Vec<Gap>,
}

/// One environment, and how the tests ended there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Side {
    pub environment: Environment,
    pub passed: usize,
    /// Each failing test, with the difference.
    pub failures: Vec<[String; 2]>,
}

/// A class on which the environments differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClassDifference {
    pub class: String,
    pub example: String,
    /// The example gave these in the old environment and in the new one.
    pub results: [String; 2],
    pub functions: Vec<String>,
    pub tests: usize,
}

/// A function that has no test, or branches that no test takes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Gap {
    pub file: String,
    pub line: u32,
    pub function: String,
    pub tests: usize,
    pub branches: usize,
    pub branches_covered: usize,
}

impl SignOff {
    pub fn document(&self) -> Document {
        let (old, new) = (&self.old.environment, &self.new.environment);
        let mut parts = vec![format!("# Upgrade from {} to {}", code(&old.name), code(&new.name)), self.verdict()];
        let sides = [&self.old, &self.new].map(|side| {
            let counts = [side.environment.cases, side.passed, side.failures.len(), self.without_result(side)];
            let [probes, passed, failed, unknown] = counts.map(|count| count.to_string());
            [plain(&side.environment.to_string().replace('`', "")), probes, passed, failed, unknown]
        });
        parts.push(table(["Environment", "Probes", "Tests passed", "Failed", "Without a result"], sides));

        let differences = self.differences.iter().map(|it| {
            let functions: Vec<_> = it.functions.iter().map(|function| code(function)).collect();
            let [old, new] = it.results.each_ref().map(|result| code(result));
            [code(&it.class), code(&it.example), old, new, functions.join(", "), it.tests.to_string()]
        });
        let title = format!("What differs, of {} classes probed in both", self.compared);
        parts.push(section(
            &title,
            ["Class", "Example", "Old", "New", "Functions that it reaches", "Tests"],
            differences,
        ));
        let lost = self.lost_functions.iter().map(|name| [code(name)]);
        parts.push(section("Functions that only the old environment has", ["Function"], lost));
        let in_code = |row: &[String; 2]| row.each_ref().map(|cell| code(cell));
        let failures = self.new.failures.iter().map(in_code);
        parts.push(section("Tests that fail in the new environment", ["Test", "Difference"], failures));
        parts.push(section("What was accepted", ["Test", "Expects the result of"], self.accepted.iter().map(in_code)));
        let gaps = self.gaps.iter().map(|gap| {
            let branches = format!("{} of {}", gap.branches_covered, gap.branches);
            [code(&gap.function), place(&gap.file, gap.line), gap.tests.to_string(), branches]
        });
        parts.push(section("What no test covers", ["Function", "Where", "Tests", "Branches covered"], gaps));
        Document::new("sign-off.md", parts.join("\n\n") + "\n")
    }

    fn without_result(&self, side: &Side) -> usize {
        self.tests.saturating_sub(side.passed + side.failures.len())
    }

    fn verdict(&self) -> String {
        let (failed, unknown, tests) = (self.new.failures.len(), self.without_result(&self.new), self.tests);
        let outcome = match (failed, unknown) {
            _ if tests == 0 => "**Not ready:** there are no tests.".to_owned(),
            (0, 0) => format!("All {tests} tests pass in the new environment."),
            _ => format!(
                "**Not ready:** of {tests} tests, {failed} fail in the new environment and {unknown} have no result there."
            ),
        };
        if self.old.environment.stand_in || self.new.environment.stand_in {
            return format!("**A stand-in gave these results, so they say nothing about WinCC OA.**\n\n{outcome}");
        }
        outcome
    }
}

/// Nothing is cut, as the page is a record.
fn section<const N: usize>(
    title: &str,
    headings: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    let count = rows.len();
    format!("## {title} ({count})\n\n{}", if count == 0 { "None.".to_owned() } else { table(headings, rows) })
}
