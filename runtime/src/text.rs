//! The bytes of a CTRL string.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::{cmp, fmt};

use bstr::BStr;
use triomphe::Arc;

/// As many bytes as fit in a value beside their count.
const ROOM: usize = 22;

/// A short text is held in place and costs no allocation. A long one is shared, and copied on write.
#[derive(Clone, PartialEq, Eq)]
pub struct Text(Storage);

/// The length alone decides the variant, and unused bytes are 0, so equal texts have equal storage.
#[derive(Clone, PartialEq, Eq)]
enum Storage {
    Short { length: u8, bytes: [u8; ROOM] },
    Long(Arc<Vec<u8>>),
}

impl Text {
    #[inline]
    pub(crate) fn new(source: &[u8]) -> Text {
        if source.len() > ROOM {
            return Text(Storage::Long(Arc::new(source.to_vec())));
        }
        let mut bytes = [0; ROOM];
        bytes[..source.len()].copy_from_slice(source);
        Text(Storage::Short { length: source.len() as u8, bytes })
    }

    /// `spare` is the room to leave for what may be appended next.
    #[inline]
    pub(crate) fn joined(head: &[u8], tail: &[u8], spare: usize) -> Text {
        let length = head.len() + tail.len();
        if length > ROOM {
            let mut bytes = Vec::with_capacity(length + spare);
            bytes.extend_from_slice(head);
            bytes.extend_from_slice(tail);
            return Text(Storage::Long(Arc::new(bytes)));
        }
        let mut bytes = [0; ROOM];
        bytes[..head.len()].copy_from_slice(head);
        bytes[head.len()..length].copy_from_slice(tail);
        Text(Storage::Short { length: length as u8, bytes })
    }

    /// The bytes of a long text that nothing else shares.
    #[inline]
    pub(crate) fn growable(&mut self) -> Option<&mut Vec<u8>> {
        match &mut self.0 {
            Storage::Short { .. } => None,
            Storage::Long(bytes) => Arc::get_mut(bytes),
        }
    }

    pub(crate) fn make_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Short { length, bytes } => &mut bytes[..usize::from(*length)],
            Storage::Long(bytes) => Arc::make_mut(bytes).as_mut_slice(),
        }
    }

    #[inline]
    pub(crate) fn allocation(&self) -> Option<&Arc<Vec<u8>>> {
        match &self.0 {
            Storage::Short { .. } => None,
            Storage::Long(bytes) => Some(bytes),
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match &self.0 {
            Storage::Short { length, bytes } => &bytes[..usize::from(*length)],
            Storage::Long(bytes) => bytes,
        }
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Text {
        Text::new(&[])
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
                assert_eq!(Text::joined(&bytes[..cut], &bytes[cut..length], cut), whole);
            }
        }
    }

    #[test]
    fn a_value_has_room_for_a_short_text() {
        assert!(size_of::<crate::Value>() <= 32);
    }
}
