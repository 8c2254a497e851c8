//! Datapoint names and file paths, as text.

use bstr::ByteSlice;

use super::Meaning::*;
use super::Row;
use super::arguments::{Arguments, FAILURE, SUCCESS, string};
use crate::{Context, Outcome, Value};

pub(super) const ROWS: &[Row] = &[
    ("bool dpIsLegalName(string name)", Other, is_legal),
    ("bool dpNameCheck(string &name)", Other, |_, args| Ok(correct(args, is_word_byte).into())),
    ("int nameCheck(string &name, int kind = 1)", Other, name_check),
    ("string baseName(string path)", Normalise, |cx, args| string(split_path(cx, args.text(0)).1)),
    ("string dirName(string path)", Directory, directory),
    ("string getExt(string path)", Extension, |_, args| string(split_extension(args.text(0)).1)),
    ("string delExt(string path)", Normalise, |_, args| string(split_extension(args.text(0)).0)),
    ("string makeUnixPath(string path)", Normalise, |_, args| string(args.text(0).replace("\\", "/"))),
    ("string makeNativePath(string path)", Normalise, native_path),
    ("string byteSizeToString(float bytes)", Other, byte_size),
];

const LINUX: &str = "the operating system is Linux";

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn fits_datapoint(byte: u8) -> bool {
    byte > b' ' && !b".:,;*?[]{}$@\x7f".contains(&byte)
}

fn is_legal(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.text(0).is_empty() {
        cx.assume("an empty name is illegal");
    }
    Ok((!args.text(0).is_empty() && args.text(0).iter().copied().all(fits_datapoint)).into())
}

/// Replaces the bytes that do not fit by `_`, and tells whether there were none.
fn correct(args: &mut [Value], fits: fn(u8) -> bool) -> bool {
    let corrected: Vec<u8> = args.text(0).iter().map(|byte| if fits(*byte) { *byte } else { b'_' }).collect();
    let was_correct = corrected == args.text(0);
    args[0] = Value::string(corrected);
    was_correct
}

fn name_check(_: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let fits = match args.int(1) {
        1 => fits_datapoint,
        2 => |byte| !b"\\/\"?<>*|:;'".contains(&byte),
        _ => |_| true,
    };
    if correct(args, fits) { SUCCESS } else { FAILURE }
}

/// The directory with its final slash, and the last name.
fn split_path<'a>(cx: &mut Context, path: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    if path.contains(&b'\\') {
        cx.assume(LINUX);
    }
    let path = &path[..path.rfind_not_byteset("/").map_or(path.len(), |last| last + 1)];
    path.split_at(path.rfind_byte(b'/').map_or(0, |slash| slash + 1))
}

fn directory(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    let (directory, _) = split_path(cx, args.text(0));
    if directory.is_empty() || args.text(0).ends_with(b"/") {
        cx.assume("dirName of a bare name or of a directory");
    }
    string(directory)
}

fn split_extension(path: &[u8]) -> (&[u8], &[u8]) {
    path.rsplit_once_str(".").filter(|(_, extension)| extension.find_byteset("/\\").is_none()).unwrap_or((path, b""))
}

fn native_path(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    if args.text(0).find_byteset("/\\").is_some() {
        cx.assume(LINUX);
    }
    string(args.text(0).replace("\\", "/"))
}

fn byte_size(cx: &mut Context, args: &mut [Value]) -> Outcome<Value> {
    cx.assume("the locale is English");
    let (mut size, mut unit) = (args.float(0), "Byte");
    for larger in ["KB", "MB", "GB"] {
        if size >= 1024.0 {
            (size, unit) = (size / 1024.0, larger);
        }
    }
    let decimals = if unit == "Byte" { 0 } else { usize::from(size < 100.0) + usize::from(size < 10.0) };
    string(format!("{size:.decimals$} {unit}"))
}
