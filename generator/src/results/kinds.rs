//! The kinds of findings and of blockers, and their names in reports.

use std::fmt;

use semipure_runtime::ErrorKind;

/// This says what is wrong in a [`Finding`](crate::Finding).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// The code raises this error, or would raise it.
    Error(ErrorKind),
    /// A loop does not end.
    EndlessLoop,
    /// No input can take a branch.
    UnreachableBranch,
}

/// This says what stands in the way in a [`Blocker`](crate::Blocker).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockerKind {
    /// The branch depends on what a call of the outside answers.
    ExternalCall,
    /// The branch needs an object in a state that was not reached.
    Object,
    /// The runs met a limit on steps, depth or size.
    LoopBound,
    /// The condition was known, and not solved.
    SolverLimit,
    /// The runs that came this way failed.
    Fault,
    /// The runtime cannot run the code.
    Unsupported,
}

impl FindingKind {
    /// Gives its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::Error(kind) => kind.name(),
            FindingKind::EndlessLoop => "endless-loop",
            FindingKind::UnreachableBranch => "unreachable-branch",
        }
    }

    /// Finds the kind that has this name in reports.
    pub fn named(name: &str) -> Option<FindingKind> {
        let errors = ErrorKind::ALL.into_iter().map(FindingKind::Error);
        errors.chain([FindingKind::EndlessLoop, FindingKind::UnreachableBranch]).find(|kind| kind.name() == name)
    }
}

impl BlockerKind {
    /// Gives its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            BlockerKind::ExternalCall => "external-call",
            BlockerKind::Object => "object",
            BlockerKind::LoopBound => "loop-bound",
            BlockerKind::SolverLimit => "solver-limit",
            BlockerKind::Fault => "fault",
            BlockerKind::Unsupported => "unsupported",
        }
    }

    /// Finds the kind that has this name in reports.
    pub fn named(name: &str) -> Option<BlockerKind> {
        use BlockerKind::*;
        [ExternalCall, Object, LoopBound, SolverLimit, Fault, Unsupported].into_iter().find(|kind| kind.name() == name)
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl fmt::Display for BlockerKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
