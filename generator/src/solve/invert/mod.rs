//! Inverse operations: from the result that is wanted to the operands that give it.
//!
//! An inverse changes as little as it can, so that what earlier constraints need is likely to survive.

mod blobs;
mod comparisons;
mod containers;
mod formats;
mod numbers;
mod patterns;
mod text;

use semipure_runtime::operators::{BinaryOp, UnaryOp};
use semipure_runtime::{Context, Data, Operation, Tag, Type, Value};

pub(super) use self::containers::with_element;
use super::assignment::Assignment;
use crate::exec::term::Node;
use crate::input::random::Random;
use crate::input::samples::{self, coerce};
use semipure_runtime::builtins::{Builtin, Items, Meaning};

/// New values for operands, by position.
type Targets = Vec<(usize, Value)>;

/// One operation whose result should become `wanted`.
struct Inversion<'i> {
    operands: Vec<Value>,
    /// Whether its two operands are one term.
    has_equal_operands: bool,
    /// Which operands depend on the inputs.
    free: Vec<bool>,
    /// The one among them to prefer.
    chosen: usize,
    wanted: Value,
    random: &'i mut Random,
    /// Whether to go for variety rather than for the nearest solution.
    is_diverse: bool,
}

/// Changes inputs so that the term is likely to have the `wanted` value. Returns whether any changed.
pub(super) fn propagate(
    assignment: &mut Assignment,
    tag: Tag,
    wanted: Value,
    random: &mut Random,
    is_diverse: bool,
) -> bool {
    let mut pending = vec![(tag, wanted)];
    let mut changed = false;
    for _ in 0..2_000 {
        if assignment.is_exhausted() {
            break;
        }
        let Some((tag, wanted)) = pending.pop() else { break };
        let term = &assignment.terms[tag];
        assignment.context.work += 15;
        if let Node::Input(variable) = term.node {
            changed |= assignment.set(variable, &wanted);
            continue;
        }
        let free: Vec<bool> =
            term.operands.iter().map(|operand| assignment.terms[*operand].inputs & !assignment.pinned != 0).collect();
        let positions: Vec<usize> = (0..free.len()).filter(|position| free[*position]).collect();
        // The shallower operand is the easier one to steer.
        let easiest = positions.iter().min_by_key(|position| assignment.terms[term.operands[**position]].depth);
        let Some(&chosen) = (if is_diverse { random.pick(&positions) } else { easiest }) else { continue };
        let current =
            |operand: &Tag| assignment.value(*operand).unwrap_or_else(|| assignment.terms[*operand].value.clone());
        let operands: Vec<Value> = term.operands.iter().map(current).collect();
        let has_equal_operands = matches!(term.operands[..], [left, right] if left == right);
        let mut inversion = Inversion { operands, has_equal_operands, free, chosen, wanted, random, is_diverse };
        let targets = inversion.targets(term.node, term.value.ty(), &mut assignment.context).unwrap_or_default();
        let useful = targets
            .into_iter()
            .filter(|(position, value)| inversion.free[*position] && inversion.operands[*position] != *value);
        pending.extend(useful.map(|(position, value)| (term.operands[position], value)));
    }
    changed
}

impl Inversion<'_> {
    fn targets(&mut self, node: Node, result: Type, context: &mut Context) -> Option<Targets> {
        let operation = match node {
            Node::Apply(operation) => operation,
            Node::Succeeds(operation) => return self.success(operation, context),
            Node::List(_) => {
                return Some(
                    self.wanted.as_list()?.items.iter().cloned().enumerate().take(self.operands.len()).collect(),
                );
            }
            Node::Input(_) | Node::Constant => return None,
        };
        let keeps_type = matches!(operation, Operation::Index | Operation::Store | Operation::Written(..));
        if !keeps_type && !matches!(operation, Operation::Call(builtin) if builtin.returns.is_open()) {
            self.wanted = coerce(&self.wanted, result)?;
        }
        let known = match operation {
            Operation::Truth => self.truth(self.is_wanted()),
            Operation::Unary(UnaryOp::Not) => self.truth(!self.is_wanted()),
            Operation::Unary(_) => Some(vec![(0, operation.apply(context, &mut [self.wanted.clone()]).ok()?)]),
            Operation::Increment(up) => {
                Some(vec![(0, Operation::Increment(!up).apply(context, &mut [self.wanted.clone()]).ok()?)])
            }
            Operation::Convert(_) => self.conversion(),
            Operation::Binary(op) if op.is_comparison() => self.comparison(op, context),
            Operation::Binary(BinaryOp::Add) if result == Type::String => self.concatenation(),
            Operation::Binary(op) => self.arithmetic(op, context),
            Operation::Index => self.element(context),
            Operation::Store => self.stored(context),
            Operation::Call(builtin) => self.result_of(builtin, context),
            Operation::Written(builtin, position) => self.written_by(builtin, position, context),
        };
        known.or_else(|| self.passed_through(operation, context)).or_else(|| {
            let wanted = self.wanted.clone();
            self.guess(context, operation, |result| result == Some(&wanted))
        })
    }

    fn result_of(&mut self, builtin: &'static Builtin, context: &mut Context) -> Option<Targets> {
        let inverse = match builtin.meaning {
            Meaning::DecodeJson => Some(Meaning::EncodeJson),
            Meaning::EncodeJson => Some(Meaning::DecodeJson),
            _ => None,
        };
        if let Some(inverse) = inverse.and_then(semipure_runtime::builtins::with_meaning) {
            let defaults = inverse.parameters.iter().filter_map(|parameter| parameter.default.clone());
            let mut operands: Vec<_> = [self.wanted.clone()].into_iter().chain(defaults).collect();
            return Some(vec![(0, Operation::Call(inverse).apply(context, &mut operands).ok()?)]);
        }
        if builtin.meaning == Meaning::TypeName {
            let ty = match String::from_utf8(self.wanted_text()?).ok()?.as_str() {
                "vector<void>" => Type::Vector(&Type::Void),
                name if name.starts_with("vector") => Type::Vector(&Type::String),
                name => Type::of_constant(&format!("{}_VAR", name.to_uppercase()))?,
            };
            return Some(vec![(0, samples::sample(ty, "", 1))]);
        }
        let is_about_text =
            builtin.parameter(0).is_some_and(|first| first.ty == Type::String) || builtin.meaning == Meaning::Join;
        let as_text = if is_about_text { self.text_function(builtin.meaning) } else { None };
        as_text
            .or_else(|| self.pattern_function(builtin.meaning))
            .or_else(|| self.container_function(builtin.meaning, context))
            .or_else(|| self.blob_length(builtin.meaning))
            .or_else(|| self.number_function(builtin, context))
    }

    fn written_by(&mut self, builtin: &Builtin, position: usize, context: &mut Context) -> Option<Targets> {
        if builtin.meaning == Meaning::InsertKey {
            return self.stored(context);
        }
        (self.written_text(builtin.meaning, position))
            .or_else(|| self.written_container(builtin.meaning, position))
            .or_else(|| self.written_from_blob(builtin.meaning, context))
            .or_else(|| self.free[position].then(|| vec![(position, self.wanted.clone())]))
    }

    fn truth(&mut self, holds: bool) -> Option<Targets> {
        let ty = self.operands[0].ty();
        let value = match ty {
            _ if !holds => samples::blank(ty),
            Type::Bool => true.into(),
            _ if self.is_diverse && ty.is_integer() && self.random.one_in(2) => coerce(&Value::from(-1), ty)?,
            _ => samples::sample(ty, "name", 1),
        };
        Some(vec![(0, value)])
    }

    /// Converting back is left to whatever holds the operand, since an `anytype` should take the wanted type itself.
    fn conversion(&mut self) -> Option<Targets> {
        let value = match (&self.wanted.data, self.operands[0].ty()) {
            (Data::Bool(flag), ty) if !matches!(ty, Type::String) => return self.truth(*flag),
            (Data::String(text), Type::Dyn(_)) if text.is_empty() => Value::default_of(self.operands[0].ty()),
            (Data::String(text), Type::Dyn(_)) => Value::dyn_string(bstr::ByteSlice::split_str(text.as_slice(), " | ")),
            // A time that is written without its fraction stays so.
            (Data::Time(_), Type::String) => {
                let (mut text, length) = (self.wanted_text()?, self.text(0)?.len());
                text.truncate(if matches!(length, 10 | 16 | 19) { length } else { text.len() });
                Value::string(text)
            }
            _ => self.wanted.clone(),
        };
        Some(vec![(0, value)])
    }

    fn success(&mut self, operation: Operation, context: &mut Context) -> Option<Targets> {
        let succeeds = self.is_wanted();
        let known = match operation {
            Operation::Index | Operation::Store => self.in_range(succeeds),
            Operation::Call(builtin) if matches!(builtin.meaning, Meaning::At(Items::Array) | Meaning::RemoveAt) => {
                self.in_range_of_method(succeeds)
            }
            Operation::Binary(BinaryOp::Divide | BinaryOp::Remainder) if self.operands[1].as_list().is_none() => {
                Some(vec![(1, i32::from(succeeds).into())])
            }
            Operation::Convert(ty) if succeeds && samples::is_plain(ty) => Some(vec![(0, samples::sample(ty, "", 1))]),
            Operation::Binary(_) if succeeds => Some(vec![(self.chosen, self.operands[1 - self.chosen].clone())]),
            _ => None,
        };
        known.or_else(|| self.guess(context, operation, |result| result.is_some() == succeeds))
    }

    /// Most operations on text, such as a regular expression's groups, hand parts of an operand on as they are.
    fn passed_through(&mut self, operation: Operation, context: &mut Context) -> Option<Targets> {
        let at = (0..self.operands.len()).find(|at| self.free[*at] && self.operands[*at].as_bytes().is_some())?;
        let present = operation.apply(context, &mut self.operands.clone()).ok()?;
        let (old, new) = match (present.as_list(), self.wanted.as_list()) {
            (Some(old), Some(new)) => old.items.iter().zip(&new.items).find(|(old, new)| old != new)?,
            _ => (&present, &self.wanted),
        };
        Some(vec![(at, crate::input::substitution::in_text(self.operands[at].as_bytes()?, old, new, self.random)?)])
    }

    /// Tries random operands on the operation alone, which costs far less than a run.
    fn guess(
        &mut self,
        context: &mut Context,
        operation: Operation,
        is_good: impl Fn(Option<&Value>) -> bool,
    ) -> Option<Targets> {
        let at = self.chosen;
        let mut value = self.operands[at].clone();
        for attempt in 0..16 {
            value = match attempt {
                0 => self.wanted.clone(),
                1 => samples::resized(&self.operands[at], 1).unwrap_or_default(),
                _ if attempt % 3 == 2 => self.random.changed(&self.operands[at], Type::Any),
                _ => self.random.changed(&value, value.ty()),
            };
            let mut operands = self.operands.clone();
            operands[at] = value.clone();
            context.work += 20;
            if is_good(operation.apply(context, &mut operands).ok().as_ref()) {
                return Some(vec![(at, value)]);
            }
        }
        None
    }

    fn is_wanted(&self) -> bool {
        self.wanted.as_integer().is_some_and(|number| number != 0)
    }

    fn wanted_integer(&self) -> Option<i64> {
        self.wanted.as_integer().map(|number| number as i64)
    }

    fn integer(&self, position: usize) -> Option<i64> {
        coerce(self.operands.get(position)?, Type::Long)?.as_integer().map(|number| number as i64)
    }

    fn text(&self, position: usize) -> Option<Vec<u8>> {
        Some(coerce(self.operands.get(position)?, Type::String)?.as_bytes()?.to_vec())
    }

    fn wanted_text(&self) -> Option<Vec<u8>> {
        Some(coerce(&self.wanted, Type::String)?.as_bytes()?.to_vec())
    }
}
