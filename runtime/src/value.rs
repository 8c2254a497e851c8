//! CTRL's values. All have value semantics; the large ones are copied on write.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

use bstr::BString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{ClassId, ClassType, EnumType, FunctionId, Location, Text, Type, Variable};

/// What is changed in place. It has no weak count, so telling that it is not shared takes no atomic write.
type Shared<T> = triomphe::Arc<T>;

/// What a tracker has attached to a value. The runtime only carries it along; 0 is nothing.
pub type Tag = u32;

/// A concrete value and its tag. Equality and hashing are exact (same type, same bits) and ignore tags;
/// CTRL's `==` is in [`crate::operators`].
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub data: Data,
    pub tag: Tag,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Data {
    /// An `anytype` or `mixed` that holds nothing yet, or the result of a `void` function.
    #[default]
    Empty,
    /// What a reference parameter holds. Only the interpreter sees it.
    Variable(Variable),
    Bool(bool),
    Char(u8),
    Int(i32),
    UInt(u32),
    Long(i64),
    ULong(u64),
    Float(Float),
    Bit32(u32),
    Bit64(u64),
    /// Milliseconds since 1970 in UTC.
    Time(i64),
    ATime(Arc<AlertTime>),
    /// One text per project language.
    LangString(Arc<Vec<BString>>),
    Blob(Arc<Vec<u8>>),
    Error(Arc<ErrClass>),
    List(Shared<List>),
    Mapping(Shared<Mapping>),
    Enum(&'static EnumType, i32),
    Object(Shared<Object>),
    /// The declared target type, and a cell of the machine's heap. Cell 0 is `nullptr`.
    Pointer(&'static Type, u32),
    Function(Option<Arc<FunctionRef>>),
    /// The same as `Variable`, for an element or a field.
    Part(Arc<Location>),
    /// CTRL strings are bytes; text in them is UTF-8. As the last variant it is quickest to tell from the others.
    String(Text),
}

/// An `f64` that compares by its bits, so that values can be keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Float(pub f64);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AlertTime {
    pub milliseconds: i64,
    pub count: i32,
    pub identifier: BString,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ErrClass {
    pub catalog: BString,
    pub priority: i32,
    pub kind: i32,
    pub code: i32,
    pub notes: Vec<BString>,
}

/// A dyn array or a vector; `ty` is its own type, not that of its elements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct List {
    pub ty: Type,
    pub items: Vec<Value>,
}

/// Keys are kept in the order of insertion, which CTRL does not promise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping {
    pub entries: IndexMap<Value, Value, FxBuildHasher>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub layout: Arc<Layout>,
    /// In the order of [`Layout::fields`].
    pub fields: Vec<Value>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub class: &'static ClassType,
    /// The class itself, then its bases from the nearest.
    pub lineage: Vec<ClassId>,
    /// Names and declared types; inherited fields come first.
    pub fields: Vec<(String, Type)>,
}

/// What a `function_ptr` holds. An `#event` has a name and no function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionRef {
    pub name: String,
    pub function: Option<FunctionId>,
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.data, &other.data) {
            (Data::String(first), Data::String(second)) => first == second,
            (Data::Int(first), Data::Int(second)) => first == second,
            (first, second) => first == second,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The usual keys of mappings come first, here and in `eq`, which spares them a call.
        match &self.data {
            Data::String(text) => (discriminant(&self.data), text).hash(state),
            Data::Int(number) => (discriminant(&self.data), number).hash(state),
            other => other.hash(state),
        }
    }
}

impl PartialEq for Float {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Float {}

impl Hash for Float {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl Hash for Mapping {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Equal mappings may differ in order.
        self.entries.iter().fold(0, |sum: u64, entry| sum.wrapping_add(FxBuildHasher.hash_one(entry))).hash(state);
    }
}

impl Mapping {
    /// The position of a key, and its value.
    #[inline]
    pub(crate) fn find(&self, key: &Value) -> Option<(usize, &Value)> {
        self.entries.get_full(key).map(|(position, _, value)| (position, value))
    }
}

impl Object {
    /// The position of a field, and its value. A field of the class itself hides an inherited one.
    #[inline(always)]
    pub(crate) fn field(&self, name: &str) -> Option<(usize, &Value)> {
        // Names are short, so comparing them in line beats a call of `memcmp`.
        let is_named = |field: &str| field.len() == name.len() && field.bytes().zip(name.bytes()).all(|(a, b)| a == b);
        let position = self.layout.fields.iter().rposition(|(field, _)| is_named(field))?;
        Some((position, &self.fields[position]))
    }
}

impl List {
    #[inline]
    pub fn element(&self) -> Type {
        self.ty.element().unwrap_or(Type::Any)
    }

    /// Whether a value of a type without parts can be an element as it is.
    #[inline(always)]
    pub(crate) fn takes(&self, simple: &Type) -> bool {
        let (Type::Dyn(element) | Type::Vector(element)) = self.ty else { return false };
        discriminant(element) == discriminant(simple) || element.is_open()
    }

    /// Where the element with this index would be in `items`. An index below the first is far past the end.
    #[inline(always)]
    pub(crate) fn position(&self, index: i32) -> usize {
        (i64::from(index) - self.first_index()) as usize
    }

    /// The index of the first element: 0 in a vector, 1 in a dyn array.
    #[inline]
    pub fn first_index(&self) -> i64 {
        i64::from(!matches!(self.ty, Type::Vector(_)))
    }
}

impl Value {
    pub const EMPTY: Value = Value { data: Data::Empty, tag: 0 };
    pub const NULL: Value = Value { data: Data::Pointer(&Type::Void, 0), tag: 0 };

    /// What a variable of this type holds before any assignment. Objects are built by the interpreter.
    pub fn default_of(ty: Type) -> Value {
        Value::from(match ty {
            Type::Void | Type::Any | Type::Mixed | Type::Class(_) => Data::Empty,
            Type::Bool => Data::Bool(false),
            Type::Char => Data::Char(0),
            Type::Int => Data::Int(0),
            Type::UInt => Data::UInt(0),
            Type::Long => Data::Long(0),
            Type::ULong => Data::ULong(0),
            Type::Float => Data::Float(Float(0.0)),
            Type::Bit32 => Data::Bit32(0),
            Type::Bit64 => Data::Bit64(0),
            Type::Time => Data::Time(0),
            Type::ATime => Data::ATime(Arc::default()),
            Type::String => Data::String(Text::default()),
            Type::LangString => Data::LangString(Arc::new(vec![BString::default()])),
            Type::Blob => Data::Blob(Arc::default()),
            Type::Error => Data::Error(Arc::default()),
            Type::Mapping => Data::Mapping(Shared::default()),
            Type::Function => Data::Function(None),
            Type::Dyn(_) | Type::Vector(_) => return Value::list(ty, Vec::new()),
            Type::Pointer(target) => Data::Pointer(target, 0),
            Type::Enum(enumeration) => Data::Enum(enumeration, enumeration.variants.first().map_or(0, |first| first.1)),
        })
    }

    #[inline(always)]
    pub fn string(bytes: impl AsRef<[u8]>) -> Value {
        Data::String(Text::new(bytes.as_ref())).into()
    }

    /// A list of type `ty`, whose items must already have its element type.
    pub fn list(ty: Type, items: Vec<Value>) -> Value {
        Data::List(Shared::new(List { ty, items })).into()
    }

    pub fn dyn_string<S: AsRef<[u8]>>(items: impl IntoIterator<Item = S>) -> Value {
        Value::list(Type::DYN_STRING, items.into_iter().map(Value::string).collect())
    }

    pub fn mapping(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
        Data::Mapping(Shared::new(Mapping { entries: entries.into_iter().collect() })).into()
    }

    pub fn tagged(mut self, tag: Tag) -> Value {
        self.tag = tag;
        self
    }

    pub fn ty(&self) -> Type {
        match &self.data {
            Data::Empty | Data::Variable(_) | Data::Part(_) => Type::Any,
            Data::Bool(_) => Type::Bool,
            Data::Char(_) => Type::Char,
            Data::Int(_) => Type::Int,
            Data::UInt(_) => Type::UInt,
            Data::Long(_) => Type::Long,
            Data::ULong(_) => Type::ULong,
            Data::Float(_) => Type::Float,
            Data::Bit32(_) => Type::Bit32,
            Data::Bit64(_) => Type::Bit64,
            Data::Time(_) => Type::Time,
            Data::ATime(_) => Type::ATime,
            Data::String(_) => Type::String,
            Data::LangString(_) => Type::LangString,
            Data::Blob(_) => Type::Blob,
            Data::Error(_) => Type::Error,
            Data::List(list) => list.ty,
            Data::Mapping(_) => Type::Mapping,
            Data::Enum(enumeration, _) => Type::Enum(enumeration),
            Data::Object(object) => Type::Class(object.layout.class),
            Data::Pointer(target, _) => Type::Pointer(target),
            Data::Function(_) => Type::Function,
        }
    }

    /// Whether a variable of this type takes it with no conversion. None takes a reference so.
    #[inline(always)]
    pub(crate) fn fits(&self, ty: &Type) -> bool {
        match ty {
            Type::Int => matches!(self.data, Data::Int(_)),
            Type::String => matches!(self.data, Data::String(_)),
            _ => self.fits_other(ty),
        }
    }

    #[inline(never)]
    fn fits_other(&self, ty: &Type) -> bool {
        match (&self.data, ty) {
            (_, Type::Any | Type::Mixed) => !self.is_reference(),
            (Data::Float(_), Type::Float) | (Data::Bool(_), Type::Bool) | (Data::Mapping(_), Type::Mapping) => true,
            (Data::List(list), _) => list.ty == *ty,
            _ => !self.is_reference() && self.ty() == *ty,
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.data, Data::Empty)
    }

    /// Whether it is a string or of the commonest types that have no parts.
    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        use Data::*;
        matches!(self.data, Bool(_) | Char(_) | Int(_) | UInt(_) | Long(_) | Float(_) | Time(_) | String(_))
    }

    /// The number in a value of any integer type, a `bool` or an enum.
    #[inline]
    pub fn as_integer(&self) -> Option<i128> {
        Some(match self.data {
            Data::Bool(value) => value.into(),
            Data::Char(value) => value.into(),
            Data::Int(value) | Data::Enum(_, value) => value.into(),
            Data::UInt(value) | Data::Bit32(value) => value.into(),
            Data::Long(value) => value.into(),
            Data::ULong(value) | Data::Bit64(value) => value.into(),
            _ => return None,
        })
    }

    #[inline]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        match &self.data {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    #[inline]
    pub fn as_list(&self) -> Option<&List> {
        match &self.data {
            Data::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn as_list_mut(&mut self) -> Option<&mut List> {
        match &mut self.data {
            Data::List(list) => Some(Shared::make_mut(list)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_mapping(&self) -> Option<&Mapping> {
        match &self.data {
            Data::Mapping(mapping) => Some(mapping),
            _ => None,
        }
    }

    pub fn as_mapping_mut(&mut self) -> Option<&mut Mapping> {
        match &mut self.data {
            Data::Mapping(mapping) => Some(Shared::make_mut(mapping)),
            _ => None,
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $build:expr),* $(,)?) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Value {
                Value { data: $build(source), tag: 0 }
            }
        }
    )*};
}

value_from! {
    Data => std::convert::identity,
    bool => Data::Bool,
    i32 => Data::Int,
    u32 => Data::UInt,
    i64 => Data::Long,
    u64 => Data::ULong,
    f64 => |number| Data::Float(Float(number)),
    &str => |text: &str| Data::String(Text::new(text.as_bytes())),
    Text => Data::String,
    Object => |object| Data::Object(Shared::new(object)),
    ErrClass => |error| Data::Error(Arc::new(error)),
}
