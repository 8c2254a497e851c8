//! The little state that operators, conversions and built-ins share during one run.

use crate::xml_document::Document;
use crate::{Fault, Limit, Limits, Outcome, Value};

#[derive(Debug)]
pub struct Context {
    /// Behaviours that the manual leaves open and that were relied on since the interpreter last looked.
    pub assumed: Vec<&'static str>,
    /// Lines written by `DebugN` and its kin, or `None` to drop them.
    pub log: Option<Vec<u8>>,
    /// What `getLastError` of a pure built-in has to report.
    pub last_errors: Vec<Value>,
    /// The most bytes in one string or blob, and the most elements in one array.
    pub size_limit: usize,
    /// Work done inside built-ins since the interpreter last looked, in steps.
    pub work: u64,
    /// Bytes taken that `work` may not account for.
    pub allocated: u64,
    /// The XML documents by their numbers; `None` once closed.
    pub documents: Vec<Option<Document>>,
    /// Whether mappings are walked from their last key.
    pub reverses_mappings: bool,
}

impl Default for Context {
    fn default() -> Self {
        Context {
            assumed: Vec::new(),
            log: None,
            last_errors: Vec::new(),
            size_limit: Limits::SCRIPT.size,
            work: 0,
            allocated: 0,
            documents: Vec::new(),
            reverses_mappings: false,
        }
    }
}

impl Context {
    /// Notes that the result rests on something that the manual does not settle, such as `substr past the end`.
    pub fn assume(&mut self, what: &'static str) {
        if !self.assumed.contains(&what) {
            self.assumed.push(what);
        }
    }

    /// To be called before a string or array grows to `size`.
    #[inline]
    pub(crate) fn allow_size(&mut self, size: usize) -> Outcome<()> {
        if size > self.size_limit { Err(Fault::Limit(Limit::Size)) } else { Ok(()) }
    }

    /// To be called by a search that may look at the same bytes again and again, with how many it has looked at.
    pub(crate) fn allow_effort(&mut self, bytes: u64) -> Outcome<()> {
        self.allow_size((bytes / 16) as usize)
    }
}
