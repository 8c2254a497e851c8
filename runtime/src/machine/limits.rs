//! The checks of the limits on steps and memory.

use super::{Frame, Machine, Raised};
use crate::extent::MemoryCount;
use crate::{Fault, Limit, Outcome, Value};

/// About the most memory that one step of an instruction takes, and one step of work inside an operation.
const BYTES_PER_STEP: u64 = 64;
const BYTES_PER_WORK: u64 = 256;
/// Keeps counting from taking much of the time.
const STEPS_PER_VALUE_COUNTED: u64 = 8;

impl Machine<'_> {
    /// Counts the memory in use, but only when the run may have taken all that was left at the last count.
    #[inline(always)]
    pub(super) fn check_memory(&mut self) -> Outcome<()> {
        if self.is_memory_count_due() { self.count_memory() } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn is_memory_count_due(&self) -> bool {
        self.max_bytes_taken() > self.next_memory_count
    }

    #[inline(always)]
    fn max_bytes_taken(&self) -> u64 {
        self.steps * BYTES_PER_STEP + self.context.work * BYTES_PER_WORK + self.context.allocated
    }

    #[cold]
    fn count_memory(&mut self) -> Outcome<()> {
        let mut memory = MemoryCount::default();
        memory.add_all(&self.heap);
        count_calls(&mut memory, &self.stack, &self.frames);
        self.scheduler.count(&mut memory);
        self.connections.iter().for_each(|connection| connection.count(&mut memory));
        self.caught.iter().for_each(|raised| raised.count(&mut memory));
        self.context.documents.iter().flatten().for_each(|document| document.count(&mut memory));
        memory.visits += self.assertions.len();
        memory.bytes +=
            self.assertions.iter().map(|it| size_of_val(it) + it.case.len() + it.message.len()).sum::<usize>();
        let left = self.limits.memory.checked_sub(memory.bytes as u64).ok_or(Fault::Limit(Limit::Memory))?;
        let soonest = memory.visits as u64 * STEPS_PER_VALUE_COUNTED * BYTES_PER_STEP;
        self.next_memory_count = self.max_bytes_taken() + left.max(soonest);
        Ok(())
    }
}

pub(super) fn count_calls(memory: &mut MemoryCount, stack: &[Value], frames: &[Frame]) {
    memory.add_all(stack);
    memory.bytes += size_of_val(frames);
    frames.iter().filter_map(|frame| frame.extras.as_ref()).for_each(|extras| memory.add_all(&extras.arguments));
}

impl Raised {
    pub(super) fn count(&self, memory: &mut MemoryCount) {
        memory.visits += 1;
        memory.bytes += size_of_val(self) + size_of_val(&self.trace[..]);
        match &self.fault {
            Fault::Thrown(errors) => memory.add(errors),
            Fault::Error(_, message) => memory.bytes += message.len(),
            _ => {}
        }
    }
}
