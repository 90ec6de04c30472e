//! Chance that falls the same way on every platform, and that a save can hold.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seed that the player did not choose is below this: short enough to pass on to a friend.
pub(crate) const SHORT_SEEDS: usize = 1_000_000;

/// A stream of random choices. Each takes one 64-bit word of ChaCha8, by arithmetic that is
/// written out here because `rand` may change its own between releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub(crate) struct Dice {
    position: Position,
    words: ChaCha8Rng,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Position {
    seed: u64,
    stream: u64,
    rolls: u64,
}

impl Dice {
    /// Streams of one seed are independent.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        Self::from(Position { seed, stream, rolls: 0 })
    }

    pub(crate) fn seed(&self) -> u64 {
        self.position.seed
    }

    /// A number from 0 up to `count`, which is left out. A count of 0 gives 0.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.position.rolls = self.position.rolls.wrapping_add(1);
        ((u128::from(self.words.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of the items, or `None` if there are none.
    pub(crate) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count))
    }

    /// The items in a random order, by Fisher and Yates's method.
    pub(crate) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

impl From<Position> for Dice {
    fn from(position: Position) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&position.seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(position.stream);
        words.set_word_pos(2 * u128::from(position.rolls));
        Self { position, words }
    }
}

impl From<Dice> for Position {
    fn from(dice: Dice) -> Self {
        dice.position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(dice: &mut Dice) -> [usize; 40] {
        std::array::from_fn(|_| dice.below(1000))
    }

    #[test]
    fn seed_zero_follows_the_published_chacha8_key_stream() {
        // With a key and nonce of zeros, that stream begins 3e 00 ef 2f 89 5f 40 d6.
        assert_eq!(Dice::new(0, 0).below(1 << 16), 0xd640);
    }

    #[test]
    fn saved_dice_go_on_where_they_stopped_and_streams_differ() {
        let mut dice = Dice::new(7, 1);
        assert_ne!(rolls(&mut dice), rolls(&mut Dice::new(7, 0)));
        let saved = serde_json::to_string(&dice).unwrap();
        assert_eq!(saved, r#"{"seed":7,"stream":1,"rolls":40}"#);
        let mut restored = serde_json::from_str(&saved).unwrap();
        assert_eq!(rolls(&mut restored), rolls(&mut dice));
    }
}
