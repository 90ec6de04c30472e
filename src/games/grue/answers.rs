//! Answers to the commands that cost no turn.

use super::advice::{Advice, Goal};
use super::gem::Gem;
use super::notes::Notes;
use super::par::Par;
use super::rules::{GEMS_NEEDED, World};
use super::score::Score;
use super::setup::Setup;
use super::{phrases, story, words};
use crate::games::{SHARED_COMMANDS, Text};
use crate::text::{counted, list};

pub(super) fn help() -> Text {
    let mut text = Text::default();
    for rule in phrases::RULES {
        text.say(rule).gap();
    }
    text.terms(words::COMMANDS.into_iter().chain(SHARED_COMMANDS));
    text.gap().say("Several commands can share a line: n, take, e.");
    text
}

pub(super) fn inventory(world: &World) -> Text {
    if world.carried.is_empty() {
        return "You have a lamp, and no gems.".into();
    }
    let kinds = Gem::all().rev().filter_map(|kind| {
        match world.carried.iter().filter(|&&gem| gem == kind).count() {
            0 => None,
            1 => Some(format!("{} ({})", kind.name(), kind.points())),
            count => Some(format!("{} ({count} at {})", kind.name(), kind.points())),
        }
    });
    let (gems, worth) = (counted(world.carried.len(), "gem"), Score::of(world).gems);
    format!("You have a lamp and {gems}, worth {worth}: {}.", list(kinds, "and")).into()
}

pub(super) fn score(world: &World) -> Text {
    format!(
        "Your score is {}, with {} of {GEMS_NEEDED} gems, after {} and {}. This is seed {}, on {}.",
        Score::of(world).total(),
        world.carried.len(),
        counted(world.turns as usize, "turn"),
        counted(world.deaths as usize, "death"),
        world.dice.seed(),
        Setup::of(world).terms(),
    )
    .into()
}

pub(super) fn par(world: &World) -> Text {
    let taken = world.turns;
    Text::from(match Par::of(world) {
        Some(Par { turns, .. }) => format!(
            "Par for this seed is {turns} turns, which is what a careful player takes with \
             middling luck. You have taken {taken}."
        ),
        None => "This seed has no par: the bot that sets it did not get home.".to_owned(),
    })
}

pub(super) fn smell(notes: &Notes) -> Text {
    Text::from(match notes.smells_grue {
        true => "You can smell the Grue! One corridor joins its room and yours.",
        false => "Damp stone and lamp oil. The Grue is at least two corridors away.",
    })
}

pub(super) fn hint(advice: Advice, world: &World, notes: &Notes) -> Text {
    Text::from(match advice {
        Advice::Take => "Take the gem.".to_owned(),
        Advice::Explore(way) => format!("Try {way}. If the door stays shut, you lose nothing."),
        Advice::Pounce(way) => {
            format!("Try {way}. The Grue may be behind that door, and it has a gem for you.")
        }
        Advice::Shelter(way) => {
            format!("Try {way}. You are about to rest, and that looks the safest place for it.")
        }
        Advice::Wander(way) => format!("Go {way}. A change of path may catch the Grue out."),
        Advice::Journey { way, goal, to, moves } => {
            let why = match goal {
                Goal::Dais => "The dais is",
                Goal::Gem => "You left a gem",
                Goal::UntriedDoor => "There is a door that you have not tried",
                Goal::PossibleLair => "The Grue could be",
            };
            let name = world.dungeon.name(notes.pages[to].sight.room);
            format!("Go {way}. {why} {} away, in {name}.", counted(moves, "move"))
        }
    })
}

/// The kind of gem that some words name.
fn kind_named(thing: &str) -> Option<Gem> {
    Gem::all().find(|gem| thing.split(' ').any(|word| word == gem.name()))
}

fn means_any_gem(thing: &str) -> bool {
    ["", "gem", "gems", "jewel", "it", "all", "everything"].contains(&thing)
}

/// Whether the room's description mentions a thing.
fn is_scenery(world: &World, thing: &str) -> bool {
    let noun = thing.rsplit(' ').next().unwrap_or(thing).trim_end_matches('s');
    let description = story::description(&world.dungeon, world.sight()).to_lowercase();
    let mut words = description.split(|c: char| !c.is_alphanumeric());
    !noun.is_empty() && words.any(|word| word.trim_end_matches('s') == noun)
}

/// Why a thing cannot be taken, unless it means whatever gem may lie here.
pub(super) fn objection_to_taking(world: &World, thing: &str) -> Option<Text> {
    let sight = world.sight();
    Some(match kind_named(thing) {
        _ if means_any_gem(thing) => return None,
        Some(kind) if sight.gem == Some(kind) => return None,
        Some(kind) => format!("There is no {} here to take.", kind.name()).into(),
        None if is_scenery(world, thing) || (thing == "dais" && sight.has_dais) => {
            "It would only slow you down. Nothing but gems will get you home.".into()
        }
        None => "You see nothing like that to take.".into(),
    })
}

pub(super) fn examine(world: &World, thing: &str) -> Text {
    let sight = world.sight();
    let mut in_reach = sight.gem.iter().chain(&world.carried);
    let is_meant = |&&gem: &&Gem| means_any_gem(thing) || kind_named(thing) == Some(gem);
    let is_named = |names: &[&str]| thing.split(' ').any(|word| names.contains(&word));
    if thing.is_empty() {
        "Examine what?".into()
    } else if let Some(gem) = in_reach.find(is_meant) {
        format!("It is {}, worth {}.", gem.looks(), gem.points()).into()
    } else if sight.has_dais && is_named(&["dais", "socket", "sockets"]) {
        let missing = GEMS_NEEDED.saturating_sub(world.carried.len());
        format!("It hums with the way home, and wants {}.", counted(missing, "more gem")).into()
    } else if let Some((_, looks)) = phrases::FIXTURES.iter().find(|(names, _)| is_named(names)) {
        Text::from(*looks)
    } else if is_scenery(world, thing) {
        "A closer look does not make it any more reassuring.".into()
    } else {
        "You see nothing like that here.".into()
    }
}
