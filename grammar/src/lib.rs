//! Bytes of CTRL scripts, libraries and panels to syntax trees with spans.

pub mod ast;
