//! The six comparisons.

use semipure_runtime::operators::{self, BinaryOp};
use semipure_runtime::{Context, Data, Type, Value};

use super::{Inversion, Targets};
use crate::input::samples::number;
use crate::input::samples::{self, coerce};

impl Inversion<'_> {
    pub(super) fn comparison(&mut self, op: BinaryOp, context: &mut Context) -> Option<Targets> {
        let (at, holds) = (self.chosen, self.is_wanted());
        let (current, other) = (self.operands[at].clone(), self.operands[1 - at].clone());
        let mut proposals = vec![other.clone()];
        match number(&other) {
            Some(_) if other.ty() != Type::Bool => proposals.extend(self.neighbours(&current, &other, context)),
            _ => {
                proposals.extend([
                    samples::sample(other.ty(), "name", 1),
                    samples::blank(other.ty()),
                    Value::from(true),
                ]);
                proposals.extend((0..3).map(|_| self.random.changed(&other, other.ty())));
            }
        }
        if self.is_diverse {
            let first = self.random.below(proposals.len());
            proposals.rotate_left(first);
        }
        let works = |proposal: &Value| {
            let mut pair = [&other, &other];
            pair[at] = proposal;
            context.work += 4;
            operators::binary(context, op, pair[0], pair[1]).is_ok_and(|result| result.data == Data::Bool(holds))
        };
        // An integer cannot hold the float that it is compared with.
        let is_integer = current.ty().is_integer() && other.ty() == Type::Float && !self.random.one_in(4);
        let proposals = proposals
            .into_iter()
            .filter_map(|proposal| if is_integer { coerce(&proposal, current.ty()) } else { Some(proposal) });
        proposals.into_iter().find(works).map(|value| vec![(at, value)])
    }

    fn neighbours(&mut self, current: &Value, other: &Value, context: &mut Context) -> Vec<Value> {
        let mut steps = vec![Value::from(1), Value::from(-1)];
        if self.is_diverse {
            let far = [2, 3, 5, 10, 100][self.random.skewed(5)];
            steps.extend([Value::from(far), Value::from(-far)]);
            if current.ty() == Type::Float {
                let near = [0.5, 0.1, 0.01, 1e-4, 1e-7][self.random.skewed(5)];
                steps.extend([Value::from(near), Value::from(-near)]);
            }
        }
        let near = steps.iter().filter_map(|step| operators::binary(context, BinaryOp::Add, other, step).ok());
        let keeps_type = matches!(other.data, Data::Enum(..) | Data::Char(_));
        near.filter_map(|value| if keeps_type { coerce(&value, other.ty()) } else { Some(value) }).collect()
    }
}
