//! A question to Z3, and its reply.

use serde::{Deserialize, Serialize};

/// A process of Z3 may take this much memory.
pub(super) const MAX_MEGABYTES: u32 = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Query {
    pub(crate) logic: Option<String>,
    /// Declarations and assertions in SMT-LIB. The constants are named `a0`, `a1` and so on.
    pub(crate) text: String,
    pub(crate) sorts: Vec<Sort>,
    pub(crate) limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Sort {
    Bool,
    Bits(u32),
    Int,
    Real,
    String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// The value of each constant as text; `None` where any will do.
    Model(Vec<Option<String>>),
    Impossible,
    Unknown,
}
