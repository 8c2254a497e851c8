//! Differential execution: two versions of a function on the same symbolic inputs and environment.
//!
//! A run plays the new version and then the old one, so its path holds the decisions of both, and last that their
//! outputs were equal. Flipping any of those constraints looks for a difference.

mod proof;

use std::rc::Rc;

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, Limits};

use crate::exec::old_version::OldVersion;
use crate::exec::outputs::OutputDifference;
use crate::exec::run::Run;
use crate::exec::runner::Runner;
use crate::input::limits::SEARCH_LIMITS;
use crate::results::shrink::shrink;
use crate::search::Search;
use crate::search::settings::{Hints, Settings};

/// This is what the comparison of two versions has shown.
#[derive(Clone, Debug)]
pub enum Equivalence {
    /// Every path was compared.
    Same,
    /// Each of these outputs differs on a minimal input, confirmed by playing both versions without the search.
    Differs(Vec<Difference>),
    /// Neither a proof nor a difference was found.
    Undecided,
}

/// The versions disagree on this input.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The input is given in the names of the new version.
    pub scenario: Scenario,
    /// This is the output that differs.
    pub contrast: OutputDifference,
}

const MAX_DIFFERENCES: usize = 3;

fn start<'p>(
    program: &'p dyn Program,
    function: FunctionId,
    old_version: OldVersion<'p>,
    settings: &'p Settings,
) -> Search<'p> {
    let (function, exports) = (program.function(function), &settings.knowledge.exports);
    Search::new(Runner { program, function, exports, limits: SEARCH_LIMITS, old_version: Some(old_version) }, settings)
}

fn proves_same(search: &mut Search) -> bool {
    proof::compares_every_path(search) && search.corpus.differences.is_empty()
}

/// Tells whether [`compare_versions`] would give [`Equivalence::Same`], without the search for a difference.
pub fn is_proved_same(
    program: &dyn Program,
    function: FunctionId,
    old_version: OldVersion,
    settings: &Settings,
) -> bool {
    proves_same(&mut start(program, function, old_version, settings))
}

/// Compares two versions of a function: it tries to prove them the same, and else searches for inputs that part them.
pub fn compare_versions(
    program: &dyn Program,
    function: FunctionId,
    old_version: OldVersion,
    hints: &Hints,
    settings: &Settings,
) -> Equivalence {
    let mut search = start(program, function, old_version, settings);
    if proves_same(&mut search) {
        return Equivalence::Same;
    }
    search.explore(hints, settings);
    let mut runs: Vec<Rc<Run>> = search.corpus.differences.values().cloned().collect();
    runs.sort_by_cached_key(|run| (!run.is_test(), run.cost()));
    let mut differences: Vec<Difference> = Vec::new();
    for found in runs.into_iter().filter_map(|run| confirmed(search.runner, run)).take(MAX_DIFFERENCES) {
        if differences.iter().all(|known| known.scenario != found.scenario) {
            differences.push(found);
        }
    }
    if differences.is_empty() { Equivalence::Undecided } else { Equivalence::Differs(differences) }
}

fn confirmed(runner: Runner, run: Rc<Run>) -> Option<Difference> {
    let place = |run: &Run| run.difference.as_ref().map(|difference| (difference.place().to_owned(), run.is_test()));
    let small = shrink(runner, run.clone(), &|other| place(other) == place(&run));
    [small, run].iter().find_map(|run| {
        let scenario = run.candidate.to_scenario();
        let difference = Runner { limits: Limits::TEST, ..runner }.replay(&scenario).difference?;
        Some(Difference { scenario, contrast: difference })
    })
}
