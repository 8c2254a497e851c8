//! What the exploration of one function gives.

use semipure_runtime::FunctionId;
use semipure_runtime::scenario::Scenario;

#[derive(Clone, Debug, Default)]
pub struct Exploration {
    /// Scenarios that return or end in the script's own `throw`: few, small, and in the order of the source.
    pub tests: Vec<Test>,
    /// One for each faulty line and kind.
    pub findings: Vec<Finding>,
    /// What stands in the way of the branches that no test covers, most branches first.
    pub blockers: Vec<Blocker>,
    /// How many calls of the outside and objects the runs met, and how many of those no missed branch depends on.
    pub pruning: Pruning,
    /// Whether the clock cut the search short, so that another run may give other tests.
    pub timed_out: bool,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub scenario: Scenario,
    /// The decisions of the function itself on this path, each as a CTRL condition over the inputs.
    pub conditions: Vec<String>,
    /// What sets it apart from the other tests, in lower-case words, such as `level is above 90`. May be empty.
    pub circumstance: String,
    /// The result as a CTRL expression over the inputs, if it depends on them in a way that can be written.
    pub result: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// `index-out-of-range`, `division-by-zero`, `missing-key`, `null-pointer`, `impossible-conversion`,
    /// `wrong-arguments`, `undefined-name`, `endless-loop`, `unreachable-branch` or `assertion-violated`.
    pub kind: &'static str,
    /// Where the fault is, which may be in a callee.
    pub function: FunctionId,
    pub line: u32,
    pub message: String,
    /// A minimal scenario that shows it; none where no run fails, as with an unreachable branch.
    pub scenario: Option<Scenario>,
    /// From 0 to 100: how likely it is that the fault is real, judging by what the input that causes it looks like.
    pub plausibility: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocker {
    /// `external-call`, `object`, `loop-bound`, `solver-limit`, `fault` or `unsupported`.
    pub kind: &'static str,
    /// The function, class, built-in or construct.
    pub name: String,
    pub line: u32,
    /// How many uncovered branches lie behind it.
    pub branches: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pruning {
    pub outside_calls: usize,
    pub outside_calls_pruned: usize,
    pub objects: usize,
    pub objects_pruned: usize,
}
