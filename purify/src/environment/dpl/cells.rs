//! The notation of values in an export.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use semipure_runtime::convert::convert;
use semipure_runtime::{Context, Type, Value, builtins};

/// The `DPEL_` names of the element types that hold a value. Each also has a `DPEL_DYN_` form.
const ELEMENT_TYPES: [(&str, Type); 14] = [
    ("BOOL", Type::Bool),
    ("INT", Type::Int),
    ("FLOAT", Type::Float),
    ("STRING", Type::String),
    ("DPID", Type::String),
    ("UINT", Type::UInt),
    ("CHAR", Type::Char),
    ("LONG", Type::Long),
    ("ULONG", Type::ULong),
    ("BIT32", Type::Bit32),
    ("BIT64", Type::Bit64),
    ("TIME", Type::Time),
    ("LANGSTRING", Type::LangString),
    ("BLOB", Type::Blob),
];

/// The type of the values in an element, or `None` for a structure.
pub(super) fn value_type(code: i32) -> Option<Type> {
    static BY_CODE: LazyLock<FxHashMap<Value, Type>> = LazyLock::new(|| {
        let forms = |(name, ty)| [(format!("DPEL_{name}"), ty), (format!("DPEL_DYN_{name}"), Type::dyn_of(ty))];
        let named = ELEMENT_TYPES.into_iter().flat_map(forms);
        named.filter_map(|(name, ty)| Some((builtins::constant(&name)?, ty))).collect()
    });
    BY_CODE.get(&Value::from(code)).copied()
}

pub(super) fn element_value(cell: &str, ty: Type) -> Option<Value> {
    match ty.element() {
        Some(element) => Some(Value::list(ty, items(cell).map(|item| scalar(item, element)).collect::<Option<_>>()?)),
        None => scalar(cell, ty),
    }
}

/// Splits at the commas outside quotes.
fn items(cell: &str) -> impl Iterator<Item = &str> {
    let (mut quoted, mut escaped) = (false, false);
    let separates = move |character| {
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        character == ',' && !quoted
    };
    cell.split(separates).map(str::trim).filter(|item| !item.is_empty())
}

fn scalar(cell: &str, ty: Type) -> Option<Value> {
    let plain = match ty {
        Type::String | Type::LangString => Value::string(unquote(cell)),
        Type::Float => cell.parse::<f64>().ok()?.into(),
        Type::Blob => cell.into(),
        Type::Time => {
            // The day comes first here, and last in CTRL.
            let (date, clock) = cell.split_once(' ')?;
            Value::string(format!("{} {clock}", date.rsplit('.').collect::<Vec<_>>().join(".")))
        }
        _ => match cell.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).ok()?.into(),
            None => cell.trim_start_matches('\\').parse::<i64>().ok()?.into(),
        },
    };
    convert(&mut Context::default(), &plain, ty).ok()
}

/// The first quoted text in a cell, which of `lt:2 LANG:1 "a" LANG:0 "b"` is the first language's; or the whole cell.
pub(super) fn unquote(cell: &str) -> String {
    // Spreadsheets put another layer of quotes around a cell that has some.
    if cell.starts_with("\"lt:") || cell.starts_with("\"\"\"") {
        return unquote(&cell[1..].replace("\"\"", "\""));
    }
    let Some((_, quoted)) = cell.split_once('"') else { return cell.to_owned() };
    let mut characters = quoted.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        match character {
            '"' => break,
            '\\' => text.extend(characters.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped })),
            plain => text.push(plain),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use semipure_runtime::Data;

    use super::*;

    #[test]
    fn cells_become_values_of_their_type() {
        assert_eq!(element_value("0x101", Type::Bit32), Some(Data::Bit32(257).into()));
        assert_eq!(element_value("\\7", Type::Char), Some(Data::Char(7).into()));
        assert_eq!(element_value("02.01.1970 00:00:01.500", Type::Time), Some(Data::Time(86_401_500).into()));
        assert_eq!(element_value(r#""a\", b", """#, Type::DYN_STRING), Some(Value::dyn_string(["a\", b", ""])));
        assert_eq!(element_value("many", Type::Int), None);
    }

    #[test]
    fn a_text_in_several_languages_gives_the_first() {
        assert_eq!(unquote(r#"lt:2 LANG:1 "pump" LANG:0 "Pumpe""#), "pump");
        assert_eq!(unquote(r#""lt:2 LANG:1 ""pump"" LANG:0 """" ""#), "pump");
    }
}
