//! What a symbolic execution keeps: its decisions, the variables of the function's caller, and its events.

use std::collections::BTreeMap;

use semipure_runtime::Type;

use super::formulas::{Formula, Formulas};

const MAX_DECISIONS: usize = 200;
const MAX_INSTRUCTIONS: u64 = 200_000;

/// Why an execution does not go on to the next instruction.
pub(super) enum Stop {
    /// The last event raised an exception.
    Raised,
    GaveUp(&'static str),
}

#[derive(Clone, Copy)]
struct Decision {
    question: Formula,
    answer: bool,
    is_first_answer: bool,
}

/// Goes through the pairs of paths depth first. Each pair is executed from the start, with the decisions it shares.
#[derive(Default)]
pub(super) struct Paths {
    decisions: Vec<Decision>,
    instructions: u64,
}

impl Paths {
    /// A new condition is taken to hold first, so that a loop which cannot be proved shows at once.
    pub(super) fn decide(&mut self, formulas: &Formulas, condition: Formula) -> Result<bool, Stop> {
        if let Some(known) = formulas.truth_of(condition) {
            return Ok(known);
        }
        let (question, answer) = formulas.negated(condition).map_or((condition, true), |opposite| (opposite, false));
        if let Some(known) = self.decisions.iter().find(|decision| decision.question == question) {
            return Ok(known.answer == answer);
        }
        if self.decisions.len() == MAX_DECISIONS {
            return Err(Stop::GaveUp("a path has too many decisions"));
        }
        self.decisions.push(Decision { question, answer, is_first_answer: true });
        Ok(true)
    }

    pub(super) fn count_instruction(&mut self) -> Result<(), Stop> {
        self.instructions += 1;
        if self.instructions > MAX_INSTRUCTIONS { Err(Stop::GaveUp("the paths are too long")) } else { Ok(()) }
    }

    /// What holds on the current pair of paths.
    pub(super) fn conditions(&self, formulas: &mut Formulas) -> Vec<Formula> {
        let condition = |it: &Decision| if it.answer { it.question } else { formulas.not(it.question) };
        self.decisions.iter().map(condition).collect()
    }

    /// Moves on to the next pair of paths, if there is one.
    pub(super) fn advance(&mut self) -> bool {
        while let Some(last) = self.decisions.pop() {
            if last.is_first_answer {
                self.decisions.push(Decision { answer: !last.answer, is_first_answer: false, ..last });
                return true;
            }
        }
        false
    }
}

/// A variable that outlives the call.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cell {
    /// A global, by its fingerprint.
    Global(String),
    /// What the reference parameter at this position refers to.
    Reference(usize),
    This,
    Field(String),
}

impl Cell {
    /// A reference may be to any variable of its type, or to an element of one.
    pub(super) fn may_overlap(&self, ty: Type, other: &Cell, other_ty: Type) -> bool {
        let holds =
            |whole: Type, part: Type| std::iter::successors(Some(whole), |it| it.element()).any(|it| it == part);
        let has_reference = matches!(self, Cell::Reference(_)) || matches!(other, Cell::Reference(_));
        self != other && has_reference && (holds(ty, other_ty) || holds(other_ty, ty))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Write {
    pub(super) before: Formula,
    pub(super) after: Formula,
}

/// The cells that were written since the last event that could write any. No two of them overlap.
pub(super) type Written = BTreeMap<Cell, Write>;

/// A step that the proof does not understand, or the start or end of the call.
pub(super) struct Event {
    /// All that is known of it without a run, in words that mean the same in both versions.
    pub(super) label: String,
    pub(super) operands: Vec<Formula>,
    /// What the event could see of the caller's variables, and what stays in them if it fails.
    pub(super) written: Written,
}

/// Where a place starts.
#[derive(Clone, PartialEq)]
pub(super) enum Root {
    /// The local variable at this position of the stack.
    Local(usize),
    Shared(Cell, Type),
}

#[derive(Clone)]
pub(super) enum Held {
    Value(Formula),
    Reference(Root),
}

pub(super) struct Local {
    pub(super) held: Held,
    pub(super) declared: Type,
}
