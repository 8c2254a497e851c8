//! The parts of the search that can be switched off, so that each can be measured alone.

use std::fmt;
use std::str::FromStr;

/// A switch names one part of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// This strategy solves the condition of an uncovered branch.
    Direct,
    /// This strategy takes ways that no run has taken, in callees and models too.
    Novelty,
    /// This strategy flips the decisions whose flips have helped before.
    Fitnex,
    /// This strategy gets past the errors that callees raise.
    Recovery,
    /// This strategy changes the calls that prepare objects and globals.
    Sequences,
    /// This strategy changes values at random.
    Mutation,
    /// This strategy breeds inputs in runs without terms.
    Evolution,
    /// This solver gets the conditions that propagation cannot solve. Proofs use it in any case.
    Z3,
    /// This cache holds Z3's replies.
    QueryCache,
    /// This cache keeps an input from being run twice.
    RunCache,
    /// This cache lets the runs of a method start after a costly constructor.
    Checkpoints,
}

const NAMES: [(Switch, &str); 11] = [
    (Switch::Direct, "direct"),
    (Switch::Novelty, "novelty"),
    (Switch::Fitnex, "fitnex"),
    (Switch::Recovery, "recovery"),
    (Switch::Sequences, "sequences"),
    (Switch::Mutation, "mutation"),
    (Switch::Evolution, "evolution"),
    (Switch::Z3, "z3"),
    (Switch::QueryCache, "query-cache"),
    (Switch::RunCache, "run-cache"),
    (Switch::Checkpoints, "checkpoints"),
];

impl fmt::Display for Switch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(NAMES.iter().find(|(switch, _)| switch == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Switch {
    type Err = String;

    fn from_str(name: &str) -> Result<Switch, String> {
        match NAMES.iter().find(|(_, known)| *known == name) {
            Some((switch, _)) => Ok(*switch),
            None => Err(format!("`{name}` is none of {}", NAMES.map(|(_, name)| name).join(", "))),
        }
    }
}
