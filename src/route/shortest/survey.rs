//! Measures the [`Table`]: one search from each stop, in parallel.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::stops::{Stop, Stops};
use super::table::{NO_WAY, Table};
use super::watch::Watch;
use crate::map::{Door, Room, Search};

/// With so few stops, keeping the way between each two costs less than searching again.
const MOST_STOPS_WITH_WAYS: usize = 24;
/// Rooms searched by one parallel job, so that a small map is not worth a thread.
const ROOMS_PER_JOB: usize = 100_000;

pub(super) struct Survey {
    pub(super) table: Table,
    ways: HashMap<(Room, Room), Vec<Door>>,
}

impl Survey {
    /// `None` if the watch ends it first.
    pub(super) fn take(stops: &Stops<'_, '_>, watch: &Watch<'_>) -> Option<Self> {
        let surveyor = Surveyor::new(stops);
        let width = stops.rooms.len() + 1;
        let mut costs = Vec::with_capacity(width * width);
        costs.resize(stops.rooms.len() * width, NO_WAY);
        // Fresh memory is slow, so finished searches are handed on.
        let idle = Mutex::new(Vec::<Search>::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let rows = costs.par_chunks_mut(width).enumerate();
        let rows = rows
            .with_min_len(ROOMS_PER_JOB / stops.map.room_count() + 1)
            .with_max_len(1);
        let ways = rows.map(|(stop, row)| {
            let mut search = idle().pop().unwrap_or_default();
            let ways = (!watch.is_over()).then(|| surveyor.measure(&mut search, stop as Stop, row));
            idle().push(search);
            ways
        });
        let ways = ways
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        let table = Table::new(costs, stops.groups.clone(), stops.fixed_cost());
        Some(Self { table, ways })
    }

    pub(super) fn way(&self, from: Room, to: Room) -> Option<Vec<Door>> {
        self.ways.get(&(from, to)).cloned()
    }
}

struct Surveyor<'s> {
    stops: &'s Stops<'s, 's>,
    goals: FixedBitSet,
    goal_count: usize,
}

impl<'s> Surveyor<'s> {
    fn new(stops: &'s Stops<'s, 's>) -> Self {
        let mut goals = FixedBitSet::with_capacity(stops.map.room_count());
        let rooms = stops.rooms[1..].iter().chain(&stops.plan.errand.end);
        goals.extend(rooms.map(|room| room.index()));
        Self {
            stops,
            goal_count: goals.count_ones(..),
            goals,
        }
    }

    fn measure(
        &self,
        search: &mut Search,
        stop: Stop,
        row: &mut [i32],
    ) -> Vec<((Room, Room), Vec<Door>)> {
        let (stops, from) = (self.stops, self.stops.room(stop));
        let mut unseen = self.goal_count;
        let is_last = |room: Room, _| {
            unseen -= usize::from(self.goals.contains(room.index()));
            unseen == 0
        };
        search.nearest(stops.graph(), [from], |room| stops.may_enter(room), is_last);
        let distance = |room| search.distance(room).map_or(NO_WAY, |cost| cost as i32);
        for (cost, &room) in row.iter_mut().zip(&stops.rooms).skip(1) {
            *cost = distance(room);
        }
        row[stops.rooms.len()] = stops
            .plan
            .errand
            .end
            .map_or(-stops.saving(stop) as i32, distance);
        if stops.rooms.len() > MOST_STOPS_WITH_WAYS {
            return Vec::new();
        }
        let goals = stops.rooms[1..].iter().chain(&stops.plan.errand.end);
        goals
            .map(|&to| ((from, to), search.way_to(stops.graph(), to)))
            .collect()
    }
}
