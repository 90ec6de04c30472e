//! A hash of a set of targets that follows the set one change at a time (Zobrist hashing).

use std::hash::{DefaultHasher, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    /// Adds a target that the set lacked, or takes out one that it had.
    pub(crate) fn flip(&mut self, target: u32) {
        let mut hasher = DefaultHasher::new();
        hasher.write_u32(target);
        self.0 ^= hasher.finish();
    }
}
