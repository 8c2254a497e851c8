//! What the search of a function has found serves its callers. A caller that gets no further steers the arguments of
//! its call, the globals and the outside to the inputs with which the callee took a way that it has not taken there.

use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::FunctionId;
use semipure_runtime::scenario::Input;

use super::{Search, Strategy};
use crate::candidate::{Answer, Candidate, Source};
use crate::run::{Goal, OrderedMap, Run, Runner, Visit, outcome_bit};
use crate::solve::Atom;
use crate::term::input_bit;
use crate::{Hints, Settings};

/// How many callees one caller may have searched, at the default effort.
const CALLEES: f64 = 3.0;
/// Of the caller's effort, or of its root if that is above 1.
const EFFORT: f64 = 0.5;

/// The inputs of one run of a function.
struct Lesson {
    candidate: Candidate,
    /// Whether the path depended on each argument.
    deciding: Vec<bool>,
    outcomes: u128,
}

/// Each function is searched once, without hints, so that it does not matter which caller or thread asks first.
#[derive(Default)]
pub(crate) struct Lessons(Mutex<FxHashMap<FunctionId, Arc<Learnt>>>);

type Learnt = OnceLock<Arc<[Lesson]>>;

impl Lessons {
    fn about(&self, runner: Runner, settings: &Settings) -> Arc<[Lesson]> {
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(runner.function.id).or_default().clone();
        let learn = || {
            let mut search = Search { studies_callees: false, ..Search::new(runner, settings) };
            search.cover(&Hints::default(), settings);
            search.corpus.test_runs().iter().map(|run| Lesson::of(run)).collect()
        };
        cell.get_or_init(learn).clone()
    }
}

impl Lesson {
    fn of(run: &Run) -> Lesson {
        let inputs = run.steps.iter().fold(0, |inputs, step| inputs | run.terms[step.condition].inputs);
        let is_deciding = |position| {
            let variable = run.variables.iter().position(|variable| variable.source == Source::Leaf(position));
            variable.is_some_and(|variable| inputs & input_bit(variable) != 0)
        };
        let bit = |goal: &Goal| if let Goal::Outcome(outcome) = goal { outcome_bit(*outcome) } else { 0 };
        Lesson {
            candidate: run.candidate.clone(),
            deciding: (0..run.candidate.scenario.call.arguments.len()).map(is_deciding).collect(),
            outcomes: run.goals.iter().fold(0, |outcomes, goal| outcomes | bit(goal)),
        }
    }

    /// The caller's inputs with this lesson applied to one of its calls.
    fn applied(&self, search: &mut Search, run: &Run, visit: &Visit) -> Candidate {
        let mut wishes = Vec::new();
        let mut facts: Vec<Answer> = self.candidate.answers.iter().filter(|it| it.is_arranged()).cloned().collect();
        for ((learnt, term), is_deciding) in
            self.candidate.scenario.call.arguments.iter().zip(&visit.arguments).zip(&self.deciding)
        {
            let (Input::Value(learnt), passed) = (learnt, &run.terms[*term]) else { continue };
            if *is_deciding && passed.inputs != 0 {
                wishes.push((Atom { term: *term, element: None }, learnt.clone()));
            } else if let Some((old, new)) =
                learnt.as_bytes().filter(|old| !old.is_empty()).zip(passed.value.as_bytes())
            {
                // The facts are then about the name that the caller passes.
                facts = facts.into_iter().map(|answer| answer.renamed(old, new).unwrap_or(answer)).collect();
            }
        }
        let changes = search.solver.steer(run, &wishes, &mut search.random);
        let mut candidate = search.changed(run, changes);
        // Of two for the same key or global, the first counts.
        candidate.answers.splice(..0, facts);
        candidate.globals.splice(..0, self.candidate.globals.iter().filter(|it| it.value != it.initial).cloned());
        candidate
    }
}

/// A call in the caller or below it.
struct Place {
    /// The newest run that made it, and its index among that run's visits.
    run: Rc<Run>,
    visit: usize,
    outcomes: u128,
    lessons_read: usize,
}

pub(super) struct Transfer {
    settings: Settings,
    most_callees: usize,
    callees: FxHashSet<FunctionId>,
    places: OrderedMap<u64, Place>,
    runs_read: usize,
}

impl Transfer {
    pub(super) fn new(settings: &Settings) -> Transfer {
        let effort = settings.effort.min(settings.effort.sqrt());
        Transfer {
            settings: Settings { effort: effort * EFFORT, ..settings.clone() },
            most_callees: (CALLEES * effort).ceil() as usize,
            callees: FxHashSet::default(),
            places: OrderedMap::default(),
            runs_read: 0,
        }
    }

    fn read_new_runs(&mut self, search: &Search) {
        for (_, run) in search.corpus.novel_since(&mut self.runs_read) {
            for (index, visit) in run.visits.iter().enumerate() {
                let new = || Place { run: run.clone(), visit: index, outcomes: 0, lessons_read: 0 };
                let place = self.places.entry(visit.site).or_insert_with(new);
                place.outcomes |= visit.outcomes;
                if run.is_test() && run.goals.len() > place.run.goals.len() {
                    (place.run, place.visit) = (run.clone(), index);
                }
            }
        }
    }
}

impl Strategy for Transfer {
    fn weight(&self) -> u64 {
        4
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        if !search.is_slowing() {
            return false;
        }
        self.read_new_runs(search);
        for place in self.places.values_mut().filter(|place| place.lessons_read != usize::MAX) {
            let visit = &place.run.visits[place.visit];
            let function = search.runner.program.function(visit.function);
            let has_untaken_way = (place.outcomes.count_ones() as usize) < function.branches.len();
            let is_affordable = self.callees.len() < self.most_callees || self.callees.contains(&function.id);
            if !has_untaken_way || !is_affordable || !search.corpus.is_live(visit.block) {
                continue;
            }
            self.callees.insert(function.id);
            let time_left = search.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            self.settings.time_limit = time_left.map_or(self.settings.time_limit, |left| left / 2);
            let runner = Runner { function, limits: crate::SEARCH_LIMITS, ..search.runner };
            let lessons = runner.knowledge.lessons.about(runner, &self.settings);
            let mut unread = lessons.iter().enumerate().skip(place.lessons_read);
            let Some((index, lesson)) = unread.find(|(_, lesson)| lesson.outcomes & !place.outcomes != 0) else {
                place.lessons_read = usize::MAX;
                continue;
            };
            place.lessons_read = index + 1;
            let candidate = lesson.applied(search, &place.run, visit);
            search.pursue(&candidate);
            return true;
        }
        false
    }
}
