//! How far a comparison was from coming out the other way.

use semipure_runtime::Value;
use semipure_runtime::operators::BinaryOp;

use crate::input::samples::number;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    op: BinaryOp,
    /// Left minus right for numbers; how much differs for texts.
    gap: f64,
    is_number: bool,
}

impl Comparison {
    pub(crate) fn new(op: BinaryOp, left: &Value, right: &Value) -> Option<Comparison> {
        if let (Some(left), Some(right)) = (left.as_bytes(), right.as_bytes()) {
            return Some(Comparison { op, gap: text_gap(left, right), is_number: false });
        }
        let exact = left.as_integer().zip(right.as_integer()).map(|(left, right)| (left - right) as f64);
        let gap = exact.or_else(|| Some(number(left)? - number(right)?)).filter(|gap| gap.is_finite())?;
        Some(Comparison { op, gap, is_number: true })
    }

    /// The gap of a counter or state, which is news when it has a new value.
    pub(crate) fn small_gap(self) -> Option<i32> {
        (self.is_number && self.gap.abs() <= 64.0).then_some(self.gap as i32)
    }

    /// The gap if it is small, and else its sign and order of magnitude.
    pub(crate) fn rough_gap(self) -> i32 {
        let size = self.gap.abs() as u64;
        (if size <= 32 { size as i32 } else { 27 + size.ilog2() as i32 }) * self.gap.signum() as i32
    }

    /// The gap, if the operands of `<`, `<=`, `>` or `>=` were at the last value on either side.
    pub(crate) fn boundary(self) -> Option<i8> {
        if !self.is_number {
            return None;
        }
        let sides = boundary_gaps(self.op)?;
        sides.into_iter().find(|side| f64::from(*side) == self.gap)
    }
}

/// Like an edit distance, at the cost of one pass: the ends that are equal count for nothing.
fn text_gap(left: &[u8], right: &[u8]) -> f64 {
    let shared = left.iter().rev().zip(right.iter().rev()).take(64).take_while(|(a, b)| a == b).count();
    let pairs = left[..left.len() - shared].iter().zip(&right[..right.len() - shared]).take(64);
    let differing = pairs.map(|(a, b)| if a == b { 0.0 } else { 1.0 + f64::from(a.abs_diff(*b)) / 256.0 });
    differing.sum::<f64>() + 2.0 * left.len().abs_diff(right.len()) as f64
}

/// The comparisons that the current statement has made.
#[derive(Clone, Copy, Default)]
pub(crate) struct Comparisons {
    pub(crate) last: Option<Comparison>,
    count: u8,
    /// The gap of the last comparison in an earlier statement or in a callee, and whether it was in a callee.
    earlier: Option<(f32, bool)>,
}

impl Comparisons {
    pub(crate) fn note(&mut self, comparison: Option<Comparison>) {
        (self.last, self.count) = (comparison, self.count.saturating_add(1));
    }

    pub(crate) fn begin_statement(&mut self) {
        // What the statement has not compared itself, it has from a callee.
        let earlier = self.last.map(|last| (last.gap as f32, self.count == 0)).or(self.earlier);
        *self = Comparisons { earlier, ..Comparisons::default() };
    }

    /// `if (isReady(x))` is as far from going the other way as the callee's `return x > 5` was.
    pub(crate) fn inherit(&mut self, callee: Comparisons) {
        self.last = callee.last.or(self.last);
        self.earlier = callee.earlier.map(|(gap, _)| (gap, true)).or(self.earlier);
    }

    /// Of a decision from its other way. Getting further into `a && b && c` counts for more than any gap.
    /// A flag has no gap of its own, so it takes that of the callee which has just run.
    pub(crate) fn distance(self) -> f64 {
        let of_callee = self.earlier.filter(|(_, is_in_callee)| *is_in_callee).map(|(gap, _)| f64::from(gap));
        let gap = self.last.map(|last| last.gap).or(of_callee);
        f64::from(8 - self.count.min(8)) + gap.map_or(0.9, |gap| (gap.abs().ln_1p() / 64.0).min(0.89))
    }
}

/// Left minus right on each side of the boundary of an ordering.
pub(crate) fn boundary_gaps(op: BinaryOp) -> Option<[i8; 2]> {
    match op {
        BinaryOp::Less | BinaryOp::GreaterOrEqual => Some([-1, 0]),
        BinaryOp::Greater | BinaryOp::LessOrEqual => Some([0, 1]),
        _ => None,
    }
}
