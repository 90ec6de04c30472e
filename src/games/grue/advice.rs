//! A sensible next action, from the player's notes alone. `hint` says it, and the bot does it.

use super::dungeon::WALLS;
use super::notes::{Note, Notes, Page, Tried};
use super::rules::{Action, GEMS_NEEDED, World};
use crate::graph::{Room, Search};
use crate::map::Direction;

/// The figures on the player's status line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    gems: usize,
    turns: u64,
    is_rest_next: bool,
}

impl From<&World> for Status {
    fn from(world: &World) -> Self {
        Self {
            gems: world.carried.len(),
            turns: world.turns,
            is_rest_next: world.turns_before_rest() == 1,
        }
    }
}

/// What a journey through known doors is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Dais,
    Gem,
    UntriedDoor,
    PossibleLair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advice {
    Take,
    /// Try a door for the first time.
    Explore(Direction),
    /// The Grue is next door, and may be behind this one.
    Pounce(Direction),
    /// A rest is next, and this looks the safest place for it.
    Shelter(Direction),
    Journey {
        way: Direction,
        goal: Goal,
        to: Page,
        moves: usize,
    },
}

impl Advice {
    pub(super) fn action(self) -> Action {
        match self {
            Self::Take => Action::Take,
            Self::Explore(way)
            | Self::Pounce(way)
            | Self::Shelter(way)
            | Self::Journey { way, .. } => Action::Go(way),
        }
    }
}

pub(super) fn advise(notes: &mut Notes, status: Status, search: &mut Search) -> Advice {
    let plan = plan(notes, status, search);
    let ends_game = matches!(plan, Advice::Journey { goal: Goal::Dais, moves: 1, .. });
    if !status.is_rest_next || !notes.smells_grue || ends_game {
        return plan;
    }
    let risk_of_plan = match plan.action() {
        Action::Go(way) => risk(notes, notes.pages[notes.here].door(way)),
        Action::Take => None,
    };
    let risks = doors(notes, status).filter_map(|(way, tried)| Some((risk(notes, tried)?, way)));
    match risks.min_by_key(|&(risk, _)| risk) {
        Some((least, way)) if risk_of_plan != Some(least) => Advice::Shelter(way),
        _ => plan,
    }
}

/// What to do if rests were no danger.
fn plan(notes: &mut Notes, status: Status, search: &mut Search) -> Advice {
    let needs_gems = status.gems < GEMS_NEEDED;
    let untried = doors(notes, status).find(|&(_, tried)| tried == Tried::NotYet);
    let untried = untried.map(|(way, _)| way);
    if needs_gems && notes.pages[notes.here].sight.gem.is_some() {
        return Advice::Take;
    }
    if needs_gems && notes.smells_grue {
        let is_suspect = |tried| matches!(tried, Tried::Opened(page) if !notes.is_clear(page));
        let suspect = doors(notes, status).find(|&(_, tried)| is_suspect(tried));
        if let Some(way) = untried.or(suspect.map(|(way, _)| way)) {
            return Advice::Pounce(way);
        }
    }
    let prize = if needs_gems { Goal::Gem } else { Goal::Dais };
    (journey(notes, prize, search))
        .or(untried.map(Advice::Explore))
        .or_else(|| journey(notes, Goal::UntriedDoor, search))
        .or_else(|| journey(notes, Goal::PossibleLair, search))
        // The Grue is always in some room that is not clear, unless a save was edited.
        .unwrap_or(Advice::Explore(WALLS[0]))
}

/// This room's doors, in an order that changes with the turn so that no habit becomes a loop.
fn doors(notes: &Notes, status: Status) -> impl Iterator<Item = (Direction, Tried)> + use<> {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let first = (status.turns.wrapping_mul(GOLDEN_RATIO) >> 62) as usize;
    let doors = notes.pages[notes.here].doors();
    doors.cycle().skip(first).take(WALLS.len())
}

/// The first step of a shortest known way to the nearest other room that meets a goal.
fn journey(notes: &mut Notes, goal: Goal, search: &mut Search) -> Option<Advice> {
    let meets_goal = |notes: &Notes, page: Page| {
        let note: &Note = &notes.pages[page];
        page != notes.here
            && match goal {
                Goal::Dais => note.sight.has_dais,
                Goal::Gem => note.sight.gem.is_some(),
                Goal::UntriedDoor => note.has_untried_door(),
                Goal::PossibleLair => !notes.is_clear(page),
            }
    };
    if !(0..notes.pages.len()).any(|page| meets_goal(notes, page)) {
        return None;
    }
    let (notes, graph) = notes.with_graph();
    let is_goal = |room: Room, _| meets_goal(notes, room.index());
    let to = search.nearest(graph, [Room::new(notes.here)], |_| true, is_goal)?;
    let steps = search.way_to(to);
    let next = graph.destination(*steps.first()?).index();
    let (way, _) = (notes.pages[notes.here].exits()).find(|&(_, page)| page == next)?;
    Some(Advice::Journey { way, goal, to: to.index(), moves: steps.len() })
}

/// How dangerous it looks to rest behind a door while the Grue is next to this room: roughly,
/// the ways in which it could end up one corridor from there. `None` for a door that is shut.
fn risk(notes: &Notes, door: Tried) -> Option<usize> {
    const UNKNOWN: usize = 2;
    const LIKELY: usize = 3;
    let next = match door {
        Tried::Shut => return None,
        Tried::NotYet => return Some(UNKNOWN),
        Tried::Opened(next) => next,
    };
    let (here, there) = (&notes.pages[notes.here], &notes.pages[next]);
    let threat = |&page: &Page| {
        let is_next_door = here.leads_to(page) || notes.pages[page].leads_to(notes.here);
        let may_flee_to_it = !notes.is_clear(next) && there.leads_to(page);
        match (notes.is_clear(page), is_next_door) {
            _ if may_flee_to_it => LIKELY,
            (false, true) => LIKELY,
            (false, false) => usize::from(here.has_untried_door()),
            (true, _) => 0,
        }
    };
    Some(there.entrances.iter().map(threat).sum())
}
