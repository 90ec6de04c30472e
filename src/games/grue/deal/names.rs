//! What dealt rooms are called, and how they look. The words are in `words.json`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::games::Dice;

/// Any mood must read well with any place.
#[derive(Deserialize)]
struct Words {
    titles: Vec<String>,
    moods: Vec<Phrase>,
    places: Vec<Phrase>,
}

/// Half of a name, and half of a description.
#[derive(Deserialize)]
struct Phrase {
    word: String,
    sentence: String,
}

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    serde_json::from_str(include_str!("words.json")).expect("the built-in words are sound")
});

pub(super) struct NamedRoom {
    pub(super) name: String,
    pub(super) description: String,
}

pub(super) fn title(dice: &mut Dice) -> &'static str {
    &WORDS.titles[dice.below(WORDS.titles.len())]
}

/// Each mood with each place, once. No word comes twice until its list is used up.
pub(super) fn rooms(dice: &mut Dice) -> impl Iterator<Item = NamedRoom> + use<> {
    let (moods, places) = (dice.shuffled(&WORDS.moods), dice.shuffled(&WORDS.places));
    (0..moods.len() * places.len()).map(move |index| {
        let (round, place) = (index / places.len(), index % places.len());
        let (mood, place) = (moods[(place + round) % moods.len()], places[place]);
        NamedRoom {
            name: format!("{} {}", mood.word, place.word),
            description: format!("{} {}", place.sentence, mood.sentence),
        }
    })
}
