//! The kinds of gem, and what each is worth.

use serde::{Deserialize, Serialize};

use crate::games::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Gem {
    Garnet,
    Topaz,
    Opal,
    Sapphire,
    Ruby,
    Diamond,
}

struct Variety {
    gem: Gem,
    name: &'static str,
    points: u64,
    /// Of every twenty gems, how many are of this kind.
    share: usize,
    looks: &'static str,
}

#[rustfmt::skip]
const VARIETIES: [Variety; 6] = [
    Variety { gem: Gem::Garnet, name: "garnet", points: 10, share: 6, looks: "a garnet as dark as wine" },
    Variety { gem: Gem::Topaz, name: "topaz", points: 15, share: 5, looks: "a honey-coloured topaz" },
    Variety { gem: Gem::Opal, name: "opal", points: 20, share: 4, looks: "an opal full of slow fire" },
    Variety { gem: Gem::Sapphire, name: "sapphire", points: 30, share: 2, looks: "a sapphire as cold as a well" },
    Variety { gem: Gem::Ruby, name: "ruby", points: 40, share: 2, looks: "a ruby that beats like a heart" },
    Variety { gem: Gem::Diamond, name: "diamond", points: 75, share: 1, looks: "a diamond the size of an egg" },
];

impl Gem {
    /// Every kind, cheapest first.
    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> {
        VARIETIES.iter().map(|variety| variety.gem)
    }

    pub(super) fn random(dice: &mut Dice) -> Self {
        let bag = (VARIETIES.iter()).flat_map(|kind| std::iter::repeat_n(kind.gem, kind.share));
        dice.pick(bag).unwrap_or(Self::Garnet)
    }

    pub(super) fn name(self) -> &'static str {
        VARIETIES[self as usize].name
    }

    pub(super) fn points(self) -> u64 {
        VARIETIES[self as usize].points
    }

    /// The gem in a sentence: `a honey-coloured topaz`.
    pub(super) fn looks(self) -> &'static str {
        VARIETIES[self as usize].looks
    }
}
