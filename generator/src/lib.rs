//! Finds the inputs that cover a function: search, path conditions and solvers.

mod blockers;
mod candidate;
mod describe;
mod distance;
mod duel;
mod findings;
mod flow;
mod knowledge;
mod mining;
mod objects;
mod random;
mod result;
mod run;
mod samples;
mod scout;
mod search;
mod select;
mod shrink;
mod solve;
mod substitution;
mod term;
mod trace;

use std::sync::Arc;
use std::time::Duration;

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, Limits};

pub use crate::duel::{Contrast, Counterparts, Difference, Rival, Unrenamed, Verdict, duel, is_proved_same};
use crate::findings::unreachable;
pub use crate::knowledge::Knowledge;
pub use crate::mining::mine;
pub use crate::result::{Blocker, Exploration, Finding, Pruning, Test};
use crate::run::Runner;
use crate::search::Search;
pub use crate::search::sharpen::{Survivor, sharpen};
pub use crate::solve::smt::{Backend, serve as serve_solver};

/// The search looks at many short runs rather than a few long ones.
const SEARCH_LIMITS: Limits = Limits { steps: 100_000, ..Limits::TEST };

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    /// Scales the work spent on a function; 1 is the default. Work is counted, not timed.
    pub effort: f64,
    /// A safety net, past which the result depends on the machine.
    pub time_limit: Duration,
    pub backend: Backend,
    pub strategies: Strategies,
    pub knowledge: Arc<Knowledge>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategies {
    #[default]
    All,
    /// Random inputs with no feedback: the baseline of benchmarks.
    RandomOnly,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            seed: 0,
            effort: 1.0,
            time_limit: Duration::from_secs(60),
            backend: Backend::default(),
            strategies: Strategies::default(),
            knowledge: Arc::default(),
        }
    }
}

/// What is known about a function besides its code.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Scenarios to start from.
    pub seeds: Vec<Scenario>,
    /// Tests that exist already. What they cover needs no new test.
    pub kept: Vec<Scenario>,
}

pub fn explore(program: &dyn Program, id: FunctionId, hints: &Hints, settings: &Settings) -> Exploration {
    let function = program.function(id);
    let mut search = Search::new(
        Runner { program, function, knowledge: &settings.knowledge, limits: SEARCH_LIMITS, rival: None },
        settings,
    );
    search.explore(hints, settings);

    let chosen = select::choose(&search, &hints.kept);
    let tests = chosen.into_iter().map(|chosen| describe::test(program, &search.corpus.graph, chosen)).collect();
    let mut findings = findings::findings(&search);
    let impossible = unreachable::outcomes(&mut search);
    findings.extend(impossible.iter().map(|outcome| unreachable::finding(function, *outcome)));
    let (blockers, pruning) = blockers::blockers(&search, &impossible);
    Exploration { tests, findings, blockers, pruning, timed_out: search.is_late() }
}
