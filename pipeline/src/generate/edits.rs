//! What accepting does to the stored tests.

use std::fmt;

use serde::Serialize;

use crate::follow::Step;

/// What `accept` would do to the stored tests.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    pub followed: Vec<Step>,
    pub edits: Vec<Edit>,
}

/// What becomes of one test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edit {
    pub file: String,
    pub function: String,
    pub test: String,
    #[serde(flatten)]
    pub kind: EditKind,
}

/// What is done to a test, or why nothing is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "edit", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EditKind {
    /// It expects what its input gives now, and has the name that says so.
    Accepted { name: String },
    /// It is made from the input that shows an untested change.
    Added,
    /// It is deleted, as its function is gone.
    FunctionGone,
    /// It is deleted, as its input now ends in a fault, or does nothing that a test can see.
    InputUnusable,
    /// It is deleted, as another test has its input.
    Duplicate,
    /// It stays, as only the user may change it.
    KeptByHand,
    /// It stays, as its function may have become another.
    Unsure,
}

impl EditKind {
    /// Tells whether the test is deleted.
    pub fn deletes(&self) -> bool {
        matches!(self, EditKind::FunctionGone | EditKind::InputUnusable | EditKind::Duplicate)
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}: ", self.function, self.test)?;
        match &self.kind {
            EditKind::Accepted { name } => write!(out, "accepted as {name}"),
            EditKind::Added => write!(out, "added, for a change that no test showed"),
            EditKind::FunctionGone => write!(out, "deleted, as the function is gone from {}", self.file),
            EditKind::InputUnusable => write!(out, "deleted, as its input no longer makes a test"),
            EditKind::Duplicate => write!(out, "deleted, as another test has its input"),
            EditKind::KeptByHand => write!(out, "left as it is, as it is kept by hand"),
            EditKind::Unsure => {
                write!(out, "left as it is, until --renamed says where it goes or --function deletes it")
            }
        }
    }
}
