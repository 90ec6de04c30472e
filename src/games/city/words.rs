//! What each kind of lot is called, on the map, at the prompt and in a sentence.

use super::model::{Lot, Structure};

pub(super) const VACANT: char = 'V';

impl Lot {
    pub(super) fn symbol(self) -> char {
        self.kind.map_or(VACANT, Structure::symbol)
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
