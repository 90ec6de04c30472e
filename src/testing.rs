//! Random inputs and plain oracles that the property tests share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::map::{Cost, Graph, Room};

/// Runs the same `cases` inputs every time.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Up to 12 rooms, with doors that lead anywhere. About half of the graphs have costs.
pub(crate) fn random_graph() -> impl Strategy<Value = Graph> {
    (1..=12_usize, prop_oneof![Just(1_u32), Just(9)]).prop_flat_map(|(rooms, dearest)| {
        let room = (0..rooms).prop_map(Room::new);
        vec((room.clone(), room, 1..=dearest), 0..=3 * rooms)
            .prop_map(move |doors| Graph::new(rooms, doors.into_iter()))
    })
}

pub(crate) fn oracle_graph(graph: &Graph) -> petgraph::Graph<(), Cost> {
    let mut oracle = petgraph::Graph::new();
    let nodes: Vec<_> = graph.rooms().map(|_| oracle.add_node(())).collect();
    for (from, to, cost) in graph.all_doors() {
        oracle.add_edge(nodes[from.index()], nodes[to.index()], cost);
    }
    oracle
}
