//! Comparing every path, where there are few and the terms describe them fully.

use std::rc::Rc;

use semipure_runtime::Type;
use semipure_runtime::ir::Function;

use crate::candidate::Candidate;
use crate::objects;
use crate::run::Run;
use crate::search::Search;
use crate::solve::{Constraint, Effort};

const MOST_PATHS: usize = 128;
const MOST_STEPS: usize = 60;

/// Whether each way out of each step of each path has been run, or shown by Z3 to be impossible.
/// Differences met on the way are left in the corpus.
pub(super) fn compares_every_path(search: &mut Search) -> bool {
    let (program, function) = (search.runner.program, search.runner.function);
    let is_comparable =
        search.runner.rival.is_some_and(|rival| has_same_inputs(function, rival.program.function(rival.function)));
    let first = Candidate::new(objects::scenario(program, function, 1, true), false);
    let Some(run) = search.execute(&first) else { return false };
    let mut pending: Vec<(Rc<Run>, usize)> = vec![(run, 0)];
    let mut paths = 0;
    while let Some((run, decided)) = pending.pop() {
        paths += 1;
        if !is_comparable
            || !run.is_exact
            || run.contrast.is_some()
            || paths > MOST_PATHS
            || run.steps.len() > MOST_STEPS
            || search.is_late()
        {
            return false;
        }
        for index in decided..run.steps.len() {
            let step = &run.steps[index];
            let earlier = &run.steps[..index];
            if earlier.iter().any(|other| other.condition == step.condition) {
                continue;
            }
            let follows = |next: &Rc<Run>| {
                let way = |run: &Run, at: usize| run.steps.get(at).map(|step| (step.site, step.taken));
                (0..index).all(|at| way(next, at) == way(&run, at))
                    && way(next, index) == Some((step.site, !step.taken))
            };
            let attempt = |search: &mut Search, effort| {
                search.flipped(&run, index, effort).map(|next| search.execute_again(&next)).filter(follows)
            };
            let path: Vec<_> =
                earlier.iter().map(|step| Constraint { term: step.condition, holds: step.taken }).collect();
            let goal = Constraint { term: step.condition, holds: !step.taken };
            match attempt(search, Effort::Quick) {
                Some(next) => pending.push((next, index + 1)),
                None if !search.corpus.differences.is_empty() => return false,
                None if search.solver.refutes(&run.terms, goal, &path) => {}
                None => match attempt(search, Effort::Thorough) {
                    Some(next) => pending.push((next, index + 1)),
                    None => return false,
                },
            }
        }
    }
    true
}

/// A scenario stands for all inputs only if its shape is the one possible: no objects, and nothing to leave out.
fn has_same_inputs(new: &Function, old: &Function) -> bool {
    let inputs =
        |function: &Function| function.parameters.iter().map(|it| (it.ty, it.optional)).collect::<Vec<(Type, bool)>>();
    let is_simple = |function: &Function| function.receiver.is_none() && !function.variadic;
    let is_fixed = |(ty, optional): &(Type, bool)| !optional && crate::samples::has_fixed_shape(*ty);
    is_simple(new) && is_simple(old) && inputs(new) == inputs(old) && inputs(new).iter().all(is_fixed)
}
