//! Long lists in JSON. A tree of values takes ten times the memory of its text, so each row is made as it is written.

use serde::{Serialize, Serializer};

pub(crate) struct Rows<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Rows<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
