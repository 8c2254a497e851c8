//! What a call does: recording it as a test, and replaying a test against it.

pub(crate) mod call;
pub(crate) mod compare;
pub(crate) mod difference;
mod effects;
pub(crate) mod footprint;
pub(crate) mod parts;
pub(crate) mod record;
pub(crate) mod replay;
mod siblings;
mod title;
pub(crate) mod unasserted;
mod unlisted;
