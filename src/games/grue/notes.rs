//! What the player knows, learnt from events alone.

use super::dungeon::{WALLS, wall_index};
use super::rules::{Event, Sight};
use crate::graph::{Graph, Lists, Room};
use crate::map::Direction;

/// A found room's place in the notes, counted from 0 in the order of finding.
pub(super) type Page = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tried {
    NotYet,
    Shut,
    Opened(Page),
}

/// What is known of one room.
#[derive(Clone, Debug)]
pub(super) struct Note {
    pub(super) sight: Sight,
    doors: [Tried; 4],
    /// The rooms that are known to have a door to this one.
    pub(super) entrances: Vec<Page>,
    /// The last of the Grue's stays during which it was known not to be here.
    clear_during: u64,
}

impl Note {
    pub(super) fn doors(&self) -> impl Iterator<Item = (Direction, Tried)> + Clone + use<> {
        WALLS.into_iter().zip(self.doors)
    }

    pub(super) fn door(&self, way: Direction) -> Tried {
        wall_index(way).map_or(Tried::Shut, |wall| self.doors[wall])
    }

    /// The doors that opened, and where they led.
    pub(super) fn exits(&self) -> impl Iterator<Item = (Direction, Page)> + Clone + use<> {
        self.doors().filter_map(|(way, tried)| match tried {
            Tried::Opened(page) => Some((way, page)),
            _ => None,
        })
    }

    pub(super) fn leads_to(&self, page: Page) -> bool {
        self.doors.contains(&Tried::Opened(page))
    }

    pub(super) fn has_untried_door(&self) -> bool {
        self.doors.contains(&Tried::NotYet)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub(super) pages: Vec<Note>,
    pub(super) here: Page,
    pub(super) smells_grue: bool,
    /// The rooms stood in since the Grue last moved, in order, and whether it was smelt there.
    pub(super) sniffs: Vec<(Page, bool)>,
    page_by_room: Vec<Option<Page>>,
    /// How often the Grue has moved. Counting spares a pass over the pages at each move.
    grue_moves: u64,
    /// The opened doors as a graph of pages, if none has been opened since it was made.
    graph: Option<Graph>,
}

impl Notes {
    pub(super) fn learn(&mut self, event: Event) {
        match event {
            Event::Woke(sight) => self.here = self.find(sight),
            Event::DoorShut(way) => self.record(self.here, way, Tried::Shut),
            Event::Walked { way, sight, .. } => {
                let next = self.find(sight);
                self.record(self.here, way, Tried::Opened(next));
                self.here = next;
            }
            Event::Took(_) => self.pages[self.here].sight.gem = None,
            Event::Startled(_) | Event::Rested => {
                self.grue_moves += 1;
                self.sniffs.clear();
            }
            Event::Sniffed(smells_grue) => self.sniff(smells_grue),
            Event::NothingToTake | Event::Eaten { .. } | Event::WentHome => {}
        }
    }

    pub(super) fn page_of(&self, room: Room) -> Option<Page> {
        *self.page_by_room.get(room.index())?
    }

    /// The page of a room, which is added if it is new.
    pub(super) fn find(&mut self, sight: Sight) -> Page {
        let index = sight.room.index();
        if self.page_by_room.len() <= index {
            self.page_by_room.resize(index + 1, None);
        }
        *self.page_by_room[index].get_or_insert_with(|| {
            self.graph = None;
            self.pages.push(Note {
                sight,
                doors: [Tried::NotYet; 4],
                entrances: Vec::new(),
                clear_during: u64::MAX,
            });
            self.pages.len() - 1
        })
    }

    pub(super) fn record(&mut self, page: Page, way: Direction, tried: Tried) {
        let Some(wall) = wall_index(way) else { return };
        let was = std::mem::replace(&mut self.pages[page].doors[wall], tried);
        if let (Tried::NotYet, Tried::Opened(next)) = (was, tried) {
            self.pages[next].entrances.push(page);
            self.graph = None;
        }
    }

    /// Whether a known corridor joins two rooms, either way.
    pub(super) fn are_joined(&self, a: Page, b: Page) -> bool {
        self.pages[a].leads_to(b) || self.pages[b].leads_to(a)
    }

    /// Whether the Grue is known not to be in a room.
    pub(super) fn is_clear(&self, page: Page) -> bool {
        self.pages[page].clear_during == self.grue_moves
    }

    pub(super) fn mark_clear(&mut self, page: Page) {
        self.pages[page].clear_during = self.grue_moves;
    }

    /// The known doors as a graph whose rooms are pages, beside the notes that they came from.
    pub(super) fn with_graph(&mut self) -> (&Self, &Graph) {
        if self.graph.is_none() {
            let mut exits = Lists::default();
            for note in &self.pages {
                exits.push(note.exits().map(|(_, page)| Room::new(page)));
            }
            self.graph = Some(Graph::from_lists(exits, Vec::new()));
        }
        (self, self.graph.as_ref().expect("it was just made"))
    }

    fn sniff(&mut self, smells_grue: bool) {
        self.smells_grue = smells_grue;
        self.sniffs.push((self.here, smells_grue));
        self.mark_clear(self.here);
        if smells_grue {
            return;
        }
        for (_, page) in self.pages[self.here].exits() {
            self.mark_clear(page);
        }
        for entrance in 0..self.pages[self.here].entrances.len() {
            self.mark_clear(self.pages[self.here].entrances[entrance]);
        }
    }
}
