//! What each kind of lot is called, on the map, at the prompt and in a sentence.

use super::model::{Ground, Lot, Structure};

/// A road over water.
pub(super) const BRIDGE: char = '=';

impl Lot {
    pub(super) fn symbol(self) -> char {
        match (self.kind, self.ground) {
            (Some(_), Ground::Water) => BRIDGE,
            (Some(kind), _) => kind.symbol(),
            (None, ground) => ground.symbol(),
        }
    }

    /// The lot that a symbol stands for, with nobody in it.
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        let (ground, kind) = match Structure::from_symbol(symbol) {
            Some(kind) => (Ground::Open, Some(kind)),
            None if symbol == BRIDGE => (Ground::Water, Some(Structure::Road)),
            None => (Ground::ALL.into_iter().find(|ground| ground.symbol() == symbol)?, None),
        };
        Some(Self { ground, kind, residents: 0 })
    }
}

impl Ground {
    pub(super) const ALL: [Self; 4] = [Self::Open, Self::Water, Self::Rock, Self::Park];

    pub(super) fn symbol(self) -> char {
        ['V', '~', '^', '*'][self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["vacant", "water", "rock", "park"][self as usize]
    }
}

impl Structure {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Residential => 'R',
            Self::Commercial => 'C',
            Self::Industrial => 'I',
            Self::Civic => 'G',
            Self::Road => '|',
        }
    }

    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.symbol() == symbol)
    }

    pub(super) fn name(self) -> &'static str {
        self.words()[0]
    }

    /// What a sentence calls one of them.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Civic => "civic building",
            Self::Road => "road",
            _ => self.words()[2],
        }
    }

    /// The words that name it in a command: its name first, then its shortest.
    pub(super) fn words(self) -> &'static [&'static str] {
        match self {
            Self::Residential => &["residential", "r", "home", "homes", "house", "houses"],
            Self::Commercial => &["commercial", "c", "shop", "shops"],
            Self::Industrial => &["industrial", "i", "factory", "factories", "industry"],
            Self::Civic => &["civic", "g", "government"],
            Self::Road => &["road", "|", "roads", "street"],
        }
    }
}
