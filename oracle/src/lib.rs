//! Expected results, stored suites, rendered tests and confidence.

pub mod confidence;
pub mod mutation;
pub mod native;
mod observe;
pub mod render;
pub mod suite;

pub use observe::footprint::{Executed, Footprint};
pub use observe::record::{Unusable, observe, unasserted};
pub use observe::replay::{Mismatch, Replay, replay, replay_traced};
pub use suite::digest;
pub use suite::fingerprint::{Fingerprints, own_hash};
pub use suite::names::RESULT;
