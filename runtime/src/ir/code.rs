//! A function as the machine runs it: its blocks laid end to end, and each instruction sorted by the shortcut
//! that may apply to it.

use std::sync::OnceLock;

use crate::ir::{Argument, BlockId, Callee, Function, Instruction, Operand, Place, Slot};
use crate::operators::BinaryOp;
use crate::{Data, GlobalId, Type};

/// This form of a function is derived from its blocks when it first runs.
#[derive(Debug, Default)]
pub struct LazyCode(OnceLock<Code>);

#[derive(Debug)]
pub(crate) struct Code {
    pub ops: Vec<Op>,
    /// The position of each block's first op.
    pub starts: Vec<u32>,
    pub helper: Option<Helper>,
}

/// A function of the models that has a shortcut for its whole call.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Helper {
    Noted,
    Observe,
    Effect,
    KeysAfter,
    SplitName,
    CheckElement,
    Read,
    Blank,
    Describe,
    CallKey,
    Show,
}

/// One instruction or terminator.
#[derive(Debug)]
pub(crate) struct Op {
    pub action: Action,
    pub block: BlockId,
    /// The position of the instruction in its block.
    pub index: u32,
    /// The statement that it is part of, if any.
    pub statement: Option<u32>,
    pub begins_statement: bool,
    /// The jump that follows it, which is then taken with no turn of the loop.
    pub jump: Option<Jump>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub target: u32,
    /// Those of the blocks that end on the way.
    pub steps: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arithmetic {
    pub to: Slot,
    pub left: Operand,
    pub right: Operand,
    pub ints: Option<[Int; 2]>,
    pub then: Then,
}

/// Where a block goes on, and the steps that the whole block counts for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    /// For false, then true.
    pub targets: [u32; 2],
    pub steps: u32,
}

/// Where one outcome of a comparison leads, past the ops that only hand it on or branch on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub jump: Jump,
    /// The temporary in which the target may look for the outcome.
    pub held_in: Option<Slot>,
}

/// What the next op does with a result. A shortcut may do that itself, and skip the op.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Then {
    Unknown,
    Assigns(Slot),
    Converts(Slot, &'static Type),
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Action {
    /// An instruction with no shortcut.
    General,
    /// A statement with no instruction.
    Nothing,
    Convert {
        to: Slot,
        from: Operand,
        ty: Type,
    },
    Truth {
        to: Slot,
        from: Operand,
        negated: bool,
    },
    /// The commonest operators have variants of their own, which spares a second jump.
    Add(Arithmetic),
    Subtract(Arithmetic),
    Multiply(Arithmetic),
    Arithmetic(BinaryOp, Arithmetic),
    Compare {
        op: BinaryOp,
        to: Slot,
        left: Operand,
        right: Operand,
    },
    /// A comparison that decides a branch, with its ways for false and for true.
    CompareAndBranch {
        op: BinaryOp,
        left: Operand,
        right: Operand,
        ints: Option<IntTest>,
        ways: Box<[Way; 2]>,
    },
    Load {
        to: Slot,
        place: Access,
    },
    Store {
        place: Access,
        value: Operand,
    },
    Update {
        op: BinaryOp,
        place: Access,
        value: Operand,
    },
    Increment {
        place: Access,
        by: i32,
    },
    /// The built-ins that stand where other languages have operators.
    Length {
        to: Slot,
        of: Operand,
        kind: Container,
    },
    HasKey {
        to: Slot,
        mapping: Operand,
        key: Operand,
    },
    Find {
        to: Slot,
        text: Operand,
        part: Operand,
    },
    Cut {
        to: Slot,
        text: Operand,
        start: Operand,
        length: Option<Operand>,
    },
    Append {
        to: Slot,
        array: Access,
        item: Item,
        gives_length: bool,
    },
    Call {
        to: Slot,
        callee: Callee,
        arguments: Box<[Argument]>,
    },
    Jump(Jump),
    Branch {
        condition: Operand,
        fork: Fork,
    },
    Return {
        value: Operand,
        steps: u32,
    },
    Rethrow {
        token: Slot,
        steps: u32,
    },
}

/// A place, with its commonest shapes told apart beforehand.
#[derive(Debug)]
pub(crate) enum Access {
    Local(Slot),
    Element(Slot, Operand),
    /// An element of an element.
    Cell(Slot, [Operand; 2]),
    Field(Slot, Box<str>),
    Global(GlobalId),
    Other(Box<Place>),
}

#[derive(Debug)]
pub(crate) enum Item {
    Value(Operand),
    Place(Box<Place>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Container {
    Array,
    /// A vector does not count.
    DynArray,
    String,
    Mapping,
}

/// An operand that may be an `int`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Int {
    In(Slot),
    Known(i32),
}

/// A comparison of two `int`s as a range for their difference, which takes no jump on the operator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IntTest {
    pub operands: [Int; 2],
    pub low: i64,
    pub width: u64,
}

impl Int {
    /// `None` if either is a constant of another type.
    pub(crate) fn pair(function: &Function, operands: [Operand; 2]) -> Option<[Int; 2]> {
        let [left, right] = operands.map(|operand| match operand {
            Operand::Slot(slot) | Operand::Take(slot) => Some(Int::In(slot)),
            Operand::Constant(index) => match function.constants[index as usize].data {
                Data::Int(number) => Some(Int::Known(number)),
                _ => None,
            },
        });
        Some([left?, right?])
    }
}

impl IntTest {
    pub(crate) fn new(op: BinaryOp, operands: [Int; 2]) -> IntTest {
        const FAR: i64 = 1 << 32;
        let (low, high): (i64, i64) = match op {
            BinaryOp::Equal => (0, 0),
            BinaryOp::Less => (-FAR, -1),
            BinaryOp::LessOrEqual => (-FAR, 0),
            BinaryOp::Greater => (1, FAR),
            BinaryOp::GreaterOrEqual => (0, FAR),
            // All the way round.
            _ => (1, -1),
        };
        IntTest { operands, low, width: (high - low) as u64 }
    }
}

impl Function {
    #[inline]
    pub(crate) fn code(&self) -> &Code {
        self.code.0.get_or_init(|| Code::of(self))
    }
}

impl Op {
    /// Not for the op that ends a block.
    pub(crate) fn instruction<'f>(&self, function: &'f Function) -> &'f Instruction {
        &function.blocks[self.block as usize].instructions[self.index as usize]
    }
}

impl Action {
    /// For a tracker that hears of every operation.
    pub(crate) fn without_shortcut(&self) -> &Action {
        use Action::*;
        match self {
            Nothing | Call { .. } | Jump(_) | Branch { .. } | Return { .. } | Rethrow { .. } => self,
            _ => &General,
        }
    }
}
