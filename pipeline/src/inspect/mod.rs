//! The commands that look at the source, and leave the suite as it is.

pub(crate) mod blocks;
pub(crate) mod exec;
pub(crate) mod explore;
pub(crate) mod scan;
pub(crate) mod show;

pub use self::blocks::{RatedFunction, RatedLine};
pub use self::exec::{Execution, TestCases};
pub use self::explore::{Budget, Table};
pub use self::scan::Scan;
