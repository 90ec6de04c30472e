//! A bot that follows every hint, for judging how hard a dungeon is.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::advice::advise;
use super::dungeon::Dungeon;
use super::notes::Notes;
use super::rules::{Difficulty, World};
use crate::graph::Search;
use crate::text::counted;

pub(crate) const MAX_GAMES: u32 = 1_000_000;
/// Death never ends a game, so the bot gives up after this many turns.
const MAX_TURNS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Report {
    pub(super) games: usize,
    pub(super) won: usize,
    pub(super) won_without_dying: usize,
    pub(super) median_turns: u64,
    pub(super) median_deaths: u64,
    difficulty: Difficulty,
    first_seed: u64,
}

struct Ending {
    is_won: bool,
    turns: u64,
    deaths: u64,
}

/// Plays the games of consecutive seeds, on all cores. The report does not depend on their number.
pub(crate) fn simulate(
    dungeon: &Arc<Dungeon>,
    difficulty: Difficulty,
    first_seed: u64,
    games: u32,
) -> Report {
    let seeds = (0..games).into_par_iter().map(|game| first_seed.wrapping_add(game.into()));
    let endings: Vec<Ending> =
        seeds.map(|seed| play(World::new(Arc::clone(dungeon), difficulty, seed))).collect();
    let median = |figure: fn(&Ending) -> u64| {
        let mut figures: Vec<u64> = endings.iter().map(figure).collect();
        figures.sort_unstable();
        figures.get(figures.len() / 2).copied().unwrap_or(0)
    };
    let wins = endings.iter().filter(|ending| ending.is_won);
    Report {
        games: endings.len(),
        won: wins.clone().count(),
        won_without_dying: wins.filter(|ending| ending.deaths == 0).count(),
        median_turns: median(|ending| ending.turns),
        median_deaths: median(|ending| ending.deaths),
        difficulty,
        first_seed,
    }
}

fn play(mut world: World) -> Ending {
    let (mut notes, mut search) = (Notes::default(), Search::default());
    let mut events = Vec::from(world.first_events());
    while !world.is_won() && world.turns < MAX_TURNS {
        events.drain(..).for_each(|event| notes.learn(event));
        let advice = advise(&mut notes, (&world).into(), &mut search);
        world.act(advice.action(), &mut events);
    }
    Ending { is_won: world.is_won(), turns: world.turns, deaths: world.deaths }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count| format!("{:.1}% ({count})", 100.0 * count as f64 / self.games as f64);
        let (games, difficulty) = (counted(self.games, "game"), self.difficulty.name());
        writeln!(out, "The bot played {games} on {difficulty}, from seed {}.", self.first_seed)?;
        writeln!(out, "Won:               {}", share(self.won))?;
        writeln!(out, "Won without dying: {}", share(self.won_without_dying))?;
        writeln!(out, "Median turns:      {}", self.median_turns)?;
        writeln!(out, "Median deaths:     {}", self.median_deaths)?;
        match self.games - self.won {
            0 => Ok(()),
            lost => writeln!(out, "It gave up {} after {MAX_TURNS} turns.", counted(lost, "game")),
        }
    }
}
