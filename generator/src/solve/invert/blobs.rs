//! Blobs.

use semipure_runtime::{Context, Data, Operation, builtins};

use super::{Inversion, Targets};

impl Inversion<'_> {
    pub(super) fn blob_length(&mut self, name: &str) -> Option<Targets> {
        let ("bloblen", Data::Blob(bytes)) = (name, &self.operands.first()?.data) else { return None };
        let padded = super::text::padded(bytes, self.wanted_integer()?.try_into().ok()?)?;
        Some(vec![(0, Data::Blob(padded.into()).into())])
    }

    pub(super) fn written_from_blob(&mut self, name: &str, context: &mut Context) -> Option<Targets> {
        let set = builtins::find("blobSetValue").filter(|_| name == "blobGetValue")?;
        let mut operands = self.operands.clone();
        operands[2] = crate::input::samples::coerce(&self.wanted, operands[2].ty())?;
        Some(vec![(0, Operation::Written(set, 0).apply(context, &mut operands).ok()?)])
    }
}
