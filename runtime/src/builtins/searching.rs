//! Finding, sorting and summing the items of dyn arrays.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, FAILURE, count};
use super::arrays::no_array;
use crate::convert::convert;
use crate::operators::{BinaryOp, binary, equal};
use crate::{Context, Data, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int dynContains(anytype array, anytype item)", FindFromOne, contains),
    ("int dynCount(anytype array, anytype item)", Occurrences, occurrences),
    ("anytype dynIntersect(anytype keys, anytype values)", Intersection, intersect),
    ("int dynUnique(anytype &array)", Unique, unique),
    ("int dynSortAsc(anytype &array)", Other, |cx, args| sort(cx, &mut args[0], &[(None, true)])),
    ("int dynSort(anytype &array, bool ascending = true)", Other, sort_whole),
    ("int dynDynSort(anytype &rows, dyn_int columns, dyn_bool ascending = true)", Other, sort_rows),
    ("anytype dynMin(anytype array, dyn_bool mask?)", Minimum, |cx, args| extreme(cx, args, Ordering::Less)),
    ("anytype dynMax(anytype array, dyn_bool mask?)", Maximum, |cx, args| extreme(cx, args, Ordering::Greater)),
    ("anytype dynSum(anytype array, dyn_bool mask?)", Sum, sum),
    ("float dynAvg(dyn_float array, dyn_bool mask?)", Average, average),
];

/// The positions, from 0, of at most `most` items from `start` on that equal `wanted`.
pub(super) fn positions(cx: &mut Context, array: &Value, wanted: &Value, start: usize, most: usize) -> Vec<usize> {
    let Some(list) = array.as_list() else { return Vec::new() };
    cx.work += list.items.len() as u64 / 8;
    let mut scratch = Context::default();
    let is_wanted = |(_, item): &(usize, &Value)| match (&item.data, &wanted.data) {
        (Data::String(a), Data::String(b)) => a == b,
        (Data::Int(a), Data::Int(b)) => a == b,
        (Data::ATime(a), Data::ATime(b)) => (a.milliseconds, a.count) == (b.milliseconds, b.count),
        _ => {
            let is_equal = equal(&mut scratch, item, wanted);
            let are_numbers = [*item, wanted].iter().all(|side| number(side).is_some());
            let are_pointers = [*item, wanted].iter().all(|side| matches!(side.data, Data::Pointer(..)));
            let is_converted = are_pointers || (are_numbers && !list.element().is_open());
            if is_equal && item.ty() != wanted.ty() && !is_converted {
                cx.assume("a search for an item of another type");
            }
            is_equal
        }
    };
    let found =
        list.items.iter().enumerate().skip(start).filter(is_wanted).map(|(position, _)| position).take(most).collect();
    cx.work += scratch.work;
    found
}

fn contains(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args[0].as_list().is_none() {
        return no_array(cx, &args[0]);
    }
    count(positions(cx, &args[0], &args[1], 0, 1).first().map_or(0, |position| position + 1))
}

fn occurrences(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args[0].as_list().is_none() {
        return no_array(cx, &args[0]);
    }
    count(positions(cx, &args[0], &args[1], 0, usize::MAX).len())
}

fn intersect(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let ty = args[1].as_list().map_or(Type::DYN_ANY, |list| list.ty);
    let lists = [convert(cx, &args[0], ty)?, convert(cx, &args[1], ty)?];
    let keys: FxHashSet<&Value> = lists.items(0).iter().collect();
    cx.work += (keys.len() + lists.items(1).len()) as u64;
    Ok(Value::list(ty, lists.items(1).iter().filter(|item| keys.contains(item)).cloned().collect()))
}

pub(super) fn unique(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(list) = args[0].as_list_mut() else { return no_array(cx, &args[0]) };
    cx.work += list.items.len() as u64;
    let mut seen = FxHashSet::default();
    list.items.retain(|item| seen.insert(item.clone()));
    count(list.items.len())
}

fn number(value: &Value) -> Option<f64> {
    match &value.data {
        Data::Float(number) => Some(number.0),
        Data::Time(milliseconds) => Some(*milliseconds as f64 / 1000.0),
        Data::ATime(alert) => Some(alert.milliseconds as f64 / 1000.0),
        _ => value.as_integer().map(|number| number as f64),
    }
}

/// A total order, which sorting needs and CTRL's `<` is not.
#[inline]
fn order(a: &Value, b: &Value) -> Ordering {
    match (&a.data, &b.data) {
        (Data::Int(a), Data::Int(b)) => a.cmp(b),
        (Data::Float(a), Data::Float(b)) => a.0.total_cmp(&b.0),
        (Data::String(a), Data::String(b)) => a.cmp(b),
        _ => mixed_order(a, b),
    }
}

fn mixed_order(a: &Value, b: &Value) -> Ordering {
    fn text(value: &Value) -> Option<&[u8]> {
        if let Data::LangString(texts) = &value.data { texts.first().map(|text| &text[..]) } else { value.as_bytes() }
    }
    let by_number = || number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0));
    text(a).cmp(&text(b)).then_with(by_number).then_with(|| a.as_integer().cmp(&b.as_integer()))
}

/// A column of a row or a field of an object, from 0, or the whole item; and whether it ascends.
pub(super) type SortKey = (Option<usize>, bool);

pub(super) fn sort(cx: &mut Context, array: &mut Value, keys: &[SortKey]) -> Outcome<Value> {
    fn part(item: &Value, index: Option<usize>) -> &Value {
        match (&item.data, index) {
            (Data::List(row), Some(column)) => row.items.value(column),
            (Data::Object(object), Some(field)) => object.fields.value(field),
            _ => item,
        }
    }
    let Some(list) = array.as_list_mut() else { return FAILURE };
    for (index, _) in keys {
        let first = part(list.items.value(0), *index);
        let has_order = number(first).is_some() || first.as_bytes().is_some();
        if list.items.iter().skip(1).any(|item| !has_order || part(item, *index).ty() != first.ty()) {
            cx.assume("sorting items that have no common order");
        }
    }
    cx.work += 4 * list.items.len() as u64;
    if let [(None, true)] = keys {
        list.items.sort_by(order);
        return count(list.items.len());
    }
    list.items.sort_by(|a, b| {
        let mut orders = keys.iter().map(|(index, ascends)| match order(part(a, *index), part(b, *index)) {
            ordering if *ascends => ordering,
            ordering => ordering.reverse(),
        });
        orders.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    });
    count(list.items.len())
}

fn sort_whole(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let key = (None, args.flag(1));
    sort(cx, &mut args[0], &[key])
}

fn sort_rows(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (columns, directions) = (args.items(1), args.items(2));
    let key = |nth: usize| {
        let column = columns.size(nth).and_then(|column| column.checked_sub(1)).unwrap_or(usize::MAX);
        (Some(column), directions.is_empty() || directions.flag(nth.min(directions.len() - 1)))
    };
    let keys: Vec<SortKey> = (0..columns.len()).map(key).collect();
    sort(cx, &mut args[0], &keys)
}

/// The items that the mask does not hide.
fn unmasked<'a>(cx: &mut Context, args: &'a [Value]) -> Vec<&'a Value> {
    let (items, mask) = (args.items(0), args.items(1));
    cx.work += items.len() as u64;
    let shown = items.iter().enumerate().filter(|(index, _)| *index >= mask.len() || mask.flag(*index));
    let shown: Vec<&Value> = shown.map(|(_, item)| item).collect();
    if (shown.is_empty() && !items.is_empty()) || shown.iter().any(|item| number(item).is_none()) {
        cx.assume("a statistic of no numbers");
    }
    shown
}

fn nothing(array: &Value) -> Outcome<Value> {
    if array.ty().element() == Some(Type::Float) { Ok((-1.0).into()) } else { FAILURE }
}

fn extreme(cx: &mut Context, args: &mut [Value], side: Ordering) -> Outcome<Value> {
    let best = unmasked(cx, args).into_iter().reduce(|best, item| if order(item, best) == side { item } else { best });
    best.map_or_else(|| nothing(&args[0]), |best| Ok(best.clone().tagged(0)))
}

fn sum(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let items = unmasked(cx, args);
    let Some((first, rest)) = items.split_first() else { return nothing(&args[0]) };
    rest.iter().try_fold((*first).clone().tagged(0), |sum, item| binary(cx, BinaryOp::Add, &sum, item))
}

fn average(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let items = unmasked(cx, args);
    if items.is_empty() {
        return nothing(&args[0]);
    }
    Ok((items.iter().filter_map(|item| number(item)).fold(0.0, |sum, item| sum + item) / items.len() as f64).into())
}
