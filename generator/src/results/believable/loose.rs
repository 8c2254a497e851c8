//! Finding the texts of a test that say nothing, and putting placeholders there: blanks, the solver's patchwork, repeated
//! names, and the defaults that the models make up.

use rustc_hash::FxHashSet;
use semipure_runtime::scenario::Scenario;
use semipure_runtime::{Type, Value};

use super::texts::{texts, with_text_at};
use super::tidy::tidied;
use super::words::Words;
use super::{Change, Dresser, Holder, changes_of};
use crate::input::candidate::{Answer, Source, visit_values};
use crate::input::possible::names::{matches, pattern_and_type, system_and_rest};
use crate::input::vocabulary::{self, FLAGS, NUMBERS, SHAPES, placeholders};
use crate::input::{flow, samples};
use crate::results::describe::spellings::item_name;
use crate::solve::same_path::SamePath;

/// Placeholders are numbered from here on, clear of the search's own.
const FIRST_NUMBER: usize = 201;
/// Of a long array, only so many texts are looked at.
const MAX_TEXTS: usize = 24;

impl Dresser<'_> {
    /// A blank or a repeated name would hide that it went to the wrong place.
    pub(super) fn blanks_and_defaults(&self) -> Vec<Change> {
        let mut words = Words::unlike(self.runner, &self.best);
        let (mut numbers, mut passed) = (FIRST_NUMBER.., FxHashSet::default());
        self.each_text(|holder, text, fits| {
            let is_argument = matches!(holder.source, Source::Leaf(_));
            let is_repeated = is_argument && self.is_sample(text) && !passed.insert(text.to_vec());
            let is_default_cell = text == b"1" && self.answer(holder).is_some_and(|answer| !answer.is_arranged());
            let new = if let Some(listed) = self.listed_name(holder) {
                listed.into_bytes()
            } else if holder.name == "this.name" && text == b"this" {
                words.next(SHAPES)
            } else if !(text.is_empty() || is_repeated || is_default_cell || self.is_named_after_itself(holder)) {
                return None;
            } else if words.is_number(text, holder.variable) {
                words.next(NUMBERS)
            } else {
                format!("text{}", numbers.next()?).into_bytes()
            };
            let off = (vocabulary::fitting(&holder.name) == Some(FLAGS)).then(|| FLAGS[1].into());
            let is_free = !self.is_output(holder) && !self.is_query_result(holder);
            [new].into_iter().chain(off).find(|new| is_free && fits(new))
        })
    }

    pub(super) fn patchwork(&self, seeds: &[Scenario]) -> Vec<Change> {
        let (words, mut passed) = (Words::unlike(self.runner, &self.best), FxHashSet::default());
        for mut seed in seeds.iter().cloned() {
            visit_values(self.runner.program, &mut seed, &mut |value, _, _| {
                passed.extend(texts(value).into_iter().map(Value::string));
            });
        }
        let mut numbers = 2 * FIRST_NUMBER..;
        self.each_text(|holder, text, fits| {
            let is_default = self.answer(holder).is_some_and(|answer| texts(&answer.fallback).contains(&text));
            let is_placeholder = placeholders(text).first().is_some_and(|range| range.len() == text.len());
            let is_ours = vocabulary::is_known(text) || self.listed_name(holder).is_some();
            let is_plain = text.is_empty() || is_placeholder || is_ours || self.is_sample(system_and_name(text).1);
            if is_default || is_plain || passed.contains(&Value::string(text)) || words.is_number(text, holder.variable)
            {
                return None;
            }
            let mut placeholder = || format!("text{}", numbers.next().unwrap_or_default()).into_bytes();
            // A number or a literal of the code stays whole where it matters. Elsewhere the search has left it by chance.
            let is_number = str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
            if is_number || self.is_written(text) {
                return Some(placeholder()).filter(|new| self.pattern_of(holder).is_none() && fits(new));
            }
            // The system of a full name is no part of the patchwork.
            let (system, name) = system_and_name(text);
            // No term says that a listed name has to match its pattern.
            let pattern = self.pattern_of(holder).filter(|pattern| matches(name, pattern));
            let mut fits = |name: &[u8]| pattern.is_none_or(|it| matches(name, it)) && fits(&[system, name].concat());
            Some([system, &tidied(name, &mut fits, &mut placeholder)].concat())
        })
    }

    /// A text that has to equal another cannot change alone. So one placeholder goes wherever an odd text is repeated.
    pub(super) fn repeated_oddities(&self) -> Vec<Change> {
        let mut holders = self.holders();
        holders.retain(|holder| !self.is_output(holder) && !self.is_query_result(holder));
        let names: Vec<_> = holders.iter().flat_map(|it| texts(&it.value)).map(|it| system_and_name(it).1).collect();
        let is_odd = |name: &[u8]| {
            let is_patched = name.starts_with(b"pump") && !self.is_sample(name) && !vocabulary::is_known(name);
            is_patched || name == b"this" || (name.len() <= 1 && !self.is_written(name))
        };
        let holds = |holder: &Holder, name: &[u8]| texts(&holder.value).iter().any(|it| system_and_name(it).1 == name);
        let is_repeated = |name: &[u8]| holders.iter().filter(|holder| holds(holder, name)).count() > 1;
        let Some(odd) = names.iter().copied().find(|name| is_odd(name) && is_repeated(name)) else { return Vec::new() };
        let mut replace = |text: &[u8]| match system_and_name(text) {
            (system, name) if name == odd => [system, format!("text{}", 4 * FIRST_NUMBER).as_bytes()].concat(),
            _ => text.to_vec(),
        };
        vec![changes_of(&holders, &mut replace)]
    }

    /// Asks `new_text` for each text that the test shows. It may try others, and gives one that has fitted.
    pub(super) fn each_text(
        &self,
        mut new_text: impl FnMut(&Holder, &[u8], &mut dyn FnMut(&[u8]) -> bool) -> Option<Vec<u8>>,
    ) -> Vec<Change> {
        let mut same_path =
            if self.keeps_boundaries { SamePath::with_boundaries(&self.best) } else { SamePath::of(&self.best) };
        let (spellings, mut changes) = (self.runner.program.spellings(self.runner.function.id), Vec::new());
        for mut holder in self.holders() {
            let (mut value, columns, whole) = (holder.value.clone(), self.columns(&holder), holder.name.clone());
            for (position, text) in texts(&holder.value).into_iter().enumerate().take(MAX_TEXTS) {
                if !columns.is_empty() {
                    holder.name.clone_from(&columns[position % columns.len()]);
                } else if value.ty() == Type::DYN_STRING {
                    let item = item_name(spellings, &whole, &Value::from(position as i32 + 1));
                    holder.name = item.unwrap_or_else(|| whole.clone());
                }
                let mut has_tried = false;
                let mut fits = |new: &[u8]| {
                    has_tried = true;
                    same_path.try_change(holder.variable, &with_text_at(&value, position, new))
                };
                if let Some(new) = new_text(&holder, text, &mut fits) {
                    value = with_text_at(&value, position, &new);
                }
                if has_tried {
                    same_path.try_change(holder.variable, &value);
                }
            }
            if value != holder.value {
                changes.push(vec![(holder.source, value)]);
            }
        }
        changes
    }

    fn answer(&self, holder: &Holder) -> Option<&Answer> {
        if let Source::Answer(at) = holder.source { Some(&self.best.candidate.answers[at]) } else { None }
    }

    fn columns(&self, holder: &Holder) -> Vec<String> {
        self.answer(holder).map(Answer::columns).unwrap_or_default()
    }

    fn is_written(&self, text: &[u8]) -> bool {
        let literals = || flow::constants(self.runner.program, self.runner.function).into_iter().collect();
        self.written.get_or_init(literals).contains(&Value::string(text))
    }

    fn is_sample(&self, text: &[u8]) -> bool {
        let is_real = self.runner.exports.is_real_name(text) && text.iter().filter(|byte| **byte == b'.').count() < 2;
        is_real || samples::is_sample_text(text)
    }

    fn is_output(&self, holder: &Holder) -> bool {
        let mut parameters = self.runner.function.parameters.iter();
        matches!(holder.source, Source::Leaf(_)) && parameters.any(|it| it.by_reference && it.name == holder.name)
    }

    /// Its first cell is always blank.
    fn is_query_result(&self, holder: &Holder) -> bool {
        self.answer(holder).and_then(|answer| answer.fact.key.as_bytes()).is_some_and(|key| key.starts_with(b"query "))
    }

    /// A dollar parameter has its own name unless a test gives it a value.
    fn is_named_after_itself(&self, holder: &Holder) -> bool {
        holder.name.strip_prefix('$').is_some_and(|name| holder.value.as_bytes() == Some(name.as_bytes()))
    }

    /// Gives the pattern of `dpNames` or `dpAliases` that it answers, without a system.
    fn pattern_of(&self, holder: &Holder) -> Option<&str> {
        let key = str::from_utf8(self.answer(holder)?.fact.key.as_bytes()?).ok()?;
        let subject = key.strip_prefix("names ").or_else(|| key.strip_prefix("aliases "))?;
        Some(system_and_rest(pattern_and_type(subject).0).1)
    }

    /// Gives a better name than the one that the model lists for a pattern.
    fn listed_name(&self, holder: &Holder) -> Option<String> {
        let answer = self.answer(holder).filter(|answer| !answer.is_arranged())?;
        let (topic, subject) = str::from_utf8(answer.fact.key.as_bytes()?).ok()?.split_once(' ')?;
        if subject.contains(['{', '[']) {
            return None;
        }
        match topic {
            "aliases" => Some(vocabulary::example(subject, "Sensor")),
            "names" => {
                let (pattern, ty) = pattern_and_type(subject);
                let word = ty.trim_start_matches('_').trim_start_matches("Fw").replace(['*', '?'], "");
                let name =
                    vocabulary::example(system_and_rest(pattern).1, if word.is_empty() { "pump" } else { &word });
                // The default ends as the pattern did, with a dot or a config.
                let (system, default) = system_and_rest(str::from_utf8(texts(&holder.value).first()?).ok()?);
                let ending = &default[default.split(':').next()?.trim_end_matches('.').len()..];
                let system = if system_and_rest(pattern).0.contains('*') { "System1:" } else { system };
                Some(format!("{system}{name}{ending}"))
            }
            _ => None,
        }
    }
}

fn system_and_name(text: &[u8]) -> (&[u8], &[u8]) {
    let system = b"System1:";
    text.split_at(if text.starts_with(system) && text.len() > system.len() { system.len() } else { 0 })
}
