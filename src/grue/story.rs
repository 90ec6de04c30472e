//! Events, told as they happen.

use super::chart::doors_of;
use super::dungeon::Dungeon;
use super::notes::Notes;
use super::phrases;
use super::rules::{Difficulty, Event, GEMS_NEEDED, Sight, World};
use super::score::Score;
use crate::play::{Dice, Text, Tone};
use crate::render::counted;

/// Tells the events of one command.
pub(super) struct Teller<'a> {
    /// As it stands after all of them.
    pub(super) world: &'a World,
    pub(super) flavour: &'a mut Dice,
    pub(super) text: Text,
}

impl Teller<'_> {
    /// Tells an event that the notes have not yet learnt.
    pub(super) fn tell(&mut self, event: Event, notes: &Notes) {
        let is_new = |sight: Sight| notes.page_of(sight.room).is_none();
        match event {
            Event::Woke(sight) => room(&mut self.text, &self.world.dungeon, sight, is_new(sight)),
            Event::DoorShut(way) => {
                let refusal = self.any(&phrases::SHUT_DOORS);
                self.text.say(format!("The {way} door {refusal}"));
            }
            Event::Walked {
                way,
                arrival,
                sight,
            } => {
                let corridor = self.any(&phrases::CORRIDORS);
                let door = match arrival {
                    Some(wall) => format!("come in by the {wall} door"),
                    None => "drop in through a hatch".to_owned(),
                };
                self.text.say(format!(
                    "You go {way}, {corridor}, and {door}. The way back seals behind you."
                ));
                room(&mut self.text, &self.world.dungeon, sight, is_new(sight));
            }
            Event::Startled(gem) => {
                let (startle, looks) = (self.any(&phrases::STARTLES), gem.looks());
                self.text.gap().say_in(Tone::Magenta, startle);
                let prize = format!(
                    "It has dropped {looks}, worth {}. You pocket it.",
                    gem.points()
                );
                self.text.say_in(Tone::Green, prize);
            }
            Event::Took(gem) => {
                let taken = format!("You take the {}, worth {}.", gem.name(), gem.points());
                self.text.say_in(Tone::Green, taken);
            }
            Event::NothingToTake => _ = self.text.say("There is no gem here to take."),
            Event::Rested => {
                let rest = match notes.smells_grue {
                    true => self.any(&phrases::TENSE_RESTS),
                    false => self.any(&phrases::CALM_RESTS),
                };
                self.text.gap().say_in(Tone::Blue, rest);
            }
            Event::Eaten { gems_lost } => self.death(gems_lost),
            Event::WentHome => {
                self.text.gap().say_in(Tone::Cyan, phrases::HOMECOMING);
                self.text.gap().append(ending(self.world));
            }
            Event::Sniffed(_) => {}
        }
    }

    /// Ends a rest that was spent within smell of the Grue, and survived.
    pub(super) fn reprieve(&mut self) {
        let reprieve = self.any(&phrases::REPRIEVES);
        self.text.say_in(Tone::Blue, reprieve);
    }

    fn death(&mut self, gems_lost: usize) {
        let death = self.any(&phrases::DEATHS);
        self.text.gap().say_in(Tone::Red, death);
        self.text
            .gap()
            .say_in(Tone::Red, "*** You have been eaten by the Grue ***");
        let loss = match gems_lost {
            0 => "You had no gems to lose.".to_owned(),
            lost => format!("The Grue keeps your {}.", counted(lost, "gem")),
        };
        let awakening = self.any(&phrases::AWAKENINGS);
        self.text.gap().say(format!("{awakening} {loss}"));
    }

    fn any(&mut self, phrases: &[&'static str]) -> &'static str {
        phrases[self.flavour.below(phrases.len())]
    }
}

pub(super) fn title(world: &World) -> Text {
    let (mut text, difficulty) = (Text::default(), world.difficulty.name());
    match &world.dungeon.title {
        Some(title) => text.say_in(Tone::Bold, format!("GRUE: {title}")),
        None => text.say_in(Tone::Bold, "GRUE"),
    };
    let seed = world.dice.seed();
    text.say_in(Tone::Dim, format!("Difficulty {difficulty}, seed {seed}."));
    text
}

/// A room's own description, or else a stock one that is always the same for that room.
pub(super) fn description(dungeon: &Dungeon, sight: Sight) -> &str {
    let stock = phrases::BARE_ROOMS[sight.room.index() % phrases::BARE_ROOMS.len()];
    dungeon.description(sight.room).unwrap_or(stock)
}

pub(super) fn room(text: &mut Text, dungeon: &Dungeon, sight: Sight, in_full: bool) {
    text.gap().say_in(Tone::Bold, dungeon.name(sight.room));
    if in_full {
        for paragraph in crate::formats::text::lines(description(dungeon, sight).trim()) {
            text.say(paragraph.replace('\t', " "));
        }
    }
    if sight.has_dais {
        let dais = "A glowing dais stands in the centre, with five empty sockets round its rim.";
        text.say_in(Tone::Cyan, dais);
    }
    if let Some(gem) = sight.gem {
        text.say_in(Tone::Green, format!("A gem lies here: {}.", gem.looks()));
    }
}

/// What to know before the next move: what is near, which ways lead on, and how long there is.
pub(super) fn bearings(text: &mut Text, world: &World, notes: &Notes) {
    text.gap();
    if notes.smells_grue {
        let smell = phrases::SMELLS[(world.turns % phrases::SMELLS.len() as u64) as usize];
        text.say_in(
            Tone::Yellow,
            format!("You can smell the Grue! It is nearby. {smell}"),
        );
    }
    if world.carried.len() >= GEMS_NEEDED {
        text.say_in(Tone::Cyan, "The gems are humming. Get to the dais!");
    }
    text.say(doors_of(&world.dungeon, notes, notes.here));
    let (tone, rest) = match world.turns_before_rest() {
        1 => (
            Tone::Yellow,
            "One more move, then you must rest.".to_owned(),
        ),
        moves => (Tone::Dim, format!("{moves} moves before you rest.")),
    };
    let (turn, gems) = (world.turns + 1, world.carried.len());
    text.say_in(
        tone,
        format!("Turn {turn}. Gems: {gems} of {GEMS_NEEDED}. {rest}"),
    );
}

pub(super) fn ending(world: &World) -> Text {
    let (mut text, score) = (Text::default(), Score::of(world));
    text.say_in(Tone::Bold, "*** You are home. You have won ***");
    let mut parts = vec![format!(
        "{} for {}",
        score.gems,
        counted(world.carried.len(), "gem")
    )];
    for (points, why) in [
        (score.swiftness, "swiftness"),
        (score.never_eaten, "never being eaten"),
    ] {
        parts.extend((points > 0).then(|| format!("{points} for {why}")));
    }
    let rank = match score.rank() {
        (rank, Some(next)) => format!("{rank} (the next is at {next})"),
        (rank, None) => format!("{rank} (there is none higher)"),
    };
    let (seed, difficulty) = (world.dice.seed(), world.difficulty.name());
    text.gap().terms([
        (
            "Score:",
            &*format!("{} ({})", score.total(), parts.join(", ")),
        ),
        ("Rank:", &rank),
        ("Turns:", &world.turns.to_string()),
        ("Deaths:", &world.deaths.to_string()),
        ("Seed:", &format!("{seed}, on {difficulty}")),
    ]);
    let dare = match world.difficulty {
        Difficulty::Easy => "\"restart medium\" for a harder one, ",
        Difficulty::Medium => "\"restart hard\" for a harder one, ",
        Difficulty::Hard => "",
    };
    text.gap().say(format!(
        "Type \"restart\" for a new game, {dare}\"restart {seed}\" to better this one, or \"quit\"."
    ));
    text
}
