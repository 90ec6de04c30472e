//! Events, told as they happen.

use super::chart::doors_of;
use super::dungeon::Dungeon;
use super::inquest::{self, Sign};
use super::notes::{Notes, Tried};
use super::rules::{Event, GEMS_NEEDED, REST_EVERY, Sight, World};
use super::setup::{Setup, counted_lives};
use super::{ending, phrases};
use crate::games::{Text, Tone};
use crate::graph::Room;
use crate::map::Direction;
use crate::text::{counted, lines};

/// Tells the events of one command, and has the notes learn them. `world` is as they left it.
pub(super) fn tell(events: &[Event], world: &World, notes: &mut Notes) -> Text {
    let (text, smelt_before) = (Text::default(), notes.smells_grue);
    let mut teller = Teller { world, text, sign: Sign::before(events, notes) };
    for &event in events {
        teller.tell(event, notes);
        notes.learn(event);
    }
    if let [.., Event::Sniffed(true), Event::Rested, Event::Sniffed(_)] = events {
        let reprieve = teller.in_turn(&phrases::REPRIEVES, world.turns / REST_EVERY);
        teller.text.say_in(Tone::Blue, reprieve);
    }
    if let Some(Event::Sniffed(_)) = events.last() {
        let whiff = (!smelt_before).then(|| teller.in_turn(&phrases::SMELLS, world.turns));
        bearings(&mut teller.text, world, notes, whiff);
    }
    teller.text
}

struct Teller<'a> {
    world: &'a World,
    text: Text,
    /// What to blame, should this command end in a death.
    sign: Sign,
}

impl Teller<'_> {
    /// Tells an event that the notes have not yet learnt.
    fn tell(&mut self, event: Event, notes: &Notes) {
        let world = self.world;
        let is_new = |sight: Sight| notes.page_of(sight.room).is_none();
        match event {
            Event::Woke(sight) => room(&mut self.text, &world.dungeon, sight, is_new(sight)),
            Event::DoorShut(way) => self.shut_door(way, notes),
            Event::Walked { way, arrival, sight } => {
                self.corridor(way, arrival, notes);
                room(&mut self.text, &world.dungeon, sight, is_new(sight));
            }
            Event::Startled(gem) => {
                let startle = self.in_turn(&phrases::STARTLES, world.turns);
                self.text.gap().say_in(Tone::Magenta, startle);
                let (looks, points) = (gem.looks(), gem.points());
                let prize = format!("It has dropped {looks}, worth {points}. You pocket it.");
                self.text.say_in(Tone::Green, prize);
            }
            Event::Took(gem) => {
                let taken = format!("You take the {}, worth {}.", gem.name(), gem.points());
                self.text.say_in(Tone::Green, taken);
            }
            Event::NothingToTake => _ = self.text.say("There is no gem here to take."),
            Event::Rested => {
                let rests: &[&str] = match notes.smells_grue {
                    true => &phrases::TENSE_RESTS,
                    false => &phrases::CALM_RESTS,
                };
                let rest = self.in_turn(rests, world.turns / REST_EVERY);
                self.text.gap().say_in(Tone::Blue, rest);
            }
            Event::Eaten { from, way, gems_lost } => self.death(from, way, gems_lost, notes),
            Event::WentHome => {
                self.text.gap().say_in(Tone::Cyan, phrases::HOMECOMING);
                self.text.gap().append(ending::victory(world));
            }
            Event::Sniffed(_) => {}
        }
    }

    fn shut_door(&mut self, way: Direction, notes: &Notes) {
        let refusal = match notes.pages[notes.here].door(way) {
            Tried::NotYet => self.in_turn(&phrases::SHUT_DOORS, self.world.turns + way as u64),
            _ => "still will not open.",
        };
        self.text.say(format!("The {way} door {refusal}"));
    }

    /// A corridor, like a room, is described only the first time.
    fn corridor(&mut self, way: Direction, arrival: Option<Direction>, notes: &Notes) {
        let corridor = self.in_turn(&phrases::CORRIDORS, self.world.turns);
        let walk = match (notes.pages[notes.here].door(way), arrival) {
            (Tried::NotYet, Some(wall)) => format!(", {corridor}, and come in by the {wall} door"),
            (Tried::NotYet, None) => format!(", {corridor}, and drop in through a hatch"),
            _ => String::new(),
        };
        self.text.say(format!("You go {way}{walk}. The corridor seals behind you."));
    }

    fn death(&mut self, from: Room, way: Direction, gems_lost: usize, notes: &Notes) {
        let death = self.in_turn(&phrases::DEATHS, self.world.deaths);
        self.text.gap().say_in(Tone::Red, death);
        self.text.gap().say_in(Tone::Red, "*** You have been eaten by the Grue ***");
        self.text.gap().say(inquest::origin(from, way, &self.world.dungeon, notes));
        self.text.gap().say(self.sign.lesson(&self.world.dungeon, notes));
        if self.world.is_lost() {
            self.text.gap().say_in(Tone::Red, phrases::LAST_DEATH);
            self.text.gap().append(ending::defeat(self.world));
            return;
        }
        let loss = match gems_lost {
            0 => "You had no gems to lose.".to_owned(),
            lost => format!("You have lost {}.", counted(lost, "gem")),
        };
        let awakening = self.in_turn(&phrases::AWAKENINGS, self.world.deaths);
        let lives = self.world.lives_left().map(counted_lives);
        let lives = lives.map_or(String::new(), |left| format!(" You have {left} left."));
        self.text.gap().say(format!("{awakening} {loss}{lives}"));
    }

    /// Phrases take turns, from a place that the seed sets. Unlike dice, that seldom repeats one
    /// at once, and a new phrase can never change how a seed plays.
    fn in_turn(&self, phrases: &[&'static str], count: u64) -> &'static str {
        phrases[(self.world.dice.seed().wrapping_add(count) % phrases.len() as u64) as usize]
    }
}

pub(super) fn title(world: &World) -> Text {
    let (mut text, terms) = (Text::default(), Setup::of(world).terms());
    match &world.dungeon.title {
        Some(title) => text.say_in(Tone::Bold, format!("GRUE: {title}")),
        None => text.say_in(Tone::Bold, "GRUE"),
    };
    let seed = world.dice.seed();
    text.say_in(Tone::Dim, format!("Difficulty {terms}, seed {seed}."));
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
        for paragraph in lines(description(dungeon, sight)) {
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
pub(super) fn bearings(text: &mut Text, world: &World, notes: &Notes, whiff: Option<&str>) {
    text.gap();
    if notes.smells_grue {
        let whiff = whiff.unwrap_or_default();
        text.say_in(Tone::Yellow, format!("You can smell the Grue! It is nearby. {whiff}"));
    }
    if world.carried.len() >= GEMS_NEEDED {
        text.say_in(Tone::Cyan, "The gems are humming. Get to the dais!");
    }
    text.say(doors_of(&world.dungeon, notes, notes.here));
    let (tone, rest) = match world.turns_before_rest() {
        1 => (Tone::Yellow, "One more move, then you must rest.".to_owned()),
        moves => (Tone::Dim, format!("{moves} moves before you rest.")),
    };
    let (turn, gems) = (world.turns + 1, world.carried.len());
    let lives = world.lives_left().map_or(String::new(), |left| format!(" Lives: {left}."));
    text.say_in(tone, format!("Turn {turn}. Gems: {gems} of {GEMS_NEEDED}.{lives} {rest}"));
}
