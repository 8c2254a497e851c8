//! Name resolution, dependency analysis and semi-purified twins of CTRL functions.
//!
//! Start with [`Project`], which holds the scripts and binds their functions. [`Twins`] writes their twins.

mod environment;
mod sema;
mod twin;

pub use environment::models::SUPPORT_LIBRARY;
pub use environment::{dpl, models};
pub use sema::analysis::{Analysis, Dependencies, Hazard, Loader, Refusal, Rule};
pub use sema::bind::mentions::{CallSite, Cause, GlobalUse, Mentions, OutsideCall};
pub use sema::bind::tree;
pub use sema::project::{
    Choice, ClassInfo, ConfigFile, Declared, Module, Origin, Project, Reason, Signature, SourceFile, UNDECLARED,
    Version, World, binary_op, literal_value,
};
pub use twin::{CallForm, Twins};
