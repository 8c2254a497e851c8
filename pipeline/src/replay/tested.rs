//! A source with its suite, whose tests have followed it.

use anyhow::{Result, ensure};
use semipure_oracle::replay;
use semipure_oracle::suite::Case;

use super::Standing;
use crate::follow::{Followed, follow};
use crate::history;
use crate::host::Activity;
use crate::store::{Suites, ensure_same_source, suite_path};
use crate::workspace::{Repository, Workspace};

pub struct Tested {
    pub workspace: Workspace,
    pub suites: Suites,
    pub followed: Followed,
    /// The seal of the suite as it was read.
    pub seal: String,
}

impl Tested {
    /// For a command that leaves the suite as it is. It refuses to go on without tests of the selected files.
    pub fn read(repository: Repository) -> Result<Tested> {
        let suites = Suites::read(&repository.out)?;
        expect_tests(&repository, &suites, |_| true)?;
        let tested = Tested::of(repository, suites)?;
        tested.expect_tests()?;
        Ok(tested)
    }

    /// For a command that changes the suite. It refuses another source's, and heals what a merge in git left.
    pub fn read_to_change(repository: Repository) -> Result<Tested> {
        let suites = Suites::read_healing(&repository.out)?;
        let (sources, stored) = (suites.sources(), suites.functions().count());
        let mut tested = Tested::of(repository, suites)?;
        ensure_same_source(&tested.workspace.repository, &sources, stored, tested.followed.found)?;
        tested.settle_merges();
        Ok(tested)
    }

    pub fn of(repository: Repository, mut suites: Suites) -> Result<Tested> {
        let seal = history::seal(&suites);
        let mut workspace = Workspace::new(repository, &suites.sources())?;
        let followed = follow(&workspace, &mut suites)?;
        if let Some(since) = &workspace.repository.options.since {
            workspace.narrowing = history::narrow(&workspace, &suites, &followed, since)?;
        }
        Ok(Tested { workspace, suites, followed, seal })
    }

    pub fn expect_tests(&self) -> Result<()> {
        let repository = &self.workspace.repository;
        expect_tests(repository, &self.suites, |path| repository.selects(path))
    }

    /// Of the generated tests that two branches have for one input, it keeps the one that holds, or else the first.
    fn settle_merges(&mut self) {
        let Tested { workspace, suites, .. } = self;
        for (path, suite) in suites.current.iter_mut().filter(|(path, _)| suites.merged.contains(*path)) {
            workspace.host().note(format_args!("joined both sides of the merge in {}", suite_path(path)));
            for stored in &mut suite.functions {
                let Standing::Present(function) = Standing::of(workspace.project(), path, stored) else { continue };
                let holds = |case: &Case| {
                    let task = Activity::Replaying.of(workspace.project(), function);
                    workspace.host().guard(task, || replay(&workspace.translation, function, case).holds()) == Ok(true)
                };
                for case in std::mem::take(&mut stored.tests) {
                    let is_rival = |other: &&mut Case| {
                        other.given == case.given && !other.is_kept_by_hand() && !case.is_kept_by_hand()
                    };
                    match stored.tests.iter_mut().find(is_rival) {
                        Some(rival) if !holds(rival) && holds(&case) => *rival = case,
                        Some(_) => {}
                        None => stored.tests.push(case),
                    }
                }
            }
        }
    }
}

fn expect_tests(repository: &Repository, suites: &Suites, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let has_tests = suites.functions().any(|(path, stored)| is_wanted(path) && !stored.tests.is_empty());
    let command = repository.options.command_line("run");
    ensure!(has_tests, "{} holds no tests of these files; make them with: {command}", repository.out.display());
    Ok(())
}
