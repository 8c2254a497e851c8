//! Name resolution, dependency analysis and semi-purified twins of CTRL functions.

pub mod dpl;
