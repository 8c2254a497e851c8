//! Proves that two versions of a function do the same, by static symbolic execution of both.
//!
//! Only operations on plain values are interpreted, and only those that cannot fail. Every other instruction is an
//! *event*: a step that is not understood, whose results are unknown. Two events give the same results if they are the
//! same instruction on equal operands and all that came before was equal too. So the versions are the same if on each
//! pair of paths they have equal events, leave equal values in their caller's variables, and give equal results.
//!
//! Nothing is assumed of what is not understood. A gap in this module can therefore cost a proof, and cannot make one.

mod calls;
mod events;
mod execute;
mod formulas;
mod operations;
mod state;

use rustc_hash::FxHashSet;
use semipure_runtime::Value;
use semipure_runtime::ir::{Function, Program};

use self::execute::Execution;
use self::formulas::{Formula, Formulas};
use self::state::{Cell, Event, Paths, Stop};
use crate::exec::old_version::{Item, OldVersion, Version};
use crate::input::flow;
use crate::input::samples::as_input;
use crate::solve::Solver;
use crate::solve::smt::query::Reply;

const MAX_PATH_PAIRS: usize = 2_000;
const FIRST_BATCH: usize = 8;
/// So many callees are looked at to find those that both versions have.
const MAX_CALLEES: usize = 64;

pub(super) enum Proof {
    Found,
    /// These arguments may part the versions, where an argument matters at all. Only a run can tell.
    Suspect(Vec<Option<Value>>),
    Missing(&'static str),
}

pub(super) fn prove(program: &dyn Program, function: &Function, old: OldVersion, solver: &mut Solver) -> Proof {
    let versions = [(Version::New, program, function), (Version::Old, old.program, old.program.function(old.function))];
    let [new_callees, old_callees] = versions.map(|(version, program, function)| {
        let callees = flow::with_callees(program, function, MAX_CALLEES).into_iter().skip(1);
        let fingerprint = |callee: &Function| old.counterparts.fingerprint(version, Item::Function(callee.id));
        callees.filter_map(fingerprint).collect::<FxHashSet<_>>()
    });
    // A callee that has not changed need not be understood, unless the proof turns on what it does.
    let unchanged = &new_callees & &old_callees;
    let mut proof = prove_with(versions, old, &unchanged, solver);
    if !matches!(proof, Proof::Found) && !unchanged.is_empty() {
        match prove_with(versions, old, &FxHashSet::default(), solver) {
            Proof::Missing(_) => {}
            better => proof = better,
        }
    }
    match &proof {
        Proof::Found => tracing::debug!("the versions are proved the same"),
        Proof::Suspect(_) => tracing::debug!("there is no proof, as the versions may differ in a result or a step"),
        Proof::Missing(reason) => tracing::debug!("there is no proof, as {reason}"),
    }
    proof
}

fn prove_with(
    versions: [(Version, &dyn Program, &Function); 2],
    old: OldVersion,
    opaque: &FxHashSet<String>,
    solver: &mut Solver,
) -> Proof {
    let function = versions[0].2;
    let is_in_order = |positions: &[usize]| positions.iter().copied().eq(0..function.parameters.len());
    if !old.counterparts.parameters(function.id).is_none_or(is_in_order) {
        return Proof::Missing("the parameters differ");
    }
    let mut formulas = Formulas::default();
    let mut paths = Paths::default();
    let mut counterexamples = Vec::new();
    let mut batch = FIRST_BATCH;
    for _ in 0..MAX_PATH_PAIRS {
        let traces = versions.map(|(version, program, function)| {
            Execution::new(program, version, old.counterparts, opaque, &mut formulas, &mut paths).trace(function)
        });
        let (new, old) = match traces {
            [Ok(new), Ok(old)] => (new, old),
            [Err(Stop::GaveUp(reason)), _] | [_, Err(Stop::GaveUp(reason))] => return Proof::Missing(reason),
            _ => unreachable!("a trace ends with the exception that ends it"),
        };
        if new[0].label != old[0].label {
            return Proof::Missing("the parameters or the class differ");
        }
        let equal = are_equal(&mut formulas, &new, &old);
        if formulas.truth_of(equal) != Some(true) {
            let mut conditions = paths.conditions(&mut formulas);
            conditions.push(formulas.not(equal));
            counterexamples.push(formulas.all(conditions));
        }
        let is_last = !paths.advance();
        // Most versions differ on an early pair, so Z3 is asked before all have been executed.
        if !counterexamples.is_empty() && (is_last || counterexamples.len() == batch) {
            match refute(&mut formulas, &counterexamples, function, solver) {
                Proof::Found => (counterexamples, batch) = (Vec::new(), 4 * batch),
                failure => return failure,
            }
        }
        if is_last {
            return Proof::Found;
        }
    }
    Proof::Missing("there are too many paths")
}

/// Shows that none of the counterexamples can happen.
fn refute(formulas: &mut Formulas, counterexamples: &[Formula], function: &Function, solver: &mut Solver) -> Proof {
    match solver.ask(&formulas.query_for_any(counterexamples, function)) {
        Reply::Impossible => Proof::Found,
        Reply::Unknown => Proof::Missing("Z3 gave no answer"),
        Reply::Model(values) => {
            let arguments = values.iter().zip(&function.parameters);
            let argument = |text: &Option<String>, ty| as_input(&text.as_ref()?.parse::<u64>().ok()?.into(), ty);
            Proof::Suspect(arguments.map(|(text, parameter)| argument(text, parameter.ty)).collect())
        }
    }
}

fn are_equal(formulas: &mut Formulas, new: &[Event], old: &[Event]) -> Formula {
    let is_alike = |(new, old): (&Event, &Event)| new.label == old.label && new.operands.len() == old.operands.len();
    if new.len() != old.len() || !new.iter().zip(old).all(is_alike) {
        return formulas.constant(false.into());
    }
    let mut equalities = Vec::new();
    for (new, old) in new.iter().zip(old) {
        for (first, second) in new.operands.iter().zip(&old.operands) {
            equalities.push(formulas.identical(*first, *second));
        }
        // A variable that only one version has written must still hold what it held.
        let value_in = |event: &Event, cell: &Cell, before| event.written.get(cell).map_or(before, |it| it.after);
        for (cell, write) in new.written.iter().chain(&old.written) {
            equalities.push(formulas.identical(value_in(new, cell, write.before), value_in(old, cell, write.before)));
        }
    }
    formulas.all(equalities)
}
