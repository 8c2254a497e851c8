//! The variables of a run: the scenario's values, the globals that it reads, and the answers to the models' questions.

use semipure_runtime::scenario::{Fact, Scenario};
use semipure_runtime::{Data, GlobalId, Tag, Type, Value};

use super::recorder::PathRecorder;
use crate::exec::run::{NullAnswer, hash};
use crate::input::candidate::{Answer, GlobalValue, Source, Variable, visit_values};
use crate::input::flow;
use crate::input::possible::Domain;
use crate::input::samples::{self, sample};

impl PathRecorder<'_> {
    /// The scenario with a variable for each of its values, but for those that a checkpoint has used up.
    pub(crate) fn tag_inputs(&mut self) -> Scenario {
        let mut scenario = self.used.scenario.clone();
        let is_leaf = |variable: &&Variable| matches!(variable.source, Source::Leaf(_));
        let used_up: Vec<_> = self.variables.iter().take_while(is_leaf).map(|variable| variable.source).collect();
        let mut leaves = 0;
        visit_values(self.runner.program, &mut scenario, &mut |value, ty, _| {
            if samples::is_plain(ty) && !used_up.contains(&Source::Leaf(leaves)) {
                value.tag = self.variable(Source::Leaf(leaves), ty, value);
            }
            leaves += 1;
        });
        scenario
    }

    fn variable(&mut self, source: Source, ty: Type, value: &Value) -> Tag {
        let tag = self.terms.input(self.variables.len(), value.clone());
        self.variables.push(Variable { source, ty: if ty.is_open() { Type::Any } else { ty }, tag });
        tag
    }

    /// The tagged value of a global.
    pub(super) fn use_global(&mut self, setting: GlobalValue) -> Value {
        let (ty, value) = (self.runner.program.global(setting.global).ty, setting.value.clone());
        self.used.globals.push(setting);
        let tag = if samples::is_plain(ty) {
            self.variable(Source::Global(self.used.globals.len() - 1), ty, &value)
        } else {
            0
        };
        value.tagged(tag)
    }

    pub(super) fn given_global(&mut self, id: GlobalId) -> Option<Value> {
        let setting = self.given.globals.iter().find(|setting| setting.global == id)?;
        Some(self.use_global(setting.clone()))
    }

    pub(super) fn adopt_global(&mut self, id: GlobalId, value: &mut Value) {
        let running = self.runner.old_version.filter(|_| self.is_old).map_or(self.runner.program, |old| old.program);
        if let Some(initialiser) = flow::initialiser_of(running, id) {
            let is_running = self.calls.iter().any(|call| call.function == hash((initialiser, self.is_old)));
            let is_arranged = self.used.scenario.setup.iter().any(|call| call.function == initialiser);
            if !is_running && !is_arranged && !self.is_old {
                self.missing.initialiser.get_or_insert(initialiser);
            }
            return;
        }
        match self.runner.old_version {
            Some(old_version) if self.is_old => return self.old_global_initialised(old_version, id, value),
            // The old version cannot be given it, so it stays as it starts.
            Some(old_version) if old_version.input_global(id).is_none() && !matches!(value.data, Data::Object(_)) => {
                return;
            }
            _ => {}
        }
        let global = self.runner.program.global(id);
        let initial = match samples::as_input(value, global.ty) {
            Some(initial) => initial,
            None if global.ty.object_class().is_some() => return self.missing.globals.push(id),
            None if global.ty.is_open() => sample(global.ty, &global.name, 1),
            None => Value::default_of(global.ty),
        };
        let is_empty = is_empty_text_or_array(&initial);
        let first = if is_empty && self.given.populates { sample(global.ty, &global.name, 1) } else { initial.clone() };
        *value = self.use_global(GlobalValue { global: id, value: first, initial });
    }

    pub(super) fn answer(&mut self, world: GlobalId, key: &Value, fallback: &Value) -> Option<Value> {
        if let Some(class) = fallback.ty().object_class()
            && !self.is_old
        {
            let (key, site) = (key.clone().tagged(0), self.current().call_stack);
            self.missing.objects.push(NullAnswer { world, key, class: class.id, site });
        }
        if !self.answers_questions || !samples::is_plain(fallback.ty()) {
            return None;
        }
        let key = key.clone().tagged(0);
        if let Some(variable) = self.asked.get(&(world, key.clone())) {
            let tag = self.variables[*variable].tag;
            let is_arranged =
                matches!(self.variables[*variable].source, Source::Answer(at) if self.used.answers[at].is_arranged());
            let answer = self.terms[tag].value.clone().tagged(tag);
            return if answer == *fallback || (self.is_old && is_arranged) { Some(answer) } else { None };
        }
        let call = self.current();
        let place = hash((call.call_stack, call.function, call.statement));
        let count = self.asks_at.entry(place).or_default();
        *count += 1;
        let site = hash((place, *count));
        let name = String::from_utf8_lossy(key.as_bytes().unwrap_or_default());
        let domain = Domain::of(&self.runner.program.global(world).name, &name, fallback, self.runner.exports);
        let ty = domain.ty().unwrap_or(fallback.ty());
        let fits =
            |answer: &&Answer| fallback.data == Data::Empty || [ty, fallback.ty()].contains(&answer.fact.value.ty());
        let known = || self.given.answers.iter().filter(fits).filter(|answer| answer.fact.world == world);
        // What an illegal name was told says nothing of the name that has taken its place.
        let is_in_its_place = |answer: &&Answer| answer.site == site && !answer.is_forced;
        // A run mostly asks in the order of the one that it comes from.
        let next = self.given.answers.get(self.used.answers.len());
        let known = next
            .filter(|answer| answer.fact.world == world && answer.fact.key == key && fits(answer))
            .or_else(|| known().find(|answer| answer.fact.key == key))
            .or_else(|| known().find(is_in_its_place));
        self.work += 10 + self.given.answers.len() as u64 / 4;
        let value = match known {
            Some(answer) if answer.is_arranged() => answer.fact.value.clone(),
            Some(_) if fallback.data != Data::Empty => samples::untagged(fallback.clone()),
            _ => self.new_answer(&name, fallback, &domain),
        };
        let fallback = samples::untagged(fallback.clone());
        let (value, is_forced) = (domain.nearest(value, &fallback), domain == Domain::Absent);
        self.asked.insert((world, key.clone()), self.variables.len());
        let tag = self.variable(Source::Answer(self.used.answers.len()), ty, &value);
        self.used.answers.push(Answer { fact: Fact { world, key, value: value.clone() }, fallback, site, is_forced });
        Some(value.tagged(if is_forced { 0 } else { tag }))
    }

    fn new_answer(&self, name: &str, fallback: &Value, domain: &Domain) -> Value {
        let number = self.used.answers.iter().filter(|answer| answer.is_arranged()).count() % 9 + 1;
        let topic = name.rsplit_once('.').map_or(name, |(_, last)| last);
        match domain {
            Domain::Typed(ty) if fallback.data == Data::Empty => sample(*ty, topic, number),
            // An element has its config, as a datapoint exists.
            Domain::Constants(_) if self.given.populates => Value::from(1),
            _ if fallback.data == Data::Empty => Value::from(1),
            _ if is_empty_text_or_array(fallback) && self.given.populates && !name.contains(" argument ") => {
                sample(fallback.ty(), topic, number)
            }
            _ => samples::untagged(fallback.clone()),
        }
    }
}

fn is_empty_text_or_array(value: &Value) -> bool {
    value.as_bytes() == Some(b"") || value.as_list().is_some_and(|list| list.items.is_empty())
}
