//! The bounds of a run.

/// A run that passes one of these limits ends with a fault that no script can catch.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// This bounds the instructions, plus the work done inside built-ins.
    pub steps: u64,
    /// This bounds the nesting of calls.
    pub depth: usize,
    /// This bounds the bytes in one string, and the elements in one array.
    pub size: usize,
    /// This bounds the bytes in all values together.
    pub memory: u64,
}

impl Limits {
    /// These apply to a script that a person runs.
    pub const SCRIPT: Limits = Limits { steps: u64::MAX, depth: 10_000, size: 1 << 26, memory: 2 << 30 };
    /// These apply to one generated test.
    pub const TEST: Limits = Limits { steps: 2_000_000, depth: 200, size: 1 << 17, memory: 128 << 20 };
}
