//! The hash that stored files use.

use sha2::{Digest, Sha256};

/// Gives 32 hexadecimal digits that are the same on every machine.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = Sha256::digest(bytes);
    format!("{:032x}", hash.iter().take(16).fold(0, |number: u128, byte| number << 8 | u128::from(*byte)))
}
