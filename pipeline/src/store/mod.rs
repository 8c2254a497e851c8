//! The output folder, and the files in it that one run leaves for the next.

mod conflicts;
mod layout;
mod manifest;
pub mod memo;
mod notes;
mod output;
mod ownership;
pub mod shard;
mod suites;

pub use self::memo::{MEMOS, Memo, Memos};
pub use self::notes::Notes;
pub use self::output::{Output, SUITE_FOLDER};
pub use self::ownership::ensure_same_source;
pub use self::suites::{Suites, suite_path};
