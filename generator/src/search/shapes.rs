//! The changes to a scenario's objects and calls that are each worth a try before chance takes over.

use rustc_hash::FxHashSet;
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::{Input, ObjectFact, Recipe, Scenario};
use semipure_runtime::{ClassId, Data, Type};

use crate::exec::run::{Run, hash};
use crate::input::candidate::{visit_inputs, visit_recipes};
use crate::input::objects;
use crate::tuning::{MAX_FACTORIES, MAX_OBJECT_FACTS};

/// Remembers what has been tried. The steps build on each other, as each is made to the nearest run so far.
#[derive(Default)]
pub(super) struct Steps {
    taken: FxHashSet<u64>,
}

impl Steps {
    /// Makes the first change that has not been tried, and tells whether there was one.
    pub(super) fn take_next(&mut self, program: &dyn Program, parent: &Run, scenario: &mut Scenario) -> bool {
        let function = program.function(scenario.call.function);
        let mut is_first = |step: &str, subject: u64| self.taken.insert(hash((step, subject)));
        if is_first("arguments", 0) && add_arguments(program, function, &mut scenario.call.arguments, usize::MAX) {
            return true;
        }
        for setting in parent.candidate.globals.iter().filter(|it| matches!(it.value.data, Data::Pointer(..))) {
            if let Some(class) = program.global(setting.global).ty.object_class()
                && is_first("global", hash(setting.global))
            {
                scenario.globals.push((setting.global, Input::Object(objects::open_recipe(program, class.id))));
                return true;
            }
        }
        if let Some(receiver) = &mut scenario.receiver
            && let Some(factory) = factories(program, receiver.class)
                .find(|factory| factory.id != function.id && is_first("factory", hash(factory.id)))
        {
            (receiver.factory, receiver.arguments) =
                (Some(factory.id), objects::arguments(program, factory, 1, true, 1));
            return true;
        }
        let (mut has_changed, count) = (false, scenario.objects.len());
        visit_recipes(program, scenario, &mut |recipe| {
            let before = recipe.fields.len();
            objects::set_public_fields(program, recipe, 1, 2);
            has_changed |= recipe.fields.len() > before;
        });
        if has_changed && is_first("fields", hash(classes(program, scenario))) {
            return true;
        }
        has_changed = false;
        visit_recipes(program, scenario, &mut |recipe| {
            let maker = program.function(recipe.maker(program));
            if !has_changed && is_first("constructor", hash(recipe.class)) {
                has_changed = add_arguments(program, maker, &mut recipe.arguments, usize::MAX);
            }
        });
        let mut position = 0;
        visit_shared_objects(program, scenario, &mut |recipe| {
            position += 1;
            let heirs = if has_changed { Vec::new() } else { program.derived_classes(recipe.class) };
            let mut heirs = heirs.into_iter().filter(|heir| !program.class(*heir).is_abstract).take(2);
            if let Some(heir) = heirs.find(|heir| is_first("class", hash((position, count, heir)))) {
                (*recipe, has_changed) = (of_class(program, recipe, heir), true);
            }
        });
        let mut nulls = parent.null_answers.iter().filter(|_| !has_changed && count < MAX_OBJECT_FACTS);
        match nulls.find(|null| is_first("answer", hash((null.site, count)))) {
            Some(null) => {
                let recipe = objects::open_recipe(program, null.class);
                scenario.objects.push(ObjectFact { world: null.world, key: null.key.clone(), recipe });
                true
            }
            None => has_changed,
        }
    }
}

/// Adds up to `most` of the optional and the further arguments, and tells whether there were any.
pub(super) fn add_arguments(program: &dyn Program, function: &Function, given: &mut Vec<Input>, most: usize) -> bool {
    let further = (1..=2).map(|number| Input::Value(number.into())).filter(|_| function.variadic);
    let all = objects::arguments(program, function, 1, true, 0).into_iter().chain(further);
    let before = given.len();
    given.extend(all.skip(before).take(most));
    given.len() > before
}

/// Lists the static methods that make an object of their own class.
fn factories(program: &dyn Program, class: ClassId) -> impl Iterator<Item = &Function> {
    let methods = program.class(class).usable_methods.iter().map(|method| program.function(*method));
    let makes_it = move |method: &&Function| method.returns.object_class().is_some_and(|made| made.id == class);
    methods.filter(|method| method.receiver.is_none()).filter(makes_it).take(MAX_FACTORIES)
}

fn classes(program: &dyn Program, scenario: &mut Scenario) -> Vec<ClassId> {
    let mut classes = Vec::new();
    visit_recipes(program, scenario, &mut |recipe| classes.push(recipe.class));
    classes
}

/// Visits the objects behind pointers, which may be of a derived class.
fn visit_shared_objects(program: &dyn Program, scenario: &mut Scenario, visit: &mut dyn FnMut(&mut Recipe)) {
    scenario.objects.iter_mut().for_each(|fact| visit(&mut fact.recipe));
    visit_inputs(program, scenario, &mut |input, ty, _| match (input, ty.element().unwrap_or(ty)) {
        (Input::Object(recipe), Type::Pointer(_)) => visit(recipe),
        (Input::Objects(recipes), Type::Pointer(_)) => recipes.iter_mut().for_each(&mut *visit),
        _ => {}
    });
}

/// Inherited fields come first in a layout, so they keep their positions.
fn of_class(program: &dyn Program, recipe: &Recipe, heir: ClassId) -> Recipe {
    Recipe { fields: recipe.fields.clone(), ..objects::recipe(program, heir, 1, 1) }
}
