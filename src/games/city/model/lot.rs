//! One square of the map.

use super::rules::BRIDGE_PRICE;
use super::{Money, Structure};

/// What a lot is by nature. Outside a scenario, all of them are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ground {
    #[default]
    Open,
    Water,
    Rock,
    Park,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lot {
    pub(crate) ground: Ground,
    pub(crate) kind: Option<Structure>,
    pub(crate) residents: u8,
}

impl Lot {
    pub(crate) fn is_home(self) -> bool {
        self.kind == Some(Structure::Residential)
    }

    /// Whether any building could go up on it.
    pub(crate) fn is_vacant(self) -> bool {
        self.kind.is_none() && self.ground == Ground::Open
    }

    /// What it costs to build on this ground, if that can be done at all.
    pub(crate) fn price_of(self, kind: Structure) -> Option<Money> {
        match (self.ground, kind) {
            (Ground::Open, _) => Some(kind.price()),
            (Ground::Water, Structure::Road) => Some(BRIDGE_PRICE),
            _ => None,
        }
    }

    /// The same ground, with something new on it or nothing.
    pub(super) fn with(self, kind: Option<Structure>) -> Self {
        Self { kind, residents: 0, ..self }
    }
}
