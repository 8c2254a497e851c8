//! Shortcuts for `world.ctl`: asking for a fact, noting one, and changing one.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::joined;
use crate::machine::Machine;
use crate::{Data, GlobalId, Value};

type Facts = IndexMap<Value, Value, FxBuildHasher>;

/// The mapping of a family, and its cell on the heap.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub id: GlobalId,
    pub cell: usize,
}

impl Machine<'_> {
    pub(super) fn facts(&self, world: World) -> &Facts {
        &self.heap[world.cell].as_mapping().expect("a world is a mapping").entries
    }

    pub(super) fn facts_mut(&mut self, world: World) -> &mut Facts {
        &mut self.heap[world.cell].as_mapping_mut().expect("a world is a mapping").entries
    }

    /// `sp_ask`.
    pub(super) fn answer(&mut self, world: World, key: &Value, fallback: Value) -> Value {
        if let Some(known) = self.facts(world).get(key) {
            return known.clone();
        }
        let Some(tracker) = &mut self.tracker else { return fallback };
        let Some(answer) = tracker.ask(world.id, key, &fallback) else { return fallback };
        if answer != fallback {
            self.facts_mut(world).insert(key.clone(), answer.clone());
        }
        answer
    }

    /// Tells whether the script has waited, after which a fact may have changed.
    pub(super) fn has_waited(&self) -> bool {
        let waits = Value::string("waits");
        let has_waits = |cell: u32| self.heap[cell as usize].as_mapping().is_some_and(|it| it.find(&waits).is_some());
        self.worlds.iter().any(|(_, cell)| has_waits(*cell))
    }

    /// `sp_observe`.
    pub(super) fn observe(&mut self, world: World, key: Value, fallback: Value) -> Option<Value> {
        if self.has_waited() { None } else { self.observe_before_any_wait(world, key, fallback) }
    }

    pub(super) fn observe_before_any_wait(&mut self, world: World, key: Value, fallback: Value) -> Option<Value> {
        let first_seen = joined(&[b"first seen ", key.as_bytes()?]);
        let answer = self.answer(world, &key, fallback);
        // The question can be asked again, with the same answer.
        self.can_store(&answer)?;
        let facts = self.facts_mut(world);
        facts.entry(first_seen).or_insert(Value::from(0));
        facts.insert(key, answer.clone());
        Some(answer)
    }

    /// `sp_effect`.
    pub(super) fn effect(&mut self, world: World, key: Value, value: Value) -> Option<Value> {
        self.can_store(&value)?;
        let effects = Value::string("effects");
        let is_listed = match self.facts(world).get(&effects) {
            Some(listed) => listed.as_list()?.items.contains(&key),
            None => false,
        };
        let facts = self.facts_mut(world);
        facts.insert(key.clone(), value);
        if !is_listed {
            facts.entry(effects).or_insert_with(|| Value::dyn_string([""; 0])).as_list_mut()?.items.push(key);
        }
        Some(Value::EMPTY)
    }

    /// A pointer is assigned by other rules than a value.
    fn can_store(&mut self, value: &Value) -> Option<()> {
        if matches!(value.data, Data::Pointer(..)) { None } else { self.context.allow_part(value).ok() }
    }

    /// `sp_keysAfter`, with its steps.
    pub(super) fn keys_after(&self, world: World, prefix: &[u8]) -> Option<(Value, u64)> {
        let mut rests = Vec::new();
        for key in self.facts(world).keys() {
            rests.extend(key.as_bytes()?.strip_prefix(prefix));
        }
        rests.sort_unstable();
        Some((Value::dyn_string(rests), 20 + 15 * self.facts(world).len() as u64))
    }
}
