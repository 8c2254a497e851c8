//! Choosing the fewest runs that keep the coverage, and turning them into tests.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::rc::Rc;

use rustc_hash::FxHashSet;
use semipure_runtime::scenario::Scenario;

use crate::exec::run::{Goal, Run};
use crate::exec::runner::Runner;
use crate::results::believable::dressed;
use crate::results::exploration::Test;
use crate::results::shrink::shrink;
use crate::results::{describe, shown};
use crate::search::Search;
use crate::search::settings::Hints;
use crate::tuning::{ORDINARY_SLACK, TERMS_OF_KEPT_RUNS};

/// A run that a test repeats, and the goals that no other test reaches.
pub(crate) struct Chosen {
    pub(crate) run: Rc<Run>,
    pub(crate) scenario: Scenario,
    pub(crate) own_goals: BTreeSet<Goal>,
    pub(crate) is_ordinary: bool,
}

/// Gives each test with its run in detail, as long as those take little memory.
pub(crate) fn choose(search: &Search, hints: &Hints) -> Vec<(Test, Option<Rc<Run>>)> {
    let (runner, kept) = (search.runner, &hints.kept);
    let is_coverage = |goal: &Goal| matches!(goal, Goal::Edge(_) | Goal::Statement(_));
    // A suite that exists only grows by what it does not cover.
    let mut missing: FxHashSet<Goal> =
        search.corpus.tests.keys().copied().filter(|goal| kept.is_empty() || is_coverage(goal)).collect();
    for run in kept.iter().map(|scenario| runner.replay(scenario)).filter(Run::is_test) {
        run.goals.iter().for_each(|goal| _ = missing.remove(goal));
    }
    let runs = search.corpus.test_runs();
    let ordinary = if kept.is_empty() { ordinary(&runs) } else { None };
    let mut picked = Vec::new();
    if let Some(run) = ordinary {
        run.goals.iter().for_each(|goal| _ = missing.remove(goal));
        picked.push((run.clone(), run.goals.iter().copied().collect()));
    }
    let fixed = picked.len();
    picked.extend(cover_greedily(&runs, missing));
    hand_over(&mut picked, fixed);

    let (mut chosen, mut terms) = (Vec::new(), 0);
    for (run, goals) in picked {
        let reaches = |other: &Run, goals: &BTreeSet<Goal>| {
            let is_alike = other.is_test() && other.ending.is_ok() == run.ending.is_ok();
            is_alike && other.goals.iter().filter(|goal| goals.contains(goal)).count() == goals.len()
        };
        let is_ordinary = ordinary.is_some_and(|ordinary| Rc::ptr_eq(ordinary, &run));
        let shows = |other: &Run| reaches(other, &goals) && (!is_ordinary || other.succeeds());
        // Facts that are arranged beforehand have no terms, so a replay cannot tell boundaries.
        let covered = goals.iter().copied().filter(is_coverage).collect();
        // With the lists that it works through made empty, the ordinary test would still succeed, and do nothing.
        let does_as_much = |other: &Run| !is_ordinary || other.candidate.answers.len() >= run.candidate.answers.len();
        let is_as_good = |other: &Run| shows(other) && does_as_much(other);
        let small = if search.is_late() { run.clone() } else { shrink(runner, run.clone(), &is_as_good) };
        let repeated = [&small, &run].into_iter().find_map(|run| {
            let run = dressed(runner, run, &hints.seeds, &shows);
            let scenario = shown::scenario(runner, &run, &|other| reaches(other, &covered))?;
            Some((run, scenario))
        });
        let Some((run, scenario)) = repeated else { continue };
        let statements: Vec<_> = run.goals.iter().filter(|goal| matches!(goal, Goal::Statement(_))).copied().collect();
        terms += run.terms.len();
        let detail = (terms < TERMS_OF_KEPT_RUNS).then(|| run.clone());
        let test = describe::test(
            runner.program,
            &search.corpus.graph,
            Chosen { run, scenario, own_goals: goals, is_ordinary },
        );
        chosen.push((statements, (test, detail)));
    }
    let fixed = fixed.min(chosen.len());
    chosen[fixed..].sort_by(|first, second| first.0.cmp(&second.0));
    chosen.into_iter().map(|(_, test)| test).collect()
}

/// Gives the run of the function's ordinary path: of the small ones in which nothing goes wrong, the one that does most.
fn ordinary(runs: &[Rc<Run>]) -> Option<&Rc<Run>> {
    let successes = || runs.iter().filter(|run| run.succeeds());
    let smallest = successes().map(|run| run.cost().1).min()?;
    successes().filter(|run| run.cost().1 <= 2 * smallest + ORDINARY_SLACK).min_by_key(|run| {
        let (assumes, size) = run.cost();
        let statements = run.goals.iter().filter(|goal| matches!(goal, Goal::Statement(_))).count();
        (assumes, Reverse(run.goals.last()), Reverse(statements), Reverse(run.goals.len()), size)
    })
}

/// Picks the run that gains most, again and again, and gives each with the goals that it gained.
fn cover_greedily(runs: &[Rc<Run>], mut missing: FxHashSet<Goal>) -> Vec<(Rc<Run>, BTreeSet<Goal>)> {
    let worth = |index: usize, missing: &FxHashSet<Goal>| {
        let (assumes, size) = runs[index].cost();
        let gained = runs[index].goals.iter().filter(|goal| missing.contains(goal));
        let gain: usize = gained.map(|goal| if matches!(goal, Goal::Statement(_)) { 1 } else { 8 }).sum();
        (!assumes, gain, Reverse(size), Reverse(index))
    };
    // A run's worth only falls, so it is counted again only when the run is at the top.
    let mut queue: BinaryHeap<_> = (0..runs.len()).map(|index| worth(index, &missing)).collect();
    let mut picked = Vec::new();
    while let Some(earlier @ (.., Reverse(index))) = queue.pop() {
        match worth(index, &missing) {
            (_, 0, ..) => {}
            current if current < earlier => queue.push(current),
            _ => {
                let goals: BTreeSet<Goal> =
                    runs[index].goals.iter().copied().filter(|goal| missing.contains(goal)).collect();
                goals.iter().for_each(|goal| _ = missing.remove(goal));
                picked.push((runs[index].clone(), goals));
            }
        }
    }
    picked
}

/// Drops each run whose goals the others reach too, and gives its goals to those. A greedy choice leaves such runs.
/// The first `fixed` stay.
fn hand_over(picked: &mut Vec<(Rc<Run>, BTreeSet<Goal>)>, fixed: usize) {
    let mut reached: Vec<FxHashSet<Goal>> = picked.iter().map(|(run, _)| run.goals.iter().copied().collect()).collect();
    for index in (fixed..picked.len()).rev() {
        let (run, goals) = &picked[index];
        let heir = |goal: &Goal| {
            let can_take = |other: &usize| {
                *other != index && picked[*other].0.is_as_certain_as(run) && reached[*other].contains(goal)
            };
            Some(((0..picked.len()).find(can_take)?, *goal))
        };
        if let Some(heirs) = goals.iter().map(heir).collect::<Option<Vec<_>>>() {
            for (heir, goal) in heirs {
                picked[heir].1.insert(goal);
            }
            picked.remove(index);
            reached.remove(index);
        }
    }
}

/// The run's scenario, if arranging its facts beforehand, as a test does, shows the same.
pub(crate) fn repeatable(runner: Runner, run: &Run, shows: &dyn Fn(&Run) -> bool) -> Option<Scenario> {
    let scenario = run.candidate.to_scenario();
    if shows(&runner.replay(&scenario)) { Some(scenario) } else { None }
}
