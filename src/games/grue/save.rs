//! What a save holds. Rooms are numbered from 1, in the order of the dungeon's list.
//! Version 1 lacks `lives`, `sniffs` and `dealt`, and their defaults are its game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::deal::MOST_ROOMS_DEALT;
use super::dungeon::{Dungeon, WALLS, add_room};
use super::gem::Gem;
use super::notes::{Notes, Page, Tried};
use super::rules::{Difficulty, REST_EVERY, World};
use crate::formats::Header;
use crate::games::Dice;
use crate::graph::{Room, Search};
use crate::map::RawBuilder;

/// Beyond any real game, and far enough from overflow to play on.
const MAX_TURNS: u64 = 1 << 53;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    difficulty: Difficulty,
    dice: Dice,
    turns: u64,
    deaths: u64,
    lives: Option<u64>,
    player: u32,
    grue: u32,
    carried: Vec<Gem>,
    lying: Vec<LyingGem>,
    found: Vec<FoundRoom>,
    #[serde(default)]
    sniffs: Vec<Sniff>,
    dungeon: SavedDungeon,
}

#[derive(Debug, Serialize, Deserialize)]
struct LyingGem {
    room: u32,
    gem: Gem,
}

#[derive(Debug, Serialize, Deserialize)]
struct FoundRoom {
    room: u32,
    /// For the north, east, south and west doors.
    tried: [bool; 4],
    /// Whether the Grue is known not to be there.
    clear: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Sniff {
    room: u32,
    smelt: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedDungeon {
    title: Option<String>,
    dais: u32,
    start: Option<u32>,
    #[serde(default)]
    dealt: bool,
    rooms: Vec<SavedRoom>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedRoom {
    name: String,
    /// Where the north, east, south and west doors lead.
    doors: [Option<u32>; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

fn number(room: Room) -> u32 {
    room.index() as u32 + 1
}

fn room_numbered(number: u32, rooms: usize) -> Result<Room, String> {
    let index = (number as usize).checked_sub(1).filter(|&index| index < rooms);
    index.map(Room::new).ok_or_else(|| format!("its dungeon has no room {number}"))
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

impl Saved {
    pub(super) fn of(world: &World, notes: &Notes) -> Self {
        let lying = (1..).zip(&world.lying);
        let found = notes.pages.iter().enumerate().map(|(page, note)| FoundRoom {
            room: number(note.sight.room),
            tried: WALLS.map(|wall| note.door(wall) != Tried::NotYet),
            clear: notes.is_clear(page),
        });
        let sniff = |&(page, smelt): &(Page, bool)| Sniff {
            room: number(notes.pages[page].sight.room),
            smelt,
        };
        Self {
            difficulty: world.difficulty,
            dice: world.dice.clone(),
            turns: world.turns,
            deaths: world.deaths,
            lives: world.lives,
            player: number(world.player),
            grue: number(world.grue),
            carried: world.carried.clone(),
            lying: (lying.filter_map(|(room, &gem)| Some(LyingGem { room, gem: gem? }))).collect(),
            found: found.collect(),
            sniffs: notes.sniffs.iter().map(sniff).collect(),
            dungeon: SavedDungeon::of(&world.dungeon),
        }
    }

    /// Refuses any state that the rules could not go on from.
    pub(super) fn restore(self) -> Result<(World, Notes), String> {
        let dungeon = self.dungeon.into_dungeon()?;
        let rooms = dungeon.room_count();
        let mut lying = vec![None; rooms];
        for LyingGem { room, gem } in self.lying {
            lying[room_numbered(room, rooms)?.index()] = Some(gem);
        }
        let world = World {
            dungeon: Arc::new(dungeon),
            difficulty: self.difficulty,
            dice: self.dice,
            player: room_numbered(self.player, rooms)?,
            grue: room_numbered(self.grue, rooms)?,
            carried: self.carried,
            lying,
            turns: self.turns,
            deaths: self.deaths,
            lives: self.lives,
            search: Search::default(),
        };
        require(world.player != world.grue, "the player and the Grue share a room")?;
        require(!world.is_over(), "its game is already over")?;
        let is_possible = world.turns < MAX_TURNS && world.turns_before_rest() > 0;
        require(is_possible, "no game stops at its number of turns")?;
        require(world.deaths <= world.turns, "it has more deaths than turns")?;
        let mut notes = notes_of(&self.found, &world)?;
        require(
            self.sniffs.len() as u64 <= REST_EVERY,
            "it has more sniffs than moves between rests",
        )?;
        for Sniff { room, smelt } in self.sniffs {
            let page = notes.page_of(room_numbered(room, rooms)?);
            notes.sniffs.push((page.ok_or("the player sniffed in a room never found")?, smelt));
        }
        Ok((world, notes))
    }
}

fn notes_of(found: &[FoundRoom], world: &World) -> Result<Notes, String> {
    let mut notes = Notes::default();
    for (page, entry) in found.iter().enumerate() {
        let room = room_numbered(entry.room, world.dungeon.room_count())?;
        require(notes.find(world.sight_of(room)) == page, "a room was found twice")?;
    }
    for (page, entry) in found.iter().enumerate() {
        let room = notes.pages[page].sight.room;
        for (way, _) in WALLS.into_iter().zip(entry.tried).filter(|&(_, tried)| tried) {
            let tried = match world.dungeon.beyond(room, way).map(|next| notes.page_of(next)) {
                None => Tried::Shut,
                Some(next) => Tried::Opened(next.ok_or("a door led to a room never found")?),
            };
            notes.record(page, way, tried);
        }
        if entry.clear {
            notes.mark_clear(page);
        }
    }
    notes.here = (notes.page_of(world.player)).ok_or("the player is in a room never found")?;
    notes.smells_grue = world.smells_grue();
    Ok(notes)
}

impl SavedDungeon {
    fn of(dungeon: &Dungeon) -> Self {
        let rooms = dungeon.corridors.rooms().map(|room| SavedRoom {
            name: dungeon.name(room).into_owned(),
            doors: WALLS.map(|way| dungeon.beyond(room, way).map(number)),
            description: dungeon.description(room).map(str::to_owned),
        });
        Self {
            title: dungeon.title.clone(),
            dais: number(dungeon.dais),
            start: dungeon.start.map(number),
            dealt: dungeon.is_dealt,
            rooms: rooms.collect(),
        }
    }

    fn into_dungeon(self) -> Result<Dungeon, String> {
        let checked = |number| room_numbered(number, self.rooms.len()).map(|_| number);
        let mut builder = RawBuilder::default();
        for (number, saved) in (1..).zip(&self.rooms) {
            for &next in saved.doors.iter().flatten() {
                checked(next)?;
            }
            add_room(&mut builder, number, &saved.name, saved.description.as_deref(), saved.doors);
        }
        let header = Header {
            dais: Some(checked(self.dais)?.to_string()),
            start: self.start.map(checked).transpose()?.map(|number| number.to_string()),
            title: self.title,
            ..Header::default()
        };
        let is_dealable = self.rooms.len() <= MOST_ROOMS_DEALT;
        require(!self.dealt || is_dealable, "no dungeon so large is dealt")?;
        let mut dungeon = Dungeon::new(builder.build().0, header).map_err(|it| it.to_string())?;
        dungeon.is_dealt = self.dealt;
        Ok(dungeon)
    }
}
