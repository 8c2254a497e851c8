//! A table that threads fill on demand and read without locks.

use std::sync::OnceLock;

use semipure_purify::UNDECLARED;
use semipure_runtime::ModuleId;

pub(crate) struct LazyTable<T> {
    rows: boxcar::Vec<boxcar::Vec<OnceLock<Box<T>>>>,
}

impl<T> Default for LazyTable<T> {
    fn default() -> Self {
        LazyTable { rows: boxcar::Vec::new() }
    }
}

impl<T> LazyTable<T> {
    #[inline]
    pub(crate) fn get(&self, module: ModuleId, index: u32, make: impl FnOnce() -> T) -> &T {
        let row = if module == UNDECLARED { 0 } else { module.0 + 1 };
        grown(grown(&self.rows, row), index).get_or_init(|| Box::new(make()))
    }
}

#[inline]
fn grown<T: Default>(items: &boxcar::Vec<T>, index: u32) -> &T {
    loop {
        if let Some(item) = items.get(index as usize) {
            return item;
        }
        // Another thread may have claimed the place and not filled it yet.
        if items.count() <= index as usize {
            items.push(T::default());
        }
    }
}
