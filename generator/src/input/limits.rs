//! The bounds of a run that looks for inputs.

use semipure_runtime::Limits;

/// The search looks at many short runs rather than a few long ones.
pub(crate) const SEARCH_LIMITS: Limits = Limits { steps: 100_000, ..Limits::TEST };

/// A constructor that connects to hundreds of elements takes as long as a whole run, and the method needs its own share.
pub(crate) const LIMITS_WITH_AN_OBJECT: Limits = Limits { steps: 2 * SEARCH_LIMITS.steps, ..SEARCH_LIMITS };
