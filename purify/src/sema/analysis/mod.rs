//! Questions whose answers take more than one function: dependencies, callers, constants, hazards and loading.

mod callers;
mod constants;
mod dependencies;
mod hazards;
pub(crate) mod loading;
mod relations;
mod writes;

pub(crate) use self::dependencies::ModuleMentions;
pub use self::dependencies::{Analysis, Dependencies};
pub use self::hazards::Hazard;
pub use self::loading::{Loader, Refusal, Rule};
