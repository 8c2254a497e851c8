//! What the caller tells a search.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use semipure_runtime::scenario::Scenario;
use semipure_runtime::{ClassId, Type};

use super::shared::Shared;
use super::switches::Switch;
use crate::input::candidate::Candidate;
use crate::input::exports::Exports;
use crate::solve::smt::Backend;

/// These settings apply to the search of each function.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The same seed gives the same tests.
    pub seed: u64,
    /// This scales the work spent on a function; 1 is the default. Work is counted, not timed.
    pub effort: f64,
    /// This is a safety net, past which the result depends on the machine.
    pub time_limit: Duration,
    /// This says where Z3 runs.
    pub backend: Backend,
    /// This chooses between the real search and the baseline of benchmarks.
    pub strategies: Strategies,
    /// All the searches in one repository share this.
    pub knowledge: Arc<Knowledge>,
}

/// A search proposes its inputs with these strategies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategies {
    /// Every strategy takes part.
    #[default]
    All,
    /// Inputs are random and get no feedback, which is the baseline of benchmarks.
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

/// Hints hold what is known about a function besides its code.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The search starts from these scenarios.
    pub seeds: Vec<Scenario>,
    /// These tests exist already, so what they cover needs no new test.
    pub kept: Vec<Scenario>,
}

/// Knowledge holds what a repository's datapoint exports tell, and how its costly objects are built.
#[derive(Default)]
pub struct Knowledge {
    pub(crate) exports: Exports,
    /// For each class whose objects are hard to build, a call of its constructor that succeeds.
    pub(crate) constructions: Shared<ClassId, Option<Candidate>>,
    switched_off: Vec<Switch>,
}

impl fmt::Debug for Knowledge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Knowledge").field("datapoints", &self.exports.datapoints).finish_non_exhaustive()
    }
}

impl Knowledge {
    /// Makes it from the plant's datapoints. `element_types` takes the path after a datapoint's name, such as `state.on`.
    pub fn new(
        datapoints: Vec<String>,
        element_types: impl Fn(&str) -> Option<Type> + Send + Sync + 'static,
    ) -> Knowledge {
        Knowledge { exports: Exports::new(datapoints, Box::new(element_types)), ..Knowledge::default() }
    }

    /// Gives it the plant's datapoints with their types, in place of the bare names. `has_element` takes a type and a path.
    /// A test then names a datapoint only if that has the elements which the code uses.
    pub fn with_typed_datapoints(
        self,
        datapoints: Vec<(String, String)>,
        has_element: impl Fn(&str, &str) -> bool + Send + Sync + 'static,
    ) -> Knowledge {
        Knowledge { exports: self.exports.with_layouts(datapoints, Box::new(has_element)), ..self }
    }

    /// Switches these parts off in all the searches that share it.
    pub fn without(self, switched_off: Vec<Switch>) -> Knowledge {
        Knowledge { switched_off, ..self }
    }

    pub(crate) fn is_on(&self, switch: Switch) -> bool {
        !self.switched_off.contains(&switch)
    }
}
