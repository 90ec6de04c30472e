//! The source of chance in heuristics and cuts.

/// Seeded, and the same on every platform, so that a proof always comes with the same route.
pub(super) type Random = rand_chacha::ChaCha8Rng;
