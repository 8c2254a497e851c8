//! Changes the shape of a scenario: which methods are called on its objects, of which classes they are,
//! which functions prepare the globals, and which optional arguments are given.
//! The values in the new calls are variables like any other, so the solver takes over from there.

use indexmap::IndexSet;
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::{Input, Recipe, Scenario};
use semipure_runtime::{ClassId, FunctionId, Type, Value};

use super::shapes::{Steps, add_arguments};
use super::{Search, Strategy};
use crate::exec::run::OrderedMap;
use crate::exec::runner::Runner;
use crate::input::candidate::{visit_inputs, visit_recipes};
use crate::input::flow::{self, State};
use crate::input::objects;
use crate::input::random::Random;
use crate::tuning::MAX_CALLS;

pub(super) struct Sequences<'p> {
    runner: Runner<'p>,
    /// The state that the explored function reads.
    read: IndexSet<State<'p>>,
    /// The functions that write globals which it reads.
    preparers: Vec<FunctionId>,
    receivers: Vec<ClassId>,
    /// Whether it is a method that writes state which it reads.
    feeds_itself: bool,
    /// For each class, the methods that change an object; those that write what is read come first, and are counted.
    mutators: OrderedMap<ClassId, (Vec<FunctionId>, usize)>,
    /// How many of the receiver's most relevant methods have been tried once.
    tried: usize,
    steps: Steps,
}

impl<'p> Sequences<'p> {
    pub(super) fn new(runner: Runner<'p>) -> Sequences<'p> {
        let Runner { program, function, .. } = runner;
        let read = flow::state_used(program, function, false);
        let mut preparers: IndexSet<FunctionId> = IndexSet::new();
        for state in read.iter().take(16) {
            if let State::Global(global) = state {
                preparers.extend(program.writers_of(*global).iter().filter(|writer| **writer != function.id).take(4));
            }
        }
        let receivers = objects::receivers(program, function);
        let feeds_itself = !receivers.is_empty() && !flow::state_used(program, function, true).is_disjoint(&read);
        Sequences {
            runner,
            feeds_itself,
            read,
            preparers: preparers.into_iter().collect(),
            receivers,
            mutators: OrderedMap::default(),
            tried: 0,
            steps: Steps::default(),
        }
    }

    fn mutators(&mut self, class: ClassId) -> &(Vec<FunctionId>, usize) {
        let (program, read) = (self.runner.program, &self.read);
        self.mutators.entry(class).or_insert_with(|| {
            let methods = program.class(class).usable_methods.iter().map(|method| program.function(*method));
            let writers = methods
                .filter(|method| method.receiver.is_some())
                .map(|method| (method.id, flow::state_used(program, method, true)));
            let (relevant, other): (Vec<_>, Vec<_>) =
                writers.filter(|(_, written)| !written.is_empty()).partition(|(_, written)| !written.is_disjoint(read));
            (relevant.iter().chain(&other).map(|(method, _)| *method).collect(), relevant.len())
        })
    }

    fn change_recipe(&mut self, recipe: &mut Recipe, random: &mut Random) {
        let program = self.runner.program;
        let (class, at) = (program.class(recipe.class), random.below(recipe.calls.len()));
        match random.below(10) {
            0 if !recipe.calls.is_empty() => drop(recipe.calls.remove(at)),
            1 | 2 if !recipe.calls.is_empty() && recipe.calls.len() < MAX_CALLS => {
                let copies = vec![recipe.calls[at].clone(); 1 + random.skewed(4)];
                recipe.calls.splice(at..at, copies);
            }
            3 => _ = add_arguments(program, program.function(recipe.maker(program)), &mut recipe.arguments, usize::MAX),
            4 if !class.public_fields.is_empty() => objects::set_public_fields(program, recipe, 1, 2),
            5 if !class.public_fields.is_empty() => {
                let position = class.public_fields[random.below(class.public_fields.len())];
                let (name, ty) = &class.layout.fields[position];
                recipe.fields.retain(|(other, _)| *other != position);
                recipe.fields.push((position, objects::input(program, *ty, name, 1, 2)));
            }
            _ if recipe.calls.len() < MAX_CALLS => {
                let (methods, relevant) = self.mutators(recipe.class);
                let pool = if *relevant > 0 && !random.one_in(4) { &methods[..*relevant] } else { methods };
                let at = recipe.calls.len() - random.skewed(recipe.calls.len() + 1);
                let call = random.pick(pool).map(|method| objects::invocation(program, *method, random.below(2) + 1));
                recipe.calls.splice(at..at, call);
            }
            _ => {}
        }
    }

    fn change(&mut self, scenario: &mut Scenario, random: &mut Random) {
        let Runner { program, function, .. } = self.runner;
        let (mut recipes, mut references) = (0, 0);
        visit_recipes(program, scenario, &mut |_| recipes += 1);
        visit_inputs(program, scenario, &mut |_, ty, _| references += usize::from(holds_objects(ty)));
        match random.below(8) {
            0 | 1 if references > 0 => {
                let mut countdown = random.below(references);
                visit_inputs(program, scenario, &mut |input, ty, _| {
                    if holds_objects(ty) {
                        if countdown == 0 {
                            change_reference(program, input, ty, random);
                        }
                        countdown = countdown.wrapping_sub(1);
                    }
                });
            }
            2 if self.receivers.len() > 1 => {
                scenario.receiver = random.pick(&self.receivers).map(|class| objects::recipe(program, *class, 1, 0))
            }
            3 if function.variadic || function.parameters.iter().any(|parameter| parameter.optional) => {
                add_arguments(program, function, &mut scenario.call.arguments, 1 + random.below(4));
            }
            choice
                if (recipes == 0 || choice == 4) && !self.preparers.is_empty() && scenario.setup.len() < MAX_CALLS =>
            {
                let again = random.pick(&scenario.setup).cloned();
                let again = random.keep_one_in(2, again);
                scenario.setup.extend(
                    again.or_else(|| random.pick(&self.preparers).map(|id| objects::invocation(program, *id, 1))),
                );
            }
            _ => {
                let mut countdown = random.skewed(recipes);
                visit_recipes(program, scenario, &mut |recipe| {
                    if countdown == 0 {
                        self.change_recipe(recipe, random);
                    }
                    countdown = countdown.wrapping_sub(1);
                });
            }
        }
    }

    /// Each method that writes a field which is read gets one try before chance takes over.
    fn add_next_relevant(&mut self, scenario: &mut Scenario) -> Option<()> {
        let (receiver, next) = (scenario.receiver.as_mut()?, self.tried);
        let (methods, relevant) = self.mutators(receiver.class);
        let method = *methods[..*relevant].get(next)?;
        receiver.calls.push(objects::invocation(self.runner.program, method, 1));
        self.tried += 1;
        Some(())
    }
}

impl Strategy for Sequences<'_> {
    fn weight(&self) -> u64 {
        if uses_objects(self.runner.function) { 4 } else { 1 }
    }

    fn attempt(&mut self, search: &mut Search) -> bool {
        let frontier = search.corpus.frontier();
        let closest = search.random.pick(&frontier).map(|edge| &search.corpus.targets[*edge as usize].closest);
        let parent = closest.and_then(|closest| closest.get(search.random.skewed(closest.len()))).map(|(_, run)| run);
        let parent = search.random.drop_one_in(5, parent).or(search.random.pick(&search.corpus.novel));
        let Some(parent) = parent.or(search.corpus.faults.first().map(|(_, run)| run)).cloned() else { return false };
        let mut candidate = parent.candidate.clone();
        if self.steps.take_next(self.runner.program, &parent, &mut candidate.scenario) {
            return search.pursue(&candidate).is_some();
        }
        candidate.scenario = parent.candidate.scenario.clone();
        let earlier = search.random.pick(&search.corpus.novel).filter(|run| self.feeds_itself && run.is_test());
        if let Some(earlier) = search.random.keep_one_in(2, earlier) {
            // One call of the function leaves the state in which another goes a new way.
            let scenario = &mut candidate.scenario;
            let calls = scenario.receiver.as_mut().map_or(&mut scenario.setup, |receiver| &mut receiver.calls);
            if calls.len() < MAX_CALLS {
                calls.push(earlier.candidate.scenario.call.clone());
            }
        } else if self.add_next_relevant(&mut candidate.scenario).is_none() {
            (0..=search.random.skewed(3)).for_each(|_| self.change(&mut candidate.scenario, &mut search.random));
        }
        candidate != parent.candidate && search.pursue(&candidate).is_some()
    }
}

pub(super) fn uses_objects(function: &Function) -> bool {
    function.receiver.is_some() || function.parameters.iter().any(|parameter| holds_objects(parameter.ty))
}

fn holds_objects(ty: Type) -> bool {
    ty.element().unwrap_or(ty).object_class().is_some()
}

/// Another class, `nullptr`, or another number of objects.
fn change_reference(program: &dyn Program, input: &mut Input, ty: Type, random: &mut Random) {
    if matches!(input, Input::Made(_)) {
        return;
    }
    let Some(class) = ty.element().unwrap_or(ty).object_class() else { return };
    let may_be_derived = matches!(ty.element().unwrap_or(ty), Type::Pointer(_));
    let derived = if may_be_derived { program.derived_classes(class.id) } else { Vec::new() };
    let other = random.pick(&derived).copied();
    let class = random.keep_one_in(2, other).unwrap_or(class.id);
    let number = random.below(3) + 1;
    let mut new = objects::recipe(program, class, number, 2);
    if random.one_in(2) {
        objects::set_public_fields(program, &mut new, number, 2);
    }
    *input = match (std::mem::replace(input, Input::Objects(Vec::new())), ty) {
        (Input::Object(_), Type::Pointer(_)) if random.one_in(2) => Input::Value(Value::NULL),
        (Input::Objects(_), _) if random.one_in(4) => Input::Value(Value::default_of(ty)),
        (Input::Objects(recipes), _) => Input::Objects(recipes.into_iter().chain([new]).take(MAX_CALLS).collect()),
        _ if ty.element().is_some() => Input::Objects(vec![new]),
        _ => Input::Object(new),
    };
}
