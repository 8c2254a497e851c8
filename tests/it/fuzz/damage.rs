//! Seeded damage to good input.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What means something to one parser or another, with `|` between.
const SPLINTERS: &str = "{|}|(|)|[|]|\"|'|/*|//|;|\n|\r|\t| |\\|#|é|\u{130}|<|::|:|?|,|~|`|.|..|/|%|*|-|=|@|0|0x|1e999|\
    2147483648|-9223372036854775808|18446744073709551615| class A {| else | const | E |&#10;|<![CDATA[|LANG:1 9 ";

pub struct Damage {
    pub random: ChaCha8Rng,
    /// What this round has made, to be shown if it fails.
    made: Vec<Vec<u8>>,
}

impl Damage {
    pub fn bytes(&mut self, original: &str) -> Vec<u8> {
        let (mut bytes, random) = (original.as_bytes().to_vec(), &mut self.random);
        for _ in 0..random.random_range(1..5) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..12));
            let place = random.random_range(0..=bytes.len());
            let (range, replacement) = match random.random_range(0..24) {
                0 => (start..bytes.len(), Vec::new()),
                1 => (start..start, bytes[start..end].repeat(random.random_range(0..300))),
                2..5 => (start..start, vec![random.random()]),
                5..10 => (start..end, Vec::new()),
                10..14 => (place..place, bytes[start..end].to_vec()),
                kind => {
                    let splinter = *Vec::from_iter(SPLINTERS.split('|')).choose(random).unwrap();
                    (start..if kind < 17 { end } else { start }, splinter.into())
                }
            };
            bytes.splice(range, replacement);
        }
        self.made.push(bytes.clone());
        bytes
    }

    pub fn text(&mut self, original: &str) -> String {
        String::from_utf8_lossy(&self.bytes(original)).into_owned()
    }
}

/// Tries so many rounds, and then goes on for as long as `FUZZ_SECONDS` says.
pub fn fuzz(rounds: u64, mut attempt: impl FnMut(&mut Damage)) {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut damage = Damage { random: ChaCha8Rng::seed_from_u64(1), made: Vec::new() };
    let mut done = 0;
    while done < rounds || Instant::now() < deadline {
        if panic::catch_unwind(AssertUnwindSafe(|| attempt(&mut damage))).is_err() {
            let inputs: Vec<_> = damage.made.iter().map(|bytes| bytes.escape_ascii().to_string()).collect();
            panic!("round {done} fails on:\n{}", inputs.join("\n"));
        }
        damage.made.clear();
        done += 1;
    }
    println!("{done} rounds");
}
