//! Shortcuts through the helpers in which the models of an open world spend most of their steps.
//!
//! The CTRL in `purify/models` is the definition, and what a rendered test runs. A shortcut gives the same result and
//! leaves the same facts, or gives `None` before it has changed any, and the CTRL runs. It counts about the steps of
//! the CTRL, so that a limit means the same for both.

mod datapoints;
mod facts;
mod texts;

use self::facts::World;
use super::Machine;
use crate::ir::code::Helper;
use crate::{Data, TraceLevel, Value};

/// Longer names and keys are left to the CTRL, which checks the limit on sizes.
const LONGEST_TEXT: usize = 1_000;

impl Machine<'_> {
    /// Does the call that has just been entered, if its shortcut applies.
    #[inline(never)]
    pub(super) fn take_model_shortcut(&mut self, helper: Helper) {
        if self.closed_world || self.trace_level != TraceLevel::Tagged {
            return;
        }
        let Some(result) = self.result_of_helper(helper) else { return };
        if let Some(position) = self.frame().result {
            self.stack[position].set(result);
        }
        self.leave();
    }

    fn result_of_helper(&mut self, helper: Helper) -> Option<Value> {
        let (result, steps) = match helper {
            Helper::Noted => (self.facts(self.world()?).get(self.text(1)?).unwrap_or(self.given(2)?).clone(), 12),
            Helper::Observe => (self.observe(self.world()?, self.key(1)?, self.given(2)?.clone())?, 55),
            Helper::Effect => (self.effect(self.world()?, self.key(1)?, self.given(2)?.clone())?, 35),
            Helper::KeysAfter => self.keys_after(self.world()?, self.text(1)?.as_bytes()?)?,
            Helper::SplitName => (self.split_into_variable()?, 80),
            Helper::CheckElement => (self.check_given_element()?, 75),
            Helper::Read => (self.read_into_variable()?, 330),
            Helper::Blank => (texts::blank(self.given(0)?)?, 15),
            Helper::Describe => (texts::written(|text| texts::describe(text, self.given(0)?))?, 30),
            Helper::CallKey => {
                let (name, access, arguments) = (self.given(0)?, self.given(1)?, self.given(2)?);
                let steps = 30 + 50 * arguments.as_list()?.items.len() as u64;
                (texts::written(|text| texts::call_key(text, name, access, arguments))?, steps)
            }
            Helper::Show => (texts::written(|text| texts::show(text, self.given(0)?))?, 35),
        };
        self.steps += steps;
        Some(result)
    }

    /// Gives an argument of the running call, or what it refers to.
    fn given(&self, position: usize) -> Option<&Value> {
        let frame = self.frame();
        if position >= frame.given {
            return None;
        }
        match &self.stack[frame.scope.base + position] {
            Value { data: Data::Part(_), .. } => None,
            argument => Some(self.referent(argument).unwrap_or(argument)),
        }
    }

    /// An empty text is left to the CTRL, where a tracker hears of it.
    fn text(&self, position: usize) -> Option<&Value> {
        let text = self.given(position)?;
        if (1..=LONGEST_TEXT).contains(&text.as_bytes()?.len()) { Some(text) } else { None }
    }

    fn key(&self, position: usize) -> Option<Value> {
        Some(self.text(position)?.clone().tagged(0))
    }

    /// Gives the first argument, which is the mapping of a family.
    fn world(&self) -> Option<World> {
        let Data::Variable(variable) = self.stack[self.frame().scope.base].data else { return None };
        let cell = variable.cell()?;
        let &(id, _) = self.worlds.iter().find(|(_, known)| *known == cell)?;
        let facts = &self.heap[cell as usize];
        let has_room = facts.as_mapping()?.entries.len() + LONGEST_TEXT < self.context.size_limit;
        if has_room && facts.tag == 0 { Some(World { id, cell: cell as usize }) } else { None }
    }
}

fn joined(parts: &[&[u8]]) -> Value {
    Data::String(parts.concat().into()).into()
}
