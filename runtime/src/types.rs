//! CTRL's types.

use std::fmt;

use internment::Intern;

use crate::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// `anytype`: takes the type of the first value assigned to it.
    Any,
    /// `mixed`: takes the type of each value assigned to it.
    Mixed,
    Bool,
    Char,
    Int,
    UInt,
    Long,
    ULong,
    Float,
    Bit32,
    Bit64,
    Time,
    ATime,
    String,
    LangString,
    Blob,
    Error,
    Mapping,
    Function,
    /// `dyn_T`, indexed from 1.
    Dyn(&'static Type),
    /// `vector<T>`, indexed from 0.
    Vector(&'static Type),
    /// `shared_ptr<T>`.
    Pointer(&'static Type),
    Class(&'static ClassType),
    Enum(&'static EnumType),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ClassType {
    pub name: String,
    pub id: ClassId,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct EnumType {
    pub name: String,
    pub variants: Vec<(String, i32)>,
}

/// The first name of a type is the one that is printed.
const NAMES: &[(&str, Type)] = &[
    ("void", Type::Void),
    ("anytype", Type::Any),
    ("mixed", Type::Mixed),
    ("bool", Type::Bool),
    ("char", Type::Char),
    ("int", Type::Int),
    ("uint", Type::UInt),
    ("long", Type::Long),
    ("ulong", Type::ULong),
    ("float", Type::Float),
    ("bit32", Type::Bit32),
    ("bit64", Type::Bit64),
    ("time", Type::Time),
    ("atime", Type::ATime),
    ("string", Type::String),
    ("langString", Type::LangString),
    ("blob", Type::Blob),
    ("errClass", Type::Error),
    ("mapping", Type::Mapping),
    ("function_ptr", Type::Function),
    ("unsigned", Type::UInt),
    ("double", Type::Float),
    ("short", Type::Int),
    ("signed", Type::Int),
    ("dpIdentifier", Type::String),
    ("va_list", Type::Int),
];

/// Types whose values stand for something outside the script. The models hand out a name or a number instead.
const HANDLES: &[(&str, Type)] = &[
    ("shape", Type::String),
    ("idispatch", Type::String),
    ("file", Type::Int),
    ("dbConnection", Type::Int),
    ("dbRecordset", Type::Int),
    ("dbCommand", Type::Int),
];

impl Type {
    pub const DYN_ANY: Type = Type::Dyn(&Type::Any);
    pub const DYN_INT: Type = Type::Dyn(&Type::Int);
    pub const DYN_MIXED: Type = Type::Dyn(&Type::Mixed);
    pub const DYN_STRING: Type = Type::Dyn(&Type::String);
    pub const DYN_ERROR: Type = Type::Dyn(&Type::Error);

    /// A built-in type by its one-word name, such as `dyn_dyn_string`.
    pub fn named(name: &str) -> Option<Type> {
        match name.strip_prefix("dyn_") {
            Some(element) => Type::named(element).map(Type::dyn_of),
            None => NAMES.iter().chain(HANDLES).find(|(known, _)| *known == name).map(|(_, ty)| *ty),
        }
    }

    /// Whether `name` is `shape`, `file` or another handle to the outside, or a dyn array of them.
    pub fn names_handle(name: &str) -> bool {
        let element = name.trim_start_matches("dyn_");
        HANDLES.iter().any(|(known, _)| *known == element)
    }

    /// The type that a constant such as `DYN_STRING_VAR` names.
    pub fn of_constant(name: &str) -> Option<Type> {
        let name = name.strip_suffix("_VAR")?;
        let element = name.trim_start_matches("DYN_");
        let (_, ty) = NAMES.iter().chain(HANDLES).find(|(known, _)| known.eq_ignore_ascii_case(element))?;
        Some((0..name.matches("DYN_").count()).fold(*ty, |ty, _| Type::dyn_of(ty)))
    }

    /// The names of the `*_VAR` constants that types may have.
    pub(crate) fn constant_names() -> impl Iterator<Item = String> {
        let bases = NAMES.iter().chain(HANDLES).map(|(name, _)| name.to_uppercase());
        bases.flat_map(|base| ["", "DYN_", "DYN_DYN_"].map(|prefix| format!("{prefix}{base}_VAR")))
    }

    pub fn dyn_of(element: Type) -> Type {
        Type::Dyn(element.interned())
    }

    pub fn class(name: &str, id: ClassId) -> Type {
        Type::Class(Intern::new(ClassType { name: name.to_owned(), id }).as_ref())
    }

    pub fn enumeration(name: &str, variants: Vec<(String, i32)>) -> Type {
        Type::Enum(Intern::new(EnumType { name: name.to_owned(), variants }).as_ref())
    }

    /// A reference that lives for ever, which keeps `Type` a `Copy`.
    pub fn interned(self) -> &'static Type {
        // The common types avoid the interner's lock.
        match self {
            Type::String => &Type::String,
            Type::Int => &Type::Int,
            Type::Any => &Type::Any,
            Type::Mixed => &Type::Mixed,
            Type::Float => &Type::Float,
            Type::Bool => &Type::Bool,
            Type::Dyn(Type::String) => &Type::DYN_STRING,
            Type::Dyn(Type::Any) => &Type::DYN_ANY,
            other => Intern::new(other).as_ref(),
        }
    }

    /// The element type of a dyn array or vector.
    #[inline]
    pub fn element(self) -> Option<Type> {
        match self {
            Type::Dyn(element) | Type::Vector(element) => Some(*element),
            _ => None,
        }
    }

    /// Whether the type of the value is only known at run time.
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Type::Any | Type::Mixed)
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Type::Char | Type::Int | Type::UInt | Type::Long | Type::ULong | Type::Bit32 | Type::Bit64)
    }

    /// The class of an object, or of the object that a pointer points at.
    pub fn object_class(self) -> Option<&'static ClassType> {
        match self {
            Type::Class(class) => Some(class),
            Type::Pointer(target) => target.object_class(),
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Older parsers read `>>` as a shift.
        let gap = |inner: &Type| if matches!(inner, Type::Vector(_) | Type::Pointer(_)) { " " } else { "" };
        match self {
            Type::Dyn(element) => write!(out, "dyn_{element}"),
            Type::Vector(element) => write!(out, "vector<{element}{}>", gap(element)),
            Type::Pointer(target) => write!(out, "shared_ptr<{target}{}>", gap(target)),
            Type::Class(class) => out.write_str(&class.name),
            Type::Enum(enumeration) => out.write_str(&enumeration.name),
            simple => out.write_str(NAMES.iter().find(|(_, ty)| ty == simple).map_or("anytype", |(name, _)| name)),
        }
    }
}
