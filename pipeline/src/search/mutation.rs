//! One function's mutants against the tests that reach them, and the search for tests that kill the survivors.

use rustc_hash::FxHashMap;
use semipure_generator::{
    Equivalence, Hints, OldVersion, Settings, Survivor, Test, Unrenamed, amplify, compare_versions, is_proved_same,
};
use semipure_oracle::mutation::{Judge, Mutant, Mutated, Mutator};
use semipure_oracle::suite::Case;
use semipure_runtime::FunctionId;
use semipure_runtime::ir::Program;
use semipure_runtime::scenario::Scenario;

use super::Explorer;

/// Of the effort for a whole function, the share that one survivor gets.
const EFFORT_PER_SURVIVOR: f64 = 0.05;
const MAX_SEEDS: usize = 4;
/// During a run, longer tests are not played on mutants, and a mutant that lives through so many steps is a survivor.
const STEPS_PER_TEST: u64 = 8_000;
const STEPS_PER_MUTANT: u64 = 12_000;
const MUTANTS_PER_STATEMENT: usize = 3;
const MUTANTS_PER_FUNCTION: usize = 60;
/// Each survivor holds a copy of the function, which for a very long one would take gigabytes.
const STATEMENTS_OF_ALL_SURVIVORS: usize = 150_000;

#[derive(Clone, Copy, PartialEq)]
pub enum MutantStatus {
    /// No test executes its line.
    Uncovered,
    Killed,
    /// Every path was compared with the original's.
    Equivalent,
    Survived,
}

pub struct MutationResult {
    pub mutants: Vec<(Mutant, MutantStatus)>,
    /// The tests that were made to kill survivors.
    pub added: Vec<Case>,
}

impl Explorer<'_> {
    /// With the function's `stored` tests, whose names are taken, it also looks for tests that kill.
    pub fn try_mutants(&self, function: FunctionId, judges: &[&Judge], stored: Option<&[Case]>) -> MutationResult {
        let mut mutator = Mutator::new(self.translation, function);
        let mut cases = stored.unwrap_or_default().to_vec();
        let mut killers: Vec<Judge> = Vec::new();
        let mut mutants = Vec::new();
        for mutant in mutator.mutants() {
            let reaching: Vec<_> = judges.iter().copied().filter(|judge| judge.reaches(function, &mutant)).collect();
            if reaching.is_empty() {
                mutants.push((mutant, MutantStatus::Uncovered));
                continue;
            }
            let program = mutator.program(&mutant);
            let old_version = OldVersion {
                program: &program,
                function,
                counterparts: &Unrenamed,
                changed_lines: &[mutant.statement_line],
            };
            let status = if reaching.iter().copied().chain(&killers).any(|judge| judge.kills(&program)) {
                MutantStatus::Killed
            } else if is_proved_same(self.translation, function, old_version, &self.settings) {
                MutantStatus::Equivalent
            } else if let Some(mut killer) = stored.and_then(|_| self.killer(old_version, &program, &mutant, &reaching))
            {
                killer.case = killer.case.named_apart_from(&cases).sealed();
                cases.push(killer.case.clone());
                killers.push(killer);
                MutantStatus::Killed
            } else {
                MutantStatus::Survived
            };
            mutants.push((mutant, status));
        }
        // A test that was made for a later mutant may kill an earlier one, or be the first to reach it.
        for (mutant, status) in
            mutants.iter_mut().filter(|(_, status)| matches!(status, MutantStatus::Survived | MutantStatus::Uncovered))
        {
            if killers.iter().any(|judge| judge.reaches(function, mutant)) {
                let program = mutator.program(mutant);
                *status = if killers.iter().any(|judge| judge.kills(&program)) {
                    MutantStatus::Killed
                } else {
                    MutantStatus::Survived
                };
            }
        }
        MutationResult { mutants, added: killers.into_iter().map(|killer| killer.case).collect() }
    }

    /// Variations of the `fresh` tests that kill mutants which these and the `existing` ones let pass.
    pub(super) fn top_up(&self, function: FunctionId, existing: &[Case], mut fresh: Vec<Judge>) -> Vec<(Case, Test)> {
        let is_quick = |judge: &Judge| judge.steps <= STEPS_PER_TEST;
        let existing = existing.iter().filter_map(|case| Judge::new(self.translation, function, case.clone()));
        let existing: Vec<_> = existing.filter(is_quick).collect();
        fresh.retain(is_quick);
        let mut order: Vec<_> = fresh.iter().chain(&existing).collect();
        let mut mutator = Mutator::new(self.translation, function);
        let mut living = Vec::new();
        let max_living = STATEMENTS_OF_ALL_SURVIVORS / self.translation.function(function).statements.len().max(1);
        for mutant in sample(mutator.mutants()) {
            if living.len() < max_living && fresh.iter().any(|judge| judge.reaches(function, &mutant)) {
                let program = mutator.program(&mutant);
                let mut spent = 0;
                let reaching = order.iter().enumerate().filter(|(_, judge)| judge.reaches(function, &mutant));
                let mut affordable = reaching.take_while(|(_, judge)| {
                    spent += judge.steps;
                    spent <= STEPS_PER_MUTANT
                });
                match affordable.find(|(_, judge)| judge.kills(&program)) {
                    // The test that killed one mutant is the likeliest to kill its neighbour.
                    Some((position, _)) => order[..=position].rotate_right(1),
                    None => living.push((mutant, program)),
                }
            }
        }
        if living.is_empty() {
            return Vec::new();
        }
        let survivors: Vec<_> =
            living.iter().map(|(mutant, program)| Survivor { program, line: mutant.statement_line }).collect();
        let reaches_one = |judge: &&Judge| living.iter().any(|(mutant, _)| judge.reaches(function, mutant));
        let scenarios: Vec<_> = fresh.iter().filter(reaches_one).map(|judge| judge.scenario().clone()).collect();
        let mut added = Vec::new();
        for test in amplify(self.translation, &scenarios, &survivors, &self.settings) {
            let Some(judge) = self.judge(&test.scenario, &test.circumstance) else { continue };
            // The generator sees all outputs, and a test asserts only what holds on any platform.
            let kills = |(mutant, program): &(Mutant, Mutated)| judge.reaches(function, mutant) && judge.kills(program);
            if let Some(killed) = living.iter().position(kills) {
                living.remove(killed);
                added.push((judge.case, test));
            }
        }
        added
    }

    fn killer(
        &self,
        old_version: OldVersion,
        program: &Mutated,
        mutant: &Mutant,
        reaching: &[&Judge],
    ) -> Option<Judge> {
        let own = reaching.iter().filter(|judge| judge.function() == old_version.function);
        let hints = Hints { seeds: own.take(MAX_SEEDS).map(|judge| judge.scenario().clone()).collect(), kept: vec![] };
        let settings = Settings { effort: self.settings.effort * EFFORT_PER_SURVIVOR, ..self.settings.clone() };
        let Equivalence::Differs(differences) =
            compare_versions(self.translation, old_version.function, old_version, &hints, &settings)
        else {
            return None;
        };
        let circumstance = format!("line {} matters", mutant.line);
        let mut judges = differences.iter().filter_map(|found| self.judge(&found.scenario, &circumstance));
        judges.find(|judge| judge.kills(program))
    }

    fn judge(&self, scenario: &Scenario, circumstance: &str) -> Option<Judge> {
        Judge::observe(self.translation, scenario, circumstance).ok()
    }
}

/// Keeps the mutants that are worth a run's time. A variation that kills one mostly kills the others of its statement.
fn sample(mut mutants: Vec<Mutant>) -> Vec<Mutant> {
    mutants.retain(|mutant| !mutant.is_in_debug_output() && !mutant.changes_text());
    let mut counts: FxHashMap<u32, usize> = FxHashMap::default();
    mutants.retain(|mutant| {
        let count = counts.entry(mutant.statement_line).or_default();
        *count += 1;
        *count <= MUTANTS_PER_STATEMENT
    });
    let stride = mutants.len().div_ceil(MUTANTS_PER_FUNCTION).max(1);
    mutants.into_iter().step_by(stride).collect()
}
