//! Reports as JSON, HTML, JUnit, Cobertura and SARIF.

mod model;

pub use model::*;
