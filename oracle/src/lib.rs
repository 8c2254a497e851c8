//! Expected results, stored suites, rendered tests and confidence.
