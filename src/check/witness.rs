//! What walkthroughs have shown to be within reach.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::graph::Room;
use crate::problem::{Play, Problem, Route, Target};

pub(super) struct Witness<'p> {
    game: &'p Problem<'p>,
    reached: FxHashSet<Target>,
    /// The rooms where a player has been free to take things and walk on.
    roamed: FixedBitSet,
}

impl<'p> Witness<'p> {
    pub(super) fn new(game: &'p Problem<'p>) -> Self {
        let reached = game.held_at_start.iter().copied().map(Target::Collect).collect();
        let roamed = FixedBitSet::with_capacity(game.map.room_count());
        let mut witness = Self { game, reached, roamed };
        witness.look_around(&game.new_game());
        witness
    }

    pub(super) fn has_seen(&self, thing: Target) -> bool {
        self.reached.contains(&thing)
    }

    pub(super) fn watch(&mut self, route: &Route<'_>) {
        let mut play = self.game.new_game();
        for turn in route.turns() {
            let outcome = self.game.play(&mut play, turn).expect("a route keeps the rules");
            self.reached.extend(outcome.gained);
            self.look_around(&play);
        }
    }

    /// Adds what the player could reach from here without meeting any condition.
    fn look_around(&mut self, play: &Play) {
        let (map, puzzles) = (self.game.map, self.game.map.puzzles());
        self.reached.insert(Target::Visit(play.room()));
        let is_free =
            !self.game.has_won(play) && play.due().is_none() && !play.has_unexcused_drop();
        let mut open: Vec<Room> = Vec::from_iter(is_free.then_some(play.room()));
        while let Some(room) = open.pop() {
            if self.roamed.put(room.index()) {
                continue;
            }
            let loose = map.objects_in(room).iter().filter(|&&it| {
                !puzzles.traits(it).is_ignored && !puzzles.objects.contains_key(&(room, it))
            });
            self.reached.extend(loose.copied().map(Target::Collect).chain([Target::Visit(room)]));
            if !puzzles.winning_rooms.contains(&room) {
                let ways = map.doors(room).map(|door| (door, map.destination(door)));
                open.extend(
                    ways.filter(|it| puzzles.gates(it.0, it.1).next().is_none()).map(|it| it.1),
                );
            }
        }
    }
}
