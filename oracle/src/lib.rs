//! Expected results, stored suites, rendered tests and confidence.

pub mod confidence;
pub mod mutation;
pub mod native;
mod observe;
pub mod render;
pub mod suite;

pub use observe::difference::Mismatch;
pub use observe::footprint::{Executed, Footprint};
pub use observe::record::{Unusable, observe};
pub use observe::replay::{Replay, replay, replay_traced};
pub use observe::unasserted::unasserted;
pub use suite::digest;
pub use suite::fingerprint::{Fingerprints, own_hash};
pub use suite::names::RESULT;
