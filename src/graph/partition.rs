//! Disjoint sets that can be joined.

pub(crate) struct Partition {
    parents: Vec<u32>,
}

impl Partition {
    /// Each of `0..count` in a set of its own.
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The member that stands for a member's set.
    pub(crate) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Joins the sets of two members, and says whether they were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.parents[a] = b as u32;
        a != b
    }
}
