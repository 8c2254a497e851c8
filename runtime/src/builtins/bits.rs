//! Bit patterns, and the manager identifiers that are packed into an integer.

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, SUCCESS, count};
use crate::convert::{convert, wrap};
use crate::{Context, Data, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int getBit(anytype bits, int position)", Bit, get_bit),
    ("int setBit(anytype &bits, int position, bool value)", Other, set_bit),
    ("int checkPattern(anytype bits, string pattern)", Other, check_pattern),
    ("int setPattern(anytype &bits, string pattern)", Other, set_pattern),
    ("int convManIdToInt(char kind, char number, int system = 0, char replica?)", Other, pack_manager),
    ("int getManIdFromInt(int id, char &kind, char &number, int &system?, char &replica?)", Other, unpack_manager),
];

/// The bits of a value and how many there are.
fn bits(cx: &mut Context, value: &Value) -> Outcome<(u64, usize)> {
    let is_wide = matches!(value.data, Data::Bit64(_) | Data::Long(_) | Data::ULong(_));
    let pattern = [convert(cx, value, if is_wide { Type::Bit64 } else { Type::Bit32 })?];
    Ok((pattern.int(0) as u64, if is_wide { 64 } else { 32 }))
}

fn store(target: &mut Value, bits: u64) -> Outcome<Value> {
    *target = wrap(bits.into(), target.ty()).unwrap_or_else(|| Data::Bit32(bits as u32).into());
    SUCCESS
}

fn get_bit(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (bits, width) = bits(cx, &args[0])?;
    count(position(cx, args, width).map_or(0, |position| (bits >> position) as usize & 1))
}

/// Outside the pattern the manual promises -1, but WinCC OA 3.18 has been seen to give 0.
fn position(cx: &mut Context, args: &[Value], width: usize) -> Option<usize> {
    let position = args.size(1).filter(|position| *position < width);
    if position.is_none() {
        cx.assume("a bit outside the pattern");
    }
    position
}

fn set_bit(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (bits, width) = bits(cx, &args[0])?;
    let Some(position) = position(cx, args, width) else { return SUCCESS };
    let changed = bits & !(1 << position) | u64::from(args.flag(2)) << position;
    store(&mut args[0], changed)
}

/// The positions at which a pattern has `digit`; its last character is bit 0.
fn mask(pattern: &[u8], digit: u8) -> u64 {
    pattern.iter().fold(0, |mask, byte| mask << 1 | u64::from(*byte == digit))
}

fn check_pattern(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (bits, _) = bits(cx, &args[0])?;
    let (ones, zeros) = (mask(args.text(1), b'1'), mask(args.text(1), b'0'));
    count((bits & (ones | zeros) == ones).into())
}

fn set_pattern(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (bits, _) = bits(cx, &args[0])?;
    let kept = args.text(1).iter().fold(0, |mask, byte| mask << 1 | u64::from(!b"01".contains(byte)));
    let changed = bits & kept | mask(args.text(1), b'1');
    store(&mut args[0], changed)
}

fn pack_manager(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.len() < 4 {
        cx.assume("the default replica of a manager");
    }
    Ok(i32::from_be_bytes([3, 2, 0, 1].map(|position| args.int(position) as u8)).into())
}

fn unpack_manager(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let [replica, system, kind, number] = (args.int(0) as i32).to_be_bytes();
    args.set(1, Data::Char(kind));
    args.set(2, Data::Char(number));
    args.set(3, i32::from(system));
    args.set(4, Data::Char(replica));
    SUCCESS
}
