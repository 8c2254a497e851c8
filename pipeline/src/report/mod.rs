//! Filling in the report.

mod by_hand;
mod coverage;
pub mod documents;
mod draft;
mod files;
mod functions;
mod limitations;
pub mod native;
mod remedy;
mod supplement;

use semipure_oracle::native::Record;
use semipure_purify::Twins;
use semipure_report::{self as report, DroppedTest, Report, Supplement};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;

pub use self::by_hand::ByHand;
pub use self::coverage::coverage_alone;
use self::coverage::{CodeLines, Coverage};
pub use self::draft::Draft;
use crate::findings::Findings;
use crate::replay::{Checked, Replayed};
use crate::store::{Memo, Memos};
use crate::workspace::Workspace;

/// What is known of the selected code before any test.
pub struct StaticAnalysis<'w> {
    pub twins: Twins<'w>,
    name_choices: Vec<report::NameChoice>,
}

/// What exploring and replaying gave.
#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub checked: &'a [Checked<'a>],
    pub memos: &'a Memos,
    pub findings: &'a Findings,
    pub dropped: &'a [DroppedTest],
    pub hand_written: Option<&'a ByHand>,
}

impl<'w> StaticAnalysis<'w> {
    pub fn new(workspace: &'w Workspace) -> StaticAnalysis<'w> {
        let twins = Twins::new(workspace.project(), workspace.modules());
        StaticAnalysis { twins, name_choices: limitations::name_choices(workspace) }
    }

    /// Gives the report of a scan, which has no tests.
    pub fn report_of_scan(&self, workspace: &Workspace) -> (Report, Supplement) {
        let mut draft = Draft::new(self, None, workspace.record.as_ref());
        workspace.map_parts(workspace.functions(), |_| 1, |part, ids| draft.add(part, &ids, &[], &[])).for_each(drop);
        draft.finish(workspace, &Findings::default(), None)
    }

    /// With a `record`, it also tells how the tests ended on WinCC OA.
    pub fn report(&self, workspace: &Workspace, results: Results, record: Option<&Record>) -> (Report, Supplement) {
        let mut draft = Draft::new(self, Some(results.memos), record);
        draft.add(workspace, &workspace.functions(), results.checked, results.dropped);
        draft.finish(workspace, results.findings, results.hand_written)
    }
}

/// One function as its own tests alone cover it.
pub fn function_alone(
    workspace: &Workspace,
    id: FunctionId,
    tests: &[Replayed],
    memo: &Memo,
) -> (report::Function, Vec<report::Finding>) {
    let coverage = Coverage::of(tests.iter().filter(|test| test.replay.holds()).map(|test| &test.replay.footprint));
    let mut described = functions::described(workspace, id, &tests.iter().collect::<Vec<_>>(), Some(memo)).0;
    functions::add_coverage(&mut described, &CodeLines::of(workspace.translation.function(id)), &coverage);
    (described, Findings::of_function(workspace, id, memo).plain(workspace))
}
