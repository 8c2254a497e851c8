//! The datapoints of a test: named as the code uses them, and taken from the plant's exports where one fits.

use bstr::ByteSlice;

use super::texts::texts;
use super::{Change, Dresser, changes_of};
use crate::input::possible::names::{pattern_and_type, system_and_rest};
use crate::input::vocabulary::is_sample_datapoint;

impl Dresser<'_> {
    /// `pump1.state` becomes `pump1` where the code adds the element itself.
    pub(super) fn datapoints_for_elements(&self) -> Vec<Change> {
        let mentions = self.mentions();
        self.each_text(|_, text, fits| {
            let (datapoint, _) = text.split_once_str(".").filter(|(name, _)| is_sample_datapoint(name))?;
            let is_continued = |rest: &[u8]| matches!(rest, [b'.', next, ..] if next.is_ascii_alphabetic());
            let is_a_start = mentions.iter().flat_map(|it| endings(it, text)).any(is_continued);
            (is_a_start && fits(datapoint)).then(|| datapoint.to_vec())
        })
    }

    /// Each sample gives way to an exported datapoint that has all the elements which the run uses.
    pub(super) fn exported_datapoints(&self) -> Vec<Change> {
        if self.runner.exports.is_empty() {
            return Vec::new();
        }
        let (holders, mentions) = (self.holders(), self.mentions());
        let mut renamed: Vec<(&[u8], &str)> = Vec::new();
        for sample in holders.iter().flat_map(|holder| texts(&holder.value)).map(|text| parts(text)[1]) {
            if !is_sample_datapoint(sample) || renamed.iter().any(|(known, _)| *known == sample) {
                continue;
            }
            let Some(elements) = elements_of(sample, &mentions) else { continue };
            let mut fitting = self.runner.exports.datapoints_with(self.stated_type(sample), &elements);
            let is_free = |real: &&str| renamed.iter().all(|(_, taken)| taken != real);
            renamed.extend(fitting.find(is_free).map(|real| (sample, real)));
        }
        let mut rename = |text: &[u8]| {
            let [system, datapoint, rest] = parts(text);
            let real = renamed.iter().find(|(sample, _)| *sample == datapoint);
            [system, real.map_or(datapoint, |(_, real)| real.as_bytes()), rest].concat()
        };
        let change = changes_of(&holders, &mut rename);
        if change.is_empty() { Vec::new() } else { vec![change] }
    }

    /// Lists the names that the run asks about, and the texts that come out of it.
    fn mentions(&self) -> Vec<&[u8]> {
        let keys = self.best.candidate.answers.iter().map(|answer| &answer.fact.key);
        keys.chain(&self.best.output_texts).filter_map(|text| text.as_bytes()).collect()
    }

    /// Gives the type that the test says a datapoint has, by a fact or by listing it for that type.
    fn stated_type(&self, datapoint: &[u8]) -> Option<&str> {
        self.best.candidate.answers.iter().find_map(|answer| {
            let (topic, subject) = str::from_utf8(answer.fact.key.as_bytes()?).ok()?.split_once(' ')?;
            let is_listed = || texts(&answer.fact.value).into_iter().any(|name| parts(name)[1] == datapoint);
            match topic {
                "type" if parts(subject.as_bytes())[1] == datapoint => {
                    str::from_utf8(answer.fact.value.as_bytes()?).ok()
                }
                "names" if is_listed() => Some(pattern_and_type(subject).1).filter(|ty| !ty.is_empty()),
                _ => None,
            }
        })
    }
}

/// Gives the system, the datapoint and the rest of a name.
fn parts(name: &[u8]) -> [&[u8]; 3] {
    let (system, local) = name.split_at(str::from_utf8(name).map_or(0, |name| system_and_rest(name).0.len()));
    let (datapoint, rest) = local.split_at(local.find_byte(b'.').unwrap_or(local.len()));
    [system, datapoint, rest]
}

/// Gives what follows each occurrence of a name.
fn endings<'t>(text: &'t [u8], name: &'t [u8]) -> impl Iterator<Item = &'t [u8]> {
    text.find_iter(name).map(|start| &text[start + name.len()..])
}

/// Gives the elements that follow a datapoint's name, or nothing if the code makes other names from it.
fn elements_of<'m>(datapoint: &'m [u8], mentions: &[&'m [u8]]) -> Option<Vec<&'m str>> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_/".contains(byte);
    let mut elements = Vec::new();
    for mention in mentions {
        for rest in endings(mention, datapoint) {
            let before = &mention[..mention.len() - rest.len() - datapoint.len()];
            if before.last().is_some_and(is_in_name) || rest.first().is_some_and(is_in_name) {
                return None;
            }
            let length = rest.iter().take_while(|byte| is_in_name(byte) || **byte == b'.').count();
            elements.push(str::from_utf8(&rest[..length]).ok()?.trim_matches('.'));
        }
    }
    elements.retain(|element| !element.is_empty());
    Some(elements)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_datapoint_needs_the_elements_that_follow_its_name() {
        let elements = |mentions: &[&'static str]| {
            elements_of(b"pump1", &mentions.iter().map(|it| it.as_bytes()).collect::<Vec<_>>())
        };
        assert_eq!(elements(&["exists pump1", "value System1:pump1.state.on:_alert_hdl"]), Some(vec!["state.on"]));
        assert_eq!(elements(&["value pump1_spare.on"]), None);
        assert_eq!(elements(&["value fwTN_pump1.parent"]), None);
    }
}
