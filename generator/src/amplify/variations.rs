//! A test with longer arrays, or with distinct values.

use std::rc::Rc;

use semipure_runtime::{Data, Value};

use crate::exec::run::{PathConstraint, Run};
use crate::input::candidate::Source;
use crate::input::samples;
use crate::search::Search;
use crate::tuning::TRIES_FOR_DISTINCT_VALUES;

impl Search<'_> {
    /// With one more element in each short array that is passed. What holds of the last name holds of the new one.
    pub(super) fn lengthened(&mut self, run: &Run) -> Option<Rc<Run>> {
        let mut candidate = run.candidate.clone();
        for variable in run.variables.iter().filter(|variable| matches!(variable.source, Source::Leaf(_))) {
            let value = &run.terms[variable.tag].value;
            let length = value.as_list().map(|list| list.items.len()).filter(|length| (1..=2).contains(length));
            let Some(longer) = length.and_then(|length| samples::resized(value, length + 1)) else { continue };
            if let Some([.., last, new]) = longer.as_list().map(|list| &list.items[..])
                && let Some((last, new)) = last.as_bytes().filter(|last| !last.is_empty()).zip(new.as_bytes())
            {
                let arranged = run.candidate.answers.iter().filter(|answer| answer.is_arranged());
                candidate.answers.extend(arranged.filter_map(|answer| answer.renamed(last, new)));
            }
            candidate.set(self.runner.program, variable.source, samples::untagged(longer));
        }
        if candidate == run.candidate {
            return None;
        }
        self.pursue(&candidate).filter(|run| run.is_test())
    }

    /// On the same path, with a value of its own for each input that can have one.
    pub(super) fn distinct(&mut self, mut run: Rc<Run>) -> Rc<Run> {
        let runner = self.runner;
        let (deciding, mut number) =
            (run.terms.marked_below(run.path.iter().map(|constraint| constraint.condition)), 1);
        let mut changes = Vec::new();
        for variable in &run.variables {
            let value = &run.terms[variable.tag].value;
            if deciding[variable.tag as usize] && value.as_list().is_none_or(|list| list.items.is_empty()) {
                continue;
            }
            let name = match variable.source {
                Source::Answer(at) if run.candidate.answers[at].is_ambient() => continue,
                Source::Answer(at) => run.candidate.answers[at].topic(),
                source => run.candidate.name(runner.program, source),
            };
            let other = samples::as_input(&other_value(value, &name, &mut number), variable.ty);
            changes.extend(other.filter(|other| other != value).map(|other| (variable.source, other)));
        }
        let way = |constraint: &PathConstraint| (constraint.site, constraint.taken);
        let mut groups = std::collections::VecDeque::from([&changes[..]]);
        for _ in 0..TRIES_FOR_DISTINCT_VALUES {
            let Some(group) = groups.pop_front().filter(|group| !group.is_empty()) else { break };
            let mut candidate = run.candidate.clone();
            group.iter().for_each(|(source, value)| candidate.set(runner.program, *source, value.clone()));
            let next = runner.run(&candidate);
            self.run_work += next.work;
            let has_same_inputs =
                next.variables.iter().map(|it| it.source).eq(run.variables.iter().map(|it| it.source));
            if next.is_test() && has_same_inputs && next.path.iter().map(way).eq(run.path.iter().map(way)) {
                run = Rc::new(next);
            } else if group.len() > 1 {
                groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
            }
        }
        run
    }
}

/// Of the same shape, and unlike those that were made before it, which `number` counts.
fn other_value(value: &Value, name: &str, number: &mut usize) -> Value {
    match &value.data {
        Data::Bool(flag) => Value::from(!flag),
        Data::List(list) if !list.items.is_empty() => {
            Value::list(list.ty, list.items.iter().map(|item| other_value(item, name, number)).collect())
        }
        Data::String(text) if !text.is_empty() && !samples::is_sample_text(text) => value.clone(),
        Data::Mapping(_) | Data::Enum(..) => value.clone(),
        _ => {
            *number += 1;
            samples::sample(value.ty(), name, *number)
        }
    }
}
