//! From functions to their new tests.

mod concerns;
mod copies;
mod faults;
mod journal;
pub mod mutation;
mod schedule;
mod seeds;
mod upgrade;
mod versions;

use semipure_generator::{Hints, Settings, Test};
use semipure_grammar::ast::Body;
use semipure_oracle::mutation::Judge;
use semipure_oracle::suite::Case;
use semipure_purify::Analysis;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_translator::Translation;
use serde::{Deserialize, Serialize};

pub use self::concerns::Concerns;
pub use self::faults::refresh_memos;
pub use self::schedule::{add_tests, extend_suites};
pub use self::seeds::seeds;
pub use self::versions::Comparer;
use crate::host::{Activity, Host};
use crate::store::Memo;
use crate::workspace::Workspace;

/// A test is compared with so many others on each side, as a long function has thousands.
const NEIGHBOURS: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Explored {
    pub cases: Vec<Case>,
    /// For each case, its result as an expression over the inputs.
    #[serde(skip)]
    pub formulas: Vec<Option<String>>,
    pub memo: Memo,
}

pub struct Explorer<'a> {
    translation: &'a Translation,
    settings: Settings,
    host: &'a Host,
}

impl<'a> Explorer<'a> {
    pub fn new(workspace: &'a Workspace, _: &'a Analysis<'a>) -> Explorer<'a> {
        Explorer {
            translation: &workspace.translation,
            settings: workspace.informed_settings(),
            host: workspace.host(),
        }
    }

    /// Gives an explorer of another translation of the same project, with this share of the effort.
    fn on<'t>(&self, translation: &'t Translation, share: f64) -> Explorer<'t>
    where
        'a: 't,
    {
        let settings = Settings { effort: self.settings.effort * share, ..self.settings.clone() };
        Explorer { translation, settings, host: self.host }
    }

    /// The tests that cover what the `existing` ones do not. A crash costs this function only.
    pub fn explore(&self, function: FunctionId, existing: &[Case], seeds: Vec<Scenario>) -> Explored {
        let module = self.translation.project().module(function.module);
        if module.syntax(function.index).is_some_and(|syntax| matches!(syntax.body, Body::Broken(_))) {
            return Explored::default();
        }
        let explored = self.host.guard(Activity::Exploring.of(self.translation.project(), function), || {
            self.search(function, existing, seeds)
        });
        explored.unwrap_or_else(|reason| Explored {
            memo: Memo { given_up: Some(reason), ..Memo::default() },
            ..Explored::default()
        })
    }

    fn search(&self, function: FunctionId, existing: &[Case], seeds: Vec<Scenario>) -> Explored {
        let Explorer { translation, ref settings, .. } = *self;
        let kept = existing.iter().filter_map(|case| case.given.scenario(translation.project(), function).ok());
        // A test of an earlier release may set what is now a constant. It does not cover the constant's own value.
        let kept = kept.filter(|scenario| scenario.globals.iter().all(|(id, _)| translation.global(*id).is_input));
        let hints = Hints { kept: kept.collect(), seeds };
        let exploration = semipure_generator::explore(translation, function, &hints, settings);

        let mut explored = Explored { memo: Memo::new(translation, function, &exploration), ..Explored::default() };
        let mut all = existing.to_vec();
        let mut keep = |all: &mut Vec<Case>, case: &Case, test: Test| {
            let is_new = all.iter().all(|known| known.given != case.given);
            if is_new {
                all.push(Case { when: test.conditions, ..case.clone() });
                explored.formulas.push(test.result);
            }
            is_new
        };
        let mut fresh = Vec::new();
        for test in exploration.tests {
            match Judge::observe(translation, &test.scenario, &test.circumstance) {
                Ok(judge) => fresh.extend(keep(&mut all, &judge.case, test).then_some(judge)),
                Err(unusable) => explored.memo.trouble = Some(unusable.to_string()),
            }
        }
        if !fresh.is_empty() && !exploration.timed_out {
            for (case, test) in self.top_up(function, existing, fresh) {
                keep(&mut all, &case, test);
            }
        }
        explored.cases = named(all, existing.len());
        explored
    }
}

/// Names and seals the tests from the position `first_new` on. An effect is rare or common among its neighbours.
fn named(all: Vec<Case>, first_new: usize) -> Vec<Case> {
    let mut named = all[..first_new].to_vec();
    for (position, case) in all.iter().enumerate().skip(first_new) {
        let neighbours = &all[position.saturating_sub(NEIGHBOURS)..all.len().min(position + NEIGHBOURS)];
        // The first test takes the ordinary path, and is named after what the function is for.
        let case = case.clone().named_by_rarest_effect(if position == 0 { &[] } else { neighbours });
        named.push(case.named_apart_from(&named).sealed());
    }
    named.split_off(first_new)
}
