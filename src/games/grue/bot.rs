//! A player who knows only what the notes hold, for `--simulate` and for par.

use super::advice::{Care, Status, advise};
use super::notes::Notes;
use super::rules::World;
use crate::graph::Search;

/// With lives unlimited nothing else ends a game, so the bot gives up after this many turns.
pub(super) const MAX_TURNS: u64 = 10_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bot {
    pub(super) care: Care,
    /// Decides which door is tried first. That of `hint` is 0.
    pub(super) habit: u64,
}

impl Bot {
    /// Plays until the game is over, or has lasted `most_turns`.
    pub(super) fn play(self, world: &mut World, most_turns: u64) {
        let (mut notes, mut search) = (Notes::default(), Search::default());
        let mut events = Vec::from(world.first_events());
        while !world.is_over() && world.turns < most_turns {
            events.drain(..).for_each(|event| notes.learn(event));
            let advice = advise(&mut notes, Status::of(world, self.habit), self.care, &mut search);
            world.act(advice.action(), &mut events);
        }
    }
}
