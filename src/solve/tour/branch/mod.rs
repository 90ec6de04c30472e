//! Branch and cut for the cheapest closed walk through every node of a [`Network`].
//!
//! Both a table of distances and a sweep of the map itself are put in this form.

mod corners;
mod crossings;
mod decision;
mod flow;
mod forest;
mod lattice;
mod network;
mod parity;
mod separation;
mod spanning_forest;
#[cfg(test)]
mod tests;
mod thinning;
mod tree;

pub(super) use crossings::{Crossing, Form, broken_crossings};
pub(super) use forest::Forest;
pub(super) use network::{Kind, Link, Network, Node, ROOT, Shape, Solution};
