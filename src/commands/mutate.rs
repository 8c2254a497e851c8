//! `semipure mutate`.

use std::path::Path;

use anyhow::{Result, ensure};
use console::style;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use semipure_oracle::mutation::{Judge, Mutant};
use semipure_oracle::suite::Case;
use semipure_purify::Analysis;
use semipure_runtime::FunctionId;
use serde::Serialize;

use super::run::Session;
use crate::cli::Options;
use crate::isolation::{Stage, guard};
use crate::pipeline::explore::Explorer;
use crate::pipeline::mutation::{Fate, Trial};
use crate::pipeline::replay::Standing;
use crate::pipeline::summary::{self, command_line, counted};
use crate::pipeline::{Workspace, add_tests, place};
use crate::progress::Progress;
use crate::repository::Repository;
use crate::store::Suites;
use crate::{Status, terminal};

#[derive(Default, Serialize)]
struct Score {
    mutants: usize,
    uncovered: usize,
    killed: usize,
    equivalent: usize,
    survived: usize,
    /// The killed among the killed and the survivors.
    score: Option<f64>,
    tests_added: usize,
    survivors: Vec<InFunction<Mutant>>,
    unasserted: Vec<InFunction<Unasserted>>,
}

#[derive(Serialize)]
struct InFunction<T> {
    file: String,
    function: String,
    #[serde(flatten)]
    item: T,
}

#[derive(Serialize)]
struct Unasserted {
    subject: String,
}

pub fn run(path: Option<&Path>, kill: bool, options: &Options) -> Result<Status> {
    let repository = Repository::open(path, options)?;
    let suites = Suites::read(&repository.out)?;
    suites.expect_tests(&repository, &command_line("run", path, options))?;
    let score = if kill {
        let mut session = Session::open(path, options)?;
        let (score, added) = measure(&session.workspace, &session.suites, true)?;
        for (function, cases) in added {
            add_tests(session.workspace.project(), &mut session.suites, function, cases);
        }
        session.update()?;
        session.output.close()?;
        score
    } else {
        measure(&Workspace::new(repository, &suites, options)?, &suites, false)?.0
    };
    if options.json {
        terminal::result(serde_json::to_string(&score)?);
    } else {
        score.print();
        if !kill && score.survived > 0 {
            summary::row("next", format!("{} --kill", command_line("mutate", path, options)));
        }
    }
    Ok(Status::Done)
}

type Added = Vec<(FunctionId, Vec<Case>)>;

fn measure(workspace: &Workspace, suites: &Suites, kill: bool) -> Result<(Score, Added)> {
    let (project, translation) = (workspace.project(), &workspace.translation);
    let judges = judges(workspace, suites)?;
    let mut reaching: FxHashMap<FunctionId, Vec<&Judge>> = FxHashMap::default();
    for judge in &judges {
        for function in judge.lines().map(|(function, _)| function).collect::<FxHashSet<_>>() {
            reaching.entry(function).or_default().push(judge);
        }
    }
    let analysis = &Analysis::new(project, workspace.modules());
    let explorer = Explorer { translation, analysis, settings: &workspace.informed_settings() };
    let functions = workspace.functions();
    let progress = Progress::new("mutating", functions.len(), functions.len() as u64);
    let examine = |function: &FunctionId| {
        let (path, name) = place(project, *function);
        let stored = suites.current.get(path).and_then(|suite| suite.function(&name));
        let stored = stored.map_or(&[][..], |stored| &stored.tests);
        // A function's own tests are the likeliest to kill.
        let mut judges = reaching.get(function).cloned().unwrap_or_default();
        judges.sort_by_key(|judge| judge.function() != *function);
        let examine = || {
            let trial = explorer.try_mutants(*function, &judges, kill.then_some(stored));
            let tests = [stored, &trial.added].concat();
            (trial, semipure_oracle::unasserted(translation, analysis, *function, &tests))
        };
        let examined = guard(Stage::Mutating.of(project, *function), examine);
        progress.advance(1);
        examined.unwrap_or_else(|_| (Trial { mutants: Vec::new(), added: Vec::new() }, Vec::new()))
    };
    let trials: Vec<_> = functions.par_iter().with_max_len(1).map(examine).collect();

    let (mut score, mut added) = (Score::default(), Added::new());
    for (id, (trial, unasserted)) in functions.into_iter().zip(trials) {
        let (file, function) = place(project, id);
        for (mutant, fate) in trial.mutants {
            score.count(fate);
            let survivor = || InFunction { file: file.to_owned(), function: function.clone(), item: mutant };
            score.survivors.extend((fate == Fate::Survived).then(survivor));
        }
        score.unasserted.extend(unasserted.into_iter().map(|subject| InFunction {
            file: file.to_owned(),
            function: function.clone(),
            item: Unasserted { subject },
        }));
        score.tests_added += trial.added.len();
        added.push((id, trial.added));
    }
    Ok((score, added))
}

/// The tests of the selected files. One that fails as it is would kill every mutant.
fn judges(workspace: &Workspace, suites: &Suites) -> Result<Vec<Judge>> {
    let suites = suites.current.iter().filter(|(path, _)| workspace.selects(path));
    let functions = suites.flat_map(|(path, suite)| suite.functions.iter().map(move |stored| (path, stored)));
    let tests = functions.flat_map(|(path, stored)| {
        let standing = Standing::of(workspace.project(), path, stored);
        stored.tests.iter().map(move |case| (standing.clone(), case))
    });
    let judge = |(standing, case): (Standing, &Case)| match standing {
        Standing::Present(function) => {
            let judge = || Judge::new(&workspace.translation, function, case.clone());
            guard(Stage::Replaying.of(workspace.project(), function), judge).ok()?
        }
        _ => None,
    };
    let judges: Vec<_> = tests.collect::<Vec<_>>().into_par_iter().map(judge).collect();
    let failing = judges.iter().filter(|judge| judge.is_none()).count();
    ensure!(failing == 0, "the suite has {} without any mutant; see semipure check", counted(failing, "failing test"));
    Ok(judges.into_iter().flatten().collect())
}

impl Score {
    fn count(&mut self, fate: Fate) {
        self.mutants += 1;
        *match fate {
            Fate::Uncovered => &mut self.uncovered,
            Fate::Killed => &mut self.killed,
            Fate::Equivalent => &mut self.equivalent,
            Fate::Survived => &mut self.survived,
        } += 1;
        let scored = self.killed + self.survived;
        self.score = (scored > 0).then(|| self.killed as f64 / scored as f64);
    }

    fn print(&self) {
        for InFunction { file, function, item: Mutant { line, original, replacement, .. } } in &self.survivors {
            let change =
                if replacement.is_empty() { "is dropped".to_owned() } else { format!("becomes `{replacement}`") };
            let verdict = style("survived").red();
            terminal::result(format_args!("{verdict} {file}:{line} in {function}: `{original}` {change}"));
        }
        for InFunction { file, function, item: Unasserted { subject } } in &self.unasserted {
            let verdict = style("unasserted").yellow();
            terminal::result(format_args!(
                "{verdict} {file}: {function} writes {subject}, and no test of it reads that"
            ));
        }
        let Score { mutants, uncovered, killed, equivalent, survived, .. } = self;
        summary::row("mutants", format!("{mutants}, of which {uncovered} in lines that no test covers"));
        summary::row("covered", format!("{killed} killed, {survived} survived, {equivalent} proved equivalent"));
        summary::row("score", self.score.map_or_else(|| "none".to_owned(), |score| format!("{:.1}%", score * 100.0)));
        if self.tests_added > 0 {
            summary::row("added", counted(self.tests_added, "test"));
        }
    }
}
