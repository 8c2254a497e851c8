//! Playing a scenario on the original program, and writing down what a test should expect of it.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use semipure_purify::{Analysis, Project, models};
use semipure_runtime::builtins::Family;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Arranged, Input, Recipe, Scenario};
use semipure_runtime::{ClassType, Fault, FunctionId, GlobalId, Limits, Machine, Raised, Type, Value};
use semipure_translator::Translation;

use super::title;
use crate::observe::footprint::Footprint;
use crate::observe::parts::parts;
use crate::observe::replay::{Mismatch, arrange, compare, replay};
use crate::suite::expression;
use crate::suite::names::{RESULT, THIS};
use crate::suite::{Case, Given};

/// Of one family, in one test.
const MAX_EFFECTS: usize = 80;
const EARLIER_DOCUMENTS: usize = 100;
const MAX_UNCHANGED: usize = 10;

const FAMILIES: [Family; 7] =
    [Family::Datapoints, Family::Files, Family::Clock, Family::Ui, Family::Sql, Family::System, Family::External];

/// Why a scenario gives no test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    #[error("an input has no CTRL expression")]
    Unwritable,
    #[error("the call ends in a fault")]
    Faulty,
    #[error("the call does nothing that a test can see")]
    Unobservable,
    #[error("the test does not hold when it is read back")]
    Unstable,
    #[error("the outcome depends on the order of a mapping")]
    Unordered,
}

type Parts = IndexMap<String, String>;

/// The test that a scenario makes. Its name tells the outcome and then the `circumstance`, and may not be unique.
pub fn observe(
    translation: &Translation,
    analysis: &Analysis,
    scenario: &Scenario,
    circumstance: &str,
) -> Result<Case, Unusable> {
    watch(translation, analysis, scenario, circumstance, &mut IndexSet::new())
}

/// What the function writes in some of these tests, and none of them reads.
pub fn unasserted(translation: &Translation, analysis: &Analysis, function: FunctionId, cases: &[Case]) -> Vec<String> {
    let mut written = IndexSet::new();
    for scenario in cases.iter().filter_map(|case| case.given.scenario(translation.project(), function).ok()) {
        let _ = watch(translation, analysis, &scenario, "", &mut written);
    }
    let read: Vec<_> = cases.iter().flat_map(|case| case.expect.keys()).collect();
    written.into_iter().filter(|subject| !read.iter().any(|read| read.contains(subject))).collect()
}

/// Also notes each variable, field and effect that the call has `written`.
fn watch(
    translation: &Translation,
    analysis: &Analysis,
    scenario: &Scenario,
    circumstance: &str,
    written: &mut IndexSet<String>,
) -> Result<Case, Unusable> {
    let (project, function) = (translation.project(), scenario.call.function);
    let needs = analysis.dependencies(function).cloned().unwrap_or_default();
    let writable = needs.globals.iter().filter(|(_, is_written)| **is_written).map(|(id, _)| *id);
    let (scenario, used) = settle(translation, scenario);
    let mut given = Given::of(project, &scenario).ok_or(Unusable::Unwritable)?;

    // A call that does nothing else is tested for leaving these alone.
    let untouched = writable.filter(|id| !used.contains(id) && translation.global(*id).ty.object_class().is_none());
    let mut watched: Vec<_> = used.iter().copied().chain(untouched).collect();
    watched.sort_by_cached_key(|id| (project.global_name(*id), id.module));
    let mut names = given.names(project, function);
    let mut variables: Vec<_> =
        given.arguments.keys().cloned().chain(given.this.as_ref().map(|_| THIS.to_owned())).collect();
    variables.extend(watched.iter().map(|id| names.name_global(*id, &|name| given.has_variable(name))));

    let mut machine = Machine::new(translation, Limits::TEST);
    let arranged = arrange(&mut machine, project, &scenario).map_err(|_| Unusable::Faulty)?;
    let before = snapshot(&mut machine, &arranged, &watched, &variables).map_err(|_| Unusable::Faulty)?;
    let (result, throws) = match machine.perform(&arranged) {
        // A value that a void function returns all the same reaches no variable.
        Ok(_) if project.signature(function).returns.ty == Type::Void && !project.is_constructor(function) => {
            (Value::EMPTY, None)
        }
        Ok(result) => (result, None),
        Err(Raised { fault: Fault::Thrown(errors), in_model: false, .. }) => (Value::EMPTY, Some(thrown(&errors))),
        Err(_) => return Err(Unusable::Faulty),
    };
    let after = snapshot(&mut machine, &arranged, &watched, &variables).map_err(|_| Unusable::Faulty)?;

    let mut expect = parts(&mut machine, RESULT, &result);
    let mut unchanged = Parts::new();
    let mut changed = Vec::new();
    let syntax = project.module(function.module).syntax(function.index);
    for (position, (old, new)) in before.iter().zip(after).enumerate() {
        let parameter =
            syntax.and_then(|syntax| syntax.parameters.get(position)).filter(|_| position < given.arguments.len());
        let is_output = parameter.is_some_and(|parameter| parameter.by_reference && !parameter.is_const);
        let global = position.checked_sub(variables.len() - watched.len()).map(|at| watched[at]);
        let is_object = new.keys().any(|subject| subject.starts_with(&format!("{}.", variables[position])));
        let has_changed = *old != new;
        changed.extend(has_changed.then(|| variables[position].as_str()));
        if is_object {
            let (same, other): (Parts, Parts) =
                new.into_iter().partition(|(subject, value)| old.get(subject) == Some(value));
            written.extend(other.keys().cloned());
            expect.extend(other);
            unchanged.extend(same);
        } else if has_changed || is_output {
            written.extend(has_changed.then(|| variables[position].clone()));
            expect.extend(new);
        } else if global.is_some_and(|id| needs.globals.get(&id) == Some(&true)) {
            unchanged.extend(new);
        }
    }
    let mut first_effect = None;
    for family in FAMILIES {
        let (keys, effects) = effects(&mut machine, project, family).map_err(|_| Unusable::Faulty)?;
        if !keys.is_empty() || needs.families.contains(&family) {
            expect.extend(effects);
        }
        let world = models::world_name(family);
        written.extend(keys.iter().filter_map(|key| Some(format!("{world}[{}]", expression::write(key)?))));
        first_effect = first_effect.or(keys.into_iter().next());
    }
    if expect.is_empty() && throws.is_none() {
        expect.extend(unchanged.into_iter().take(MAX_UNCHANGED));
    }

    let is_named =
        |alias: &String| given.names.contains_key(alias) || expect.keys().any(|subject| subject.contains(alias));
    names.references.retain(|alias, _| is_named(alias));
    given.names = names.references;
    let outcome = title::Summary {
        throws: throws.is_some(),
        result: &result,
        changed: &changed,
        first_effect: first_effect.as_ref(),
    };
    let mut case = Case { name: outcome.title(circumstance), given, throws, expect, ..Case::default() };
    let replayed = replay(translation, function, &case);
    if !replayed.holds() {
        return Err(Unusable::Unstable);
    }
    if replayed.footprint.walks_mapping {
        // CTRL leaves the order of a mapping open.
        keep_what_holds_on(Machine::with_mappings_reversed, translation, &scenario, &mut case)
            .ok_or(Unusable::Unordered)?;
    }
    if replayed.footprint.uses_documents {
        // The number of a document depends on the tests that ran before.
        keep_what_holds_on(|machine| machine.after_documents(EARLIER_DOCUMENTS), translation, &scenario, &mut case)
            .ok_or(Unusable::Unstable)?;
    }
    if case.expect.is_empty() && case.throws.is_none() { Err(Unusable::Unobservable) } else { Ok(case) }
}

/// Drops the expectations that fail on a machine that differs in what a test must not rely on.
/// `None` if the call itself ends otherwise there.
fn keep_what_holds_on<'t>(
    other: fn(Machine<'t>) -> Machine<'t>,
    translation: &'t Translation,
    scenario: &Scenario,
    case: &mut Case,
) -> Option<()> {
    let differences =
        |case: &Case| compare(other(Machine::new(translation, Limits::TEST)), translation.project(), scenario, case);
    for Mismatch { subject, expected, .. } in differences(case) {
        let (position, ..) = case.expect.shift_remove_full(&subject)?;
        let names = &mut case.given.names(translation.project(), scenario.call.function);
        if let Some(length) = expression::evaluate(&expected, names).ok().and_then(|it| Some(it.as_list()?.items.len()))
        {
            case.expect.shift_insert(position, format!("dynlen({subject})"), length.to_string());
        }
    }
    differences(case).iter().for_each(|mismatch| _ = case.expect.shift_remove(&mismatch.subject));
    Some(())
}

/// The scenario with a recipe for each global object that it left blank, which only our own runtime can do,
/// and all the input globals that it uses.
fn settle(translation: &Translation, scenario: &Scenario) -> (Scenario, BTreeSet<GlobalId>) {
    let project = translation.project();
    let mut footprint = Footprint::default();
    let mut machine = Machine::new(translation, Limits::TEST).tracked_by(&mut footprint);
    let _ = arrange(&mut machine, project, scenario).and_then(|arranged| machine.perform(&arranged));
    drop(machine);
    let mut settled = scenario.clone();
    let mut used: BTreeSet<_> = scenario.globals.iter().map(|(id, _)| *id).collect();
    for (id, _) in footprint.initialised {
        used.insert(id);
        settled.globals.extend(plain_object(project, translation.global(id).ty).map(|input| (id, input)));
    }
    (settled, used)
}

fn plain_object(project: &Project, ty: Type) -> Option<Input> {
    let Type::Class(&ClassType { id: class, .. }) = ty else { return None };
    let recipe = Recipe { class, factory: None, arguments: Vec::new(), fields: Vec::new(), calls: Vec::new() };
    (project.signature(project.class(class).constructor).required == 0).then_some(Input::Object(recipe))
}

/// The parts of each argument, of the receiver and of each global.
fn snapshot(
    machine: &mut Machine,
    arranged: &Arranged,
    globals: &[GlobalId],
    names: &[String],
) -> Result<Vec<Parts>, Raised> {
    let globals = globals.iter().map(|id| machine.global(*id)).collect::<Result<Vec<_>, _>>()?;
    let variables = arranged.arguments.iter().chain(&arranged.receiver).chain(&globals);
    let split = |(variable, name): (&Value, &String)| {
        let value = machine.value_of(variable);
        let mut parts = parts(machine, name, &value);
        parts.shift_remove(&format!("{THIS} == nullptr"));
        parts
    };
    Ok(variables.zip(names).map(split).collect())
}

/// The keys that the call changed in a family's model, and what to expect of them.
fn effects(machine: &mut Machine, project: &Project, family: Family) -> Result<(Vec<Value>, Parts), Raised> {
    let world = machine.global(project.world_of(family))?;
    let world = machine.value_of(&world);
    let entry = |key: &Value| world.as_mapping().and_then(|facts| facts.entries.get(key)).cloned().unwrap_or_default();
    let list = entry(&"effects".into());
    let keys = list.as_list().map(|list| list.items.clone()).unwrap_or_default();
    let name = models::world_name(family);
    let mut expect = parts(machine, &format!("{name}[\"effects\"]"), &list);
    for key in keys.iter().take(MAX_EFFECTS) {
        expect.extend(parts(machine, &format!("{name}[{}]", expression::write(key).unwrap_or_default()), &entry(key)));
    }
    Ok((keys, expect))
}

/// The last of the errors that were thrown, which is the one that `getErrorCode` reads.
pub(crate) fn thrown(errors: &Value) -> String {
    let last = errors.as_list().and_then(|list| list.items.last());
    expression::write(last.unwrap_or(errors)).unwrap_or_default()
}
