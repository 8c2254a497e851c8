//! Which loop a run was in when it ran out of steps.

use semipure_runtime::ir::Function;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, Limits, Machine, Tracker};

use crate::exec::run::Run;
use crate::exec::runner::Runner;
use crate::input::samples::number;

/// The first line of the loop, if the inputs are too small to explain a long run.
pub(super) fn place(runner: Runner, run: &Run) -> Option<(FunctionId, u32)> {
    if (0..run.variables.len()).any(|variable| number(run.value_of(variable)).is_some_and(|it| it.abs() > 100.0)) {
        return None;
    }
    let mut tracker = LoopTracker::default();
    let mut machine = Machine::new(runner.program, runner.limits).without_action_log().tracked_by(&mut tracker);
    machine.arrange(&run.candidate.to_scenario()).and_then(|parts| machine.perform(&parts)).err()?;
    drop(machine);
    tracker.settled.map(|(_, line, function)| (function, line))
}

/// Gives the run's scenario, if a test of it would not end either. That takes long, so nothing tracks it.
pub(super) fn confirmed(runner: Runner, run: &Run) -> Option<Scenario> {
    let scenario = run.candidate.to_scenario();
    let mut machine = Machine::new(runner.program, Limits::TEST).without_action_log();
    let raised = machine.arrange(&scenario).and_then(|parts| machine.perform(&parts)).err()?;
    if super::is_endless(&raised) { Some(scenario) } else { None }
}

/// Late in the run, the first statement of the outermost call that still runs any is the head of the loop.
#[derive(Default)]
struct LoopTracker {
    depth: usize,
    statements: u64,
    /// Of the statements since the count last doubled, and of those in the doubling before.
    first: Option<(usize, u32, FunctionId)>,
    settled: Option<(usize, u32, FunctionId)>,
}

impl Tracker for LoopTracker {
    fn enter(&mut self, _: &Function) {
        self.depth += 1;
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }

    fn statement(&mut self, function: &Function, index: u32) {
        self.statements += 1;
        if self.statements.is_power_of_two() {
            self.settled = self.first.take();
        }
        if !function.is_model {
            let here = (self.depth, function.statements[index as usize].line, function.id);
            self.first = Some(self.first.map_or(here, |first| first.min(here)));
        }
    }
}
