//! Methods of vectors and dyn arrays. Positions count from 0 in both.

use super::Meaning::*;
use super::arguments::{Arguments, SUCCESS, count, found, out_of_range};
use super::arrays::{clear, depth};
use super::searching::{positions, sort, unique};
use super::{Items, Row};
use crate::convert::convert;
use crate::{Context, Data, Fault, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("anytype list.at(anytype array, int index)", At(Items::Array), |_, args| get(args, args.int(1))),
    ("anytype list.first(anytype array)", First, |_, args| get(args, 0)),
    ("anytype list.last(anytype array)", Last, |_, args| get(args, length(args) - 1)),
    ("int list.count(anytype array)", Length(Items::Array), |_, args| count(args.items(0).len())),
    ("bool list.isEmpty(anytype array)", IsEmpty(Items::Array), |_, args| Ok(args.items(0).is_empty().into())),
    ("bool list.contains(anytype array, anytype item)", Contains(Items::Array), |cx, args| {
        Ok(index_of(cx, args).is_some().into())
    }),
    ("int list.indexOf(anytype array, anytype item, int start = 0)", Find(Items::Array), |cx, args| {
        found(index_of(cx, args))
    }),
    ("int list.lastIndexOf(anytype array, anytype item, int start = -1)", Other, last_index_of),
    ("vector<int> list.indexListOf(anytype array, anytype item, anytype value?)", FindAll, indexes_of),
    ("int list.append(anytype &array, anytype item)", Push, |cx, args| insert(cx, args, length(args), 1)),
    ("int list.prepend(anytype &array, anytype item)", Other, |cx, args| insert(cx, args, 0, 1)),
    ("int list.insertAt(anytype &array, int index, anytype item)", Other, |cx, args| insert(cx, args, args.int(1), 2)),
    ("int list.replaceAt(anytype &array, int index, anytype item)", Other, replace),
    ("int list.removeAt(anytype &array, int index)", RemoveAt, |cx, args| take(cx, args, args.int(1)).and(SUCCESS)),
    ("anytype list.takeAt(anytype &array, int index)", Other, |cx, args| take(cx, args, args.int(1))),
    ("anytype list.takeFirst(anytype &array)", Other, |cx, args| take(cx, args, 0)),
    ("anytype list.takeLast(anytype &array)", Other, |cx, args| take(cx, args, length(args) - 1)),
    ("int list.clear(anytype &array)", Clear, clear),
    ("int list.unique(anytype &array)", Other, |cx, args| unique(cx, args).and(SUCCESS)),
    ("int list.sort(anytype &array, anytype member?, bool ascending?)", Other, sort_by_member),
];

fn length(args: &[Value]) -> i64 {
    args.items(0).len() as i64
}

/// `index`, if it is below `end`.
fn checked(args: &[Value], index: i64, end: i64) -> Outcome<usize> {
    if (0..end).contains(&index) { Ok(index as usize) } else { Err(out_of_range(index, args.items(0).len())) }
}

fn get(args: &[Value], index: i64) -> Outcome<Value> {
    Ok(args.items(0)[checked(args, index, length(args))?].clone())
}

fn index_of(cx: &mut Context, args: &[Value]) -> Option<usize> {
    positions(cx, &args[0], &args[1], args.size(2)?, 1).pop()
}

/// A negative start counts from the end.
fn last_index_of(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let start = if args.int(2) < 0 { length(args) + args.int(2) } else { args.int(2) };
    found(positions(cx, &args[0], &args[1], 0, usize::MAX).into_iter().rfind(|position| *position as i64 <= start))
}

/// Takes an item, or the name of a member and its value.
fn indexes_of(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let indexes = if let [array, name, wanted] = &*args {
        let member =
            |item: &Value| Ok(member_position(item, name)?.map(|(fields, at)| fields[at].clone()).unwrap_or_default());
        let members = array.as_list().into_iter().flat_map(|list| &list.items).map(member).collect::<Outcome<_>>()?;
        positions(cx, &Value::list(Type::DYN_ANY, members), wanted, 0, usize::MAX)
    } else {
        positions(cx, &args[0], &args[1], 0, usize::MAX)
    };
    Ok(Value::list(Type::Vector(&Type::Int), indexes.into_iter().map(count).collect::<Outcome<_>>()?))
}

/// The fields of an object, and the position among them of the one with this name.
fn member_position<'a>(item: &'a Value, name: &Value) -> Outcome<Option<(&'a [Value], usize)>> {
    let Data::Object(object) = &item.data else {
        return Err(Fault::Unsupported("a search by a member of anything but objects".into()));
    };
    let position = object.layout.fields.iter().position(|(field, _)| Some(field.as_bytes()) == name.as_bytes());
    Ok(position.map(|position| (&object.fields[..], position)))
}

/// Inserts the argument at position `item`.
fn insert(cx: &mut Context, args: &mut [Value], index: i64, item: usize) -> Outcome<Value> {
    let index = checked(args, index, length(args) + 1)?;
    cx.allow_part(&args[item])?;
    let (ty, element) = (args[0].ty(), args[0].ty().element().unwrap_or(Type::Any));
    let items = if !element.is_open() && depth(args[item].ty()) >= depth(ty) {
        cx.assume("a whole array as the new item of an array");
        [convert(cx, &args[item], ty)?].items(0).to_vec()
    } else {
        vec![convert(cx, &args[item], element)?]
    };
    if let Some(list) = args[0].as_list_mut() {
        cx.allow_size(list.items.len() + items.len())?;
        cx.work += (list.items.len() - index) as u64 / 64;
        list.items.splice(index..index, items);
    }
    SUCCESS
}

fn replace(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (index, item) = (checked(args, args.int(1), length(args))?, args[2].clone());
    cx.allow_part(&item)?;
    if let Some(list) = args[0].as_list_mut() {
        list.items[index] = convert(cx, &item, list.element())?;
    }
    SUCCESS
}

fn take(cx: &mut Context, args: &mut [Value], index: i64) -> Outcome<Value> {
    let index = checked(args, index, length(args))?;
    cx.work += (args.items(0).len() - index) as u64 / 64;
    Ok(args[0].as_list_mut().map(|list| list.items.remove(index)).unwrap_or_default())
}

/// Takes `()`, `(ascending)`, `(member)` or `(member, ascending)`.
fn sort_by_member(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let key = match (args.value(1).as_bytes(), &args.items(0).value(0).data) {
        (None, _) => (None, args.len() < 2 || args.flag(1)),
        (Some(member), Data::Object(object)) => {
            let field = object.layout.fields.iter().position(|(name, _)| name.as_bytes() == member);
            (field, args.len() < 3 || args.flag(2))
        }
        (Some(_), Data::Empty) => (None, true),
        (Some(_), _) => return Err(Fault::Unsupported("sorting by a member of anything but objects".into())),
    };
    sort(cx, &mut args[0], &[key]).and(SUCCESS)
}
