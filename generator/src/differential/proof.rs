//! Comparing every path, where there are few and the terms describe them fully.

use std::rc::Rc;

use semipure_runtime::Type;
use semipure_runtime::ir::Function;

use crate::exec::run::Run;
use crate::input::candidate::Candidate;
use crate::input::objects;
use crate::search::Search;
use crate::solve::{Constraint, SolverTier};

const MAX_PATHS: usize = 128;
const MAX_PATH_LENGTH: usize = 60;

/// Whether each way out of each constraint of each path has been run, or shown by Z3 to be impossible.
/// Differences met on the way are left in the corpus.
pub(super) fn compares_every_path(search: &mut Search) -> bool {
    let (program, function) = (search.runner.program, search.runner.function);
    let is_comparable = search
        .runner
        .old_version
        .is_some_and(|old_version| has_same_inputs(function, old_version.program.function(old_version.function)));
    let first = Candidate::new(objects::scenario(program, function, 1, true), false);
    let Some(run) = search.execute(&first) else { return false };
    let mut pending: Vec<(Rc<Run>, usize)> = vec![(run, 0)];
    let mut paths = 0;
    while let Some((run, decided)) = pending.pop() {
        paths += 1;
        if !is_comparable
            || !run.is_exact
            || run.difference.is_some()
            || paths > MAX_PATHS
            || run.path.len() > MAX_PATH_LENGTH
            || search.is_late()
        {
            return false;
        }
        for index in decided..run.path.len() {
            let constraint = &run.path[index];
            let earlier = &run.path[..index];
            if earlier.iter().any(|other| other.condition == constraint.condition) {
                continue;
            }
            let follows = |next: &Rc<Run>| {
                let way = |run: &Run, at: usize| run.path.get(at).map(|constraint| (constraint.site, constraint.taken));
                (0..index).all(|at| way(next, at) == way(&run, at))
                    && way(next, index) == Some((constraint.site, !constraint.taken))
            };
            let attempt = |search: &mut Search, tier| {
                search.flipped(&run, index, tier).map(|next| search.execute_again(&next)).filter(follows)
            };
            let path: Vec<_> = earlier
                .iter()
                .map(|constraint| Constraint { term: constraint.condition, holds: constraint.taken })
                .collect();
            let goal = Constraint { term: constraint.condition, holds: !constraint.taken };
            match attempt(search, SolverTier::Propagation) {
                Some(next) => pending.push((next, index + 1)),
                None if !search.corpus.differences.is_empty() => return false,
                None if search.solver.refutes(&run.terms, goal, &path) => {}
                None => match attempt(search, SolverTier::Numbers) {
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
    let is_fixed = |(ty, optional): &(Type, bool)| !optional && crate::input::samples::has_fixed_shape(*ty);
    is_simple(new) && is_simple(old) && inputs(new) == inputs(old) && inputs(new).iter().all(is_fixed)
}
