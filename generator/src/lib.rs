//! Finds the inputs that cover a function: search, path conditions and solvers.

mod result;

use std::time::Duration;

use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Input, Invocation, Scenario};

pub use result::{Blocker, Exploration, Finding, Pruning, Test};

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    /// Scales the work spent on a function; 1 is the default. Work is counted, not timed.
    pub effort: f64,
    /// A safety net, past which the result depends on the machine.
    pub time_limit: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { seed: 0, effort: 1.0, time_limit: Duration::from_secs(60) }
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

pub fn explore(program: &dyn Program, function: FunctionId, _: &Hints, _: &Settings) -> Exploration {
    let blank =
        |parameter: &semipure_runtime::ir::Parameter| Input::Value(semipure_runtime::Value::default_of(parameter.ty));
    let call = Invocation { function, arguments: program.function(function).parameters.iter().map(blank).collect() };
    let scenario = Scenario { facts: Vec::new(), globals: Vec::new(), setup: Vec::new(), receiver: None, call };
    let test = Test { scenario, conditions: Vec::new(), circumstance: String::new(), result: None };
    Exploration { tests: vec![test], ..Exploration::default() }
}
