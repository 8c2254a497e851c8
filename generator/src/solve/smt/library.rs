//! Z3 as a library that is linked in.

use std::time::Duration;

use z3::ast::{BV, Bool, Int, Real};
use z3::{Config, Params, SatResult, Solver, StatisticsValue};

use super::query::{Query, Reply, Sort};

pub(super) fn version() -> Option<String> {
    Some(format!("the library {}", z3::full_version()))
}

pub(super) fn limit_memory(megabytes: u32) {
    z3::set_global_param("memory_max_size", &megabytes.to_string());
}

/// Each query gets a new context, or its answer would depend on the queries before it.
/// Nothing can stop the library on time, which is why it is best run in a child.
pub(super) fn solve(query: &Query, _patience: Duration) -> (Reply, u64) {
    z3::with_z3_config(&Config::new(), || {
        let solver = query.logic.as_deref().and_then(Solver::new_for_logic).unwrap_or_default();
        let mut parameters = Params::new();
        parameters.set_u32("rlimit", query.limit);
        solver.set_params(&parameters);
        solver.from_string(query.text.as_str());
        let reply = match solver.check() {
            SatResult::Unsat => Reply::Impossible,
            SatResult::Unknown => Reply::Unknown,
            SatResult::Sat => solver.get_model().map_or(Reply::Unknown, |model| {
                Reply::Model(
                    query
                        .sorts
                        .iter()
                        .enumerate()
                        .map(|(index, sort)| value(&model, format!("a{index}"), *sort))
                        .collect(),
                )
            }),
        };
        let units = match solver.get_statistics().value("rlimit count") {
            Some(StatisticsValue::UInt(units)) => units.into(),
            _ => 0,
        };
        (reply, units)
    })
}

fn value(model: &z3::Model, name: String, sort: Sort) -> Option<String> {
    Some(match sort {
        Sort::Bool => u8::from(model.get_const_interp(&Bool::new_const(name))?.as_bool()?).to_string(),
        Sort::Bits(width) => model.get_const_interp(&BV::new_const(name, width))?.as_u64()?.to_string(),
        Sort::Int => model.get_const_interp(&Int::new_const(name))?.as_i64()?.to_string(),
        Sort::Real => model.get_const_interp(&Real::new_const(name))?.approx(12).trim_end_matches('?').to_owned(),
        Sort::String => model.get_const_interp(&z3::ast::String::new_const(name))?.as_string()?,
    })
}
