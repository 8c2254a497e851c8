//! Tells the log why the search missed each branch that it did.

use semipure_runtime::format;
use semipure_runtime::ir::Terminator;

use super::describe;
use crate::exec::run::Run;
use crate::input::candidate::Source;
use crate::input::flow;
use crate::search::Search;
use crate::solve::smt::solver_version;

const MAX_INPUTS_SHOWN: usize = 8;
const MAX_VALUE_LETTERS: usize = 60;

/// The `impossible` edges are those that are proved unreachable.
pub(super) fn missed_edges(search: &Search, impossible: &[u32]) {
    if !tracing::enabled!(tracing::Level::DEBUG) {
        return;
    }
    let function = search.runner.function;
    for edge in search.corpus.uncovered() {
        let (block, _) = search.corpus.graph.edges[edge as usize];
        let is_true =
            matches!(function.blocks[block as usize].end, Terminator::Branch { covers, .. } if covers[1] == Some(edge));
        let reason =
            if impossible.contains(&edge) { "it is proved unreachable".to_owned() } else { reason(search, edge) };
        tracing::debug!("missed the {is_true} branch of line {}: {reason}", function.branches[edge as usize]);
    }
}

fn reason(search: &Search, edge: u32) -> String {
    let Some((nearest, run)) = search.corpus.targets[edge as usize].closest.first() else {
        return why_not_reached(search, edge);
    };
    let inputs = inputs(search, run);
    if nearest.distance >= 0.0 {
        return format!("{}. The nearest run had {inputs}", why_not_solved(search, edge));
    }
    match run.fault() {
        Some(raised) => {
            let place = |(id, line): &(_, u32)| {
                let is_own = *id == search.runner.function.id;
                if is_own { Some(format!(" at line {line}")) } else { None }
            };
            let place = raised.trace.iter().find_map(place).unwrap_or_default();
            format!("the run with {inputs} took it, and then failed{place}: {:?}", raised.fault.to_string())
        }
        None => format!("the run with {inputs} took it, but needed an object that the search could not build"),
    }
}

fn why_not_reached(search: &Search, edge: u32) -> String {
    let (corpus, function) = (&search.corpus, search.runner.function);
    let (block, _) = corpus.graph.edges[edge as usize];
    let leads_here = |other: &u32| {
        let is_reached = !corpus.targets[*other as usize].closest.is_empty();
        is_reached && flow::reachable_from(function, corpus.graph.edges[*other as usize].1)[block as usize]
    };
    if let Some(gate) = corpus.uncovered().find(leads_here) {
        return format!("it lies behind the missed branch of line {}", function.branches[gate as usize]);
    }
    if !flow::reachable_from(function, 0)[block as usize] {
        return "no path of the code leads there".to_owned();
    }
    match corpus.faults.values().max_by_key(|run| run.goals.len()).and_then(|run| run.fault()) {
        Some(raised) => {
            format!("no run got there. The failing run that got furthest ended in {:?}", raised.fault.to_string())
        }
        None => "no run got there, as only an exception leads to it".to_owned(),
    }
}

fn why_not_solved(search: &Search, edge: u32) -> String {
    let target = &search.corpus.targets[edge as usize];
    let Some((run, index)) = target.openings.last() else {
        return "its condition depended on no input, only on constants and on the way that the run had come".to_owned();
    };
    let constraint = &run.path[*index];
    let needed = describe::condition(search.runner.program, run, constraint.condition, !constraint.taken);
    let needed = needed.map_or("a condition too long to show".to_owned(), |text| format!("`{text}`"));
    let attempts = &target.attempts;
    let mut reason = format!("it needs {needed}. Of {} attempts to solve that, ", attempts.made);
    reason += &match attempts.solved {
        0 => "none gave an input".to_owned(),
        solved => format!("{solved} gave an input, which then went another way"),
    };
    if solver_version().is_none() {
        reason += "; there is no Z3";
    }
    if attempts.z3_impossible > 0 {
        reason += &format!("; in {} Z3 found that it contradicts the path before it", attempts.z3_impossible);
    }
    if attempts.z3_unknown > 0 {
        reason += &format!("; in {} Z3 gave up", attempts.z3_unknown);
    }
    reason
}

fn inputs(search: &Search, run: &Run) -> String {
    let mut inputs = Vec::new();
    for (index, variable) in run.variables.iter().enumerate() {
        let is_default = matches!(variable.source, Source::Answer(at) if !run.candidate.answers[at].is_arranged());
        if is_default || inputs.len() == MAX_INPUTS_SHOWN {
            continue;
        }
        let mut value = format::literal(run.value_of(index)).unwrap_or_else(|| "?".to_owned());
        if let Some((end, _)) = value.char_indices().nth(MAX_VALUE_LETTERS) {
            value.replace_range(end.., "...");
        }
        inputs.push(format!("{} = {value}", run.candidate.name(search.runner.program, variable.source)));
    }
    if inputs.is_empty() { "no input".to_owned() } else { inputs.join(", ") }
}
