//! Questions whose answers take more than one function: dependencies, callers, constants and hazards.

mod callers;
mod constants;
mod dependencies;
mod hazards;
mod relations;
mod writes;

pub use self::dependencies::{Analysis, Dependencies};
pub use self::hazards::Hazard;
