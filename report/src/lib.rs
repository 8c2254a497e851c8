//! Reports as JSON, HTML, JUnit, Cobertura and SARIF.
