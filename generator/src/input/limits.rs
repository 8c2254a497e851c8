//! The bounds of a run that looks for inputs.

use semipure_runtime::Limits;

/// The search looks at many short runs rather than a few long ones.
pub(crate) const SEARCH_LIMITS: Limits = Limits { steps: 100_000, ..Limits::TEST };
