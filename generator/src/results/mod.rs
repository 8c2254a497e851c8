//! What a finished search gives: the tests chosen from its runs, the findings, and what blocked the rest.

pub(crate) mod believable;
mod blockers;
mod comparisons;
pub(crate) mod describe;
mod explain;
pub(crate) mod exploration;
pub(crate) mod findings;
pub(crate) mod kinds;
mod receivers;
pub(crate) mod select;
pub(crate) mod shown;
pub(crate) mod shrink;
mod sides;

use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;

use self::exploration::Exploration;
use self::findings::unreachable;
use crate::exec::runner::Runner;
use crate::exec::symbolic::checkpoint::Checkpoints;
use crate::input::limits::{LIMITS_WITH_AN_OBJECT, SEARCH_LIMITS};
use crate::search::Search;
use crate::search::settings::{Hints, Settings, Strategies};
use crate::search::switches::Switch;

/// Searches for the inputs that cover a function, and for those that make it fail.
pub fn explore(program: &dyn Program, id: FunctionId, hints: &Hints, settings: &Settings) -> Exploration {
    let function = program.function(id);
    let runner = Runner::new(program, function, &settings.knowledge.exports, LIMITS_WITH_AN_OBJECT);
    let start = receivers::start(runner, settings);
    let runner = if start.is_some() { runner } else { Runner { limits: SEARCH_LIMITS, ..runner } };
    let has_checkpoints = settings.knowledge.is_on(Switch::Checkpoints);
    let checkpoints = start.clone().filter(|_| has_checkpoints).map(Checkpoints::new);
    let mut search = Search::new(Runner { checkpoints: checkpoints.as_ref(), ..runner }, settings);
    search.start = start;
    search.explore(hints, settings);

    let (mut tests, runs): (Vec<_>, Vec<_>) = select::choose(&search, hints).into_iter().unzip();
    let mut findings = findings::findings(&mut search);
    let impossible = unreachable::edges(&mut search);
    findings.extend(impossible.iter().map(|edge| unreachable::finding(function, *edge)));
    explain::missed_edges(&search, &impossible);
    let (blockers, pruning) = blockers::blockers(&search, &impossible);
    if settings.strategies == Strategies::All {
        let kept = hints.kept.iter().map(|scenario| (scenario, None));
        let existing = kept.chain(tests.iter().map(|test| &test.scenario).zip(runs)).collect();
        let added = comparisons::missing_tests(&mut search, existing, settings.effort);
        tests.extend(added);
    }
    Exploration { tests, findings, blockers, pruning, timed_out: search.is_late() }
}
