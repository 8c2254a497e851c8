//! What a test arranges: each value that its outcome depends on, defaults too, and nothing else.

use bstr::ByteSlice;
use semipure_runtime::Value;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Fact, Scenario};

use crate::exec::run::{ConstraintKind, PathConstraint, Run};
use crate::exec::runner::Runner;
use crate::input::candidate::{Source, Variable};
use crate::input::samples;

/// A shorter text may be in another by chance.
const SHORTEST_NAME: usize = 4;

/// The terms that each part of a run in detail rests on, marked by tag.
pub(super) struct Relevance {
    outputs: Vec<bool>,
    own_decisions: Vec<bool>,
    /// These are the decisions of the call, callees included. Those of its arrangement are not.
    decisions: Vec<bool>,
    /// This adds the models' decisions and the operations that could fail.
    path: Vec<bool>,
}

impl Relevance {
    pub(super) fn of(run: &Run) -> Relevance {
        let below = |is_wanted: fn(&PathConstraint) -> bool| {
            run.terms.marked_below(run.path.iter().filter(|it| is_wanted(it)).map(|constraint| constraint.condition))
        };
        Relevance {
            outputs: run.terms.marked_below(run.outputs.iter().copied()),
            own_decisions: below(|it| matches!(it.kind, ConstraintKind::Own { .. })),
            decisions: below(|it| {
                it.block.is_some() && matches!(it.kind, ConstraintKind::Own { .. } | ConstraintKind::Callee)
            }),
            path: below(|_| true),
        }
    }

    pub(super) fn comes_out(&self, variable: &Variable) -> bool {
        self.outputs[variable.tag as usize]
    }

    pub(super) fn steers(&self, variable: &Variable) -> bool {
        self.path[variable.tag as usize]
    }

    /// That a datapoint exists goes without saying. So do an empty global and the usual installation, as long as
    /// only a callee looks at them.
    pub(super) fn matters(&self, run: &Run, variable: &Variable) -> bool {
        let is_ambient = match variable.source {
            Source::Answer(at) => run.candidate.answers[at].is_ambient(),
            _ => true,
        };
        let decisions = if is_ambient { &self.own_decisions } else { &self.decisions };
        self.comes_out(variable) || decisions[variable.tag as usize] || is_passed_on(run, variable)
    }
}

/// Tells whether it is a dollar parameter or a listed name that is in a later question or in an output. The models that take
/// names apart lose their terms.
fn is_passed_on(run: &Run, variable: &Variable) -> bool {
    let Source::Answer(at) = variable.source else { return false };
    let Fact { key, value, .. } = &run.candidate.answers[at].fact;
    let is_name = |key: &[u8]| ["$", "names ", "aliases "].iter().any(|start| key.starts_with(start.as_bytes()));
    let text = value.as_list().and_then(|list| list.items.first()).unwrap_or(value).as_bytes().unwrap_or_default();
    let name = text.strip_prefix(b"System1:").unwrap_or(text);
    if name.len() < SHORTEST_NAME || !key.as_bytes().is_some_and(is_name) {
        return false;
    }
    let later_keys = run.candidate.answers[at + 1..].iter().map(|answer| &answer.fact.key);
    later_keys.chain(&run.output_texts).filter_map(Value::as_bytes).any(|other| other.contains_str(name))
}

/// Gives the scenario of a run in detail, if arranging it beforehand, as a test does, shows the same.
pub(crate) fn scenario(runner: Runner, run: &Run, shows: &dyn Fn(&Run) -> bool) -> Option<Scenario> {
    let scenarios = [with_what_matters(runner.program, run), run.candidate.to_scenario()];
    scenarios.into_iter().find(|scenario| shows(&runner.replay(scenario)))
}

fn with_what_matters(program: &dyn Program, run: &Run) -> Scenario {
    let relevance = Relevance::of(run);
    let mut scenario = run.candidate.to_scenario();
    scenario.facts.clear();
    for variable in &run.variables {
        match variable.source {
            Source::Answer(at) => {
                let answer = &run.candidate.answers[at];
                let can_be_written = || samples::as_input(&answer.fact.value, variable.ty).is_some();
                // A property that is read into nothing has no default, and so always seems arranged.
                let is_idle = answer.fallback == Value::EMPTY
                    && program.global(answer.fact.world).name == "sp_ui"
                    && !relevance.steers(variable)
                    && !relevance.comes_out(variable);
                if (answer.is_arranged() && !is_idle) || (relevance.matters(run, variable) && can_be_written()) {
                    scenario.facts.push(answer.fact.clone());
                }
            }
            Source::Global(at) => {
                let setting = &run.candidate.globals[at];
                let ty = program.global(setting.global).ty;
                let is_blank =
                    !ty.is_open() && setting.value == setting.initial && setting.value == Value::default_of(ty);
                if is_blank && !relevance.matters(run, variable) {
                    scenario.globals.retain(|(global, _)| *global != setting.global);
                }
            }
            Source::Leaf(_) => {}
        }
    }
    scenario
}
