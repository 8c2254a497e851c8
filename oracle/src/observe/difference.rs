//! What a failure shows: the difference between two values, and no more.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::compare::{ABSENT, written};
use crate::suite::actions::Actions;
use crate::suite::expression::{self, BuiltinTypes};

/// Values up to this many characters are shown whole.
const MAX_WHOLE: usize = 90;
/// How many equal characters stay at the start, and on each side of a difference.
const CONTEXT: usize = 25;
const NO_ACTION: &str = "(none)";

/// One thing that is not as a test expects.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Mismatch {
    pub subject: String,
    pub expected: String,
    pub actual: String,
}

impl Mismatch {
    pub(crate) fn new(subject: &str, expected: &str, actual: &str) -> Mismatch {
        Mismatch { subject: subject.to_owned(), expected: expected.to_owned(), actual: actual.to_owned() }
    }

    /// Gives the actions, elements or characters in which the two sides differ.
    pub fn narrowed(&self) -> Vec<Mismatch> {
        let Mismatch { subject, expected, actual } = self;
        let narrow = match (Actions::read(subject, expected), Actions::read(subject, actual)) {
            (Some(expected), Some(actual)) => of_actions(&expected.unfolded(), &actual.unfolded()),
            _ if is_short(expected, actual) => Vec::new(),
            _ => match (elements(expected), elements(actual)) {
                (Some(expected), Some(actual)) => of_arrays(subject, &expected, &actual),
                _ => vec![of_texts(subject, expected, actual)],
            },
        };
        if narrow.is_empty() { vec![self.clone()] } else { narrow }
    }
}

/// Narrows each, and leaves out a length where the elements tell what happened to it.
pub(crate) fn narrowed(mismatches: &[Mismatch]) -> Vec<Mismatch> {
    let is_explained = |mismatch: &Mismatch| {
        let Some(place) = expression::measured(&mismatch.subject) else { return false };
        mismatches.iter().any(|other| other.subject.contains(&format!("{place}[")))
    };
    mismatches.iter().filter(|mismatch| !is_explained(mismatch)).flat_map(Mismatch::narrowed).collect()
}

fn is_short(expected: &str, actual: &str) -> bool {
    expected.len().max(actual.len()) <= MAX_WHOLE
}

fn elements(literal: &str) -> Option<Vec<String>> {
    let value = expression::evaluate(literal, &mut BuiltinTypes).ok()?;
    Some(value.as_list()?.items.iter().map(written).collect())
}

/// A stretch in which two sequences differ, as positions in each.
struct Stretch {
    expected: Vec<usize>,
    actual: Vec<usize>,
}

fn stretches(expected: &[String], actual: &[String]) -> Vec<Stretch> {
    let operations = capture_diff_slices(Algorithm::Myers, expected, actual).into_iter();
    let different = operations.filter(|operation| operation.tag() != DiffTag::Equal);
    different.map(|it| Stretch { expected: it.old_range().collect(), actual: it.new_range().collect() }).collect()
}

impl Stretch {
    /// Pairs the two sides in order. The longer one has some left over.
    fn pairs(&self) -> impl Iterator<Item = (Option<usize>, Option<usize>)> {
        let length = self.expected.len().max(self.actual.len());
        (0..length).map(|at| (self.expected.get(at).copied(), self.actual.get(at).copied()))
    }
}

fn of_actions(expected: &[String], actual: &[String]) -> Vec<Mismatch> {
    // The same number of actions with few others among them is a change in place, though a shift might explain it too.
    let in_place: Vec<_> = (0..expected.len().min(actual.len())).filter(|at| expected[*at] != actual[*at]).collect();
    let mut stretches = match in_place[..] {
        [only] if expected.len() == actual.len() => vec![Stretch { expected: vec![only], actual: vec![only] }],
        _ => stretches(expected, actual),
    };
    let mut mismatches = Vec::new();
    for source in 0..stretches.len() {
        for old in stretches[source].expected.clone() {
            let moved = stretches.iter_mut().find_map(|stretch| {
                let position = stretch.actual.iter().position(|new| actual[*new] == expected[old])?;
                Some(stretch.actual.remove(position))
            });
            if let Some(new) = moved {
                stretches[source].expected.retain(|other| *other != old);
                let subject = format!("action {}, reordered", old + 1);
                mismatches.push((old, Mismatch::new(&subject, &placed(expected, old), &placed(actual, new))));
            }
        }
    }
    for pair in stretches.iter().flat_map(Stretch::pairs) {
        mismatches.push(match pair {
            (Some(old), Some(new)) => {
                (old, of_texts(&format!("action {}, changed", old + 1), &expected[old], &actual[new]))
            }
            (Some(old), None) => {
                (old, Mismatch::new(&format!("action {}, missing", old + 1), &expected[old], NO_ACTION))
            }
            (None, Some(new)) => (new, Mismatch::new(&format!("action {}, added", new + 1), NO_ACTION, &actual[new])),
            (None, None) => continue,
        });
    }
    mismatches.sort_by_key(|(position, _)| *position);
    mismatches.into_iter().map(|(_, mismatch)| mismatch).collect()
}

fn placed(lines: &[String], position: usize) -> String {
    match position {
        0 => format!("{}, first", lines[0]),
        _ => format!("{}, after {}", lines[position], lines[position - 1]),
    }
}

fn of_arrays(subject: &str, expected: &[String], actual: &[String]) -> Vec<Mismatch> {
    let element = |(old, new): (Option<usize>, Option<usize>)| {
        let subject = format!("{subject}[{}]", old.or(new).unwrap_or_default() + 1);
        match (old, new) {
            (Some(old), Some(new)) => of_texts(&subject, &expected[old], &actual[new]),
            (Some(old), None) => Mismatch::new(&format!("{subject}, missing"), &expected[old], ABSENT),
            (None, new) => Mismatch::new(&format!("{subject}, added"), ABSENT, &actual[new.unwrap_or_default()]),
        }
    };
    stretches(expected, actual).iter().flat_map(Stretch::pairs).map(element).collect()
}

/// Cuts what two long texts have in common at their starts and their ends.
fn of_texts(subject: &str, expected: &str, actual: &str) -> Mismatch {
    if is_short(expected, actual) {
        return Mismatch::new(subject, expected, actual);
    }
    let (expected, actual): (Vec<char>, Vec<char>) = (expected.chars().collect(), actual.chars().collect());
    let start = expected.iter().zip(&actual).take_while(|(old, new)| old == new).count();
    let ends = expected[start..].iter().rev().zip(actual[start..].iter().rev());
    let end = ends.take_while(|(old, new)| old == new).count();
    let cut = |text: &[char]| {
        let mut shown = String::new();
        let mut from = 0;
        if start > 3 * CONTEXT {
            from = start - CONTEXT;
            shown.extend(&text[..CONTEXT]);
            shown += &format!("...({} equal characters)...", from - CONTEXT);
        }
        let to = text.len() - end.saturating_sub(CONTEXT);
        shown.extend(&text[from..to]);
        if to < text.len() {
            shown += "...";
        }
        shown
    };
    Mismatch::new(subject, &cut(&expected), &cut(&actual))
}
