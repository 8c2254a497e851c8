//! Making and changing dyn arrays. Positions count from 1.

use super::Meaning::*;
use super::arguments::{Arguments, FAILURE, SUCCESS, count};
use super::{Items, Row};
use crate::convert::convert;
use crate::extent::MAX_LEVELS;
use crate::{Context, Fault, Limit, Outcome, Type, Value};

/// The rows `makeDynX` and `getDynX` of each element type, then the other rows.
macro_rules! rows {
    ($($suffix:literal $name:literal $element:ident),*; $($row:expr),* $(,)?) => {&[
        $((concat!("dyn_", $name, " makeDyn", $suffix, "(", $name, " item?, ...)"), MakeArray, |cx, items| {
            cx.allow_parts(items)?;
            Ok(Value::list(Type::Dyn(&Type::$element), items.to_vec()))
        }),)*
        $((concat!("dyn_", $name, " getDyn", $suffix, "(anytype rows, int column)"), Other, |cx, args| {
            column(cx, args, Type::$element)
        }),)*
        $($row),*
    ]};
}

pub(super) const ROWS: &[Row] = rows![
    "Anytype" "anytype" Any, "Mixed" "mixed" Mixed, "Bool" "bool" Bool, "Char" "char" Char, "Int" "int" Int,
    "UInt" "uint" UInt, "Long" "long" Long, "ULong" "ulong" ULong, "Float" "float" Float, "Bit32" "bit32" Bit32,
    "Bit64" "bit64" Bit64, "Time" "time" Time, "ATime" "atime" ATime, "String" "string" String,
    "Mapping" "mapping" Mapping, "Shape" "shape" String;
    ("anytype makeVector(anytype item?, ...)", Other, make_vector),
    ("int dynlen(anytype array)", Length(Items::Array), length),
    ("int dynClear(anytype &array)", Clear, clear),
    ("int dynAppend(anytype &array, anytype &items)", Append, |cx, args| insert(cx, args, Source::Emptied)),
    ("int dynAppendConst(anytype &array, anytype items)", Append, |cx, args| insert(cx, args, Source::Kept)),
    ("int dynInsertAt(anytype &array, anytype &items, int position)", Insert, |cx, args| insert(cx, args, Source::Emptied)),
    ("int dynInsertAtConst(anytype &array, anytype items, int position)", Other, |cx, args| insert(cx, args, Source::Kept)),
    ("int dynRemove(anytype &array, int position)", Remove, remove),
    ("int dynDynTurn(anytype &rows)", Transpose, turn),
];

/// What becomes of an array whose items are inserted into another.
#[derive(PartialEq)]
enum Source {
    Emptied,
    Kept,
}

const EMPTY_AS_ARRAY: &str = "an empty anytype as an array";

fn make_vector(cx: &mut Context, items: &mut [Value]) -> Outcome<Value> {
    cx.allow_parts(items)?;
    if depth(items.value(0).ty()) >= MAX_LEVELS {
        return Err(Fault::Limit(Limit::Nesting));
    }
    let ty = Type::Vector(items.value(0).ty().interned());
    convert(cx, &Value::list(Type::DYN_ANY, items.to_vec()), ty)
}

/// The result for a first argument that is no array.
pub(super) fn no_array(cx: &mut Context, value: &Value) -> Outcome<Value> {
    if value.is_empty() {
        cx.assume(EMPTY_AS_ARRAY);
        return SUCCESS;
    }
    FAILURE
}

fn length(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    match args[0].as_list() {
        Some(list) if matches!(list.ty, Type::Vector(_)) => FAILURE,
        Some(list) => count(list.items.len()),
        None => no_array(cx, &args[0]),
    }
}

pub(super) fn clear(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(list) = args[0].as_list() else { return no_array(cx, &args[0]) };
    args[0] = Value::default_of(list.ty);
    SUCCESS
}

pub(super) fn depth(ty: Type) -> usize {
    ty.element().map_or(0, |element| 1 + depth(element))
}

fn insert(cx: &mut Context, args: &mut [Value], source: Source) -> Outcome<Value> {
    let position = args.size(2).and_then(|position| position.checked_sub(1));
    let [array, added, ..] = args else { return FAILURE };
    if array.is_empty() {
        cx.assume(EMPTY_AS_ARRAY);
        *array = Value::default_of(added.as_list().map_or(Type::DYN_ANY, |list| list.ty));
    }
    let Some(list) = array.as_list_mut() else { return FAILURE };
    cx.allow_part(added)?;
    let position = position.unwrap_or(usize::MAX).min(list.items.len());
    if added.as_list().is_some() && depth(added.ty()) >= depth(list.ty) {
        if added.ty() != list.ty {
            cx.assume("joining arrays of different types");
        }
        let items = [convert(cx, added, list.ty)?];
        cx.allow_size(list.items.len() + items.items(0).len())?;
        cx.work += items.items(0).len() as u64;
        list.items.splice(position..position, items.items(0).iter().cloned());
    } else {
        cx.allow_size(list.items.len() + 1)?;
        list.items.insert(position, convert(cx, added, list.element())?);
    }
    cx.work += (list.items.len() - position) as u64 / 64;
    if source == Source::Emptied && added.as_list().is_some() {
        *added = Value::default_of(added.ty());
    }
    count(list.items.len())
}

fn remove(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let position = args.size(1).filter(|position| (1..=args.items(0).len()).contains(position));
    let Some((position, list)) = position.zip(args[0].as_list_mut()) else { return FAILURE };
    cx.work += (list.items.len() - position) as u64 / 64;
    list.items.remove(position - 1);
    SUCCESS
}

/// The item in a column, from 0, of each row.
fn cells(cx: &mut Context, rows: &[Value], column: Option<usize>, element: Type) -> Outcome<Vec<Value>> {
    cx.work += rows.len() as u64;
    let cell = |row: usize| {
        let cell = column.and_then(|column| rows.items(row).get(column));
        if cell.is_none() {
            cx.assume("a column that a row lacks");
        }
        convert(cx, cell.unwrap_or(&Value::EMPTY), element)
    };
    (0..rows.len()).map(cell).collect()
}

fn column(cx: &mut Context, args: &[Value], element: Type) -> Outcome<Value> {
    let column = args.size(1).and_then(|column| column.checked_sub(1));
    Ok(Value::list(Type::dyn_of(element), cells(cx, args.items(0), column, element)?))
}

fn turn(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (ty, rows) = (args[0].ty(), args.items(0));
    let Some((row_type, element)) = ty.element().and_then(|row| Some((row, row.element()?))) else { return FAILURE };
    let width = (0..rows.len()).map(|row| rows.items(row).len()).max().unwrap_or(0);
    cx.allow_size(width.saturating_mul(rows.len()))?;
    let columns = (0..width).map(|column| Ok(Value::list(row_type, cells(cx, rows, Some(column), element)?)));
    args[0] = Value::list(ty, columns.collect::<Outcome<_>>()?);
    count(width)
}
