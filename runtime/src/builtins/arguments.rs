//! Reading the arguments of a pure built-in, which already have the types that its row declares.

use crate::{Data, ErrorKind, Fault, Outcome, Value};

/// Each reader gives the empty value of its type for an argument that was left out.
pub(super) trait Arguments {
    fn value(&self, position: usize) -> &Value;

    /// Writes a reference argument, if it was given.
    fn set(&mut self, position: usize, value: impl Into<Value>);

    fn text(&self, position: usize) -> &[u8] {
        self.value(position).as_bytes().unwrap_or_default()
    }

    fn int(&self, position: usize) -> i64 {
        match self.value(position) {
            Value { data: Data::Int(number), .. } => (*number).into(),
            other => other.as_integer().unwrap_or(0) as i64,
        }
    }

    /// A position or a count; `None` if it is negative.
    fn size(&self, position: usize) -> Option<usize> {
        usize::try_from(self.int(position)).ok()
    }

    fn flag(&self, position: usize) -> bool {
        self.int(position) != 0
    }

    fn float(&self, position: usize) -> f64 {
        if let Data::Float(number) = self.value(position).data { number.0 } else { 0.0 }
    }

    fn milliseconds(&self, position: usize) -> i64 {
        if let Data::Time(milliseconds) = self.value(position).data { milliseconds } else { 0 }
    }

    fn items(&self, position: usize) -> &[Value] {
        self.value(position).as_list().map_or(&[], |list| &list.items)
    }

    /// An entry of a mapping of options.
    fn option(&self, position: usize, key: &str) -> Option<&Value> {
        self.value(position).as_mapping()?.entries.get(&Value::from(key))
    }
}

impl Arguments for [Value] {
    fn value(&self, position: usize) -> &Value {
        static ABSENT: Value = Value::EMPTY;
        self.get(position).unwrap_or(&ABSENT)
    }

    fn set(&mut self, position: usize, value: impl Into<Value>) {
        if let Some(slot) = self.get_mut(position) {
            *slot = value.into();
        }
    }
}

/// What most built-ins return when all went well.
pub(super) const SUCCESS: Outcome<Value> = Ok(Value { data: Data::Int(0), tag: 0 });
pub(super) const FAILURE: Outcome<Value> = Ok(Value { data: Data::Int(-1), tag: 0 });

pub(super) fn count(size: usize) -> Outcome<Value> {
    Ok(i32::try_from(size).unwrap_or(i32::MAX).into())
}

/// A position from 0, or -1 for none.
pub(super) fn found(position: Option<usize>) -> Outcome<Value> {
    position.map_or(FAILURE, count)
}

pub(super) fn string(bytes: impl AsRef<[u8]>) -> Outcome<Value> {
    Ok(Value::string(bytes))
}

pub(super) fn out_of_range(index: i64, length: usize) -> Fault {
    ErrorKind::IndexOutOfRange.fault(format!("index {index} is out of range for a length of {length}"))
}
