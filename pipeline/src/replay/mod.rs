//! The stored tests against the current source.

mod doubts;
mod tested;

use rayon::prelude::*;
use semipure_oracle::Replay;
use semipure_oracle::confidence::{Evidence, RatedTest};
use semipure_oracle::suite::{Case, FunctionTests, Suite};
use semipure_purify::{Origin, Project};
use semipure_runtime::FunctionId;
use semipure_translator::Translation;

pub use self::doubts::{Doubts, confidence_gate};
pub use self::tested::Tested;
use crate::host::Activity;
use crate::store::Suites;
use crate::workspace::{Workspace, signature};

/// The stored tests of one function.
pub struct Checked<'s> {
    pub path: &'s str,
    pub stored: &'s FunctionTests,
    pub standing: Standing,
    /// Whether this command is about it. The others are replayed only to be rendered.
    pub is_selected: bool,
    /// One for each stored test if the function is [`Standing::Present`], and else none.
    pub tests: Vec<Replayed<'s>>,
}

#[derive(Clone, PartialEq)]
pub enum Standing {
    Present(FunctionId),
    /// It has this signature now.
    Changed(FunctionId, String),
    Removed,
}

pub struct Replayed<'s> {
    pub case: &'s Case,
    pub replay: Replay,
    /// Only where confidence was asked for, and the test fits the source.
    pub rated: Option<RatedTest>,
}

/// Replays the suites of the files that `wanted` accepts, and with `evidence` rates each test.
pub fn replay_suites<'s>(
    workspace: &Workspace,
    suites: &'s Suites,
    wanted: impl Fn(&str) -> bool,
    evidence: Option<&Evidence>,
) -> Vec<Checked<'s>> {
    replay_files(workspace, suites.current.iter().filter(|(path, _)| wanted(path)), evidence)
}

/// Does the same for these suites, each after the path of its source file.
pub fn replay_files<'s>(
    workspace: &Workspace,
    suites: impl Iterator<Item = (&'s String, &'s Suite)>,
    evidence: Option<&Evidence>,
) -> Vec<Checked<'s>> {
    let all = suites.flat_map(|(path, suite)| suite.functions.iter().map(move |stored| (path.as_str(), stored)));
    let check = |(path, stored): (&'s str, &'s FunctionTests)| {
        let standing = Standing::of(workspace.project(), path, stored);
        let tests = match standing {
            Standing::Present(function) => {
                let replay = |case| Replayed::new(&workspace.translation, function, case, evidence);
                let all = || stored.tests.iter().map(replay).collect();
                workspace.host().guard(Activity::Replaying.of(workspace.project(), function), all).unwrap_or_else(
                    |reason| {
                        let unplayed = |case| Replayed { case, replay: Replay::unplayed(&reason), rated: None };
                        stored.tests.iter().map(unplayed).collect()
                    },
                )
            }
            _ => Vec::new(),
        };
        Checked { path, stored, is_selected: standing.is_selected(workspace, path), standing, tests }
    };
    let all: Vec<_> = all.filter(|(_, stored)| !stored.tests.is_empty()).collect();
    all.into_par_iter().with_max_len(1).map(check).collect()
}

impl Standing {
    pub fn is_selected(&self, workspace: &Workspace, path: &str) -> bool {
        match self {
            Standing::Present(function) | Standing::Changed(function, _) => workspace.selects_function(*function),
            Standing::Removed => workspace.selects(path),
        }
    }

    pub fn of(project: &Project, path: &str, stored: &FunctionTests) -> Standing {
        let Some(function) = project.function_named(Origin::Repository, path, &stored.name) else {
            return Standing::Removed;
        };
        let now = signature(project, function);
        if stored.signature.as_ref().is_none_or(|old| *old == now) {
            Standing::Present(function)
        } else {
            Standing::Changed(function, now)
        }
    }
}

impl Checked<'_> {
    pub fn function(&self) -> Option<FunctionId> {
        if let Standing::Present(function) = self.standing { Some(function) } else { None }
    }

    pub fn failed(&self) -> usize {
        self.stored.tests.len() - self.tests.iter().filter(|test| test.replay.holds()).count()
    }
}

impl<'s> Replayed<'s> {
    pub fn new(
        translation: &Translation,
        function: FunctionId,
        case: &'s Case,
        evidence: Option<&Evidence>,
    ) -> Replayed<'s> {
        let Some(evidence) = evidence else {
            return Replayed { case, replay: semipure_oracle::replay(translation, function, case), rated: None };
        };
        let (replay, trace) = semipure_oracle::replay_traced(translation, function, case);
        let rated = replay.scenario.is_some().then(|| evidence.rate_test(translation, function, &trace));
        Replayed { case, replay, rated }
    }
}
