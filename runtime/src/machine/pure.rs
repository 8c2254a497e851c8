//! Calls of the pure built-ins, whose arguments are the top of the stack.

use smallvec::SmallVec;

use super::Machine;
use crate::builtins::{Builtin, Meaning, Native, Parameter};
use crate::{Data, Location, Operation, Outcome, Type, Value, Variable};

pub(super) const STEPS_OF_A_CALL: u64 = 4;
/// How far into an array to look for a tag.
const MAX_ITEMS_INSPECTED: usize = 64;
/// A tracker is shown a changed array as it was, which takes a copy. A loop that fills a longer one would take too long.
const MAX_ITEMS_FOLLOWED: usize = 1024;

/// The positions of the arguments that the built-in may write, and where they go back to.
type Written = SmallVec<[(usize, Location); 2]>;

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn run_pure(
        &mut self,
        builtin: &'static Builtin,
        run: Native,
        base: usize,
        result: Option<usize>,
    ) -> Outcome<()> {
        let given = self.stack.len() - base;
        for default in builtin.parameters.iter().skip(given).map_while(|parameter| parameter.default.as_ref()) {
            let position = self.stack.len();
            self.extend_stack(position + 1);
            self.stack[position].copy_from(default);
        }
        let mut are_others_ready = !self.tracks_everything() && builtin.meaning != Meaning::FindAll;
        for position in 1..given {
            are_others_ready &= self.is_ready(builtin, base, position);
        }
        if are_others_ready && (given == 0 || self.is_ready(builtin, base, 0)) {
            let mut outcome = self.run_native(run, base);
            self.finish(&mut outcome, base, result)?;
            std::mem::forget(outcome);
            Ok(())
        } else if are_others_ready && let Some(variable) = self.lendable(builtin, base) {
            self.run_on_variable(run, base, variable, result)
        } else {
            let mut outcome = self.run_in_general(builtin, run, base, given);
            self.finish(&mut outcome, base, result)
        }
    }

    /// Ends the call. The outcome is borrowed, as one that was just written is slow to move as a whole.
    /// After a success it needs no destructor.
    #[inline(always)]
    fn finish(&mut self, outcome: &mut Outcome<Value>, base: usize, result: Option<usize>) -> Outcome<()> {
        self.cut_stack(base);
        if self.context.log.as_ref().is_some_and(|pending| !pending.is_empty()) {
            self.flush_log();
        }
        let value = outcome.as_mut().map_err(|fault| fault.clone())?;
        match (&value.data, result) {
            (&Data::Int(number), Some(to)) => self.stack[to].set_with(value.tag, || Data::Int(number)),
            (_, Some(to)) => {
                self.allow_text(value)?;
                self.stack[to].move_from(value);
            }
            (_, None) => value.free(),
        }
        Ok(())
    }

    /// Whether the built-in can have the argument as it is, unseen by the tracker.
    #[inline(always)]
    fn is_ready(&self, builtin: &Builtin, base: usize, position: usize) -> bool {
        builtin.parameter(position).is_some_and(|parameter| self.suits(&self.stack[base + position], parameter))
    }

    #[inline(always)]
    fn suits(&self, value: &Value, parameter: &Parameter) -> bool {
        value.fits(&parameter.ty) && !has_identity(value) && !self.is_followed(value)
    }

    /// The variable that is the first argument, if the built-in may change it as it is.
    fn lendable(&self, builtin: &Builtin, base: usize) -> Option<Variable> {
        let (Data::Variable(variable), parameter) = (&self.stack[base].data, builtin.parameter(0)?) else {
            return None;
        };
        (parameter.by_reference && self.suits(self.referent(&self.stack[base])?, parameter)).then_some(*variable)
    }

    /// The shortcut that moves a variable's value to the built-in and back.
    #[inline(never)]
    fn run_on_variable(&mut self, run: Native, base: usize, variable: Variable, result: Option<usize>) -> Outcome<()> {
        let mut held = Value::default();
        held.move_from(self.root_mut(variable)?);
        self.context.note_change(&held);
        let ty = held.ty();
        self.stack[base].move_from(&mut held);
        let mut outcome = self.run_native(run, base);
        held.move_from(&mut self.stack[base]);
        self.allow_text(&held)?;
        if held.fits(&ty) {
            self.root_mut(variable)?.move_from(&mut held);
        } else {
            self.root_mut(variable)?.set(Value::default_of(ty));
            self.write_back(&variable.into(), held)?;
        }
        self.finish(&mut outcome, base, result)
    }

    /// Bounds and notes a text that a built-in may have made, so that no row has to.
    #[inline(always)]
    fn allow_text(&mut self, made: &Value) -> Outcome<()> {
        let bytes = match &made.data {
            Data::String(text) => text.len(),
            // Their built-ins change them in place, and bound them.
            Data::List(_) | Data::Blob(_) => return Ok(()),
            _ => made.text_bytes(),
        };
        self.context.allocated += bytes as u64;
        self.context.allow_size(bytes)
    }

    fn write_back(&mut self, location: &Location, value: Value) -> Outcome<()> {
        if value.is_empty() { Ok(()) } else { self.assign_as(location, value, false) }
    }

    /// Whether a tracker has to hear of a built-in that is given this argument.
    #[inline(always)]
    pub(super) fn is_followed(&self, argument: &Value) -> bool {
        let items = || argument.as_list().map_or(&[][..], |list| &list.items).iter().take(MAX_ITEMS_INSPECTED);
        self.tracker.is_some() && (argument.tag != 0 || items().any(|item| item.tag != 0))
    }

    /// Makes an argument a value of its parameter's type.
    fn prepare(&mut self, base: usize, position: usize, parameter: &Parameter, written: &mut Written) -> Outcome<()> {
        let argument = std::mem::take(&mut self.stack[base + position]);
        if let Some(location) = argument.location().filter(|_| parameter.by_reference) {
            self.grow(&location)?;
            written.push((position, self.follow_list_pointer(location.into_owned())?));
        }
        let mut value = self.by_value(argument)?;
        if position == 0 && self.target_of(&value).is_some_and(|target| target.as_list().is_some()) {
            value = self.dereference(&value)?;
        }
        self.stack[base + position] = self.convert(value, parameter.ty)?;
        Ok(())
    }

    /// `dynAppend(p, x)` changes what the shared_ptr `p` points at, but `dynAppend(list, p)` appends the pointer.
    fn follow_list_pointer(&self, location: Location) -> Outcome<Location> {
        match self.existing(&location).map(|value| &value.data) {
            Some(Data::Pointer(Type::Dyn(_) | Type::Vector(_) | Type::Mapping, cell)) => self.cell_location(*cell),
            _ => Ok(location),
        }
    }

    #[inline(always)]
    fn run_native(&mut self, run: Native, base: usize) -> Outcome<Value> {
        self.steps += STEPS_OF_A_CALL;
        run(&mut self.context, &mut self.stack[base..])
    }

    #[inline(never)]
    fn run_in_general(&mut self, builtin: &'static Builtin, run: Native, base: usize, given: usize) -> Outcome<Value> {
        let mut written = Written::new();
        for position in 0..given {
            if let Some(parameter) = builtin.parameter(position)
                && !self.suits(&self.stack[base + position], parameter)
                && self.widen(base + position, &parameter.ty).is_none()
            {
                self.prepare(base, position, parameter, &mut written)?;
            }
        }
        if builtin.meaning == Meaning::EncodeJson && given > 0 && has_identity(&self.stack[base]) {
            let encoded = std::mem::take(&mut self.stack[base]);
            self.stack[base] = self.with_pointers_followed(encoded, &mut Vec::new())?;
        }
        if builtin.meaning == Meaning::FindAll && given == 3 {
            self.follow_items(base);
        }
        let changes_long_array = written.iter().any(|(position, _)| {
            self.stack[base + position].as_list().is_some_and(|list| list.items.len() > MAX_ITEMS_FOLLOWED)
        });
        let is_followed = !changes_long_array && self.stack[base..].iter().any(|argument| self.is_followed(argument));
        let result = if self.tracks_everything() || is_followed {
            self.run_reported(builtin, run, base, &written)
        } else {
            // The variable lets go of its array, so that the built-in changes it without a copy.
            for (position, location) in &written {
                let ty = self.stack[base + position].ty();
                if self.existing(location).is_some_and(|current| current.ty() == ty) {
                    self.replace(location, Value::default_of(ty))?;
                }
            }
            for (position, _) in &written {
                self.stack[base + position].tag = 0;
                self.context.note_change(&self.stack[base + position]);
            }
            self.run_native(run, base)
        };
        // In reverse, so that the first argument wins where one variable is passed twice.
        for (position, location) in written.iter().rev() {
            let value = std::mem::take(&mut self.stack[base + position]);
            self.allow_text(&value)?;
            self.write_back(location, value)?;
        }
        result
    }

    /// Puts the objects in place of the pointers in the array at this position of the stack.
    fn follow_items(&mut self, position: usize) {
        let items = self.stack[position].as_list().map(|list| list.items.clone()).unwrap_or_default();
        if let Some(objects) = items.iter().map(|item| self.target_of(item)).collect::<Option<Vec<_>>>()
            && !objects.is_empty()
        {
            self.context.assume("a search by a member looks behind pointers");
            self.stack[position] = Value::list(Type::DYN_ANY, objects);
        }
    }

    fn run_reported(
        &mut self,
        builtin: &'static Builtin,
        run: Native,
        base: usize,
        written: &Written,
    ) -> Outcome<Value> {
        let before: SmallVec<[Value; 4]> = self.stack[base..].iter().cloned().collect();
        let operands: SmallVec<[&Value; 4]> = before.iter().collect();
        written.iter().for_each(|(position, _)| self.context.note_new(&before[*position]));
        let mut result = self.run_native(run, base);
        self.report(Operation::Call(builtin), &operands, result.as_mut().ok());
        for (position, _) in written.iter().filter(|_| result.is_ok()) {
            let mut after = std::mem::take(&mut self.stack[base + position]);
            self.report(Operation::Written(builtin, *position), &operands, Some(&mut after));
            self.stack[base + position] = after;
        }
        result
    }
}

/// A built-in cannot follow a pointer, so the machine looks at one first, and at an object, which may hold one.
#[inline(always)]
fn has_identity(value: &Value) -> bool {
    matches!(value.data, Data::Pointer(..) | Data::Object(_))
}
