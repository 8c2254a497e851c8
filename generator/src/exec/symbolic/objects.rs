//! Objects as answers of the outside. Each is arranged under the key of its call, which changes with the arguments.

use semipure_runtime::ir::Program;
use semipure_runtime::scenario::{ObjectFact, Scenario};
use semipure_runtime::{ErrorKind, Fault, Machine, Value};

use crate::exec::run::Run;
use crate::input::objects;
use crate::tuning::MAX_OBJECT_FACTS;

/// Gives the positions of the scenario's objects that no call has asked for.
pub(super) fn unasked(machine: &mut Machine, scenario: &Scenario) -> Vec<usize> {
    let mut is_asked = |fact: &ObjectFact| {
        let mark = Value::string([b"first seen ", fact.key.as_bytes().unwrap_or_default()].concat());
        let world = machine.global(fact.world).map(|world| machine.value_of(&world)).unwrap_or_default();
        world.as_mapping().is_some_and(|facts| facts.entries.contains_key(&mark))
    };
    (0..scenario.objects.len()).filter(|position| !is_asked(&scenario.objects[*position])).collect()
}

/// Gives the run's candidate an object that it lacked, and tells whether it did.
pub(super) fn provide(program: &dyn Program, run: &mut Run, unasked: &[usize]) -> bool {
    let met_null = run.fault().is_some_and(|raised| matches!(raised.fault, Fault::Error(ErrorKind::NullPointer, _)));
    let facts = &mut run.candidate.scenario.objects;
    for position in unasked {
        let fact = &mut facts[*position];
        if let Some(null) = run.null_answers.iter().find(|null| callee(&null.key) == callee(&fact.key)) {
            fact.key = null.key.clone();
            return true;
        }
    }
    let Some(null) = run.null_answers.last().filter(|_| met_null && facts.len() < MAX_OBJECT_FACTS) else {
        return false;
    };
    // An object of this class may have been worked out already.
    let known = facts.iter().map(|fact| &fact.recipe).find(|recipe| recipe.class == null.class);
    let recipe = known.cloned().unwrap_or_else(|| objects::open_recipe(program, null.class));
    facts.push(ObjectFact { world: null.world, key: null.key.clone(), recipe });
    true
}

fn callee(key: &Value) -> Option<&[u8]> {
    key.as_bytes()?.split(|byte| *byte == b'(').next()
}
