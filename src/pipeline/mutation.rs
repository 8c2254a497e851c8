//! One function's mutants against the tests that reach them, and the search for tests that kill the survivors.

use semipure_generator::{Hints, Rival, Settings, Unrenamed, Verdict, duel, is_proved_same};
use semipure_oracle::mutation::{Judge, Mutant, Mutated, Mutator};
use semipure_oracle::suite::Case;
use semipure_runtime::FunctionId;
use semipure_runtime::scenario::Scenario;

use super::explore::Explorer;

/// Of the effort for a whole function, the share that one survivor gets.
const EFFORT_PER_SURVIVOR: f64 = 0.05;
const MOST_SEEDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// No test executes its line.
    Uncovered,
    Killed,
    /// Every path was compared with the original's.
    Equivalent,
    Survived,
}

pub struct Trial {
    pub mutants: Vec<(Mutant, Fate)>,
    /// The tests that were made to kill survivors.
    pub added: Vec<Case>,
}

impl Explorer<'_> {
    /// With the function's `stored` tests, whose names are taken, it also looks for tests that kill.
    pub fn try_mutants(&self, function: FunctionId, judges: &[&Judge], stored: Option<&[Case]>) -> Trial {
        let mut mutator = Mutator::new(self.translation, function);
        let mut cases = stored.unwrap_or_default().to_vec();
        let mut killers: Vec<Judge> = Vec::new();
        let mut mutants = Vec::new();
        for mutant in mutator.mutants() {
            let reaching: Vec<_> = judges.iter().copied().filter(|judge| judge.reaches(function, &mutant)).collect();
            if reaching.is_empty() {
                mutants.push((mutant, Fate::Uncovered));
                continue;
            }
            let program = mutator.program(&mutant);
            let rival = Rival {
                program: &program,
                function,
                counterparts: &Unrenamed,
                changed_lines: &[mutant.statement_line],
            };
            let fate = if reaching.iter().copied().chain(&killers).any(|judge| judge.kills(&program)) {
                Fate::Killed
            } else if is_proved_same(self.translation, function, rival, self.settings) {
                Fate::Equivalent
            } else if let Some(mut killer) = stored.and_then(|_| self.killer(rival, &program, &mutant, &reaching)) {
                killer.case = killer.case.named_apart_from(&cases).sealed();
                cases.push(killer.case.clone());
                killers.push(killer);
                Fate::Killed
            } else {
                Fate::Survived
            };
            mutants.push((mutant, fate));
        }
        // A test that was made for a later mutant may kill an earlier one, or be the first to reach it.
        for (mutant, fate) in mutants.iter_mut().filter(|(_, fate)| matches!(fate, Fate::Survived | Fate::Uncovered)) {
            if killers.iter().any(|judge| judge.reaches(function, mutant)) {
                let program = mutator.program(mutant);
                *fate = if killers.iter().any(|judge| judge.kills(&program)) { Fate::Killed } else { Fate::Survived };
            }
        }
        Trial { mutants, added: killers.into_iter().map(|killer| killer.case).collect() }
    }

    fn killer(&self, rival: Rival, program: &Mutated, mutant: &Mutant, reaching: &[&Judge]) -> Option<Judge> {
        let own = reaching.iter().filter(|judge| judge.function() == rival.function);
        let hints = Hints { seeds: own.take(MOST_SEEDS).map(|judge| judge.scenario().clone()).collect(), kept: vec![] };
        let settings = Settings { effort: self.settings.effort * EFFORT_PER_SURVIVOR, ..self.settings.clone() };
        let Verdict::Differs(differences) = duel(self.translation, rival.function, rival, &hints, &settings) else {
            return None;
        };
        let circumstance = format!("line {} matters", mutant.line);
        let mut judges = differences.iter().filter_map(|found| self.judge(&found.scenario, &circumstance));
        judges.find(|judge| judge.kills(program))
    }

    fn judge(&self, scenario: &Scenario, circumstance: &str) -> Option<Judge> {
        let case = semipure_oracle::observe(self.translation, self.analysis, scenario, circumstance).ok()?;
        Judge::new(self.translation, scenario.call.function, case)
    }
}
