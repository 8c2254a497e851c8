//! The behaviour of one call, as a stored test asserts it: how it ended, the variables after it, and its action log.

use rustc_hash::{FxHashMap, FxHashSet};
use semipure_runtime::ir::{Function, Program};
use semipure_runtime::scenario::{Arranged, Scenario};
use semipure_runtime::{Data, ErrorKind, Fault, GlobalId, Limits, Machine, Raised, Tag, Value};

/// The model that empties the action log.
const FORGET_ACTIONS: &str = "sp_forgetEffects";

pub(crate) struct Outputs {
    pub(super) ending: Ending,
    pub(super) arguments: Vec<Value>,
    pub(super) receiver: Option<Value>,
    pub(super) globals: Vec<UsedGlobal>,
    /// What each pointer in all of those points at, by its cell.
    pub(super) targets: FxHashMap<u32, Value>,
    /// The action log as it was noted.
    pub(super) entries: Value,
    /// The log in words. Wording it is slow, and only needed where the entries of two calls differ.
    pub(super) actions: Option<Vec<String>>,
}

pub(super) enum Ending {
    Returns(Value),
    /// It holds the error that `getErrorCode` would read.
    Throws(Value),
    Fails(ErrorKind),
}

pub(super) struct UsedGlobal {
    pub(super) id: GlobalId,
    pub(super) name: String,
    /// Its value when the call first used it, unless it was arranged.
    pub(super) before: Option<Value>,
    pub(super) after: Value,
}

/// A test does this after its arrangement, whose actions are not those of the call. Most run no code.
pub(crate) fn forget_actions(machine: &mut Machine) -> Result<(), Raised> {
    if machine.steps() == 0 { Ok(()) } else { machine.call_model(FORGET_ACTIONS, Vec::new()).map(drop) }
}

impl Outputs {
    /// Plays a scenario without a tracker, and gives its outputs with the steps that it took.
    pub(crate) fn expected(program: &dyn Program, scenario: &Scenario, limits: Limits) -> Option<(Outputs, u64)> {
        let mut machine = Machine::new(program, limits);
        let mut outputs = Outputs::of_scenario(&mut machine, scenario)?;
        outputs.word_actions(&mut machine)?;
        Some((outputs, machine.steps()))
    }

    pub(crate) fn of_scenario(machine: &mut Machine, scenario: &Scenario) -> Option<Outputs> {
        let arranged = machine.arrange(scenario).ok()?;
        forget_actions(machine).ok()?;
        let ending = machine.perform(&arranged);
        Outputs::of(machine, &arranged, &ending)
    }

    /// Gives `None` if the run met a limit or something unsupported, and so says nothing.
    pub(crate) fn of(machine: &mut Machine, arranged: &Arranged, ending: &Result<Value, Raised>) -> Option<Outputs> {
        let ending = match ending {
            Ok(result) => Ending::Returns(result.clone()),
            Err(Raised { fault: Fault::Thrown(errors), in_model: false, .. }) => {
                Ending::Throws(errors.as_list().and_then(|list| list.items.last()).unwrap_or(errors).clone())
            }
            Err(Raised { fault: Fault::Error(kind, _), in_model: false, .. }) => Ending::Fails(*kind),
            Err(_) => return None,
        };
        let mut globals = Vec::new();
        for (id, after) in machine.used_globals() {
            let global = machine.program().global(id);
            if global.is_input {
                let before = machine.first_value(id).cloned();
                globals.push(UsedGlobal { id, name: global.name.clone(), before, after: after.clone() });
            }
        }
        let mut outputs = Outputs {
            ending,
            arguments: arranged.arguments.iter().map(|argument| machine.value_of(argument)).collect(),
            receiver: arranged.receiver.clone(),
            globals,
            targets: FxHashMap::default(),
            entries: machine.action_entries().ok()?,
            actions: None,
        };
        outputs.follow_pointers(machine);
        Some(outputs)
    }

    fn follow_pointers(&mut self, machine: &mut Machine) {
        let mut roots: Vec<Value> = self.arguments.iter().chain(&self.receiver).cloned().collect();
        roots.extend(self.globals.iter().flat_map(|global| global.before.iter().chain([&global.after])).cloned());
        if let Ending::Returns(result) = &self.ending {
            roots.push(result.clone());
        }
        self.targets = targets_below(machine, roots);
    }

    /// `machine` is the one that made the call.
    pub(crate) fn word_actions(&mut self, machine: &mut Machine) -> Option<()> {
        let lines = machine.actions().ok()?;
        let text = |line: &Value| String::from_utf8_lossy(line.as_bytes().unwrap_or_default()).into_owned();
        self.actions = Some(lines.as_list()?.items.iter().map(text).collect());
        Some(())
    }

    /// Gives the terms and the texts of all that the call returned, changed or did. Its objects `held` some terms before it.
    pub(crate) fn terms_and_texts(&self, function: &Function, held: &FxHashSet<Tag>) -> (Vec<Tag>, Vec<Value>) {
        let changed = self.globals.iter().filter(|global| global.before.as_ref() != Some(&global.after));
        let mut values: Vec<&Value> = changed.map(|global| &global.after).collect();
        let references = self.arguments.iter().zip(&function.parameters).filter(|(_, it)| it.by_reference);
        values.extend(references.map(|(argument, _)| argument).chain([&self.entries]));
        if let Ending::Returns(value) | Ending::Throws(value) = &self.ending {
            values.push(value);
        }
        let mut parts = parts_of(self.targets.values().collect());
        parts.retain(|part| !held.contains(&part.tag));
        parts.extend(parts_of(values));
        let texts = parts.iter().copied().filter(|part| part.as_bytes().is_some()).cloned().collect();
        (parts.iter().map(|part| part.tag).collect(), texts)
    }

    pub(crate) fn has_entries_of(&self, other: &Outputs) -> bool {
        self.entries == other.entries
    }

    /// Says what a global held before the call, where the tracker gave it that value.
    pub(super) fn note_given(&mut self, given: impl Fn(GlobalId) -> Option<Value>) {
        for global in &mut self.globals {
            global.before = given(global.id).or(global.before.take());
        }
    }
}

/// Gives the terms that the receiver holds, and the objects that the arguments point at.
pub(crate) fn terms_of_objects(machine: &mut Machine, arranged: &Arranged) -> FxHashSet<Tag> {
    let arguments = arranged.arguments.iter().map(|argument| machine.value_of(argument));
    let roots = arguments.chain(arranged.receiver.clone()).collect();
    parts_of(targets_below(machine, roots).values().collect()).into_iter().map(|part| part.tag).collect()
}

/// Gives what each pointer in these values points at, by its cell.
fn targets_below(machine: &mut Machine, mut pending: Vec<Value>) -> FxHashMap<u32, Value> {
    let has_parts =
        |part: &&Value| matches!(part.data, Data::List(_) | Data::Mapping(_) | Data::Object(_) | Data::Pointer(..));
    let mut targets = FxHashMap::default();
    while let Some(value) = pending.pop() {
        match &value.data {
            Data::List(list) => pending.extend(list.items.iter().filter(has_parts).cloned()),
            Data::Mapping(mapping) => pending.extend(mapping.entries.values().filter(has_parts).cloned()),
            Data::Object(object) => pending.extend(object.fields.iter().filter(has_parts).cloned()),
            Data::Pointer(_, cell) if !targets.contains_key(cell) => {
                if let Some(target) = machine.target_of(&value) {
                    targets.insert(*cell, target.clone());
                    pending.push(target);
                }
            }
            _ => {}
        }
    }
    targets
}

/// Gives the values with all that they hold.
fn parts_of(mut pending: Vec<&Value>) -> Vec<&Value> {
    let mut parts = Vec::new();
    while let Some(value) = pending.pop() {
        parts.push(value);
        match &value.data {
            Data::List(list) => pending.extend(&list.items),
            Data::Mapping(mapping) => pending.extend(mapping.entries.values()),
            Data::Object(object) => pending.extend(&object.fields),
            _ => {}
        }
    }
    parts
}
