//! Functions and methods of mappings. Keys of different types are different keys.

use super::Meaning::*;
use super::arguments::{Arguments, FAILURE, SUCCESS, count, out_of_range};
use super::{Items, Row};
use crate::{Context, ErrorKind, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("mapping makeMapping(anytype key?, anytype value?, ...2)", MakeMapping, make),
    ("int mappinglen(mapping entries)", Length(Items::Mapping), |_, args| count(length(args))),
    ("bool mappingHasKey(mapping entries, anytype key)", Contains(Items::Mapping), |_, args| {
        Ok(lookup(args).is_some().into())
    }),
    ("dyn_anytype mappingKeys(mapping entries)", Keys, |cx, args| all(cx, args, KEY)),
    ("anytype mappingGetKey(mapping entries, int position)", KeyAt, |cx, args| nth(cx, args, 1, KEY).or(FAILURE)),
    ("anytype mappingGetValue(mapping entries, int position)", ValueAt, |cx, args| nth(cx, args, 1, VALUE).or(FAILURE)),
    ("int mappingRemove(mapping &entries, anytype key)", RemoveKey, remove),
    ("int mappingClear(mapping &entries)", Clear, clear),
    ("int mapping.count(mapping entries)", Length(Items::Mapping), |_, args| count(length(args))),
    ("bool mapping.isEmpty(mapping entries)", IsEmpty(Items::Mapping), |_, args| Ok((length(args) == 0).into())),
    ("bool mapping.contains(mapping entries, anytype key)", Contains(Items::Mapping), |_, args| {
        Ok(lookup(args).is_some().into())
    }),
    ("anytype mapping.value(mapping entries, anytype key, anytype fallback?)", At(Items::Mapping), value_or_fallback),
    ("dyn_anytype mapping.keys(mapping entries)", Keys, |cx, args| all(cx, args, KEY)),
    ("dyn_anytype mapping.values(mapping entries)", Other, |cx, args| all(cx, args, VALUE)),
    ("anytype mapping.keyAt(mapping entries, int index)", Other, |cx, args| nth(cx, args, 0, KEY)),
    ("anytype mapping.valueAt(mapping entries, int index)", Other, |cx, args| nth(cx, args, 0, VALUE)),
    ("int mapping.insert(mapping &entries, anytype key, anytype value)", InsertKey, insert),
    ("int mapping.remove(mapping &entries, anytype key)", RemoveKey, remove),
    ("int mapping.clear(mapping &entries)", Clear, clear),
    ("int mapping.merge(mapping &entries, mapping other)", Other, merge),
    ("mapping mapping.merged(mapping entries, mapping other)", Other, |cx, args| {
        merge(cx, args).map(|_| args[0].clone())
    }),
];

/// What a run assumes when it walks through a mapping.
pub const MAPPING_ORDER: &str = "a mapping keeps the order of insertion";

type Side = for<'a> fn((&'a Value, &'a Value)) -> &'a Value;
const KEY: Side = |(key, _)| key;
const VALUE: Side = |(_, value)| value;

fn make(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.len() % 2 == 1 {
        return Err(ErrorKind::WrongArguments.fault("makeMapping needs a value for each key"));
    }
    cx.allow_parts(args)?;
    Ok(Value::mapping(args.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone()))))
}

fn length(args: &[Value]) -> usize {
    args[0].as_mapping().map_or(0, |mapping| mapping.entries.len())
}

fn lookup(args: &[Value]) -> Option<&Value> {
    args[0].as_mapping()?.entries.get(&args[1])
}

fn value_or_fallback(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    Ok(lookup(args).unwrap_or(args.value(2)).clone())
}

fn note_order(cx: &mut Context, args: &[Value]) {
    if length(args) > 1 {
        cx.assume(MAPPING_ORDER);
    }
}

fn all(cx: &mut Context, args: &[Value], side: Side) -> Outcome<Value> {
    note_order(cx, args);
    cx.work += length(args) as u64;
    let entries = args[0].as_mapping().into_iter().flat_map(|mapping| &mapping.entries);
    let mut items: Vec<_> = entries.map(side).cloned().collect();
    if cx.reverses_mappings {
        items.reverse();
    }
    Ok(Value::list(Type::DYN_ANY, items))
}

fn nth(cx: &mut Context, args: &[Value], first_index: usize, side: Side) -> Outcome<Value> {
    note_order(cx, args);
    let position = args.size(1).and_then(|index| index.checked_sub(first_index));
    let position =
        position.and_then(|at| if cx.reverses_mappings { length(args).checked_sub(at + 1) } else { Some(at) });
    let entry = position.and_then(|at| args[0].as_mapping()?.entries.get_index(at));
    entry.map(side).cloned().ok_or_else(|| out_of_range(args.int(1), length(args)))
}

fn insert(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.allow_size(length(args) + 1)?;
    cx.allow_parts(&args[1..])?;
    let (key, value) = (args[1].clone(), args[2].clone());
    args[0].as_mapping_mut().map(|mapping| mapping.entries.insert(key, value)).map_or(FAILURE, |_| SUCCESS)
}

fn remove(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.work += length(args) as u64 / 64;
    let key = args[1].clone();
    let Some(mapping) = args[0].as_mapping_mut() else { return FAILURE };
    if mapping.entries.shift_remove(&key).is_none() {
        // The manual promises -1, and WinCC OA 3.18 has been seen to give 0.
        cx.assume("removing a key that is missing");
    }
    SUCCESS
}

fn clear(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args[0] = Value::default_of(Type::Mapping);
    SUCCESS
}

fn merge(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let [target, other] = args else { return FAILURE };
    cx.note_change(target);
    let Some((target, other)) = target.as_mapping_mut().zip(other.as_mapping()) else { return FAILURE };
    cx.allow_size(target.entries.len() + other.entries.len())?;
    cx.work += other.entries.len() as u64;
    for (key, value) in &other.entries {
        if target.entries.insert(key.clone(), value.clone()).is_some_and(|old| old != *value) {
            cx.assume("merging mappings that share a key");
        }
    }
    SUCCESS
}
