//! The names that the source gives to what the IR holds as bare values. Tests are worded with them.

use crate::Value;

/// One use of a constant in a function's source.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spelling {
    pub line: u32,
    pub role: Role,
    /// It is empty for a condition that compares with nothing.
    pub value: Value,
    /// The constant's name. For a literal index it is the variable that gets the item, and else empty.
    pub name: String,
    /// The variable that is indexed or compared. It is empty for any other expression.
    pub subject: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// As in `device[DP_NAME]`.
    Index,
    /// As in `mode == AUTO`, or in a `case`.
    Bound,
    /// As in `dynlen(pumps) > 2`, with the name of the function.
    BoundOfCall(String),
}

impl Spelling {
    pub fn new(line: u32, role: Role, value: Value, name: &str, subject: &str) -> Spelling {
        Spelling { line, role, value, name: name.to_owned(), subject: subject.to_owned() }
    }
}
