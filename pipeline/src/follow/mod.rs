//! Following the code: what in an older version is what in the current source.
//!
//! The older version is a suite, for `check`, `run` and `accept`, or a whole source, for `diff`. Both are described to one
//! matcher. It only proposes: the old tests, or the search for a difference, then judge the code at its new place.

mod described;
mod expressions;
mod matching;
mod outline;
mod pairing;
mod pairs;
mod parameters;
mod refit;
mod renames;
mod rewrite;
mod suites;
mod trials;

use serde::Serialize;

pub(crate) use self::matching::Guess;
pub(crate) use self::outline::{Outline, words};
pub(crate) use self::pairing::Pairing;
pub(crate) use self::refit::refitted;
pub(crate) use self::suites::{Followed, follow, record_code};

/// One change of the source that was followed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Step {
    pub kind: StepKind,
    /// For a name, both files are empty.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub old_file: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub new_file: String,
    /// For parameters, these are the two signatures. Otherwise they are the names.
    pub old: String,
    pub new: String,
}

/// What a [`Step`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    /// A function has another file, another name, or both.
    Function,
    /// A function gained or lost a parameter.
    Parameters,
    /// A global, a type or a member has another name.
    Name,
}

/// A function that an old one may have become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    pub file: String,
    pub name: String,
    /// This value of `--renamed` says that it has.
    pub renamed: String,
}

impl Step {
    fn of_name(old: &str, new: &str) -> Step {
        Step {
            kind: StepKind::Name,
            old_file: String::new(),
            new_file: String::new(),
            old: old.to_owned(),
            new: new.to_owned(),
        }
    }

    fn new(kind: StepKind, (old_file, old): (&str, &str), (new_file, new): (&str, &str)) -> Step {
        Step {
            kind,
            old_file: old_file.to_owned(),
            new_file: new_file.to_owned(),
            old: old.to_owned(),
            new: new.to_owned(),
        }
    }
}

impl Candidate {
    pub(crate) fn new((old_file, old_name): (&str, &str), (file, name): (&str, String)) -> Candidate {
        Candidate { renamed: format!("{old_file}:{old_name}={file}:{name}"), file: file.to_owned(), name }
    }
}
