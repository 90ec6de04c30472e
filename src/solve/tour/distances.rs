//! Measures the [`Table`]: one search from each stop, in parallel.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::stops::{Stop, Stops};
use super::table::{NO_WAY, Table};
use crate::graph::{Door, ROOMS_WORTH_A_THREAD, Room, Search};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::MOST_STOPS_WITH_WAYS;

pub(super) struct Distances {
    pub(super) table: Table,
    ways: HashMap<(Room, Room), Vec<Door>>,
}

impl Distances {
    /// `None` if the monitor ends it first.
    pub(super) fn measure(stops: &Stops<'_, '_>, monitor: &Monitor<'_>) -> Option<Self> {
        let width = stops.rooms.len() + 1;
        let mut costs = Vec::with_capacity(width * width);
        costs.resize(stops.rooms.len() * width, NO_WAY);
        // Fresh memory is slow, so finished searches are handed on.
        let idle = Mutex::new(Vec::<Search>::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let rows = costs.par_chunks_mut(width).enumerate();
        let rows = rows
            .with_min_len(ROOMS_WORTH_A_THREAD / stops.graph().room_count() + 1)
            .with_max_len(1);
        let ways = rows.map(|(stop, row)| {
            let mut search = idle().pop().unwrap_or_default();
            let ways = (!monitor.should_stop()).then(|| measure_row(stops, &mut search, stop, row));
            idle().push(search);
            ways
        });
        let ways = ways.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
        if stops.problem.is_symmetric() {
            for from in 2..stops.rooms.len() {
                (1..from).for_each(|to| costs[from * width + to] = costs[to * width + from]);
            }
        }
        if let ends @ [_, _, ..] = stops.problem.end_rooms() {
            let mut search = Search::default();
            search.flood(&stops.open_graph().reversed(), ends.iter().copied());
            for (row, &room) in costs.chunks_mut(width).zip(&stops.rooms) {
                row[width - 1] = search.distance(room).map_or(NO_WAY, |cost| cost as i32);
            }
        }
        let table = Table::new(costs, stops.groups.clone(), stops.fixed_cost());
        Some(Self { table, ways })
    }

    /// The doors from one room to another, if a search has passed that way, or back.
    pub(super) fn way(&self, stops: &Stops<'_, '_>, from: Room, to: Room) -> Option<Vec<Door>> {
        if let Some(way) = self.ways.get(&(from, to)) {
            return Some(way.clone());
        }
        let (graph, may_use) = (stops.graph(), |door| stops.may_use(door));
        let back = self.ways.get(&(to, from)).filter(|_| stops.problem.is_symmetric())?;
        let rooms: Vec<Room> =
            [to].into_iter().chain(back.iter().map(|&door| graph.destination(door))).collect();
        rooms.windows(2).rev().map(|pair| graph.door_between(pair[1], pair[0], may_use)).collect()
    }
}

/// Fills in one stop's row, but on a symmetric map only for the later stops.
fn measure_row(
    stops: &Stops<'_, '_>,
    search: &mut Search,
    stop: usize,
    row: &mut [i32],
) -> Vec<((Room, Room), Vec<Door>)> {
    let (graph, from, end) = (stops.graph(), stops.rooms[stop], stops.problem.sole_end());
    let first = if stops.problem.is_symmetric() { stop.max(1) } else { 1 };
    let goals = stops.rooms[first..].iter().copied().chain(end);
    let mut is_goal = FixedBitSet::with_capacity(graph.room_count());
    let mut unseen = goals.clone().filter(|room| !is_goal.put(room.index())).count();
    let is_last = |room: Room, _| {
        is_goal.contains(room.index()) && {
            unseen -= 1;
            unseen == 0
        }
    };
    let keeps_ways = stops.rooms.len() <= MOST_STOPS_WITH_WAYS;
    match keeps_ways {
        true => search.nearest(graph, [from], |door| stops.may_use(door), is_last),
        false => search.nearest(stops.open_graph(), [from], |_| true, is_last),
    };
    let distance = |room| search.distance(room).map_or(NO_WAY, |cost| cost as i32);
    for (cost, &room) in row.iter_mut().zip(&stops.rooms).skip(first) {
        *cost = distance(room);
    }
    row[stops.rooms.len()] = end.map_or(-stops.saving(stop as Stop) as i32, distance);
    let kept = goals.filter(|_| keeps_ways);
    kept.map(|to| ((from, to), search.way_to(to))).collect()
}
