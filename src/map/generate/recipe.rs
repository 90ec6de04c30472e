//! What a maze is made from.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Everything that decides a maze.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The chance that a wall left by the carving is opened too.
    pub(crate) loops: f64,
    /// The chance that a passage on a loop is one-way.
    pub(crate) one_way: f64,
    pub(crate) objects: usize,
    /// Fewer than there are rooms.
    pub(crate) locks: usize,
    pub(crate) seed: u64,
}

/// Each choice has its own random stream, so that asking for more of one leaves the rest alone.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Carving,
    Loops,
    OneWay,
    Objects,
    Locks,
    Keys,
}

impl Recipe {
    pub(super) fn random(&self, stream: Stream) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(stream as u64);
        random
    }
}
