//! What a function changes and none of its tests asserts.

use indexmap::IndexSet;
use semipure_purify::{Analysis, Project, models};
use semipure_runtime::{FunctionId, Limits, Machine, Raised, Value};
use semipure_translator::Translation;

use super::call::PlayedCall;
use super::compare::{is_listed, written};
use crate::suite::actions::Actions;
use crate::suite::{Case, FAMILIES, VARIES};

/// Gives what the function writes in some of these tests, and none of them reads.
pub fn unasserted(translation: &Translation, _: &Analysis, function: FunctionId, cases: &[Case]) -> Vec<String> {
    let mut asserting = cases.to_vec();
    asserting.iter_mut().for_each(|case| case.expect.retain(|_, expected| expected != VARIES));
    let (mut found, mut logged) = (IndexSet::new(), IndexSet::new());
    for case in cases {
        let Ok(Writes { variables, effects }) = writes(translation, function, case, &asserting) else { continue };
        found.extend(variables);
        match case.does() {
            None | Some(Actions::Varying) => found.extend(effects),
            Some(_) => logged.extend(effects),
        }
    }
    let is_expected = |subject: &String| asserting.iter().any(|case| case.expect.contains_key(subject));
    found.into_iter().filter(|subject| !logged.contains(subject) && !is_expected(subject)).collect()
}

/// What the call of one test changes.
#[derive(Default)]
struct Writes {
    /// Those that none of the tests lists.
    variables: Vec<String>,
    effects: Vec<String>,
}

fn writes(translation: &Translation, function: FunctionId, case: &Case, all: &[Case]) -> Result<Writes, Raised> {
    let project = translation.project();
    let Ok(scenario) = case.given.scenario(project, function) else { return Ok(Writes::default()) };
    let mut call = PlayedCall::play(Machine::new(translation, Limits::TEST), project, &scenario, &case.given, true)?;
    let mut variables = Vec::new();
    for variable in call.variables(|_| false)? {
        for (subject, part) in variable.after.iter().filter(|(subject, part)| variable.is_changed(subject, part)) {
            if !all.iter().any(|case| is_listed(case, subject, part)) {
                variables.push(if variable.holds_object { part.place.clone() } else { variable.name.clone() });
            }
        }
    }
    Ok(Writes { variables, effects: effects(&mut call.machine, project)? })
}

/// Gives the keys that the call changed in the models, as a test without an action log asserts them.
fn effects(machine: &mut Machine, project: &Project) -> Result<Vec<String>, Raised> {
    let mut subjects = Vec::new();
    for family in FAMILIES {
        let world = machine.global(project.world_of(family))?;
        let world = machine.value_of(&world);
        let keys = world.as_mapping().and_then(|facts| facts.entries.get(&Value::from("effects"))?.as_list());
        for key in keys.iter().flat_map(|keys| &keys.items) {
            subjects.push(format!("{}[{}]", models::world_name(family), written(key)));
        }
    }
    Ok(subjects)
}
