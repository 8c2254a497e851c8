//! Blobs.

use semipure_runtime::{Context, Data, Operation, builtins};

use super::{Inversion, Targets};
use semipure_runtime::builtins::{Items, Meaning};

impl Inversion<'_> {
    pub(super) fn blob_length(&mut self, meaning: Meaning) -> Option<Targets> {
        let (Meaning::Length(Items::Blob), Data::Blob(bytes)) = (meaning, &self.operands.first()?.data) else {
            return None;
        };
        let padded = super::text::padded(bytes, self.wanted_integer()?.try_into().ok()?)?;
        Some(vec![(0, Data::Blob(padded.into()).into())])
    }

    pub(super) fn written_from_blob(&mut self, meaning: Meaning, context: &mut Context) -> Option<Targets> {
        if meaning != Meaning::ReadBlob {
            return None;
        }
        let set = builtins::with_meaning(Meaning::WriteBlob)?;
        let mut operands = self.operands.clone();
        operands[2] = crate::input::samples::coerce(&self.wanted, operands[2].ty())?;
        Some(vec![(0, Operation::Written(set, 0).apply(context, &mut operands).ok()?)])
    }
}
