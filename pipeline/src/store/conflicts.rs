//! Making one suite of what a merge in git left: conflict markers, or one name twice.

use anyhow::Result;
use semipure_oracle::suite::{Case, Suite, SuiteError};

/// Whether the text is one that only [`joined`] can read.
pub fn is_left_by_merge(text: &str, error: &SuiteError) -> bool {
    matches!(error, SuiteError::Twice(_)) || text.lines().any(|line| line.starts_with("<<<<<<< "))
}

/// Gives the texts of the two branches. What git merged by itself is in both.
pub fn sides(text: &str) -> [String; 2] {
    let mut sides = [String::new(), String::new()];
    let mut is_in = [true, true];
    for line in text.split_inclusive('\n') {
        match line.get(..7).unwrap_or_default() {
            "<<<<<<<" => is_in = [true, false],
            "|||||||" => is_in = [false, false],
            "=======" => is_in = [false, true],
            ">>>>>>>" => is_in = [true, true],
            _ => sides.iter_mut().zip(is_in).filter(|(_, is_in)| *is_in).for_each(|(side, _)| *side += line),
        }
    }
    sides
}

/// Reads one side, in which a name may be there twice.
pub fn read_side(text: &str) -> Result<Suite> {
    match Suite::parse(text) {
        Err(SuiteError::Twice(_)) => Ok(yaml_serde::from_str(text)?),
        read => Ok(read?),
    }
}

/// Gives a suite with every test of either side. Replaying them then tells which of two for one input is outdated.
pub fn joined(sides: &[Suite]) -> Suite {
    let mut all = Suite::new(Vec::new());
    for (side, stored) in sides.iter().flat_map(|side| side.functions.iter().map(move |stored| (side, stored))) {
        let position = all.functions.iter().position(|known| known.name == stored.name).unwrap_or_else(|| {
            all.set_code(&stored.name, side.code(&stored.name).map(str::to_owned));
            all.functions.push(semipure_oracle::suite::FunctionTests { tests: Vec::new(), ..stored.clone() });
            all.functions.len() - 1
        });
        for case in &stored.tests {
            // A test that both branches recorded anew has lines of both, and so fits neither checksum.
            let namesakes =
                sides.iter().filter_map(|side| side.function(&stored.name)).flat_map(|stored| &stored.tests);
            let is_mixed = |other: &Case| {
                other.name == case.name
                    && !other.is_unedited()
                    && other.generated.is_some()
                    && other.generated != case.generated
            };
            let is_generated = case.generated.is_some() && namesakes.into_iter().any(is_mixed);
            add_test(
                &mut all.functions[position].tests,
                if is_generated { case.clone().sealed() } else { case.clone() },
            );
        }
    }
    all
}

/// Adds a test under a name of its own, unless it is there already.
pub fn add_test(tests: &mut Vec<Case>, case: Case) {
    let is_same = |known: &Case| {
        let says_the_same = known.given == case.given && known.expect == case.expect && known.throws == case.throws;
        says_the_same && (!case.is_kept_by_hand() || (known.name == case.name && known.pinned == case.pinned))
    };
    if !tests.iter().any(is_same) {
        let is_unedited = case.is_unedited();
        let case = case.named_apart_from(tests);
        tests.push(if is_unedited { case.sealed() } else { case });
    }
}
