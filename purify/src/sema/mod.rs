//! Semantic analysis, in three layers that each use only those before it.
//!
//! [`project`] tells what a name or a type means, [`bind`] turns one function into a typed tree, and [`analysis`]
//! answers questions about many functions.

pub(crate) mod analysis;
pub(crate) mod bind;
pub(crate) mod project;
