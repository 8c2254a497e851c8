//! Values as text.

use bstr::BString;

use crate::Value;

pub fn plain(value: &Value) -> BString {
    format!("{:?}", value.data).into()
}
