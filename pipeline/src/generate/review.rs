//! `semipure review`: the failures one cause at a time, each with the user's decision.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use super::accept::{accept_tests, store_inputs, untested};
use super::{Run, Session};
use crate::check::untested::UntestedChange;
use crate::check::{CauseKind, Group, failures};
use crate::config::Options;
use crate::follow::Step;
use crate::history::History;
use crate::host::Host;
use crate::replay::{Tested, replay_suites};

/// Whoever decides what becomes of failing tests.
pub trait Reviewer: Send {
    /// Hears, before the first question, of the changes that the tests have followed.
    fn begin(&mut self, _followed: &[Step]) {}

    /// Decides on one cause. So many are `left`, this one included.
    fn decide(&mut self, group: &Group, left: usize) -> Decision;
}

/// What is to become of the tests that fail for one cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The change is meant: the tests expect what they give now, or are deleted with their function.
    Accept,
    /// The tests stay as they are, and fail.
    Skip,
    /// The tests are right and the code is wrong: they are kept by hand from now on, so that no `accept` changes them.
    Pin,
    /// The function has become the group's candidate at this position.
    Follow(usize),
    /// This cause and all after it are skipped. The decisions so far count.
    Quit,
}

/// How many causes got each decision.
#[derive(Default)]
#[non_exhaustive]
pub struct Review {
    pub accepted: usize,
    pub pinned: usize,
    pub followed: usize,
    pub skipped: usize,
    /// The output folder is brought up to date, unless there was nothing to do or everything was skipped.
    pub run: Option<Run>,
}

impl Review {
    /// Tells whether no failure is left.
    pub fn is_success(&self) -> bool {
        self.run.as_ref().map_or(self.skipped == 0, Run::is_success)
    }
}

/// A test by its file, its function and its name.
type TestName = (String, String, String);

pub(crate) fn review(reviewer: &mut dyn Reviewer, options: &Options, host: &Host) -> Result<Review> {
    let (mut options, mut review) = (options.clone(), Review::default());
    let mut decisions: Vec<(Group, Decision)> = Vec::new();
    let is_decided =
        |decisions: &[(Group, Decision)], group: &Group| decisions.iter().any(|(known, _)| known.cause == group.cause);
    let mut has_quit = false;
    // Naming a function changes what fails, so the suite is then read again.
    let (mut session, changes) = 'reading: loop {
        let session = Session::open(&options, host)?;
        session.tested.expect_tests()?;
        let (mut groups, changes) = causes(&session.tested);
        groups.retain(|group| !is_decided(&decisions, group));
        if review.followed == 0 {
            reviewer.begin(&session.tested.followed.steps);
        }
        for (position, group) in groups.iter().enumerate() {
            let decision = if has_quit { Decision::Skip } else { reviewer.decide(group, groups.len() - position) };
            has_quit |= decision == Decision::Quit;
            if let Decision::Follow(choice) = decision
                && let Some(candidate) = group.candidates.get(choice)
            {
                options.renamed.push(candidate.renamed.parse().map_err(|error: String| anyhow!(error))?);
                review.followed += 1;
                continue 'reading;
            }
            decisions.push((group.clone(), decision));
        }
        break (session, changes);
    };

    let with =
        |wanted: Decision| decisions.iter().filter(move |(_, decision)| *decision == wanted).map(|(group, _)| group);
    let tests_with = |wanted: Decision| -> BTreeSet<TestName> {
        with(wanted)
            .flat_map(|group| &group.tests)
            .map(|test| (test.file.clone(), test.function.clone(), test.name.clone()))
            .collect()
    };
    (review.accepted, review.pinned) = (with(Decision::Accept).count(), with(Decision::Pin).count());
    review.skipped = decisions.len() - review.accepted - review.pinned;
    if review.accepted + review.pinned + review.followed == 0 {
        session.output.close()?;
        return Ok(review);
    }
    for (file, function, name) in tests_with(Decision::Pin) {
        let tests =
            session.tested.suites.function_mut(&file, &function).into_iter().flat_map(|stored| &mut stored.tests);
        tests.filter(|case| case.name == name).for_each(|case| case.pinned = true);
    }
    let accepted = tests_with(Decision::Accept);
    let mut edits = accept_tests(&mut session.tested, true, &|file, function, name| {
        accepted.contains(&(file.to_owned(), function.to_owned(), name.to_owned()))
    });
    let (meant, held): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|change| with(Decision::Accept).any(|group| group.cause == change.group.cause));
    edits.extend(store_inputs(&mut session.tested, &meant));
    session.held = held;
    session.announce(&edits);
    review.run = Some(session.finish()?);
    Ok(review)
}

/// Gives every cause, with the questions about renamings first, and the untested changes among them.
fn causes(tested: &Tested) -> (Vec<Group>, Vec<UntestedChange>) {
    let Tested { workspace, suites, followed, seal } = tested;
    let checked = replay_suites(workspace, suites, |source| workspace.selects(source), None);
    let mut groups = failures::groups(workspace, &History::new(workspace, seal), followed, &checked).0;
    groups.sort_by_key(|group| group.kind != CauseKind::Unsure);
    let changes = untested(tested);
    groups.extend(changes.iter().map(|change| change.group.clone()));
    (groups, changes)
}
