//! Random changes to the inputs of a run that came close, pushed further while the branch distance falls.
//! This gets past what the terms do not describe, and refines what was solved as reals.

use std::rc::Rc;

use semipure_runtime::{Type, Value};

use super::{Search, Strategy};
use crate::exec::run::{ConstraintKind, Run};
use crate::exec::term::input_bit;
use crate::input::candidate::Candidate;
use crate::input::samples;
use crate::input::samples::number;

pub(super) struct RandomMutation {
    /// Whether to ignore all feedback, which makes it the random search that benchmarks compare with.
    pub(super) is_blind: bool,
}

impl Strategy for RandomMutation {
    fn weight(&self) -> u64 {
        2
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        let frontier = if self.is_blind { Vec::new() } else { search.corpus.frontier() };
        let edge = search.random.pick(&frontier).copied();
        let edge = search.random.drop_one_in(5, edge);
        let parent = match edge {
            Some(edge) => {
                let closest = &search.corpus.targets[edge as usize].closest;
                closest.get(search.random.skewed(closest.len())).map(|(_, run)| run.clone())
            }
            None if self.is_blind => search.corpus.novel.first().cloned(),
            None => search.random.pick(&search.corpus.novel).cloned(),
        };
        let Some(parent) = parent.or_else(|| search.corpus.faults.first().map(|(_, run)| run.clone())) else {
            return false;
        };
        if parent.variables.is_empty() {
            return false;
        }
        let likely = likely_variables(&parent, edge);
        let mut candidate = parent.candidate.clone();
        candidate.populates ^= search.random.one_in(8);
        let mut changed: Vec<(usize, Value)> = Vec::new();
        for _ in 0..=search.random.skewed(if self.is_blind { 40 } else { 4 }) {
            let chosen = search.random.pick(&likely).copied();
            let variable =
                search.random.drop_one_in(4, chosen).unwrap_or_else(|| search.random.below(parent.variables.len()));
            let current = changed.iter().rfind(|(earlier, _)| *earlier == variable).map(|(_, value)| value);
            let value =
                search.random.changed(current.unwrap_or(parent.value_of(variable)), parent.variables[variable].ty);
            changed.extend(set(search, &mut candidate, &parent, variable, &value).map(|value| (variable, value)));
        }
        let child = if self.is_blind { search.execute(&candidate) } else { search.pursue(&candidate) };
        if let (Some(edge), Some(child), [(variable, value)]) = (edge, child, &changed[..]) {
            accelerate(search, edge, &parent, &child, *variable, value);
        }
        true
    }
}

fn set(search: &Search, candidate: &mut Candidate, run: &Run, variable: usize, value: &Value) -> Option<Value> {
    let value = samples::as_input(value, run.variables[variable].ty)?;
    candidate.set(search.runner.program, run.variables[variable].source, value.clone());
    Some(value)
}

/// Those in the edge's condition, or else those that the last decisions before it read.
fn likely_variables(run: &Run, edge: Option<u32>) -> Vec<usize> {
    let before = edge.and_then(|edge| run.distances.get(&edge)).map_or(run.path.len(), |nearest| nearest.path_length);
    let own = run.path.get(before).filter(|constraint| constraint.kind == ConstraintKind::Own { other: edge });
    let constraints = own.map_or(&run.path[before.saturating_sub(8)..before], std::slice::from_ref);
    let inputs = constraints.iter().fold(0, |inputs, constraint| inputs | run.terms[constraint.condition].inputs);
    (0..run.variables.len()).filter(|variable| inputs & input_bit(*variable) != 0).collect()
}

/// The alternating variable method: a number moves in doubling strides while that helps, and in halving ones after.
fn accelerate(
    search: &mut Search,
    edge: u32,
    parent: &Run,
    child: &Rc<Run>,
    variable: usize,
    value: &Value,
) -> Option<()> {
    let distance = |run: &Run| run.distances.get(&edge).map_or(f64::INFINITY, |nearest| nearest.distance);
    let mut position = number(value)?;
    let mut stride = position - number(parent.value_of(variable))?;
    let mut best = distance(child);
    if best >= distance(parent) {
        return None;
    }
    let least = if value.ty() == Type::Float { 1e-9 } else { 1.0 };
    for _ in 0..100 {
        if search.corpus.covers(edge) || stride.abs() < least {
            break;
        }
        let mut candidate = parent.candidate.clone();
        set(search, &mut candidate, parent, variable, &samples::coerce(&Value::from(position + stride), value.ty())?)?;
        match search.execute(&candidate).map(|run| distance(&run)).filter(|distance| *distance < best) {
            Some(closer) => (best, position, stride) = (closer, position + stride, stride * 2.0),
            None => stride /= -2.0,
        }
    }
    None
}
