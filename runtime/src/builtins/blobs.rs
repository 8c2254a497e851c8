//! Blobs, Base64 and checksums.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::Digest;

use super::Meaning::*;
use super::arguments::{Arguments, FAILURE, SUCCESS, count, string};
use super::{Items, Row};
use crate::convert::{convert, wrap};
use crate::{Context, Data, Fault, Outcome, Type, Value};

pub(super) const ROWS: &[Row] = &[
    ("int bloblen(blob data)", Length(Items::Blob), |_, args| count(bytes(&args[0]).len())),
    ("int blobZero(blob &data, int length)", Other, zero),
    ("int blobAppendValue(blob &data, anytype value, int length, bool bigEndian?)", Other, append),
    ("int blobSetValue(blob &data, int offset, anytype value, int length, bool bigEndian?)", WriteBlob, set),
    ("int blobGetValue(blob data, int offset, anytype &value, int length, bool bigEndian?)", ReadBlob, get),
    ("string base64Encode(anytype data)", Other, encode),
    ("int base64Decode(string encoded, anytype &decoded)", Other, decode),
    ("string cryptoHash(anytype data, string algorithm = \"MD5\")", Other, hash),
];

/// The content of a blob or a string.
fn bytes(value: &Value) -> &[u8] {
    if let Data::Blob(bytes) = &value.data { bytes } else { value.as_bytes().unwrap_or_default() }
}

fn hash(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let data = bytes(&args[0]);
    string(match args.text(1) {
        b"MD5" => format!("{:x}", md5::Md5::digest(data)),
        b"SHA1" => format!("{:x}", sha1::Sha1::digest(data)),
        b"SHA224" => format!("{:x}", sha2::Sha224::digest(data)),
        b"SHA256" => format!("{:x}", sha2::Sha256::digest(data)),
        b"SHA384" => format!("{:x}", sha2::Sha384::digest(data)),
        b"SHA512" => format!("{:x}", sha2::Sha512::digest(data)),
        b"MD4" | b"SHA3_224" | b"SHA3_256" | b"SHA3_384" | b"SHA3_512" => {
            return Err(Fault::Unsupported("cryptoHash with MD4 or SHA-3".to_owned()));
        }
        _ => String::new(),
    })
}

fn blob(bytes: Vec<u8>) -> Value {
    Data::Blob(Arc::new(bytes)).into()
}

fn zero(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(length) = args.size(1) else { return FAILURE };
    cx.allow_size(length)?;
    cx.work += length as u64 / 256;
    args[0] = blob(vec![0; length]);
    count(length)
}

/// Turns the bytes of a number between little-endian and the order that `field` (value, length, order) asks for.
fn reorder(cx: &mut Context, field: &[Value], bytes: &mut [u8]) {
    if field.len() < 3 && bytes.len() > 1 {
        cx.assume("the default byte order is little-endian");
    }
    if field.flag(2) {
        bytes.reverse();
    }
}

/// The bytes that stand for a `field` (value, length, order).
fn packed(cx: &mut Context, field: &[Value]) -> Outcome<Option<Vec<u8>>> {
    let Some(length) = field.size(1) else { return Ok(None) };
    cx.allow_size(length)?;
    let (mut packed, is_number) = match (&field[0].data, field[0].as_integer()) {
        (_, Some(number)) if length <= 8 => (number.to_le_bytes().to_vec(), true),
        (Data::Float(number), _) if length == 4 => ((number.0 as f32).to_le_bytes().to_vec(), true),
        (Data::Float(number), _) if length == 8 => (number.0.to_le_bytes().to_vec(), true),
        (Data::String(_) | Data::Blob(_), _) => (bytes(&field[0]).to_vec(), false),
        _ => return Ok(None),
    };
    packed.resize(length, 0);
    if is_number {
        reorder(cx, field, &mut packed);
    }
    Ok(Some(packed))
}

fn append(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some(added) = packed(cx, &args[1..])? else { return FAILURE };
    let Data::Blob(data) = &mut args[0].data else { return FAILURE };
    cx.allow_size(data.len() + added.len())?;
    cx.allocated += added.len() as u64;
    Arc::make_mut(data).extend(added);
    count(data.len())
}

fn set(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let Some((offset, new)) = args.size(1).zip(packed(cx, &args[2..])?) else { return FAILURE };
    let Data::Blob(data) = &mut args[0].data else { return FAILURE };
    let Some(part) = Arc::make_mut(data).get_mut(offset..offset + new.len()) else { return FAILURE };
    part.copy_from_slice(&new);
    count(offset + new.len())
}

fn get(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let part = args.size(1).zip(args.size(3)).and_then(|(offset, length)| bytes(&args[0]).get(offset..offset + length));
    let Some(mut part) = part.map(<[u8]>::to_vec) else { return FAILURE };
    let value = match args[2].ty() {
        Type::Blob => Some(blob(part)),
        Type::String => Some(Value::string(part.split(|byte| *byte == 0).next().unwrap_or_default())),
        ty => {
            reorder(cx, &args[2..], &mut part);
            number(&part, ty)
        }
    };
    let Some(value) = value else { return FAILURE };
    args[2] = value;
    SUCCESS
}

fn number(little_endian: &[u8], ty: Type) -> Option<Value> {
    if !(1..=8).contains(&little_endian.len()) {
        return None;
    }
    let unused = 128 - 8 * little_endian.len();
    let bits = little_endian.iter().rev().fold(0, |bits, byte| bits << 8 | i128::from(*byte));
    match (ty, little_endian.len()) {
        (Type::Float, 4) => Some(f64::from(f32::from_bits(bits as u32)).into()),
        (Type::Float, 8) => Some(f64::from_bits(bits as u64).into()),
        (Type::Bool, _) => Some((bits != 0).into()),
        (Type::Int | Type::Long, _) => wrap(bits << unused >> unused, ty),
        _ => wrap(bits, ty),
    }
}

fn encode(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let data = if args[0].ty() == Type::Blob { args[0].clone() } else { convert(cx, &args[0], Type::String)? };
    cx.allow_size(bytes(&data).len() / 3 * 4)?;
    string(BASE64_STANDARD.encode(bytes(&data)))
}

fn decode(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    args[1] = match BASE64_STANDARD.decode(args.text(0)) {
        Ok(data) if args[1].ty() == Type::Blob => blob(data),
        Ok(data) if !data.contains(&0) => Value::string(data),
        _ => return FAILURE,
    };
    SUCCESS
}
