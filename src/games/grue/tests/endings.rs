//! Lives, par and rank.

use super::{answers, begin, dealt, default_dungeon, dungeon_from, follow_hint, plain};
use crate::games::grue::gem::Gem;
use crate::games::grue::par::Par;
use crate::games::grue::score::Score;
use crate::games::grue::{Difficulty, Setup, ending};
use crate::games::{Game, Style, write_save};

#[test]
fn lives_change_nothing_until_the_last_is_gone_and_then_nothing_moves() {
    let endless = plain(&default_dungeon(), Difficulty::Hard);
    let [mut mortal, mut endless] =
        [Setup { lives: Some(2), ..endless.clone() }, endless].map(|setup| begin(&setup, 3));
    let mut said = String::new();
    for way in ["n", "e", "s", "w", "s"].into_iter().cycle() {
        said += &answers(&mut mortal, way);
        answers(&mut endless, way);
        let [mortal, endless] = [&mortal, &endless].map(|it| &it.game().world);
        assert_eq!((mortal.turns, mortal.grue), (endless.turns, endless.grue));
        if endless.deaths == 2 {
            break;
        }
    }
    assert!(said.contains("Lives: 1.") && said.contains("You have lost ***"), "{said}");
    assert!(endless.game().is_under_way() && !mortal.game().is_under_way());
    let before = write_save(mortal.game());
    assert_eq!(answers(&mut mortal, "n\ntake\nhint").matches("no lives left").count(), 3);
    assert_eq!(write_save(mortal.game()), before);
    assert!(answers(&mut mortal, "restart").contains("Lives: 2."));
}

#[test]
fn restart_deals_the_dungeon_of_its_seed() {
    let mut session = begin(&dealt(20, Some(3)), 1);
    answers(&mut session, "restart 2\nyes");
    assert_eq!(write_save(session.game()), write_save(begin(&dealt(20, Some(3)), 2).game()));
}

#[test]
fn par_belongs_to_the_seed_and_not_to_how_it_is_played() {
    let par = |seed| Par::of(&dealt(20, None).world(seed)).unwrap();
    let mut session = begin(&dealt(20, Some(9)), 4);
    for _ in 0..30 {
        follow_hint(&mut session);
    }
    assert_eq!(Par::of(&session.game().world), Some(par(4)));
    assert!((0..5).any(|seed| par(seed).turns != par(4).turns));
}

#[test]
fn farming_gems_raises_the_score_and_lowers_the_rank() {
    let finish = |gems, turns| {
        let mut world = plain(&default_dungeon(), Difficulty::Medium).world(2);
        (world.player, world.carried, world.turns) =
            (world.dungeon.dais, vec![Gem::Opal; gems], turns);
        (Score::of(&world).total(), ending::victory(&world).render(Style::PLAIN))
    };
    let [(swift, swift_ending), (farmed, farmed_ending)] = [finish(5, 11), finish(60, 401)];
    assert_eq!((swift, farmed), (239, 1250));
    assert!(swift_ending.contains("That Which Grues Fear") && farmed_ending.contains("Leftovers"));
}

#[test]
fn a_dungeon_that_the_bot_cannot_finish_has_no_par_and_still_has_an_ending() {
    // The dais is a whole lap away.
    let rooms = (0..12_000).map(|id| format!(r#"{{"id": {id}, "east": {}}}"#, (id + 1) % 12_000));
    let rooms = Vec::from_iter(rooms).join(",");
    let ring = dungeon_from(&format!(r#"{{"start": 1, "dais": 0, "rooms": [{rooms}]}}"#)).unwrap();
    let mut world = plain(&ring, Difficulty::Hard).world(0);
    (world.player, world.carried, world.turns) = (ring.dais, vec![Gem::Opal; 5], 15_001);
    let said = ending::victory(&world).render(Style::PLAIN);
    assert!(said.contains("Par:     none") && said.contains("Gem Snatcher\n"), "{said}");
}
