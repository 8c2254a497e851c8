//! Small faults put into one function, and whether tests notice them.

mod overlay;
mod sites;

use rustc_hash::FxHashSet;
use semipure_purify::tree::{Body, Stmt};
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{FunctionId, Limits, Machine};
use semipure_translator::Translation;
use serde::Serialize;

pub use self::overlay::Mutated;
use crate::observe::compare::{Comparison, compare};
use crate::observe::footprint::Footprint;
use crate::observe::record::{Unusable, observe_and_replay};
use crate::suite::Case;

/// A mutant that takes this many times the steps of the original, and some more, is taken not to end.
const SLOWEST: u64 = 5;
const SPARE_STEPS: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Arithmetic,
    Relational,
    Logical,
    Constant,
    NegatedCondition,
    DroppedStatement,
    DroppedWrite,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mutant {
    pub kind: Kind,
    pub line: u32,
    pub original: String,
    /// Empty for a dropped statement.
    pub replacement: String,
    /// Where its statement starts, which is the line that coverage counts.
    #[serde(skip)]
    pub statement_line: u32,
    #[serde(skip)]
    number: usize,
    #[serde(skip)]
    is_in_debug_output: bool,
}

impl Mutant {
    /// Tells whether it blanks a text, or fills a blank one.
    pub fn changes_text(&self) -> bool {
        self.kind == Kind::Constant && self.original.starts_with('"')
    }

    /// Tells whether it is in a statement that only writes to the log, which no test asserts.
    pub fn is_in_debug_output(&self) -> bool {
        self.is_in_debug_output
    }
}

/// Makes the mutants of one function.
pub struct Mutator<'t> {
    translation: &'t Translation,
    function: FunctionId,
    body: Body,
    unchanged: Vec<Stmt>,
}

impl<'t> Mutator<'t> {
    pub fn new(translation: &'t Translation, function: FunctionId) -> Mutator<'t> {
        let body = translation.project().bind_function(function);
        Mutator { translation, function, unchanged: body.statements.clone(), body }
    }

    /// In the order of the source.
    pub fn mutants(&mut self) -> Vec<Mutant> {
        let module = self.translation.project().module(self.function.module);
        // A constructor's tree also holds the initialisers of fields, which are written elsewhere.
        let own = module.syntax(self.function.index).map(|syntax| syntax.span).unwrap_or_default();
        let lines = module.script.line(own.start)..=module.script.line(own.end);
        let mut mutants = sites::list(&module.script, &mut self.unchanged);
        mutants.retain(|mutant| lines.contains(&mutant.line));
        mutants
    }

    pub fn program(&mut self, mutant: &Mutant) -> Mutated<'t> {
        let script = &self.translation.project().module(self.function.module).script;
        self.body.statements.clone_from(&self.unchanged);
        sites::apply(script, &mut self.body.statements, mutant.number);
        Mutated { original: self.translation, function: self.translation.translate_body(self.function, &self.body) }
    }
}

/// A test that holds on the original, ready to be played on mutants.
pub struct Judge {
    pub case: Case,
    scenario: Scenario,
    lines: FxHashSet<(FunctionId, u32)>,
    /// How many it takes on the original.
    pub steps: u64,
}

impl Judge {
    /// `None` if the test does not hold.
    pub fn new(translation: &Translation, function: FunctionId, case: Case) -> Option<Judge> {
        let project = translation.project();
        let scenario = case.given.scenario(project, function).ok()?;
        let mut footprint = Footprint::default();
        let machine = Machine::new(translation, Limits::TEST).tracked_by(&mut footprint);
        let Comparison { mismatches, steps, .. } = compare(machine, project, &scenario, &case);
        footprint.steps = steps;
        mismatches.is_empty().then(|| Judge::of(translation, case, scenario, &footprint))
    }

    /// Makes the test of a scenario, as [`crate::observe()`] does, and spares playing it once more.
    pub fn observe(translation: &Translation, scenario: &Scenario, circumstance: &str) -> Result<Judge, Unusable> {
        let (case, replay) = observe_and_replay(translation, scenario, circumstance)?;
        Ok(Judge::of(translation, case, replay.scenario.ok_or(Unusable::Unstable)?, &replay.footprint))
    }

    fn of(translation: &Translation, case: Case, scenario: Scenario, footprint: &Footprint) -> Judge {
        let line = |(id, index): (FunctionId, u32)| (id, translation.function(id).statements[index as usize].line);
        Judge { case, scenario, lines: footprint.statements().map(line).collect(), steps: footprint.steps }
    }

    pub fn function(&self) -> FunctionId {
        self.scenario.call.function
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Each line that it executes, with its function.
    pub fn lines(&self) -> impl Iterator<Item = (FunctionId, u32)> {
        self.lines.iter().copied()
    }

    pub fn reaches(&self, function: FunctionId, mutant: &Mutant) -> bool {
        self.lines.contains(&(function, mutant.statement_line))
    }

    pub fn kills(&self, program: &Mutated) -> bool {
        let limits = Limits { steps: self.steps * SLOWEST + SPARE_STEPS, ..Limits::TEST };
        !compare(Machine::new(program, limits), program.original.project(), &self.scenario, &self.case)
            .mismatches
            .is_empty()
    }
}
