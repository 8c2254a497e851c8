//! What a command tells while it works.

/// Hears of a command's work as it goes on. Any thread may call it.
pub trait Progress: Send + Sync {
    /// Tells something that is neither a result nor a problem.
    fn note(&self, line: &str);

    /// Tells of a problem that the command works around.
    fn warn(&self, line: &str);

    /// Begins to work on `total` functions, whose weights add up to `weight`. The work ends when the meter is dropped.
    fn begin(&self, verb: &'static str, total: usize, weight: u64) -> Box<dyn Meter>;
}

/// Counts the functions that are done.
pub trait Meter: Send + Sync {
    /// Counts one function of this weight.
    fn advance(&self, weight: u64);
}

/// The [`Progress`] that ignores everything.
pub struct Silent;

impl Progress for Silent {
    fn note(&self, _: &str) {}

    fn warn(&self, _: &str) {}

    fn begin(&self, _: &'static str, _: usize, _: u64) -> Box<dyn Meter> {
        Box::new(Silent)
    }
}

impl Meter for Silent {
    fn advance(&self, _: u64) {}
}
