//! Classes at both granularities, and their names.

use std::fmt;

use semipure_runtime::ir::Statement;
use semipure_runtime::{Operation, OperationClass, Type, anonymous_type};

use super::behaviours::KINDS;

/// The word that sets an assumption apart in the name of a class.
pub(super) const ASSUMING: &str = "assuming";

/// The finer granularity: what evidence is gathered for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// An operation on operands for which the manual settles the result.
    Operation(OperationClass),
    /// An operation on operands for which it does not.
    Assuming(OperationClass, &'static str),
    /// Something that is no operation. It is left open by the manual, such as the value of a constant,
    /// or it is a [behaviour](Class::behaviour).
    Assumption(&'static str),
}

impl Class {
    pub fn operation(&self) -> Option<&OperationClass> {
        match self {
            Class::Operation(operation) | Class::Assuming(operation, _) => Some(operation),
            Class::Assumption(_) => None,
        }
    }

    /// Gives its name if it is the way that a call of the outside went, an edge of an operation, or a fault.
    pub fn behaviour(&self) -> Option<&'static str> {
        match self {
            Class::Assumption(name) if KINDS.iter().any(|kind| name.starts_with(kind)) => Some(name),
            _ => None,
        }
    }

    pub fn assumption(&self) -> Option<&'static str> {
        match self {
            _ if self.behaviour().is_some() => None,
            Class::Operation(_) => None,
            Class::Assuming(_, what) | Class::Assumption(what) => Some(what),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Class::Operation(operation) => write!(out, "{operation}"),
            Class::Assuming(operation, what) => write!(out, "{operation} {ASSUMING} {what}"),
            Class::Assumption(name) if self.behaviour().is_some() => out.write_str(name),
            Class::Assumption(what) => write!(out, "{ASSUMING} {what}"),
        }
    }
}

/// The coarser granularity: the anonymised statement, with the operations that only a run could tell.
/// Storing or returning a value of the same type adds nothing, so `int = int + int` is `int + int`.
pub(super) fn statement_class(statement: &Statement, operations: &[OperationClass]) -> String {
    let (target, value) = split_store(&statement.class);
    let converts = |class: &OperationClass| matches!(class.operation, Operation::Convert(ty) if Some(anonymous_type(ty).as_str()) == target);
    let text = match statement.operations.as_slice() {
        [only] if Type::named(value).is_some() || value == only.to_string() => match operations {
            [seen] if only.is_open() => return seen.to_string(),
            _ => only.to_string(),
        },
        declared if declared.iter().any(converts) => statement.class.clone(),
        _ => value.to_owned(),
    };
    let seen = operations.iter().filter(|class| !statement.operations.contains(class));
    let mut seen: Vec<String> = seen.map(ToString::to_string).collect();
    seen.sort();
    if seen.is_empty() { text } else { format!("{text} with {}", seen.join(", ")) }
}

/// The type of the variable that a statement assigns as a whole, and the rest of it.
fn split_store(text: &str) -> (Option<&str>, &str) {
    match text.split_once(" = ") {
        Some((target, value)) if !target.contains([' ', '(', '[']) => (Some(target), value),
        _ => (None, text),
    }
}
