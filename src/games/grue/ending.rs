//! The last screen of a game, won or lost.

use super::par::Par;
use super::rules::{Difficulty, World};
use super::score::Score;
use super::setup::Setup;
use crate::games::{Text, Tone};
use crate::text::counted;

pub(super) fn victory(world: &World) -> Text {
    let (mut text, score) = (Text::default(), Score::of(world));
    text.say_in(Tone::Bold, "*** You are home. You have won ***");
    let mut parts = vec![format!("{} for {}", score.gems, counted(world.carried.len(), "gem"))];
    for (points, why) in [(score.swiftness, "swiftness"), (score.never_eaten, "never being eaten")]
    {
        parts.extend((points > 0).then(|| format!("{points} for {why}")));
    }
    let par = Par::of(world);
    let rank = match par.unwrap_or(Par::set_by_player(world.turns)).rank(world.turns) {
        (rank, _) if par.is_none() => rank.to_owned(),
        (rank, Some(next)) => format!("{rank} (the next is at {next} turns or fewer)"),
        (rank, None) => format!("{rank} (there is none higher)"),
    };
    let par = match par.map(|par| (par.turns, par.turns.abs_diff(world.turns))) {
        None => "none: the bot that sets it did not get home".to_owned(),
        Some((par, 0)) => format!("{par} (you are level)"),
        Some((par, gap)) if world.turns < par => format!("{par} (you are {gap} under)"),
        Some((par, gap)) => format!("{par} (you are {gap} over)"),
    };
    text.gap().terms([
        ("Score:", &*format!("{} ({})", score.total(), parts.join(", "))),
        ("Rank:", &rank),
        ("Turns:", &world.turns.to_string()),
        ("Par:", &par),
        ("Deaths:", &world.deaths.to_string()),
        ("Seed:", &seed(world)),
    ]);
    let dare = match world.difficulty {
        Difficulty::Easy => "\"restart medium\" for a harder one, ",
        Difficulty::Medium => "\"restart hard\" for a harder one, ",
        Difficulty::Hard => "",
    };
    text.gap().say(invitation(world, dare, "better this one"));
    text
}

pub(super) fn defeat(world: &World) -> Text {
    let mut text = Text::default();
    text.say_in(Tone::Bold, "*** That was your last life. You have lost ***");
    let par = Par::of(world).map(|par| par.turns.to_string());
    text.gap().terms([
        ("Score:", &*Score::of(world).total().to_string()),
        ("Turns:", &world.turns.to_string()),
        ("Par:", par.as_deref().unwrap_or("none")),
        ("Deaths:", &world.deaths.to_string()),
        ("Seed:", &seed(world)),
    ]);
    text.gap().say(invitation(world, "", "try this one again"));
    text
}

fn seed(world: &World) -> String {
    format!("{}, on {}", world.dice.seed(), Setup::of(world).terms())
}

fn invitation(world: &World, dare: &str, replay: &str) -> String {
    let (seed, next) = (world.dice.seed(), if world.dungeon.is_dealt { "dungeon" } else { "game" });
    format!("Type \"restart\" for a new {next}, {dare}\"restart {seed}\" to {replay}, or \"quit\".")
}
