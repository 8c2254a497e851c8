//! Shortcuts for `datapoints.ctl`: taking a name apart, checking its element, and reading it.

use bstr::ByteSlice;

use super::facts::World;
use super::{joined, texts};
use crate::machine::Machine;
use crate::{Data, Value, Variable};

const ILLEGAL: &[u8] = b" ,;*?[]{}$";
const DOES_NOT_EXIST: i32 = 71;
const UNEXPECTED_STATE: i32 = 54;

/// The questions of one call, which a tracker tells apart as it does statements.
#[derive(Clone, Copy)]
enum Question {
    SystemName,
    DatapointExists,
    ElementExists,
    AccessFails,
    Value,
}

/// A name in the one spelling that keys use.
struct Address {
    element: Vec<u8>,
    attribute: Vec<u8>,
}

impl Machine<'_> {
    /// `sp_splitName`.
    pub(super) fn split_into_variable(&mut self) -> Option<Value> {
        let (name, target) = (self.key(1)?, self.variable_at(2)?);
        let may_be_pattern = self.given(3).is_some_and(|flag| flag.data == Data::Bool(true));
        let Address { element, attribute } = self.split_name(self.world()?, name.as_bytes()?, may_be_pattern)?;
        self.root_mut(target).ok()?.set(Data::String(attribute.into()).into());
        Some(Data::String(element.into()).into())
    }

    /// `sp_checkElement`.
    pub(super) fn check_given_element(&mut self) -> Option<Value> {
        let (element, access) = (self.key(1)?, self.given(2)?.clone());
        self.check_element(self.world()?, element.as_bytes()?, access.as_bytes()?).map(Value::from)
    }

    /// `sp_dpRead` of one name, where that succeeds.
    pub(super) fn read_into_variable(&mut self) -> Option<Value> {
        let (world, name, target) = (self.world()?, self.key(1)?, self.variable_at(2)?);
        let blank = texts::blank(self.given(2)?)?;
        if !target.retypes || self.has_waited() || self.facts(world).contains_key(&Value::string("has layouts")) {
            return None;
        }
        let Address { element, attribute } = self.split_name(world, name.as_bytes()?, false)?;
        if self.check_element(world, &element, b"read")? != 0 {
            return None;
        }
        self.facts_mut(world).shift_remove(&Value::string("last error"));
        self.begin_question(Question::Value);
        let value = self.observe_before_any_wait(world, joined(&[b"value ", &element, &attribute]), blank)?;
        self.root_mut(target).ok()?.set(value);
        Some(true.into())
    }

    fn variable_at(&self, position: usize) -> Option<Variable> {
        if let Data::Variable(variable) = self.stack[self.frame().scope.base + position].data {
            Some(variable)
        } else {
            None
        }
    }

    fn split_name(&mut self, world: World, name: &[u8], may_be_pattern: bool) -> Option<Address> {
        let (mut system, mut rest) = (&b""[..], name);
        if let Some((start, after)) = name.find_byte(b':').map(|colon| (&name[..colon], &name[colon + 1..]))
            && !start.contains(&b'.')
        {
            // Only the list of configs tells `sys:_Internal` from `pump1:_archive`.
            if after.starts_with(b"_") && !after.contains(&b':') {
                return None;
            }
            (system, rest) = name.split_at(start.len() + 1);
            self.begin_question(Question::SystemName);
            if self.answer(world, &Value::string("system name"), Value::string("System1:")).as_bytes()? == system {
                system = b"";
            }
        }
        let (element, attribute) = rest.split_at(rest.find_byte(b':').unwrap_or(rest.len()));
        if element.is_empty() || (!may_be_pattern && attribute.find_byteset(ILLEGAL).is_some()) {
            return None;
        }
        let mut attribute = attribute.to_vec();
        for config in [":_online.", ":_offline."] {
            if attribute.len() >= config.len() && attribute.contains_str(config) {
                attribute = attribute.replace(config, ":_original.");
            }
        }
        if attribute == b":_original.._value" || attribute == b":" {
            attribute.clear();
        }
        let mut element = [system, element].concat();
        element.truncate(element.rfind_not_byteset(".").map_or(0, |last| last + 1));
        Some(Address { element, attribute })
    }

    /// Gives an error code, or 0.
    fn check_element(&mut self, world: World, element: &[u8], access: &[u8]) -> Option<i32> {
        let datapoint = &element[..element.find_byte(b'.').unwrap_or(element.len())];
        let is_part = datapoint.len() < element.len();
        if datapoint.is_empty() || (is_part && self.facts(world).contains_key(&joined(&[b"layout ", datapoint]))) {
            return None;
        }
        let key = joined(&[b"exists ", datapoint]);
        let exists = self.decision(world, Question::DatapointExists, &key, true)?;
        self.facts_mut(world).insert(key, exists.clone());
        if exists == false.into() {
            return Some(DOES_NOT_EXIST);
        }
        if is_part {
            let key = joined(&[b"exists ", element]);
            if self.decision(world, Question::ElementExists, &key, true)? == false.into() {
                return Some(DOES_NOT_EXIST);
            }
        }
        if !access.is_empty() {
            let key = joined(&[access, b" fails ", datapoint]);
            if self.decision(world, Question::AccessFails, &key, false)? == true.into() {
                return Some(UNEXPECTED_STATE);
            }
        }
        Some(0)
    }

    /// Asks for a `bool` that the model branches on.
    fn decision(&mut self, world: World, question: Question, key: &Value, fallback: bool) -> Option<Value> {
        self.begin_question(question);
        let answer = self.answer(world, key, fallback.into());
        let Data::Bool(holds) = answer.data else { return None };
        if let Some(tracker) = self.tracker.as_mut().filter(|_| answer.tag != 0) {
            tracker.model_decides(answer.tag, holds);
        }
        Some(answer)
    }

    fn begin_question(&mut self, question: Question) {
        let function = self.frame().scope.function;
        if let Some(tracker) = &mut self.tracker {
            tracker.statement(function, question as u32);
        }
    }
}
