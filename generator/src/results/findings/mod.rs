//! Runs that ended in a fault, as findings.

mod answers;
mod argument_count;
pub(crate) mod diagnosis;
mod endless_loop;
mod provoke;
pub(crate) mod rank;
pub(crate) mod unreachable;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use semipure_runtime::{ErrorKind, Fault, Limit, Limits, Raised};

use self::provoke::Effort;
use self::rank::{BELIEVABLE, plausibility};
use crate::exec::run::Run;
use crate::results::believable::with_believable_texts;
use crate::results::exploration::Finding;
use crate::results::kinds::FindingKind;
use crate::results::select::repeatable;
use crate::results::shrink::shrink;
use crate::search::Search;
use crate::tuning::COSTLY_RUN;

const MAX_FINDINGS: usize = 12;

pub(crate) fn findings(search: &mut Search) -> Vec<Finding> {
    let provoked = provoke::failures(search, Effort::USUAL);
    let search = &*search;
    let faults = search.corpus.faults.values().chain(&provoked).filter(|run| run.is_whole);
    let mut ranked: Vec<_> = faults.filter_map(|run| Some((plausibility(search, run)?, run))).collect();
    ranked.sort_by_key(|(plausibility, _)| std::cmp::Reverse(*plausibility));
    let mut seen = FxHashSet::default();
    ranked.retain(|(_, run)| seen.insert(run.fault().map(|it| (error_of(it), it.trace.first().copied()))));
    let mut has_loop = false;
    // A run is stopped at any line of its loop, so one of them stands for all.
    ranked.retain(|(_, run)| !run.fault().is_some_and(is_endless) || !std::mem::replace(&mut has_loop, true));
    let mut findings: Vec<_> = ranked
        .into_iter()
        .take(MAX_FINDINGS)
        .filter_map(|(plausibility, run)| finding(search, run, plausibility))
        .collect();
    let shown: Vec<_> = findings.iter().map(|it| (it.function, it.line, it.kind)).collect();
    let miscounted = argument_count::findings(search.runner).into_iter();
    findings.extend(miscounted.filter(|it| !shown.contains(&(it.function, it.line, it.kind))));
    findings.sort_by_key(|finding| (finding.function != search.runner.function.id, finding.line, finding.kind));
    findings
}

fn error_of(raised: &Raised) -> Option<ErrorKind> {
    if let Fault::Error(kind, _) = raised.fault { Some(kind) } else { None }
}

fn is_endless(raised: &Raised) -> bool {
    raised.fault == Fault::Limit(Limit::Steps)
}

fn finding(search: &Search, run: &Rc<Run>, rank: u8) -> Option<Finding> {
    let (runner, raised) = (search.runner, run.fault()?);
    let (kind, (function, line)) = match &raised.fault {
        Fault::Error(kind, _) => (FindingKind::Error(*kind), *raised.trace.first()?),
        _ => (FindingKind::EndlessLoop, endless_loop::place(runner, run)?),
    };
    let is_same = |other: &Run| {
        other.fault().is_some_and(|other| match (&other.fault, &raised.fault) {
            (Fault::Error(new, _), Fault::Error(old, _)) => new == old && other.trace.first() == raised.trace.first(),
            (new, old) => new == old,
        })
    };
    // The search has only seen these with inputs that callers are unlikely to give; they are not worth much work.
    let is_worth_shrinking = !is_endless(raised)
        && !search.is_late()
        && (rank > 20 || (function == runner.function.id && run.work < COSTLY_RUN / 10));
    // A smaller input must be as believable, or it would show another cause than the one that was ranked.
    let is_as_likely = |other: &Run| is_same(other) && (rank < BELIEVABLE || plausibility(search, other) >= Some(rank));
    let mut small = if is_worth_shrinking { shrink(runner, run.clone(), &is_as_likely) } else { run.clone() };
    if is_worth_shrinking && rank >= BELIEVABLE {
        small = with_believable_texts(runner, &small, &is_as_likely);
    }
    let scenario =
        if is_endless(raised) { endless_loop::confirmed(runner, run)? } else { repeatable(runner, &small, &is_same)? };
    let message = match small.fault()? {
        raised if is_endless(raised) => format!("the loop is still running after {} steps", Limits::TEST.steps),
        raised => raised.fault.to_string(),
    };
    Some(Finding { kind: kind.name(), function, line, message, scenario: Some(scenario), plausibility: rank })
}
