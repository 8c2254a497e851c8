//! Judging the tests by `confidence.fail_below`.

use semipure_report::Gate;

use super::Checked;
use crate::text::counted;
use crate::workspace::Workspace;

/// The tests that score too little.
#[derive(Default)]
pub struct Doubts {
    count: usize,
    /// The lowest score, and the test that has it.
    lowest: Option<(f64, String)>,
}

impl Doubts {
    pub fn add(&mut self, workspace: &Workspace, checked: &[Checked]) {
        for function in checked.iter().filter(|function| function.is_selected) {
            let scores = function.tests.iter().filter_map(|test| Some((test.case, test.rated.as_ref()?.score.value)));
            for (case, score) in scores.filter(|(_, score)| workspace.repository.config.confidence.fails(*score)) {
                self.count += 1;
                if self.lowest.as_ref().is_none_or(|(lowest, _)| score < *lowest) {
                    self.lowest = Some((score, format!("{}: {} ({})", function.stored.name, case.name, function.path)));
                }
            }
        }
    }

    /// There is no gate unless the limit is set. It says so if a test scores less.
    pub fn gate(&self, workspace: &Workspace) -> Option<Gate> {
        let least = workspace.repository.config.confidence.fail_below?;
        let mut detail = format!("every test has a confidence of at least {least}");
        if let Some((score, test)) = &self.lowest {
            let count = counted(self.count, "test");
            detail = format!("confidence.fail_below is missed by {count}; the lowest is {test} with {score:.2}");
            workspace.host().note(&detail);
        }
        Some(Gate { name: "confidence.fail_below".to_owned(), passed: self.count == 0, detail })
    }
}

pub fn confidence_gate(workspace: &Workspace, checked: &[Checked]) -> Option<Gate> {
    let mut doubts = Doubts::default();
    doubts.add(workspace, checked);
    doubts.gate(workspace)
}
