//! The value of one input at which a condition turns, found by bisection.
//!
//! This is the boundary of `raw * 0.1 > 25.55`, whose operands no input makes equal.

use semipure_runtime::{Data, Tag, Type, Value};

use super::Solver;
use super::assignment::{Assignment, Changes};
use crate::exec::run::Run;
use crate::exec::term::Node;
use crate::input::samples::{coerce, least_step, number, tidied};

const MAX_INPUTS: usize = 3;
/// A threshold is looked for up to 2 to this power away.
const MAX_DOUBLINGS: i32 = 34;

/// A condition as a function of one input.
struct Line<'r> {
    assignment: Assignment<'r>,
    condition: Tag,
    variable: usize,
    ty: Type,
    start: f64,
}

fn lines(run: &Run, condition: Tag) -> impl Iterator<Item = Line<'_>> {
    let lines = run.terms.below(condition).into_iter().filter_map(move |term| match (term.node, term.value.ty()) {
        (_, Type::Bool | Type::Enum(_)) => None,
        (Node::Input(variable), ty) => {
            let assignment = Assignment::new(&run.terms, &run.variables);
            Some(Line { assignment, condition, variable, ty, start: number(&term.value)? })
        }
        _ => None,
    });
    lines.take(MAX_INPUTS)
}

impl Line<'_> {
    fn holds_at(&mut self, position: f64) -> Option<bool> {
        // An `anytype` would take the type of whatever it is given.
        let value = coerce(&Value::from(position), self.ty)?;
        if number(&value).is_none_or(|held| (held - position).abs() >= 1.0) {
            return None;
        }
        self.assignment.set(self.variable, &value);
        if let Data::Bool(holds) = self.assignment.value(self.condition)?.data { Some(holds) } else { None }
    }

    fn turns_beside(&mut self, position: f64) -> bool {
        let step = least_step(self.ty, position);
        let Some(holds) = self.holds_at(position) else { return false };
        [-step, step].into_iter().any(|step| self.holds_at(tidied(position + step)) == Some(!holds))
    }

    /// The last position at which the condition is as `wanted`.
    fn threshold(&mut self, wanted: bool) -> Option<f64> {
        let (mut near, holds) = (self.start, self.holds_at(self.start)?);
        let mut strides = (-8..MAX_DOUBLINGS).flat_map(|power| [2_f64.powi(power), -(2_f64.powi(power))]);
        let mut far = near + strides.find(|stride| self.holds_at(near + stride) == Some(!holds))?;
        for _ in 0..2 * MAX_DOUBLINGS {
            let middle = (near + far) / 2.0;
            if self.holds_at(middle)? == holds { near = middle } else { far = middle }
        }
        let step = least_step(self.ty, tidied(far));
        let positions = [0.0, -1.0, 1.0].map(|offset| tidied(((far / step).round() + offset) * step));
        positions.into_iter().find(|position| self.holds_at(*position) == Some(wanted) && self.turns_beside(*position))
    }
}

/// Whether the least change to one input of the run would turn the condition.
pub(crate) fn is_at_threshold(run: &Run, condition: Tag) -> bool {
    lines(run, condition).any(|mut line| line.turns_beside(line.start))
}

impl Solver {
    /// Changes one input so that the condition only just holds, or only just does not.
    pub(crate) fn threshold(&mut self, run: &Run, condition: Tag, holds: bool) -> Option<Changes> {
        lines(run, condition).find_map(|mut line| {
            let position = line.threshold(holds);
            self.work += line.assignment.work();
            line.holds_at(position?)?;
            Some(line.assignment.changes().clone())
        })
    }
}
