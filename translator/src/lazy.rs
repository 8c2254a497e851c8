//! A table that threads fill on demand and read without locks.

use std::sync::OnceLock;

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
    pub(crate) fn get(&self, row: u32, column: u32, make: impl FnOnce() -> T) -> &T {
        grown(grown(&self.rows, row), column).get_or_init(|| Box::new(make()))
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
