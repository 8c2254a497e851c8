//! Giving the generated tests of format 1 their action logs.

use rayon::prelude::*;
use semipure_oracle::suite::{Case, FunctionTests};
use semipure_oracle::{observe, replay};
use semipure_purify::Analysis;
use semipure_runtime::FunctionId;

use crate::host::Activity;
use crate::replay::Standing;
use crate::store::Suites;
use crate::text::counted;
use crate::workspace::Workspace;

/// Records each such test anew from its own input. One that fails stays as it is, so that the failure is seen.
pub fn upgrade_suites(workspace: &Workspace, analysis: &Analysis, suites: &mut Suites) {
    let selected = suites.current.iter_mut().filter(|(path, _)| workspace.selects(path));
    let functions = selected.flat_map(|(path, suite)| suite.functions.iter_mut().map(move |stored| (path, stored)));
    let outdated: Vec<_> = functions.filter(|(_, stored)| stored.tests.iter().any(is_outdated)).collect();
    let upgrade = |(path, stored): (&String, &mut FunctionTests)| {
        let Standing::Present(function) = Standing::of(workspace.project(), path, stored) else { return 0 };
        let task = Activity::Replaying.of(workspace.project(), function);
        workspace.host().guard(task, || upgrade_tests(workspace, analysis, function, stored)).unwrap_or_default()
    };
    let count: usize = outdated.into_par_iter().with_max_len(1).map(upgrade).sum();
    if count > 0 {
        workspace.host().note(format_args!("gave {} of format 1 the actions of today's code", counted(count, "test")));
    }
}

fn is_outdated(case: &Case) -> bool {
    !case.is_exhaustive() && !case.is_kept_by_hand()
}

fn upgrade_tests(
    workspace: &Workspace,
    analysis: &Analysis,
    function: FunctionId,
    stored: &mut FunctionTests,
) -> usize {
    let mut count = 0;
    for case in stored.tests.iter_mut().filter(|case| is_outdated(case)) {
        let replayed = replay(&workspace.translation, function, case);
        if replayed.holds()
            && let Some(scenario) = &replayed.scenario
            && let Ok(new) = observe(&workspace.translation, analysis, scenario, "")
        {
            *case = Case { name: case.name.clone(), when: case.when.clone(), ..new }.sealed();
            count += 1;
        }
    }
    count
}
