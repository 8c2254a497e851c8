//! Name resolution, dependency analysis and semi-purified twins of CTRL functions.

mod bind;
mod callers;
mod constants;
mod dependencies;
pub mod dpl;
mod hazards;
mod mentions;
pub mod models;
mod module;
mod project;
mod relations;
mod resolve;
mod source;
pub mod tree;
mod twin;
mod types;

pub use bind::{binary_op, literal_value};
pub use dependencies::{Analysis, Dependencies};
pub use hazards::Hazard;
pub use mentions::{CallSite, Cause, GlobalUse, Mentions, OutsideCall};
pub use module::Module;
pub use project::{Project, UNDECLARED};
pub use resolve::{Choice, Reason};
pub use source::{ConfigFile, Origin, SourceFile, World};
pub use twin::{CallForm, SUPPORT_LIBRARY, Twins};
pub use types::{ClassInfo, Declared, Signature};
