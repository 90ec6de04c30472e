//! A cycle of nodes that can be rearranged by reversing stretches, and put back.

use crate::solve::tour::stops::Stop;

#[derive(Clone)]
pub(super) struct Tour {
    nodes: Vec<Stop>,
    places: Vec<u32>,
    /// Whether the cycle runs against the array. It lets a reversal move the shorter side.
    is_mirrored: bool,
    /// The stretches reversed since [`Self::commit`].
    journal: Vec<(Stop, Stop)>,
    /// How many nodes have been moved, as a measure of time.
    pub(super) moved: usize,
}

impl Tour {
    /// `nodes` holds each of `0..nodes.len()` once.
    pub(super) fn new(nodes: Vec<Stop>) -> Self {
        let mut places = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(place, &node)| places[node as usize] = place);
        Self { nodes, places, is_mirrored: false, journal: Vec::new(), moved: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn cycle(&self) -> Vec<Stop> {
        let mut cycle = self.nodes.clone();
        if self.is_mirrored {
            cycle.reverse();
        }
        cycle
    }

    /// The node after this one if `forward`, else the one before.
    #[inline]
    pub(super) fn step(&self, node: Stop, forward: bool) -> Stop {
        let (place, last) = (self.places[node as usize] as usize, self.len() - 1);
        self.nodes[match forward != self.is_mirrored {
            true if place == last => 0,
            true => place + 1,
            false if place == 0 => last,
            false => place - 1,
        }]
    }

    /// How many steps it takes from one node to another.
    #[inline]
    pub(super) fn steps(&self, from: Stop, to: Stop, forward: bool) -> usize {
        let (from, to) = (self.places[from as usize], self.places[to as usize]);
        let (low, high) = if forward != self.is_mirrored { (from, to) } else { (to, from) };
        (if high >= low { high - low } else { high + self.len() as u32 - low }) as usize
    }

    /// Reverses the stretch that runs from `first` to `last`, going `forward` or not.
    pub(super) fn reverse(&mut self, first: Stop, last: Stop, forward: bool) {
        let (first, last) = if forward { (first, last) } else { (last, first) };
        self.journal.push((first, last));
        self.flip(first, last);
    }

    pub(super) fn commit(&mut self) {
        self.journal.clear();
    }

    pub(super) fn roll_back(&mut self) {
        while let Some((first, last)) = self.journal.pop() {
            self.flip(last, first);
        }
    }

    fn flip(&mut self, first: Stop, last: Stop) {
        let size = self.len();
        let mut length = self.steps(first, last, true) + 1;
        let mut low = self.places[if self.is_mirrored { last } else { first } as usize] as usize;
        if 2 * length > size {
            (low, length) = ((low + length) % size, size - length);
            self.is_mirrored = !self.is_mirrored;
        }
        let mut high = (low + length + size - 1) % size;
        for _ in 0..length / 2 {
            self.nodes.swap(low, high);
            self.places[self.nodes[low] as usize] = low as u32;
            self.places[self.nodes[high] as usize] = high as u32;
            low = if low + 1 == size { 0 } else { low + 1 };
            high = if high == 0 { size - 1 } else { high - 1 };
        }
        self.moved += length;
    }
}
