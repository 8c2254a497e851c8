//! Playing a scenario on the original program, and writing down what a test should expect of it.

use indexmap::IndexMap;
use semipure_purify::{Analysis, Project};
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{Input, Recipe, Scenario};
use semipure_runtime::{ClassType, Fault, FunctionId, GlobalId, Limits, Machine, Raised, Type, Value};
use semipure_translator::Translation;

use super::call::{Holder, PlayedCall};
use super::compare::{compare, thrown, written};
use super::difference::Mismatch;
use super::effects::main_effect;
use super::parts::{Part, parts};
use super::replay::{Replay, replay};
use super::title;
use crate::suite::actions::{self, Actions};
use crate::suite::names::RESULT;
use crate::suite::{Case, Given, VARIES, expression};

const EARLIER_DOCUMENTS: usize = 100;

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

/// Gives the test that a scenario makes. Its name tells the outcome and then the `circumstance`, and may not be unique.
pub fn observe(
    translation: &Translation,
    _: &Analysis,
    scenario: &Scenario,
    circumstance: &str,
) -> Result<Case, Unusable> {
    observe_and_replay(translation, scenario, circumstance).map(|(case, _)| case)
}

/// Also gives the replay that has shown the test to hold.
pub(crate) fn observe_and_replay(
    translation: &Translation,
    scenario: &Scenario,
    circumstance: &str,
) -> Result<(Case, Replay), Unusable> {
    let recorded = |scenario: &Scenario| {
        let given = Given::of(translation.project(), scenario).ok_or(Unusable::Unwritable)?;
        record(translation, scenario, &given, circumstance).map_err(|_| Unusable::Faulty)
    };
    let (mut case, blank_objects) = recorded(scenario)?;
    let mut scenario = scenario.clone();
    if !blank_objects.is_empty() {
        scenario.globals.extend(blank_objects);
        case = recorded(&scenario)?.0;
    }

    let replayed = replay(translation, scenario.call.function, &case);
    if !replayed.holds() {
        return Err(Unusable::Unstable);
    }
    if replayed.footprint.walks_mapping {
        // CTRL leaves the order of a mapping open.
        excuse_what_varies_on(Machine::with_mappings_reversed, translation, &scenario, &mut case)
            .ok_or(Unusable::Unordered)?;
    }
    if replayed.footprint.uses_documents {
        // The number of a document depends on the tests that ran before.
        excuse_what_varies_on(|machine| machine.after_documents(EARLIER_DOCUMENTS), translation, &scenario, &mut case)
            .ok_or(Unusable::Unstable)?;
    }
    if case.throws.is_none() && case.expect.values().all(|expected| expected == VARIES) {
        return Err(Unusable::Unobservable);
    }
    case.sort_as_stored();
    Ok((case, replayed))
}

/// Lists the result or exception, each output, whatever else changed, and the actions. It also gives the [`blank_objects`].
fn record(
    translation: &Translation,
    scenario: &Scenario,
    given: &Given,
    circumstance: &str,
) -> Result<(Case, Vec<(GlobalId, Input)>), Raised> {
    let (project, function) = (translation.project(), scenario.call.function);
    let mut call = PlayedCall::play(Machine::new(translation, Limits::TEST), project, scenario, given, true)?;
    let blank_objects = blank_objects(translation, &call.machine, scenario);
    // A value that a void function returns all the same reaches no variable.
    let has_result = project.signature(function).returns.ty != Type::Void || project.is_constructor(function);
    let (result, throws) = match call.ending.clone() {
        Ok(result) if has_result => (Some(result), None),
        Ok(_) => (None, None),
        Err(Raised { fault: Fault::Thrown(errors), in_model: false, .. }) => (None, Some(thrown(&errors))),
        Err(raised) => return Err(raised),
    };

    let mut expect = IndexMap::new();
    let mut list = |(subject, part): (&String, &Part)| _ = expect.insert(subject.clone(), written(&part.value));
    if let Some(result) =
        result.as_ref().filter(|result| **result != Value::EMPTY || has_open_result(project, function))
    {
        parts(&mut call.machine, RESULT, result)?.iter().for_each(&mut list);
    }
    let (mut changed, mut reported) = (Vec::new(), None);
    for variable in call.variables(|holder| is_output(project, function, holder))? {
        let has_changed = variable.changes().next().is_some();
        if variable.holds_object {
            variable.changes().for_each(&mut list);
        } else if has_changed || is_output(project, function, variable.holder) {
            variable.after.iter().for_each(&mut list);
        }
        if has_changed {
            reported = reported.or_else(|| title::reported(&variable));
            let field = variable.changes().next().filter(|_| variable.holder == Holder::Receiver);
            changed.push(field.map_or(&variable.name, |(subject, _)| subject).clone());
        }
    }
    let lines = actions::lines_of(&call.machine.actions()?);

    let mut case = Case { given: given.clone(), throws, expect, ..Case::default() };
    case.given.names = call.names.references;
    case.given.names.retain(|alias, _| given.names.contains_key(alias) || changed.contains(alias));
    case.set_does(&Actions::InOrder(actions::folded(&lines)));
    let summary = title::Summary {
        throws: case.throws.is_some(),
        result: &result.unwrap_or_default(),
        changed: &changed,
        effect: main_effect(&case, &[]),
        reported,
    };
    case.name = summary.title(circumstance);
    Ok((case, blank_objects))
}

/// Tells whether it is declared to return any type, so that returning nothing is a result too.
fn has_open_result(project: &Project, function: FunctionId) -> bool {
    let syntax = project.module(function.module).syntax(function.index);
    project.signature(function).returns.ty.is_open() && syntax.is_some_and(|syntax| syntax.returns.is_some())
}

fn is_output(project: &Project, function: FunctionId, holder: Holder) -> bool {
    let Holder::Argument(position) = holder else { return false };
    let parameter = project.module(function.module).syntax(function.index).and_then(|it| it.parameters.get(position));
    parameter.is_some_and(|parameter| parameter.by_reference && !parameter.is_const)
}

/// Marks what comes out otherwise on a machine that differs in what a test must not rely on.
/// It is `None` if the call itself ends otherwise there.
fn excuse_what_varies_on<'t>(
    other: fn(Machine<'t>) -> Machine<'t>,
    translation: &'t Translation,
    scenario: &Scenario,
    case: &mut Case,
) -> Option<()> {
    let project = translation.project();
    let mismatches =
        |case: &Case| compare(other(Machine::new(translation, Limits::TEST)), project, scenario, case).mismatches;
    // First something weaker is tried: the length of an array, or the actions in any order.
    for Mismatch { subject, expected, .. } in mismatches(case) {
        if let Some(actions) = Actions::read(&subject, &expected) {
            let mut lines = actions.unfolded();
            lines.sort();
            case.set_does(&Actions::InAnyOrder(actions::folded(&lines)));
            continue;
        }
        let value = expression::evaluate(&expected, &mut case.given.names(project, scenario.call.function));
        if let Some(list) = value.as_ref().ok().and_then(Value::as_list) {
            let is_vector = matches!(list.ty, Type::Vector(_));
            let length = if is_vector { format!("{subject}.count()") } else { format!("dynlen({subject})") };
            case.expect.insert(length, list.items.len().to_string());
            case.expect.insert(subject, VARIES.to_owned());
        }
    }
    for Mismatch { subject, .. } in mismatches(case) {
        if actions::is_log(&subject) {
            case.set_does(&Actions::Varying);
        } else if expression::parse(&subject).is_ok() {
            case.expect.insert(subject, VARIES.to_owned());
        }
    }
    if mismatches(case).is_empty() { Some(()) } else { None }
}

/// Gives a recipe for each global object that the scenario left blank, which only our own runtime can do.
fn blank_objects(translation: &Translation, machine: &Machine, scenario: &Scenario) -> Vec<(GlobalId, Input)> {
    let is_blank =
        |id: &GlobalId| translation.global(*id).is_input && scenario.globals.iter().all(|(set, _)| set != id);
    let blank = machine.used_globals().into_iter().map(|(id, _)| id).filter(is_blank);
    blank.filter_map(|id| Some((id, plain_object(translation.project(), translation.global(id).ty)?))).collect()
}

fn plain_object(project: &Project, ty: Type) -> Option<Input> {
    let Type::Class(&ClassType { id: class, .. }) = ty else { return None };
    let recipe = Recipe { class, factory: None, arguments: Vec::new(), fields: Vec::new(), calls: Vec::new() };
    (project.signature(project.class(class).constructor).required == 0).then_some(Input::Object(recipe))
}
