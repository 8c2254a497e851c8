//! What tells a test from another of the same name.

use super::title::words;
use crate::suite::Case;
use crate::suite::names::unique;

/// A name grows by so many differences before it gets a number.
const MAX_DIFFERENCES: usize = 3;
const LONGEST_CONDITION: usize = 48;
const LONGEST_VALUE: usize = 24;

impl Case {
    /// Gives it a name that none of the `others` has, by adding what sets it apart from those that have its name.
    pub fn named_apart_from(mut self, others: &[Case]) -> Case {
        for _ in 0..MAX_DIFFERENCES {
            let Some(namesake) = others.iter().find(|other| other.name == self.name) else { return self };
            let mut differences = conditions_apart(&self, namesake).into_iter().chain(inputs_apart(&self, namesake));
            let is_new = |words: &String| !words.is_empty() && !letters(&self.name).contains(&letters(words));
            let Some(difference) = differences.by_ref().map(|text| words(&text)).find(is_new) else { break };
            self.name = match self.name.split_once("_when_") {
                // The value of an input says all that a condition on it does.
                Some((what, when)) if is_about_the_same(when, &difference) => format!("{what}_when_{difference}"),
                Some(_) => format!("{}_and_{difference}", self.name),
                None => format!("{}_when_{difference}", self.name),
            };
        }
        self.name = unique(&self.name, |name| others.iter().any(|other| other.name == name));
        self
    }
}

fn is_about_the_same(first: &str, second: &str) -> bool {
    let subject = |words: &str| words.split_once("_is_").map(|(subject, _)| letters(subject));
    subject(first).is_some() && subject(first) == subject(second) && !first.contains("_and_")
}

fn letters(name: &str) -> String {
    name.replace("_item_", "").replace('_', "").to_lowercase()
}

/// Gives in words the short comparisons that hold only for `case`, the last first.
fn conditions_apart(case: &Case, other: &Case) -> Vec<String> {
    let relations = [
        (" == ", " is "),
        (" != ", " is not "),
        (" <= ", " is at most "),
        (" >= ", " is at least "),
        (" < ", " is below "),
        (" > ", " is above "),
    ];
    let in_words = |condition: &String| {
        let (symbol, relation) = relations.into_iter().find(|(symbol, _)| condition.contains(symbol))?;
        let (left, right) = condition.split_once(symbol)?;
        let array = left.strip_prefix("dynlen(").and_then(|rest| rest.strip_suffix(')'));
        let (left, measure) = array.map_or((left, ""), |array| (array, " length"));
        let is_plain = |side: &str| !side.contains(['(', ' ']) && !side.starts_with("sp_");
        if is_plain(left) && is_plain(right) {
            Some(format!("{}{measure}{relation}{}", last_step(left), value_words(right)?))
        } else {
            None
        }
    };
    let own = case.when.iter().rev().filter(|it| it.len() <= LONGEST_CONDITION && !other.when.contains(it));
    own.filter_map(in_words).collect()
}

/// Gives in words each input that the two arrange differently. Those with a short value come first.
fn inputs_apart(case: &Case, other: &Case) -> Vec<String> {
    let (own, others) = (case.given.summary(), other.given.summary());
    let (mut whole, mut partial) = (Vec::new(), Vec::new());
    for (input, value) in own.iter().filter(|(input, value)| others.get(*input) != Some(value)) {
        match value_words(value) {
            Some(value) => whole.push(format!("{} is {value}", noun(input))),
            None => partial.push(format!("{} {}", noun(input), part_apart(value, others.get(input)))),
        }
    }
    let unset = others.keys().filter(|input| !own.contains_key(*input));
    whole.into_iter().chain(partial).chain(unset.map(|input| format!("{} is not set", noun(input)))).collect()
}

/// Gives the name of a variable, or the start of a fact's key.
fn noun(input: &str) -> String {
    let Some((_, key)) = input.split_once("[\"") else { return input.to_owned() };
    let key = key.strip_prefix("value ").unwrap_or(key);
    let start = key.split(['(', '[', '"', '\'']).next().unwrap_or_default();
    start.split(' ').take(3).map(last_step).collect::<Vec<_>>().join(" ")
}

/// The last step of a name tells most, as the datapoint is mostly the test's own choice. A shape's `text` does not.
fn last_step(name: &str) -> String {
    let step = name.rsplit(['.', ':']).find(|step| !matches!(*step, "" | "text")).unwrap_or(name);
    match step.strip_prefix('$') {
        Some(number) if number.starts_with(|first: char| first.is_ascii_digit()) => format!("parameter {number}"),
        _ => step.to_owned(),
    }
}

/// Gives a short value as a name can hold it.
fn value_words(expression: &str) -> Option<String> {
    let parts = tokens(expression);
    if parts.is_empty() {
        let is_empty = expression == "\"\"" || expression.ends_with("()");
        return if is_empty { Some("empty".to_owned()) } else { None };
    }
    let text = parts.join(" ");
    if text.len() <= LONGEST_VALUE { Some(text) } else { None }
}

/// Says where a long value first departs from the other.
fn part_apart(value: &str, other: Option<&String>) -> String {
    let (own, others) = (tokens(value), other.map(|other| tokens(other)).unwrap_or_default());
    let shared = own.iter().zip(&others).take_while(|(own, other)| own == other).count();
    match (own.get(shared), others.get(shared)) {
        (Some(token), _) if token.len() <= LONGEST_VALUE => format!("has {token}"),
        (Some(_), _) => "differs".to_owned(),
        (None, Some(token)) if token.len() <= LONGEST_VALUE => format!("lacks {token}"),
        (None, Some(_)) => "is shorter".to_owned(),
        (None, None) if other.is_some_and(|other| other.len() > value.len()) => "is shorter".to_owned(),
        (None, None) => "has other marks".to_owned(),
    }
}

/// Splits an expression into its words and numbers, without the functions and casts that build it.
fn tokens(expression: &str) -> Vec<String> {
    let parts = expression.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter));
    let is_content = |part: &&str| {
        part.contains(|letter: char| letter.is_ascii_alphanumeric())
            && !part.starts_with("make")
            && !part.starts_with("dyn_")
    };
    let spoken = |part: &str| match part.parse::<f64>() {
        Ok(number) if part.len() <= 12 => number.to_string().replace('.', " point "),
        _ => part.to_owned(),
    };
    parts.filter(is_content).map(spoken).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Input;

    fn case(level: &str, when: &[&str]) -> Case {
        let mut case = Case { name: "returns_0".to_owned(), ..Case::default() };
        case.when = when.iter().map(|condition| (*condition).to_owned()).collect();
        case.given.arguments.insert("level".to_owned(), Input::Value(level.to_owned()));
        case
    }

    #[test]
    fn a_name_that_is_taken_grows_by_the_difference() {
        let name = |case: Case, first: Case| case.named_apart_from(&[first]).name;
        assert_eq!(name(case("91", &["level > 90"]), case("1", &[])), "returns_0_when_level_is_above_90");
        assert_eq!(name(case("-2.5", &[]), case("1", &[])), "returns_0_when_level_is_minus_2_point_5");
        assert_eq!(name(case("makeDynInt()", &[]), case("makeDynInt(1)", &[])), "returns_0_when_level_is_empty");
        let not_zero = |level| Case { name: "returns_0_when_level_is_not_0".to_owned(), ..case(level, &[]) };
        assert_eq!(name(not_zero("-1"), not_zero("1")), "returns_0_when_level_is_minus_1");
        assert_eq!(name(case("1", &[]), case("1", &[])), "returns_0_2");
    }
}
