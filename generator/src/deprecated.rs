//! The earlier names of public items.

use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;

use crate::{Equivalence, Hints, OldVersion, OutputDifference, Settings, Survivor, Test};

/// This is [`OldVersion`].
#[deprecated(note = "renamed to `OldVersion`")]
pub type Rival<'r> = OldVersion<'r>;

/// This is [`OutputDifference`].
#[deprecated(note = "renamed to `OutputDifference`")]
pub type Contrast = OutputDifference;

/// This is [`Equivalence`].
#[deprecated(note = "renamed to `Equivalence`")]
pub type Verdict = Equivalence;

/// This is [`compare_versions`](crate::compare_versions).
#[deprecated(note = "renamed to `compare_versions`")]
pub fn duel(
    program: &dyn Program,
    function: FunctionId,
    old: OldVersion,
    hints: &Hints,
    settings: &Settings,
) -> Equivalence {
    crate::compare_versions(program, function, old, hints, settings)
}

/// This is [`amplify`](crate::amplify()).
#[deprecated(note = "renamed to `amplify`")]
pub fn sharpen(program: &dyn Program, tests: &[Scenario], survivors: &[Survivor], settings: &Settings) -> Vec<Test> {
    crate::amplify(program, tests, survivors, settings)
}
