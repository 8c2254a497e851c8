//! Expected results, stored suites, rendered tests and confidence.

pub mod confidence;
mod expression;
mod fingerprint;
mod footprint;
mod given;
pub mod mutation;
mod names;
pub mod native;
mod observe;
mod parts;
pub mod render;
mod replay;
pub mod suite;
mod title;

use sha2::{Digest, Sha256};

pub use fingerprint::{Fingerprints, own_hash};
pub use footprint::{Executed, Footprint};
pub use names::RESULT;
pub use observe::{Unusable, observe, unasserted};
pub use replay::{Mismatch, Replay, replay, replay_traced};

/// 32 hexadecimal digits that are the same on every machine.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = Sha256::digest(bytes);
    format!("{:032x}", hash.iter().take(16).fold(0, |number: u128, byte| number << 8 | u128::from(*byte)))
}
