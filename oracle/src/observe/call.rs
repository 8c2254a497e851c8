//! One call of a test, with all that can be seen of it afterwards.

use semipure_purify::Project;
use semipure_runtime::scenario::{Arranged, Scenario};
use semipure_runtime::{GlobalId, Limits, Machine, Raised, Type, Value};

use super::parts::{Part, Parts, holds_object, is_within, parts};
use crate::suite::Given;
use crate::suite::expression::Environment;
use crate::suite::names::{Names, RESULT, THIS};

/// The model that empties the action log, and every family's list of effects.
pub(crate) const FORGET_EFFECTS: &str = "sp_forgetEffects";

/// Plays the arrangement, whose actions are not the call's.
pub(crate) fn arrange(machine: &mut Machine, project: &Project, scenario: &Scenario) -> Result<Arranged, Raised> {
    let arranged = machine.arrange(scenario)?;
    machine.call(project.model_function(FORGET_EFFECTS).expect("the models define it"), Vec::new())?;
    Ok(arranged)
}

pub(crate) struct PlayedCall<'a, 't> {
    pub machine: Machine<'a>,
    pub names: Names<'t>,
    pub ending: Result<Value, Raised>,
    scenario: &'t Scenario,
    given: &'t Given,
    arranged: Arranged,
    before: Vec<(Holder, Snapshot)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Argument(usize),
    Receiver,
    Global(GlobalId),
}

/// What a variable held. A value with objects is split at once, as the call may change them where they are.
enum Snapshot {
    Plain(Value),
    Split(Parts),
}

/// An argument, the receiver or a global, before the call and after it.
pub(crate) struct Variable {
    pub holder: Holder,
    pub name: String,
    pub holds_object: bool,
    pub before: Parts,
    pub after: Parts,
}

impl<'a, 't> PlayedCall<'a, 't> {
    /// The error is that of the arrangement. Without `watches`, [`PlayedCall::variables`] gives nothing of use.
    pub fn play(
        mut machine: Machine<'a>,
        project: &'t Project,
        scenario: &'t Scenario,
        given: &'t Given,
        watches: bool,
    ) -> Result<PlayedCall<'a, 't>, Raised> {
        let arranged = arrange(&mut machine, project, scenario)?;
        let names = given.names(project, scenario.call.function);
        let ending = Ok(Value::EMPTY);
        let mut call = PlayedCall { machine, names, ending, scenario, given, arranged, before: Vec::new() };
        if watches {
            for holder in call.holders() {
                let snapshot = call.snapshot(holder)?;
                call.before.push((holder, snapshot));
            }
        }
        call.ending = call.machine.perform(&call.arranged);
        Ok(call)
    }

    /// Gives the variables that the call changed, that hold objects, or that are `wanted`.
    pub fn variables(&mut self, wanted: impl Fn(Holder) -> bool) -> Result<Vec<Variable>, Raised> {
        let mut variables = Vec::new();
        for holder in self.holders() {
            let before = match self.before.iter().position(|(known, _)| *known == holder) {
                Some(position) => self.before.swap_remove(position).1,
                None => self.first_snapshot(holder)?,
            };
            let value = self.value(holder)?;
            if matches!(&before, Snapshot::Plain(old) if *old == value) && !wanted(holder) {
                continue;
            }
            let name = self.name(holder);
            let before = match before {
                Snapshot::Plain(old) => parts(&mut self.machine, &name, &old)?,
                Snapshot::Split(parts) => parts,
            };
            let after = parts(&mut self.machine, &name, &value)?;
            variables.push(Variable { holder, name, holds_object: holds_object(&value), before, after });
        }
        Ok(variables)
    }

    /// The globals are those used so far, in an order that is the same in every run.
    fn holders(&self) -> Vec<Holder> {
        let program = self.machine.program();
        let used = self.machine.used_globals().into_iter().map(|(id, _)| id);
        let mut globals: Vec<_> = used.filter(|id| program.global(*id).is_input).collect();
        globals.sort_by_key(|id| (&program.global(*id).name, id.module));
        let arguments = (0..self.arranged.arguments.len()).map(Holder::Argument);
        let receiver = self.arranged.receiver.iter().map(|_| Holder::Receiver);
        arguments.chain(receiver).chain(globals.into_iter().map(Holder::Global)).collect()
    }

    fn name(&mut self, holder: Holder) -> String {
        match holder {
            Holder::Argument(position) => self.given.arguments.keys()[position].clone(),
            Holder::Receiver => THIS.to_owned(),
            Holder::Global(id) => self.names.name_global(id, &|name| self.given.has_variable(name)),
        }
    }

    fn value(&mut self, holder: Holder) -> Result<Value, Raised> {
        let variable = match holder {
            Holder::Argument(position) => self.arranged.arguments[position].clone(),
            Holder::Receiver => self.arranged.receiver.clone().unwrap_or_default(),
            Holder::Global(id) => self.machine.global(id)?,
        };
        Ok(self.machine.value_of(&variable))
    }

    fn snapshot(&mut self, holder: Holder) -> Result<Snapshot, Raised> {
        let value = self.value(holder)?;
        if !holds_object(&value) {
            return Ok(Snapshot::Plain(value));
        }
        let name = self.name(holder);
        parts(&mut self.machine, &name, &value).map(Snapshot::Split)
    }

    /// What a global held that the call was the first to use.
    fn first_snapshot(&mut self, holder: Holder) -> Result<Snapshot, Raised> {
        let Holder::Global(id) = holder else { return self.snapshot(holder) };
        let first = self.machine.first_value(id).cloned().unwrap_or_default();
        if !holds_object(&first) {
            return Ok(Snapshot::Plain(first));
        }
        // Its objects may have changed since, so another machine makes them again.
        let mut other = Machine::new(self.machine.program(), Limits::TEST);
        other.arrange(self.scenario)?;
        let variable = other.global(id)?;
        let value = other.value_of(&variable);
        parts(&mut other, &self.name(holder), &value).map(Snapshot::Split)
    }
}

impl Variable {
    pub fn is_changed(&self, subject: &str, part: &Part) -> bool {
        self.before.get(subject).is_none_or(|old| old.value != part.value)
    }

    /// Gives the parts that tell how it changed. Where a shape did, that takes all the parts inside,
    /// or a test could not tell which entry of a mapping was removed.
    pub fn changes(&self) -> impl Iterator<Item = (&String, &Part)> {
        let reshaped = self.after.iter().filter(|(subject, part)| part.is_shape && self.is_changed(subject, part));
        let reshaped: Vec<_> = reshaped.map(|(_, part)| part.place.as_str()).collect();
        self.after.iter().filter(move |(subject, part)| {
            self.is_changed(subject, part) || reshaped.iter().any(|outer| is_within(&part.place, outer))
        })
    }
}

impl Environment for PlayedCall<'_, '_> {
    fn find_type(&self, name: &str) -> Option<Type> {
        self.names.find_type(name)
    }

    fn variable(&mut self, name: &str) -> Option<Value> {
        let holder = match (name, self.given.arguments.get_index_of(name)) {
            (_, Some(position)) => Holder::Argument(position),
            (RESULT, _) => return self.ending.as_ref().ok().cloned(),
            (THIS, _) => self.arranged.receiver.as_ref().map(|_| Holder::Receiver)?,
            _ => Holder::Global(self.names.variable_named(name)?),
        };
        self.value(holder).ok()
    }

    fn target_of(&mut self, pointer: &Value) -> Option<Value> {
        self.machine.target_of(pointer)
    }

    fn call_model(&mut self, name: &str, arguments: Vec<Value>) -> Result<Value, String> {
        self.machine.call_model(name, arguments).map_err(|raised| raised.fault.to_string())
    }
}
