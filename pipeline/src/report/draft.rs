//! The report while it is filled in, part by part. Only the coverage has to wait for the end, as the tests of any
//! file may reach a function.

use std::collections::{BTreeMap, HashMap, HashSet};

use rayon::prelude::*;
use semipure_oracle::confidence::ClassStatistics;
use semipure_oracle::native::Record;
use semipure_report::{self as report, DroppedTest, Line, Report, Supplement};
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;

use super::coverage::{CodeLines, Coverage};
use super::limitations::Tallies;
use super::native::NativeFailures;
use super::{ByHand, StaticAnalysis, files, functions, native, supplement};
use crate::findings::Findings;
use crate::replay::{Checked, Replayed, Standing};
use crate::store::{Memo, Memos};
use crate::workspace::{Workspace, place};

pub struct Draft<'a> {
    analysis: &'a StaticAnalysis<'a>,
    /// A scan has none.
    memos: Option<&'a Memos>,
    record: Option<&'a Record>,
    report: Report,
    supplement: Supplement,
    /// For each of the report's functions, its lines and the lowest φ on each.
    code: Vec<(CodeLines, Vec<(u32, f64)>)>,
    /// These are of the tests that hold, and of the others.
    coverage: Coverage,
    failing: Coverage,
    statistics: ClassStatistics,
    limitations: Tallies,
    native_failures: NativeFailures,
}

impl<'a> Draft<'a> {
    /// With a `record`, it also tells how the tests ended on WinCC OA.
    pub fn new(analysis: &'a StaticAnalysis<'a>, memos: Option<&'a Memos>, record: Option<&'a Record>) -> Draft<'a> {
        Draft {
            analysis,
            memos,
            record,
            report: Report::default(),
            supplement: Supplement::default(),
            code: Vec::new(),
            coverage: Coverage::default(),
            failing: Coverage::default(),
            statistics: ClassStatistics::default(),
            limitations: Tallies::default(),
            native_failures: NativeFailures::default(),
        }
    }

    /// Adds the next selected functions, with all their tests and those of these that could not be rendered.
    pub fn add(&mut self, workspace: &Workspace, ids: &[FunctionId], checked: &[Checked], dropped: &[DroppedTest]) {
        let (project, analysis) = (workspace.project(), self.analysis.twins.analysis());
        let tests = emitted(checked, dropped);
        for test in tests.values().flatten() {
            let coverage = if test.replay.holds() { &mut self.coverage } else { &mut self.failing };
            coverage.add(&test.replay.footprint);
        }
        self.add_outcomes(workspace, checked, dropped);
        self.limitations.add(workspace, analysis, ids);

        let describe = |id: &FunctionId| {
            let (path, name) = place(project, *id);
            let memo = self.memos.and_then(|memos| memos.get(path)?.get(&name));
            let tests = tests.get(id).map_or(&[][..], Vec::as_slice);
            let (mut function, assessment) = functions::described(workspace, *id, tests, memo);
            function.dependencies = functions::dependencies(analysis, *id);
            if self.memos.is_some() && function.tests == 0 && function.reason.is_none() {
                function.reason = Some(functions::why_untested(&function, memo, dropped));
            }
            (*id, function, assessment, supplement::notes(project, tests))
        };
        // A parameterised test is listed for the sake of its stored tests. It is no code that wants testing.
        let is_test_code = |id: &FunctionId| project.module(id.module).is_guidance;
        let listed: Vec<_> = ids.iter().filter(|id| !is_test_code(id) || tests.contains_key(id)).collect();
        let described: Vec<_> = listed.into_par_iter().with_max_len(16).map(describe).collect();
        for (id, function, assessment, notes) in described {
            if !is_test_code(&id) {
                self.statistics.add(&function.file, &assessment);
            }
            supplement::add_classes(&mut self.supplement, &function.file, &function.name, &assessment);
            self.supplement.functions.push(notes);
            self.code
                .push((CodeLines::of(workspace.translation.function(id)), assessment.lines().into_iter().collect()));
            self.report.functions.push(function);
        }
    }

    fn add_outcomes(&mut self, workspace: &Workspace, checked: &[Checked], dropped: &[DroppedTest]) {
        self.report.dropped_tests.extend_from_slice(dropped);
        for function in checked.iter().filter(|function| function.is_selected) {
            self.report.stranded_tests.extend(stranded(function));
            self.report.totals.tests_failed += function.failed();
        }
        if let Some(record) = self.record {
            self.native_failures.add(workspace, record, checked);
        }
    }

    pub fn finish(
        mut self,
        workspace: &Workspace,
        findings: &Findings,
        hand_written: Option<&ByHand>,
    ) -> (Report, Supplement) {
        let lines = self.add_coverage(workspace);
        let Draft { analysis, memos, record, mut report, mut supplement, code, coverage, statistics, .. } = self;
        let settings = &workspace.repository.config.confidence;
        report.name = workspace.repository.name();
        report.explored = memos.is_some();
        report.files = files::described(workspace, lines);
        report.totals = report::Totals {
            tests_failed: report.totals.tests_failed,
            ..files::totals(&report.files, &report.functions)
        };
        report.trust = report::Trust {
            doubtful_below: settings.doubtful_below,
            fail_below: settings.fail_below,
            ..statistics.trust(&workspace.evidence)
        };
        report.limitations = self.limitations.ranked(statistics.assumed());
        report.name_choices = analysis.name_choices.clone();
        report.findings = findings.plain(workspace);
        supplement::add_selection(workspace, &mut supplement);
        if let Some(memos) = memos {
            add_searches(workspace, memos, &mut report, &mut supplement);
        }
        if let Some(tests) = hand_written {
            let code = code.iter().map(|(code, _)| code);
            tests.add_to(workspace, code, &coverage, &mut supplement);
        }
        if let Some(record) = record {
            native::add_names(record, &mut report);
            supplement.causes.extend(native::add_results(workspace, record, &self.native_failures, &mut report));
        }
        (report, supplement)
    }

    /// Gives the lines of each file.
    fn add_coverage(&mut self, workspace: &Workspace) -> HashMap<String, BTreeMap<u32, Line>> {
        let mut lines: HashMap<_, BTreeMap<_, _>> = HashMap::new();
        for (function, (code, phi)) in self.report.functions.iter_mut().zip(&self.code) {
            functions::add_coverage(function, code, &self.coverage);
            supplement::add_failing(&mut self.supplement, &function.file, self.failing.executed_lines(code));
            if workspace.project().module(code.id.module).is_guidance {
                (function.lines, function.lines_covered, function.branches, function.branches_covered) = (0, 0, 0, 0);
            } else {
                self.coverage.add_lines(code, phi, lines.entry(function.file.clone()).or_default());
            }
        }
        lines
    }
}

/// The tests of the selected files, but for those that could not be rendered.
fn emitted<'a>(checked: &'a [Checked], dropped: &[DroppedTest]) -> HashMap<FunctionId, Vec<&'a Replayed<'a>>> {
    let dropped: HashSet<_> = dropped.iter().map(|test| (test.file.as_str(), &test.function, &test.test)).collect();
    let tests = |function: &'a Checked| {
        let is_emitted = |test: &&Replayed| !dropped.contains(&(function.path, &function.stored.name, &test.case.name));
        Some((function.function()?, function.tests.iter().filter(is_emitted).collect()))
    };
    checked.iter().filter(|function| function.is_selected).filter_map(tests).collect()
}

fn stranded(function: &Checked) -> Vec<DroppedTest> {
    let reason = match &function.standing {
        Standing::Present(_) => return Vec::new(),
        Standing::Changed(_, signature) => format!("its signature is now {signature}"),
        Standing::Removed => "the function is gone".to_owned(),
    };
    let test = |case: &semipure_oracle::suite::Case| DroppedTest {
        file: function.path.to_owned(),
        function: function.stored.name.clone(),
        test: case.name.clone(),
        reason: reason.clone(),
    };
    function.stored.tests.iter().map(test).collect()
}

fn add_searches(workspace: &Workspace, memos: &Memos, report: &mut Report, supplement: &mut Supplement) {
    let selected = memos.iter().filter(|(path, _)| workspace.selects(path)).flat_map(|(_, memos)| memos.values());
    for Memo { pruning, .. } in selected {
        report.pruning.outside_calls += pruning.outside_calls;
        report.pruning.outside_calls_pruned += pruning.outside_calls_pruned;
        report.pruning.objects += pruning.objects;
        report.pruning.objects_pruned += pruning.objects_pruned;
    }
    let has_memo = |it: &&report::Function| memos.get(&it.file).is_some_and(|memos| memos.contains_key(&it.name));
    supplement.functions_not_searched = report.functions.len() - report.functions.iter().filter(has_memo).count();
}
