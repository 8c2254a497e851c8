//! What a built-in does, in terms that solvers, shortcuts and proofs can rely on.

/// Built-ins with one meaning take their arguments in the same order. The subject is the first, unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// Nothing is known but what its code does.
    Other,
    /// It counts the items.
    Length(Items),
    /// It tells whether there are no items.
    IsEmpty(Items),
    /// It removes all items of an array or a mapping.
    Clear,
    /// It tells whether the second argument is an element, a key or a part.
    Contains(Items),
    /// It gives the first position of the second argument from 0, or -1.
    Find(Items),
    /// It gives the first position of an element from 1, or 0.
    FindFromOne,
    /// It gives the last position of a part of a text from 0, or -1.
    FindLast,
    /// It gives the first position in a text of any of a set of characters, or -1.
    FindAnyOf,
    /// It counts the elements that equal the second argument.
    Occurrences,
    /// It tells whether a text starts with another.
    StartsWith,
    /// It tells whether a text ends with another.
    EndsWith,
    /// It gives the part from a start, with an optional length.
    Slice(Items),
    /// It gives so many characters from the start.
    Prefix,
    /// It gives so many characters from the end.
    Suffix,
    /// It gives the item at a position from 0, or under a key.
    At(Items),
    /// It gives the first element.
    First,
    /// It gives the last element.
    Last,
    /// It gives the least element.
    Minimum,
    /// It gives the greatest element.
    Maximum,
    /// It adds up the elements.
    Sum,
    /// It gives the mean of the elements.
    Average,
    /// It removes repeated elements, and gives the new length.
    Unique,
    /// It gives the elements that two arrays share.
    Intersection,
    /// It lists the keys of a mapping.
    Keys,
    /// It gives the key at a position from 1.
    KeyAt,
    /// It gives the value of a mapping at a position from 1.
    ValueAt,
    /// It adds an element or a whole array at the end, and gives the new length.
    Append,
    /// It adds an element at the end, and gives 0.
    Push,
    /// It adds an element or a whole array at a position from 1.
    Insert,
    /// It removes the element at a position from 1.
    Remove,
    /// It removes a key from a mapping.
    RemoveKey,
    /// It swaps the rows and columns of a table.
    Transpose,
    /// It makes an array of its arguments.
    MakeArray,
    /// It makes a mapping of its arguments.
    MakeMapping,
    /// It makes an error of its arguments.
    MakeError,
    /// It gives the code of an error.
    ErrorCode,
    /// It replaces each occurrence of a part of a text, and counts them.
    Replace,
    /// It splits a text at a separator.
    Split,
    /// It splits a text at any of a set of characters. A final one adds no part.
    SplitAtAny,
    /// It joins texts with a separator.
    Join,
    /// It removes characters from the ends of a text.
    Trim,
    /// It gives a form of a text that is mostly its own result, such as the lower case or the base name.
    Normalise,
    /// It gives the folder of a path.
    Directory,
    /// It gives the extension of a path.
    Extension,
    /// It writes values into a text by a `printf` format.
    Print,
    /// It reads values from a text by a `scanf` format, and counts them.
    Scan,
    /// It tells whether the second argument matches a pattern with wildcards.
    WildcardMatch,
    /// It gives the texts that match a pattern with wildcards.
    WildcardFilter,
    /// It gives the position at which a regular expression matches the second argument, or -1.
    RegexFind,
    /// It writes a value as JSON.
    EncodeJson,
    /// It reads a value from JSON.
    DecodeJson,
    /// It reads a value at an offset of a blob.
    ReadBlob,
    /// It writes a value at an offset of a blob.
    WriteBlob,
    /// It gives the absolute value.
    Absolute,
    /// It gives a whole number next to its argument.
    Round,
    /// It gives the square root.
    SquareRoot,
    /// It raises e to a power.
    Exponential,
    /// It gives the natural logarithm.
    Logarithm,
    /// It gives the logarithm to the base 10.
    DecimalLogarithm,
    /// It gives the sine.
    Sine,
    /// It gives the cosine.
    Cosine,
    /// It gives the tangent.
    Tangent,
    /// It raises the first argument to the power of the second.
    Power,
    /// It gives the bit at a position, or 0 if there is none.
    Bit,
    /// It gives the part of a time that is counted in this unit.
    TimePart(TimeUnit),
    /// It gives the `*_VAR` constant of a value's type.
    TypeCode,
    /// It tells whether a value's type has this `*_VAR` constant.
    HasType,
    /// It only writes to the log, which is no part of a function's behaviour.
    DebugOutput,
    /// It reads or changes the open XML documents, so equal arguments need not give equal results.
    XmlDocument,
    /// It gives the name of a value's type.
    TypeName,
    /// It removes the element at a position from 0.
    RemoveAt,
    /// It stores a value under a key.
    InsertKey,
    /// It gives the positions of an element, or with three arguments of the objects whose member has a value.
    FindAll,
}

/// These are the items that a built-in counts or searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Items {
    /// They are the elements of a dyn array or a vector.
    Array,
    /// They are the keys of a mapping.
    Mapping,
    /// They are the bytes of a string.
    Bytes,
    /// They are the characters of a string.
    Characters,
    /// They are the bytes of a blob.
    Blob,
}

/// A part of a time is counted in one of these units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeUnit {
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Month,
    Year,
}
