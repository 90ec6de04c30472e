//! What a game is worth.

use super::rules::World;

/// Getting home earns this, less a point for each turn.
const SWIFTNESS: u64 = 100;
const NEVER_EATEN: u64 = 50;

/// The parts of a score. The two bonuses come only with getting home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Score {
    pub(super) gems: u64,
    pub(super) swiftness: u64,
    pub(super) never_eaten: u64,
}

impl Score {
    pub(super) fn of(world: &World) -> Self {
        let bonus = |points| if world.is_won() { points } else { 0 };
        Self {
            gems: world.carried.iter().map(|gem| gem.points()).sum(),
            swiftness: bonus(SWIFTNESS.saturating_sub(world.turns)),
            never_eaten: bonus(if world.deaths == 0 { NEVER_EATEN } else { 0 }),
        }
    }

    pub(super) fn total(self) -> u64 {
        self.gems + self.swiftness + self.never_eaten
    }
}
