//! What all the runs of one search have in common.

use semipure_runtime::Limits;
use semipure_runtime::ir::{Function, Program};

use super::old_version::OldVersion;
use crate::input::exports::Exports;

/// Runs candidates of one function.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'p> {
    pub(crate) program: &'p dyn Program,
    pub(crate) function: &'p Function,
    pub(crate) exports: &'p Exports,
    pub(crate) limits: Limits,
    pub(crate) old_version: Option<OldVersion<'p>>,
}
