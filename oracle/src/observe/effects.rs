//! The one effect of a call that its test is named after.

use super::title::words;
use crate::suite::actions;
use crate::suite::names::RESULT;
use crate::suite::{Actions, Case};

const LONGEST_VALUE: usize = 22;
/// The words by which a function says that it only answers.
const READERS: [&str; 7] = ["get", "is", "has", "check", "find", "read", "exist"];

/// An action, or a variable that changed.
struct Effect<'c> {
    /// What is assigned, or empty.
    value: &'c str,
    weight: Weight,
    words: String,
}

/// How well an effect tells what the call is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    ChangesPlant,
    Calls,
    SetsVariable,
    Shows,
    Incidental,
}

impl Case {
    /// Names it after the effect that the fewest of the function's `tests` have. One that is named after its result stays so.
    pub fn named_by_rarest_effect(mut self, tests: &[Case]) -> Case {
        if !["returns", "reports", "throws"].iter().any(|outcome| self.name.starts_with(outcome)) {
            let rest = ["_when_", "_with_"].iter().filter_map(|joint| self.name.find(joint)).min();
            self.name = main_effect(&self, tests) + &self.name[rest.unwrap_or(self.name.len())..];
        }
        self
    }
}

/// Gives the effect that tells most about the call, as the start of a name.
pub(super) fn main_effect(case: &Case, tests: &[Case]) -> String {
    let logs: Vec<_> = [case].into_iter().chain(tests).map(Case::does).collect();
    let own = effects(case, logs[0].as_ref());
    let all: Vec<_> = tests.iter().zip(&logs[1..]).map(|(test, log)| effects(test, log.as_ref())).collect();
    let tests_with = |is_alike: &dyn Fn(&Effect) -> bool| all.iter().filter(|it| it.iter().any(is_alike)).count();
    let best = own.iter().min_by_key(|effect| {
        let is_same = |other: &Effect| other.words == effect.words && other.value == effect.value;
        (effect.weight == Weight::Incidental, tests_with(&is_same), effect.weight)
    });
    let Some(best) = best else { return "changes_nothing".to_owned() };
    if best.weight == Weight::Incidental && best.words.starts_with("calls ") {
        return format!("only_{}", words(&best.words));
    }
    let varies = tests_with(&|other| other.words == best.words && other.value != best.value) > 0;
    let is_short = best.value.len() <= LONGEST_VALUE && !best.value.contains(['(', '[', '{']);
    match words(best.value) {
        value if varies && is_short && !value.is_empty() => format!("{}_to_{value}", words(&best.words)),
        _ => words(&best.words),
    }
}

fn effects<'c>(case: &'c Case, log: Option<&'c Actions>) -> Vec<Effect<'c>> {
    let mut effects: Vec<_> = log.into_iter().flat_map(Actions::lines).filter_map(|line| of_action(line)).collect();
    for (subject, value) in case.expect.iter().filter(|(subject, _)| !actions::is_log(subject) && *subject != RESULT) {
        let place = subject.rsplit('(').next().unwrap_or_default().trim_start_matches("this.");
        let variable = place.split(['[', '.', ')']).next().unwrap_or_default();
        let given = case.given.arguments.get(variable).or_else(|| case.given.globals.get(variable));
        if given.is_none_or(|given| given.to_string() != *value) {
            let value = if place == variable { value.as_str() } else { "" };
            effects.push(Effect { value, weight: Weight::SetsVariable, words: format!("sets {variable}") });
        }
    }
    effects
}

fn of_action(line: &str) -> Option<Effect<'_>> {
    let (verb, rest) = line.split_once(' ')?;
    let (target, value) = rest.split_once(" = ").unwrap_or((rest, ""));
    let value = value.split(" (").next().unwrap_or_default();
    let start = target.split(['(', '[', '{', '"']).next().unwrap_or_default().trim();
    let (weight, words, value) = match verb {
        "repeat" => return None,
        "set" | "and" if !start.starts_with("the ") => {
            (Weight::ChangesPlant, format!("sets {}", element(start)), value)
        }
        "show" => {
            let (shape, property) = start.rsplit_once('.').unwrap_or(("", start));
            let (words, value) = match (property, value.trim_matches('"').to_lowercase().as_str()) {
                ("visible", "true" | "1") => (format!("shows {shape}"), ""),
                ("visible", _) => (format!("hides {shape}"), ""),
                ("enabled", "true" | "1") => (format!("enables {shape}"), ""),
                ("enabled", _) => (format!("disables {shape}"), ""),
                _ => (format!("sets {}", start.trim_start_matches("this.")), value),
            };
            (Weight::Shows, words, value)
        }
        "call" => {
            let own_name = start.rsplit(['_', '.']).next().unwrap_or_default().to_lowercase();
            let is_reader = READERS.iter().any(|reader| own_name.starts_with(reader));
            let weight = if is_reader { Weight::Incidental } else { Weight::Calls };
            (weight, format!("calls {}", start.trim_start_matches("this.")), "")
        }
        "run" => {
            let statement = rest.split(['"', ' ']).filter(|word| !word.is_empty()).take(2);
            (Weight::ChangesPlant, format!("runs {}", statement.collect::<Vec<_>>().join(" ")), "")
        }
        "log" => (Weight::Shows, "logs an error".to_owned(), ""),
        _ => {
            let is_incidental = matches!(verb, "wait" | "add" | "finish" | "flush" | "open" | "close" | "leave");
            let verb = match verb {
                "copy" => "copies".to_owned(),
                "finish" | "flush" => format!("{verb}es"),
                _ => format!("{verb}s"),
            };
            let object: Vec<_> =
                start.split(' ').take_while(|word| !matches!(*word, "to" | "of" | "from")).take(2).collect();
            let object = if object.first() == Some(&"datapoint") { &object[..1] } else { &object[..] };
            let weight = if is_incidental { Weight::Incidental } else { Weight::ChangesPlant };
            (weight, format!("{verb} {}", object.join(" ")), "")
        }
    };
    Some(Effect { value, weight, words })
}

/// Leaves out the datapoint, which a test mostly chooses: `pump1.state.on` becomes `on`, and a config its own name.
fn element(name: &str) -> &str {
    match name.split_once(":_") {
        Some((_, config)) if config.contains("._") => config,
        _ => name.rsplit('.').next().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doing(lines: &[&str]) -> Case {
        let mut case = Case { name: "calls_x_when_it_is_off".to_owned(), ..Case::default() };
        case.set_does(&Actions::InOrder(lines.iter().map(|line| (*line).to_owned()).collect()));
        case
    }

    #[test]
    fn a_test_is_named_after_what_its_siblings_do_not_do() {
        let tests = [
            doing(&["call fwCU_getState(\"a\", _)", "set pump1.seen = true", "show this.backCol = \"red\""]),
            doing(&["call fwCU_getState(\"a\", _)", "set pump1.seen = true", "show this.backCol = \"green\""]),
            doing(&["call fwCU_getState(\"a\", _)", "set pump1.seen = true", "show ok.enabled = false"]),
            doing(&["call fwCU_getState(\"a\", _)", "set pump1.seen = true"]),
        ];
        let names = tests.clone().map(|test| test.named_by_rarest_effect(&tests).name.replace("_when_it_is_off", ""));
        assert_eq!(names, ["sets_backCol_to_red", "sets_backCol_to_green", "disables_ok", "sets_seen"]);
    }
}
