//! Expected results, stored suites, rendered tests and confidence.

pub mod confidence;
