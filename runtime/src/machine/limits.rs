//! The bounds of a run, and the checks of those on steps and memory.

use super::{Frame, Machine, Raised};
use crate::extent::Census;
use crate::{Fault, Limit, Outcome, Value};

/// About the most memory that one step of an instruction takes, and one step of work inside an operation.
const BYTES_PER_STEP: u64 = 64;
const BYTES_PER_WORK: u64 = 256;
/// Keeps counting from taking much of the time.
const STEPS_PER_VALUE_COUNTED: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Instructions, plus the work done inside built-ins.
    pub steps: u64,
    /// Nested calls.
    pub depth: usize,
    /// Bytes in one string, or elements in one array.
    pub size: usize,
    /// Bytes in all values together.
    pub memory: u64,
}

impl Limits {
    /// For a script that a person runs.
    pub const SCRIPT: Limits = Limits { steps: u64::MAX, depth: 10_000, size: 1 << 26, memory: 2 << 30 };
    /// For one generated test.
    pub const TEST: Limits = Limits { steps: 2_000_000, depth: 200, size: 1 << 17, memory: 128 << 20 };
}

impl Machine<'_> {
    /// Counts the memory in use, but only when the run may have taken all that was left at the last count.
    #[inline(always)]
    pub(super) fn check_memory(&mut self) -> Outcome<()> {
        if self.is_census_due() { self.take_census() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn is_census_due(&self) -> bool {
        self.most_bytes_taken() > self.next_census
    }

    #[inline(always)]
    fn most_bytes_taken(&self) -> u64 {
        self.steps * BYTES_PER_STEP + self.context.work * BYTES_PER_WORK + self.context.allocated
    }

    #[cold]
    fn take_census(&mut self) -> Outcome<()> {
        let mut census = Census::default();
        census.add_all(&self.heap);
        count_calls(&mut census, &self.stack, &self.frames);
        self.scheduler.count(&mut census);
        self.connections.iter().for_each(|connection| connection.count(&mut census));
        self.caught.iter().for_each(|raised| raised.count(&mut census));
        self.context.documents.iter().flatten().for_each(|document| document.count(&mut census));
        census.visits += self.verdicts.len();
        census.bytes +=
            self.verdicts.iter().map(|it| size_of_val(it) + it.case.len() + it.message.len()).sum::<usize>();
        let left = self.limits.memory.checked_sub(census.bytes as u64).ok_or(Fault::Limit(Limit::Memory))?;
        let soonest = census.visits as u64 * STEPS_PER_VALUE_COUNTED * BYTES_PER_STEP;
        self.next_census = self.most_bytes_taken() + left.max(soonest);
        Ok(())
    }
}

pub(super) fn count_calls(census: &mut Census, stack: &[Value], frames: &[Frame]) {
    census.add_all(stack);
    census.bytes += size_of_val(frames);
    frames.iter().filter_map(|frame| frame.extras.as_ref()).for_each(|extras| census.add_all(&extras.arguments));
}

impl Raised {
    pub(super) fn count(&self, census: &mut Census) {
        census.visits += 1;
        census.bytes += size_of_val(self) + size_of_val(&self.trace[..]);
        match &self.fault {
            Fault::Thrown(errors) => census.add(errors),
            Fault::Error(_, message) => census.bytes += message.len(),
            _ => {}
        }
    }
}
