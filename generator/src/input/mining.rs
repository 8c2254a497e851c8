//! Scenarios taken from the repository's own callers and tests: a caller is run, and what it passes is noted,
//! with the constructors and methods that it has used on each object.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use semipure_runtime::ir::{self, Callee, Function, Instruction, Operand, Program};
use semipure_runtime::scenario::{Fact, Input, Invocation, Recipe, Scenario};
use semipure_runtime::{Argument, FunctionId, Location, Machine, Tracker, Value};

use super::limits::SEARCH_LIMITS;
use super::{objects, samples};

const MAX_PER_CALLER: usize = 40;
const MAX_CALLS: usize = 12;
const MAX_LITERAL_CALLS: usize = 6;

/// Collects the calls of `function` that `callers` make when they are given sample inputs.
pub fn mine(program: &dyn Program, function: FunctionId, callers: &[FunctionId]) -> Vec<Scenario> {
    let mut found = IndexSet::new();
    for caller in callers {
        let mut miner =
            Miner { program, function, recipes: FxHashMap::default(), receivers: Vec::new(), found: Vec::new() };
        let mut machine = Machine::new(program, SEARCH_LIMITS).without_action_log().tracked_by(&mut miner);
        // What was passed before a fault is worth as much.
        let _ = machine
            .arrange(&objects::scenario(program, program.function(*caller), 1, false))
            .and_then(|parts| machine.perform(&parts));
        drop(machine);
        found.extend(miner.found);
    }
    found.into_iter().collect()
}

/// Collects the calls of `function` in the code of `callers`, with their literals. Samples stand for other arguments.
pub fn passed_literals(program: &dyn Program, function: FunctionId, callers: &[FunctionId]) -> Vec<Scenario> {
    let method = program.function(function).name.rsplit_once("::").map(|(_, method)| method);
    let mut found = IndexSet::new();
    for caller in callers.iter().map(|caller| program.function(*caller)) {
        for instruction in caller.instructions() {
            let arguments = match instruction {
                Instruction::Call { callee: Callee::Function(id), arguments, .. } if *id == function => arguments,
                Instruction::Call { callee: Callee::Method(name), arguments, .. } if method == Some(name) => arguments,
                _ => continue,
            };
            let literal = |argument: &ir::Argument| match argument {
                ir::Argument::Value(Operand::Constant(index)) => Some(caller.constants[*index as usize].clone()),
                _ => None,
            };
            let values: Vec<_> =
                arguments.iter().skip(program.function(function).first_parameter()).map(literal).collect();
            found.extend(call_with(program, function, &values));
        }
    }
    found.into_iter().take(MAX_LITERAL_CALLS).collect()
}

/// Gives a call with the `values` that are known, by position, and samples for the rest. It needs one that fits.
pub fn call_with(program: &dyn Program, function: FunctionId, values: &[Option<Value>]) -> Option<Scenario> {
    let function = program.function(function);
    let mut scenario = objects::scenario(program, function, 1, true);
    let mut given = 0;
    for (position, (parameter, value)) in function.parameters.iter().zip(values).enumerate() {
        let value = value.as_ref().and_then(|value| samples::as_input(value, parameter.ty));
        if let Some(value) = value.filter(|_| samples::is_plain(parameter.ty)) {
            scenario.call.arguments[position] = Input::Value(value);
            given = position + 1;
        }
    }
    scenario.call.arguments.truncate(given.max(function.required_parameters()));
    if given > 0 { Some(scenario) } else { None }
}

/// Gives a call with samples, in a world where this is so.
pub fn call_given(program: &dyn Program, function: FunctionId, fact: Fact) -> Scenario {
    Scenario { facts: vec![fact], ..objects::scenario(program, program.function(function), 1, false) }
}

struct Miner<'m> {
    program: &'m dyn Program,
    function: FunctionId,
    /// How each object has come to be as it is.
    recipes: FxHashMap<Location, Recipe>,
    /// The object of each active call.
    receivers: Vec<Option<Location>>,
    found: Vec<Scenario>,
}

impl Miner<'_> {
    fn inputs(&self, function: &Function, arguments: &[Argument]) -> Vec<Input> {
        let given = function.parameters.iter().zip(&arguments[function.first_parameter()..]);
        let inputs = given.map(|(parameter, argument)| {
            let object =
                argument.object.as_ref().and_then(|object| self.recipes.get(object)).cloned().map(Input::Object);
            let value = || {
                samples::as_input(&argument.value, parameter.ty)
                    .filter(|value| samples::is_plain(value.ty()))
                    .map(Input::Value)
            };
            object.or_else(value).unwrap_or_else(|| objects::input(self.program, parameter.ty, &parameter.name, 1, 1))
        });
        inputs.collect()
    }
}

impl Tracker for Miner<'_> {
    fn sees_arguments(&self, function: &Function) -> bool {
        function.id == self.function || function.receiver.is_some()
    }

    fn arguments(&mut self, function: &Function, arguments: &[Argument]) {
        let object = function.receiver.and_then(|_| arguments[0].object.clone());
        let is_from_outside = object.is_none() || !self.receivers.contains(&object);
        let call = Invocation { function: function.id, arguments: self.inputs(function, arguments) };
        let constructed = function.receiver.filter(|class| self.program.class(*class).constructor == function.id);
        let recipe = object.as_ref().and_then(|object| self.recipes.get_mut(object)).filter(|_| constructed.is_none());
        if function.id == self.function && self.found.len() < MAX_PER_CALLER {
            let mut scenario = objects::scenario(self.program, function, 1, false);
            let runs_this_method = |recipe: &Recipe| objects::receivers(self.program, function).contains(&recipe.class);
            scenario.receiver = recipe
                .as_deref()
                .cloned()
                .filter(|recipe| is_from_outside && runs_this_method(recipe))
                .or(scenario.receiver);
            self.found.push(Scenario { call: call.clone(), ..scenario });
        }
        match (constructed.zip(object.clone()), recipe) {
            _ if !is_from_outside => {}
            (Some((class, object)), _) => {
                let recipe =
                    Recipe { class, factory: None, arguments: call.arguments, fields: Vec::new(), calls: Vec::new() };
                self.recipes.insert(object, recipe);
            }
            (None, Some(recipe))
                if recipe.calls.len() < MAX_CALLS && objects::changes_state(self.program, function) =>
            {
                recipe.calls.push(call)
            }
            _ => {}
        }
        self.receivers.pop();
        self.receivers.push(object);
    }

    fn enter(&mut self, _: &Function) {
        self.receivers.push(None);
    }

    fn leave(&mut self) {
        self.receivers.pop();
    }
}
