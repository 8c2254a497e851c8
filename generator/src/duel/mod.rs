//! Two versions of a function on the same symbolic inputs and environment.
//!
//! A run plays the new version and then the old one, so its path holds the decisions of both, and last that their
//! outputs were equal. Flipping any of those steps looks for a difference.

mod counterparts;
mod outputs;
mod proof;

use std::rc::Rc;

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, Limits};

pub use self::counterparts::{Counterparts, Unrenamed};
pub(crate) use self::outputs::Outputs;
use crate::run::{Run, Runner};
use crate::search::Search;
use crate::shrink::shrink;
use crate::{Hints, SEARCH_LIMITS, Settings};

/// The old version, as seen from the new one.
#[derive(Clone, Copy)]
pub struct Rival<'r> {
    pub program: &'r dyn Program,
    pub function: FunctionId,
    pub counterparts: &'r dyn Counterparts,
    /// The lines of the new version that differ or call something that does. Empty if that is not known.
    pub changed_lines: &'r [u32],
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Every path was compared.
    Same,
    /// With a minimal input for each output that differs, confirmed by playing both versions without the search.
    Differs(Vec<Difference>),
    Undecided,
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// In the names of the new version.
    pub scenario: Scenario,
    pub contrast: Contrast,
}

/// One output on which the versions disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    /// `result`, or the variable, field or effect.
    pub subject: String,
    pub old: String,
    pub new: String,
}

const MOST_DIFFERENCES: usize = 3;

fn start<'p>(program: &'p dyn Program, function: FunctionId, rival: Rival<'p>, settings: &'p Settings) -> Search<'p> {
    let (function, knowledge) = (program.function(function), &settings.knowledge);
    Search::new(Runner { program, function, knowledge, limits: SEARCH_LIMITS, rival: Some(rival) }, settings)
}

fn proves_same(search: &mut Search) -> bool {
    proof::compares_every_path(search) && search.corpus.differences.is_empty()
}

/// Whether a duel would end in [`Verdict::Same`], without the search for a difference.
pub fn is_proved_same(program: &dyn Program, function: FunctionId, rival: Rival, settings: &Settings) -> bool {
    proves_same(&mut start(program, function, rival, settings))
}

pub fn duel(program: &dyn Program, function: FunctionId, rival: Rival, hints: &Hints, settings: &Settings) -> Verdict {
    let mut search = start(program, function, rival, settings);
    if proves_same(&mut search) {
        return Verdict::Same;
    }
    search.explore(hints, settings);
    let mut runs: Vec<Rc<Run>> = search.corpus.differences.values().cloned().collect();
    runs.sort_by_cached_key(|run| (!run.is_test(), run.cost()));
    let mut differences: Vec<Difference> = Vec::new();
    for found in runs.into_iter().filter_map(|run| confirmed(search.runner, run)).take(MOST_DIFFERENCES) {
        differences.extend(differences.iter().all(|known| known.scenario != found.scenario).then_some(found));
    }
    if differences.is_empty() { Verdict::Undecided } else { Verdict::Differs(differences) }
}

fn confirmed(runner: Runner, run: Rc<Run>) -> Option<Difference> {
    let place = |run: &Run| run.contrast.as_ref().map(|contrast| (contrast.place().to_owned(), run.is_test()));
    let small = shrink(runner, run.clone(), &|other| place(other) == place(&run));
    [small, run].iter().find_map(|run| {
        let scenario = run.candidate.to_scenario();
        let contrast = Runner { limits: Limits::TEST, ..runner }.replay(&scenario).contrast?;
        Some(Difference { scenario, contrast })
    })
}

impl Contrast {
    /// The subject without the key of an effect, which varies with the inputs.
    pub(crate) fn place(&self) -> &str {
        self.subject.split('[').next().unwrap_or_default()
    }
}
