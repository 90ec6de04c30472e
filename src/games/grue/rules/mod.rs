//! The nine rules: an action in, events out.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dungeon::Dungeon;
use super::gem::Gem;
use crate::games::Dice;
use crate::graph::{Room, Search};
use crate::map::Direction;

pub(super) const GEMS_NEEDED: usize = 5;
/// Every turn whose number is a multiple of this is a rest.
pub(super) const REST_EVERY: u64 = 5;
/// The streams of a seed's dice. Each use has its own, so that none can change how another falls.
const RULES_STREAM: u64 = 0;
pub(super) const NEXT_SEED_STREAM: u64 = 1;
pub(super) const LAYOUT_STREAM: u64 = 2;
pub(super) const NAMES_STREAM: u64 = 3;
pub(super) const FIRST_SPARE_STREAM: u64 = 1 << 32;

/// How many gems lie about at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    pub(super) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub(super) fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    pub(super) fn scattered_gems(self, rooms: usize) -> usize {
        (rooms * [5, 2, 0][self as usize]).div_ceil(9)
    }
}

/// What a turn can be spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Go(Direction),
    Take,
}

/// What the player can see of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sight {
    pub(super) room: Room,
    pub(super) gem: Option<Gem>,
    pub(super) has_dais: bool,
}

/// Something that the player notices. No event gives away more than that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The player appears in a room, at the start or after dying.
    Woke(Sight),
    DoorShut(Direction),
    Walked {
        way: Direction,
        arrival: Option<Direction>,
        sight: Sight,
    },
    /// The Grue was in the room. It fled, and the player has its gem.
    Startled(Gem),
    Took(Gem),
    NothingToTake,
    /// Whether the Grue can be smelt, now that someone has moved.
    Sniffed(bool),
    Rested,
    /// The Grue came in from a room, by a corridor that leaves it that way.
    Eaten {
        from: Room,
        way: Direction,
        gems_lost: usize,
    },
    WentHome,
}

/// The whole truth about one game.
#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) dungeon: Arc<Dungeon>,
    pub(super) difficulty: Difficulty,
    pub(super) dice: Dice,
    pub(super) player: Room,
    pub(super) grue: Room,
    pub(super) carried: Vec<Gem>,
    /// For each room, the gem on its floor.
    pub(super) lying: Vec<Option<Gem>>,
    /// The turns gone by, rests included.
    pub(super) turns: u64,
    pub(super) deaths: u64,
    /// The death that ends the game, if any does.
    pub(super) lives: Option<u64>,
    pub(super) search: Search,
}

impl World {
    /// Places the player, the Grue and the gems, in time linear in the dungeon's size.
    pub(super) fn new(dungeon: Arc<Dungeon>, difficulty: Difficulty, seed: u64) -> Self {
        let mut dice = Dice::new(seed, RULES_STREAM);
        let player =
            (dungeon.start).unwrap_or_else(|| any_room_but(dungeon.dais, &dungeon, &mut dice));
        let mut search = Search::default();
        let grue = lair(player, &dungeon, &mut search, &mut dice);
        Self {
            lying: scatter(dungeon.room_count(), difficulty, &mut dice),
            carried: Vec::new(),
            turns: 0,
            deaths: 0,
            lives: None,
            dungeon,
            difficulty,
            dice,
            player,
            grue,
            search,
        }
    }

    /// What the player notices on arriving in the dungeon.
    pub(super) fn first_events(&self) -> [Event; 2] {
        [Event::Woke(self.sight()), Event::Sniffed(self.smells_grue())]
    }

    /// Plays an action, and the rest that may follow it. Once the game is over, nothing happens.
    pub(super) fn act(&mut self, action: Action, events: &mut Vec<Event>) {
        if self.is_over() {
            return;
        }
        let took_a_turn = match action {
            Action::Go(way) => self.go(way, events),
            Action::Take => self.take(events),
        };
        if !took_a_turn {
            return;
        }
        self.turns += 1;
        if self.is_won() {
            return events.push(Event::WentHome);
        }
        events.push(Event::Sniffed(self.smells_grue()));
        if self.turns_before_rest() == 0 {
            self.rest(events);
            events.extend((!self.is_lost()).then(|| Event::Sniffed(self.smells_grue())));
        }
    }

    pub(super) fn is_won(&self) -> bool {
        self.player == self.dungeon.dais && self.carried.len() >= GEMS_NEEDED
    }

    pub(super) fn lives_left(&self) -> Option<u64> {
        self.lives.map(|lives| lives.saturating_sub(self.deaths))
    }

    pub(super) fn is_lost(&self) -> bool {
        self.lives_left() == Some(0)
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_won() || self.is_lost()
    }

    pub(super) fn turns_before_rest(&self) -> u64 {
        REST_EVERY - 1 - self.turns % REST_EVERY
    }

    pub(super) fn smells_grue(&self) -> bool {
        self.dungeon.are_adjacent(self.player, self.grue)
    }

    pub(super) fn sight(&self) -> Sight {
        self.sight_of(self.player)
    }

    pub(super) fn sight_of(&self, room: Room) -> Sight {
        Sight { room, gem: self.lying[room.index()], has_dais: room == self.dungeon.dais }
    }

    fn go(&mut self, way: Direction, events: &mut Vec<Event>) -> bool {
        let Some(next) = self.dungeon.beyond(self.player, way) else {
            events.push(Event::DoorShut(way));
            return false;
        };
        events.push(Event::Walked {
            way,
            arrival: self.dungeon.arrival(self.player, way, next),
            sight: self.sight_of(next),
        });
        self.player = next;
        if next == self.grue {
            let gem = Gem::random(&mut self.dice);
            self.carried.push(gem);
            let beyond = self.dungeon.corridors.neighbours(next).iter().copied();
            let refuge = self.dice.pick(beyond.filter(|&room| room != next));
            self.grue = refuge.expect("a dungeon has no dead end");
            events.push(Event::Startled(gem));
        }
        true
    }

    fn take(&mut self, events: &mut Vec<Event>) -> bool {
        let gem = self.lying[self.player.index()].take();
        self.carried.extend(gem);
        events.push(gem.map_or(Event::NothingToTake, Event::Took));
        gem.is_some()
    }

    fn rest(&mut self, events: &mut Vec<Event>) {
        self.turns += 1;
        events.push(Event::Rested);
        // Searched backwards from the player, the room before the Grue's is its next step.
        let (ways_in, grue) = (&self.dungeon.corridors_reversed, self.grue);
        (self.search).nearest(ways_in, [self.player], |_| true, |room, _| room == grue);
        self.grue = (self.search.previous(grue)).expect("every room reaches every other");
        if self.grue == self.player {
            let gems_lost = self.carried.drain(..).len();
            self.deaths += 1;
            let way = self.dungeon.way(grue, self.player).expect("it came by a corridor");
            events.push(Event::Eaten { from: grue, way, gems_lost });
            if !self.is_lost() {
                self.player = any_room_but(self.grue, &self.dungeon, &mut self.dice);
                events.push(Event::Woke(self.sight()));
            }
        }
    }
}

/// A room with the longest way to the player: of several, one out of smell if there is any.
fn lair(player: Room, dungeon: &Dungeon, search: &mut Search, dice: &mut Dice) -> Room {
    search.flood(&dungeon.corridors_reversed, [player]);
    let remoteness = |room| (search.distance(room), !dungeon.are_adjacent(room, player));
    let rooms = dungeon.corridors.rooms();
    let most = rooms.clone().map(remoteness).max();
    let remotest = rooms.filter(|&room| Some(remoteness(room)) == most);
    dice.pick(remotest).expect("some room is the remotest")
}

fn any_room_but(left_out: Room, dungeon: &Dungeon, dice: &mut Dice) -> Room {
    let index = dice.below(dungeon.room_count() - 1);
    Room::new(index + usize::from(index >= left_out.index()))
}

/// Chooses rooms evenly in one pass: each has the chance of gems left over rooms left.
fn scatter(rooms: usize, difficulty: Difficulty, dice: &mut Dice) -> Vec<Option<Gem>> {
    let mut gems_left = difficulty.scattered_gems(rooms);
    let floor = |rooms_left| {
        (gems_left > 0 && dice.below(rooms_left) < gems_left).then(|| {
            gems_left -= 1;
            Gem::random(dice)
        })
    };
    (1..=rooms).rev().map(floor).collect()
}
