//! Where two tours differ.

use rand::RngExt;

use super::links::{Links, NONE};
use crate::graph::Lists;
use crate::solve::random::Random;
use crate::solve::tour::stops::Stop;
use crate::solve::tour::table::Table;

/// Splits the legs that only one parent has into AB-cycles. From an AB-cycle's even places, the
/// next leg is the mother's, walked forward; from its odd places the father's, walked backward.
pub(super) fn ab_cycles(table: &Table, parents: [&Links; 2], random: &mut Random) -> Lists<Stop> {
    match table.is_symmetric() {
        true => undirected_cycles(parents, random),
        false => directed_cycles(parents),
    }
}

/// Each node has one way on, so there is nothing to choose.
fn directed_cycles([mother, father]: [&Links; 2]) -> Lists<Stop> {
    let mut is_left: Vec<bool> = mother.iter().zip(father).map(|(a, b)| a[1] != b[1]).collect();
    let (mut ab_cycles, mut ab_cycle) = (Lists::default(), Vec::new());
    for first in 0..mother.len() {
        let mut node = first;
        while std::mem::take(&mut is_left[node]) {
            let next = mother[node][1];
            ab_cycle.extend([node as Stop, next]);
            node = father[next as usize][0] as usize;
        }
        if !ab_cycle.is_empty() {
            ab_cycles.push(ab_cycle.drain(..));
        }
    }
    ab_cycles
}

fn undirected_cycles(parents: [&Links; 2], random: &mut Random) -> Lists<Stop> {
    let unshared = |own: &Links, other: &Links| -> Vec<[Stop; 2]> {
        let keep = |own: [Stop; 2], other: [Stop; 2], slot: usize| {
            if other.contains(&own[slot]) { NONE } else { own[slot] }
        };
        own.iter()
            .zip(other)
            .map(|(&own, &other)| [keep(own, other, 0), keep(own, other, 1)])
            .collect()
    };
    let mut unused = [unshared(parents[0], parents[1]), unshared(parents[1], parents[0])];
    let size = parents[0].len();
    let mut places = vec![[NONE; 2]; size];
    let (mut ab_cycles, mut trail) = (Lists::default(), Vec::new());
    let offset = random.random_range(0..size);
    for first in (offset..size).chain(0..offset) {
        if unused[0][first] == [NONE; 2] {
            continue;
        }
        trail.push(first as Stop);
        places[first][0] = 0;
        while let Some(&node) = trail.last() {
            let parent = (trail.len() - 1) % 2;
            let slots = unused[parent][node as usize];
            let slot = match slots {
                [NONE, _] => 1,
                [_, NONE] => 0,
                _ => usize::from(random.random::<bool>()),
            };
            let next = slots[slot];
            if next == NONE {
                places[node as usize][0] = NONE;
                trail.clear();
                break;
            }
            unused[parent][node as usize][slot] = NONE;
            let back = &mut unused[parent][next as usize];
            back[usize::from(back[1] == node)] = NONE;
            let place = &mut places[next as usize][1 - parent];
            if *place == NONE {
                *place = trail.len() as u32;
                trail.push(next);
                continue;
            }
            let from = *place as usize;
            let skew = from % 2;
            ab_cycles.push(trail[from + skew..].iter().chain(&trail[from..from + skew]).copied());
            for (place, node) in (from + 1..).zip(trail.drain(from + 1..)) {
                places[node as usize][place % 2] = NONE;
            }
        }
    }
    ab_cycles
}
