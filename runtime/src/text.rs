//! The bytes of a CTRL string.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::{cmp, fmt};

use bstr::BStr;
use triomphe::Arc;

/// As many bytes as fit in a value beside their count.
const ROOM: usize = 22;
/// The room that a concatenation leaves, as one is mostly followed by another.
const SPARE: usize = 32;

/// A short text is held in place and costs no allocation. A long one is shared, and copied on write.
#[derive(Clone, PartialEq, Eq)]
pub struct Text(Storage);

/// The length alone decides the variant, and unused bytes are 0, so equal texts have equal storage.
#[derive(Clone, PartialEq, Eq)]
enum Storage {
    Short(Short),
    Long(Arc<Vec<u8>>),
}

/// It fills a whole text, and so is copied in whole words.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))]
struct Short {
    marker: Marker,
    length: u8,
    bytes: [u8; ROOM],
}

/// A byte with one value. The enums around a short text use the others to tell their variants apart.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Marker {
    Short,
}

impl Short {
    const EMPTY: Short = Short { marker: Marker::Short, length: 0, bytes: [0; ROOM] };

    /// `None` if there is no room.
    #[inline(always)]
    fn push(&mut self, tail: &[u8]) -> Option<()> {
        self.bytes.get_mut(usize::from(self.length)..)?.get_mut(..tail.len())?.copy_from_slice(tail);
        self.length += tail.len() as u8;
        Some(())
    }
}

impl Text {
    #[inline(always)]
    pub(crate) fn new(source: &[u8]) -> Text {
        let mut short = Short::EMPTY;
        if short.push(source).is_some() { Text(Storage::Short(short)) } else { Text::long(source, &[], 0) }
    }

    fn long(head: &[u8], tail: &[u8], spare: usize) -> Text {
        let mut bytes = Vec::with_capacity(head.len() + tail.len() + spare);
        bytes.extend_from_slice(head);
        bytes.extend_from_slice(tail);
        Text(Storage::Long(Arc::new(bytes)))
    }

    /// Appends, in place unless the text is shared or outgrows the value. Tells whether it was in place.
    #[inline(always)]
    pub(crate) fn push(&mut self, tail: &[u8]) -> bool {
        let pushed = match &mut self.0 {
            Storage::Short(short) => short.push(tail),
            Storage::Long(bytes) => Arc::get_mut(bytes).map(|bytes| bytes.extend_from_slice(tail)),
        };
        if pushed.is_none() {
            *self = Text::long(self, tail, SPARE);
        }
        pushed.is_some()
    }

    /// As [`Text::clone_with`], but leaves it short.
    #[inline(always)]
    pub(crate) fn take_with(&mut self, receive: impl FnOnce(Text)) {
        if let Storage::Short(short) = self.0 {
            receive(Text(Storage::Short(short)));
        } else if let Storage::Long(bytes) = std::mem::take(self).0 {
            receive(Text(Storage::Long(bytes)));
        }
    }

    /// Hands on a clone. Each kind has its own call, so that the clone can be written straight to its place.
    #[inline(always)]
    pub(crate) fn clone_with(&self, receive: impl FnOnce(Text)) {
        match &self.0 {
            Storage::Short(short) => receive(Text(Storage::Short(*short))),
            Storage::Long(bytes) => receive(Text(Storage::Long(bytes.clone()))),
        }
    }

    pub(crate) fn make_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Short(Short { length, bytes, .. }) => &mut bytes[..usize::from(*length)],
            Storage::Long(bytes) => Arc::make_mut(bytes).as_mut_slice(),
        }
    }

    #[inline]
    pub(crate) fn allocation(&self) -> Option<&Arc<Vec<u8>>> {
        match &self.0 {
            Storage::Short(_) => None,
            Storage::Long(bytes) => Some(bytes),
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match &self.0 {
            Storage::Short(Short { length, bytes, .. }) => &bytes[..usize::from(*length)],
            Storage::Long(bytes) => bytes,
        }
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Text {
        Text(Storage::Short(Short::EMPTY))
    }
}

impl From<Vec<u8>> for Text {
    fn from(bytes: Vec<u8>) -> Text {
        if bytes.len() > ROOM { Text(Storage::Long(Arc::new(bytes))) } else { Text::new(&bytes) }
    }
}

impl Deref for Text {
    type Target = BStr;

    #[inline]
    fn deref(&self) -> &BStr {
        BStr::new(self.as_slice())
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Text) -> cmp::Ordering {
        self.as_slice().cmp(other.as_slice())
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Text) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_the_same_however_it_was_made() {
        let bytes: Vec<u8> = (0..2 * ROOM as u8).collect();
        for length in 0..bytes.len() {
            let whole = Text::from(bytes[..length].to_vec());
            assert_eq!(whole.as_slice(), &bytes[..length]);
            for cut in 0..=length {
                let head = Text::new(&bytes[..cut]);
                let mut joined = head.clone();
                joined.push(&bytes[cut..length]);
                assert_eq!((head.as_slice(), &joined), (&bytes[..cut], &whole));
            }
        }
    }

    #[test]
    fn a_value_has_room_for_a_short_text() {
        assert!(size_of::<crate::Value>() <= 32);
    }
}
