//! Resolved CTRL to an IR of basic blocks.
