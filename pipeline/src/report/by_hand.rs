//! What the hand-written tests add to a report.

use std::collections::BTreeSet;

use semipure_report::{self as report, Supplement, TestResult};

use super::coverage::{CodeLines, Coverage};
use crate::hand_written::{HandWritten, ScriptRun};
use crate::workspace::Workspace;

/// Their results and their coverage. The project that they ran in is as large as the workspace's, and is let go.
pub struct ByHand {
    results: Vec<TestResult>,
    coverage: Coverage,
}

impl ByHand {
    pub fn new(workspace: &Workspace, tests: HandWritten) -> ByHand {
        let coverage = Coverage::of(tests.runs.iter().flat_map(ScriptRun::executed));
        ByHand {
            coverage: coverage.carried_over(&tests.runner.translation, &workspace.translation),
            results: tests.runs.into_iter().flat_map(|run| run.results).collect(),
        }
    }

    /// `code` goes with the report's functions by position, and `generated` is what their stored tests cover.
    pub(super) fn add_to<'c>(
        &self,
        workspace: &Workspace,
        code: impl Iterator<Item = &'c CodeLines>,
        generated: &Coverage,
        supplement: &mut Supplement,
    ) {
        let by_hand = &self.coverage;
        let mut summary = report::HandWritten::default();
        summary.tests.clone_from(&self.results);
        summary.passed = self.results.iter().filter(|test| test.passed()).count();
        summary.failed = summary.tests.len() - summary.passed;

        // Two functions may share a line, which counts once.
        let (mut lines_by_hand, mut lines_generated) = (BTreeSet::new(), BTreeSet::new());
        for (code, notes) in code.zip(&mut supplement.functions) {
            let module = workspace.project().module(code.id.module);
            if module.is_guidance {
                continue;
            }
            notes.lines_by_hand = by_hand.lines(code);
            notes.branches_by_hand = by_hand.branches(code);
            summary.branches_covered += notes.branches_by_hand;
            summary.branches_covered_together += by_hand.branches_with(generated, code);
            lines_generated.extend(generated.executed_lines(code).map(|(line, _)| (&module.path, line)));
            for (line, tests) in by_hand.executed_lines(code) {
                lines_by_hand.insert((&module.path, line));
                supplement.lines.entry(module.path.clone()).or_default().entry(line).or_default().by_hand = tests;
            }
        }
        summary.lines_covered = lines_by_hand.len();
        summary.lines_covered_together = lines_by_hand.union(&lines_generated).count();
        supplement.hand_written = Some(summary);
    }
}
