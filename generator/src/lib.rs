//! Finds the inputs that cover a function, by dynamic symbolic execution.
//!
//! [`explore`] gives the tests of one function, [`amplify()`] adds variations that kill mutants, and [`compare_versions`]
//! compares two versions of a function. The modules are layers, and each uses only those before it:
//! `input`, `exec`, `solve`, `search`, `results`, and last `differential` and `amplify`.

#![warn(missing_docs)]

mod amplify;
mod deprecated;
mod differential;
mod exec;
mod input;
mod results;
mod search;
mod solve;
mod tuning;

pub use crate::amplify::{Survivor, amplify};
#[allow(deprecated)]
pub use crate::deprecated::{Contrast, Rival, Verdict, duel, sharpen};
pub use crate::differential::{Difference, Equivalence, compare_versions, is_proved_same};
pub use crate::exec::difference::OutputDifference;
pub use crate::exec::old_version::{Counterparts, Item, OldVersion, Unrenamed, Version};
pub use crate::input::mining::{call_given, call_with, mine, passed_literals};
pub use crate::results::exploration::{Blocker, Exploration, Finding, Pruning, Test};
pub use crate::results::explore;
pub use crate::results::findings::diagnosis::{Diagnosis, diagnose, reproduce};
pub use crate::results::findings::rank::Cause;
pub use crate::results::kinds::{BlockerKind, FindingKind};
pub use crate::search::settings::{Hints, Knowledge, Settings, Strategies};
pub use crate::search::switches::Switch;
pub use crate::solve::smt::{Backend, serve as serve_solver, solver_version};
