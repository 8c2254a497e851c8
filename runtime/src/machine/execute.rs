//! The loop over instructions, and the unwinding of exceptions.

use super::calls::Flow;
use super::{Machine, Raised};
use crate::ir::{Function, Instruction, Operand, Terminator};
use crate::{Data, Fault, Limit, Outcome, Value};

/// Steps that a thread may run before others get their turn.
const TIME_SLICE: u64 = 20_000;

/// Why the running thread stopped.
pub(super) enum Stop {
    Returned(Value),
    Waiting,
}

impl<'a> Machine<'a> {
    /// Runs until the call above the first `depth` frames returns or the thread has to wait.
    pub(super) fn run(&mut self, depth: usize) -> Result<Stop, Raised> {
        loop {
            let raised = match self.run_frame() {
                Ok(Flow::Continue | Flow::Entered) => continue,
                Ok(Flow::Wait) => return Ok(Stop::Waiting),
                Ok(Flow::Return(value)) => {
                    let result = self.leave();
                    if self.frames.len() == depth {
                        return Ok(Stop::Returned(value));
                    }
                    if let Some(position) = result {
                        self.stack[position] = value;
                    }
                    continue;
                }
                Ok(Flow::Rethrow(token)) => self.caught[token].clone(),
                Err(fault) => self.raise(fault),
            };
            self.report_assumptions();
            self.unwind(raised, depth)?;
        }
    }

    /// Runs a call to its end from inside an instruction. Other threads get no turn meanwhile.
    pub(super) fn run_nested(&mut self, function: &'a Function, arguments: Vec<Value>) -> Outcome<Value> {
        let depth = self.frames.len();
        self.enter_with(function, arguments, None)?;
        self.finish_nested(depth)
    }

    pub(super) fn finish_nested(&mut self, depth: usize) -> Outcome<Value> {
        // Each nested run uses the native stack, which is much smaller than the script's.
        const MOST_NESTED_RUNS: usize = 100;
        self.nested_runs += 1;
        if self.nested_runs > MOST_NESTED_RUNS {
            self.nested_runs -= 1;
            return Err(Fault::Limit(Limit::Depth));
        }
        let result = loop {
            match self.run(depth) {
                Ok(Stop::Returned(value)) => break Ok(value),
                Ok(Stop::Waiting) => self.scheduler.skip_wait(),
                Err(raised) => break Err(raised.fault),
            }
        };
        self.nested_runs -= 1;
        result
    }

    fn unwind(&mut self, raised: Raised, depth: usize) -> Result<(), Raised> {
        let catchable = matches!(raised.fault, Fault::Error(..) | Fault::Thrown(_));
        while self.frames.len() > depth {
            let frame = self.frame_mut();
            if let Some(handler) = frame.function.blocks[frame.block as usize].handler.filter(|_| catchable) {
                (frame.block, frame.next) = (handler, 0);
                self.scheduler.running_mut().last_exception = Some(self.caught.len());
                self.caught.push(raised);
                return Ok(());
            }
            self.leave();
        }
        Err(raised)
    }

    pub(super) fn frame_mut(&mut self) -> &mut super::Frame<'a> {
        self.frames.last_mut().expect("an instruction runs inside a call")
    }

    pub(super) fn frame(&self) -> &super::Frame<'a> {
        self.frames.last().expect("an instruction runs inside a call")
    }

    /// Runs the innermost call until it calls, returns, waits or fails.
    fn run_frame(&mut self) -> Outcome<Flow> {
        let &super::Frame { function, base, block: mut block_id, mut next, .. } = self.frame();
        loop {
            let block = &function.blocks[block_id as usize];
            while let Some(instruction) = block.instructions.get(next) {
                next += 1;
                if let Instruction::Statement(index) = instruction {
                    self.begin_statement(function, *index);
                } else if let Instruction::Call { to, callee, arguments } = instruction {
                    self.frame_mut().next = next;
                    match self.call_instruction(function, base, *to, callee, arguments)? {
                        Flow::Continue => {}
                        flow => return Ok(flow),
                    }
                } else if self.tracks_everything || self.shortcut(function, base, instruction).is_none() {
                    self.execute(function, base, instruction)?;
                }
            }
            self.steps += next as u64 + 1;
            block_id = match &block.end {
                Terminator::Jump(target) => *target,
                Terminator::Branch { condition, targets, .. } => {
                    let (taken, tag) = match *peek(&self.stack, function, base, *condition) {
                        Value { data: Data::Bool(taken), tag } => (taken, tag),
                        _ => {
                            let value = self.fetch(function, base, *condition);
                            let truth = self.truth(&value)?;
                            (truth.data == Data::Bool(true), truth.tag)
                        }
                    };
                    if let Some(tracker) = &mut self.tracker {
                        tracker.branch(function, block_id, tag, taken);
                    }
                    targets[usize::from(taken)]
                }
                Terminator::Return(value) => {
                    self.report_assumptions();
                    return Ok(Flow::Return(self.fetch(function, base, *value)));
                }
                Terminator::Rethrow(token) => {
                    return Ok(Flow::Rethrow(self.stack[base + *token as usize].as_integer().unwrap_or(0) as usize));
                }
            };
            next = 0;
            let frame = self.frame_mut();
            (frame.block, frame.next) = (block_id, 0);
            if self.steps() >= self.next_pause && self.pause()? {
                return Ok(Flow::Wait);
            }
        }
    }

    /// Checks the limit on steps. Returns whether other threads should get a turn.
    #[cold]
    pub(super) fn pause(&mut self) -> Outcome<bool> {
        if self.steps() >= self.limits.steps {
            return Err(Fault::Limit(Limit::Steps));
        }
        let is_first = self.next_pause == 0;
        self.next_pause = self.limits.steps.min(self.steps() + TIME_SLICE);
        Ok(!is_first && self.closed_world && self.scheduler.preempt())
    }

    #[inline(always)]
    fn begin_statement(&mut self, function: &Function, index: u32) {
        self.report_assumptions();
        self.frame_mut().statement = index;
        if let Some(tracker) = &mut self.tracker {
            tracker.statement(function, index);
        }
    }

    #[inline(never)]
    fn execute(&mut self, function: &'a Function, base: usize, instruction: &'a Instruction) -> Outcome<()> {
        let (to, value) = match instruction {
            Instruction::Copy { to, from } => (to, self.fetch(function, base, *from)),
            Instruction::Convert { to, ty, from } => {
                let value = self.fetch(function, base, *from);
                (to, self.convert(value, *ty)?)
            }
            Instruction::Truth { to, from } => {
                let value = self.fetch(function, base, *from);
                (to, self.truth(&value)?)
            }
            Instruction::Unary { to, op, operand } => {
                let value = self.fetch(function, base, *operand);
                (to, self.unary(*op, value)?)
            }
            Instruction::Binary { to, op, left, right } => {
                let (left, right) = (self.fetch(function, base, *left), self.fetch(function, base, *right));
                (to, self.binary(*op, &left, &right)?)
            }
            Instruction::Load { to, place, grow: false } => (to, self.load(function, base, place)?),
            Instruction::Load { to, place, grow: true } => {
                let location = self.locate(function, base, place)?;
                self.grow(&location)?;
                (to, self.read(&location)?)
            }
            Instruction::Store { place, value } => {
                let value = self.fetch(function, base, *value);
                return self.store(function, base, place, value);
            }
            Instruction::Update { place, op, value } => {
                let value = self.fetch(function, base, *value);
                return self.update(function, base, place, *op, value);
            }
            Instruction::Increment { place, up } => return self.increment(function, base, place, *up),
            Instruction::Blank { to, class } => (to, self.blank(*class)),
            Instruction::Allocate { to, ty, from } => {
                let value = self.fetch(function, base, *from);
                (to, self.allocate(*ty, value))
            }
            Instruction::Address { to, place } => {
                let location = self.locate(function, base, place)?;
                (to, self.address(location)?)
            }
            Instruction::Given { to, position } => (to, Value::from((*position as usize) < self.frame().given)),
            Instruction::Caught { to } => (to, Value::from(self.caught.len() as u64 - 1)),
            Instruction::Assume(what) => {
                self.assume(what);
                return Ok(());
            }
            Instruction::Fail(fault) => return Err(fault.clone()),
            Instruction::Statement(_) | Instruction::Call { .. } => unreachable!("the loop performs these itself"),
        };
        self.stack[base + *to as usize] = value;
        Ok(())
    }

    #[inline]
    pub(super) fn fetch(&mut self, function: &Function, base: usize, operand: Operand) -> Value {
        match operand {
            Operand::Take(slot) => std::mem::take(&mut self.stack[base + slot as usize]),
            _ => match peek(&self.stack, function, base, operand) {
                &Value { data: Data::Int(number), tag } => Value { data: Data::Int(number), tag },
                other => other.clone(),
            },
        }
    }

    /// Notes an assumption that belongs to no operation.
    pub(super) fn assume(&mut self, what: &'static str) {
        self.context.assume(what);
        self.report_assumptions();
    }

    #[inline]
    pub(super) fn report_assumptions(&mut self) {
        while let Some(what) = self.context.assumed.pop() {
            if let Some(tracker) = &mut self.tracker {
                tracker.assumed(what);
            }
        }
    }
}

#[inline]
pub(super) fn peek<'v>(stack: &'v [Value], function: &'v Function, base: usize, operand: Operand) -> &'v Value {
    match operand {
        Operand::Slot(slot) | Operand::Take(slot) => &stack[base + slot as usize],
        Operand::Constant(index) => &function.constants[index as usize],
    }
}
