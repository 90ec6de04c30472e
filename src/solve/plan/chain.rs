//! Finds a chain of components that touches every target.
//!
//! Inside a strong component a route can go anywhere, and a component once left is never
//! seen again. So a route exists exactly when some chain of linked components does. With copies of
//! objects that question is NP-complete, hence the limit on work.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::graph::Lists;
use crate::problem::Fingerprint;
use crate::solve::tuning::{
    CHAIN_BASE_WORK, CHAIN_WORK_PER_DEAD_END, CHAIN_WORK_PER_ITEM, LOOKAHEAD_WORDS,
    NARROWING_ROUNDS,
};

/// The work limit was reached, so nothing is known.
#[derive(Debug)]
pub(super) struct OutOfWork;

/// Searches the components of one map, on one allowance of work.
pub(super) struct ChainSearch<'a> {
    /// Each component's onward links. Component 0 is the start, and links only lead to higher
    /// numbers.
    pub(super) links: &'a Lists<u32>,
    /// The component in which a chain must end, if any.
    pub(super) end: Option<u32>,
    work_left: u64,
}

/// What is certain before any choice is made.
struct Narrowed {
    /// The links that a chain through every compulsory component can use.
    links: Lists<u32>,
    usable: FixedBitSet,
    last_compulsory: u32,
    /// The targets that still have a choice of components, by their last chance.
    open: Vec<Vec<u32>>,
}

impl<'a> ChainSearch<'a> {
    pub(super) fn new(links: &'a Lists<u32>, end: Option<u32>, targets: usize) -> Self {
        let items = (links.len() + links.items().len() + targets) as u64;
        Self { links, end, work_left: CHAIN_BASE_WORK + CHAIN_WORK_PER_ITEM * items }
    }

    /// A chain from component 0 that has one of each target's components, which are given in order.
    pub(super) fn find(&mut self, targets: &[&[u32]]) -> Result<Option<Vec<u32>>, OutOfWork> {
        match self.narrow(targets)? {
            Some(narrowed) => self.backtrack(&narrowed),
            None => Ok(None),
        }
    }

    /// A set of components that includes every chain that [`Self::find`] could give.
    pub(super) fn usable_components(mut self, targets: &[&[u32]]) -> Option<FixedBitSet> {
        Some(self.narrow(targets).ok()??.usable)
    }

    fn spend(&mut self, work: usize) -> Result<(), OutOfWork> {
        self.work_left = self.work_left.checked_sub(work as u64).ok_or(OutOfWork)?;
        Ok(())
    }

    /// A target with one component makes it compulsory, which rules out the components that are not
    /// on a way through it, which may leave another target with one component.
    fn narrow(&mut self, targets: &[&[u32]]) -> Result<Option<Narrowed>, OutOfWork> {
        let mut compulsory = FixedBitSet::with_capacity(self.links.len());
        compulsory.extend([0, self.end.unwrap_or(0) as usize]);
        let mut open: Vec<Vec<u32>> = Vec::new();
        for &components in targets {
            match *components {
                [only] => compulsory.insert(only as usize),
                _ => open.push(components.to_vec()),
            }
        }
        let mut rounds = 0;
        loop {
            self.spend(self.links.len() + self.links.items().len() + targets.len())?;
            let Some((links, usable)) = self.links_through(&compulsory) else {
                return Ok(None);
            };
            open.retain(|components| {
                !components.iter().any(|&it| compulsory.contains(it as usize))
            });
            for components in &mut open {
                components.retain(|&component| usable.contains(component as usize));
            }
            if open.iter().any(Vec::is_empty) {
                return Ok(None);
            }
            rounds += 1;
            let mut forced = open.iter().filter(|components| components.len() == 1).peekable();
            if forced.peek().is_none() || rounds == NARROWING_ROUNDS {
                open.sort_by_key(|components| components.last().copied());
                let last_compulsory = compulsory.maximum().unwrap_or(0) as u32;
                return Ok(Some(Narrowed { links, usable, last_compulsory, open }));
            }
            compulsory.extend(forced.map(|components| components[0] as usize));
        }
    }

    /// The links and components on chains through every compulsory component, if there is such a
    /// chain. As numbers only rise, those are the chains that never jump over a compulsory number.
    fn links_through(&self, compulsory: &FixedBitSet) -> Option<(Lists<u32>, FixedBitSet)> {
        let count = self.links.len();
        let last = compulsory.maximum().unwrap_or(0);
        let limit = self.end.map_or(count, |end| end as usize + 1);
        let mut furthest = vec![u32::MAX; count];
        let mut can_finish = FixedBitSet::with_capacity(count);
        let mut next_compulsory = u32::MAX;
        for component in (0..limit).rev() {
            furthest[component] = next_compulsory;
            let leads_on = |&to: &u32| to <= next_compulsory && can_finish.contains(to as usize);
            can_finish
                .set(component, component >= last || self.links[component].iter().any(leads_on));
            if compulsory.contains(component) {
                next_compulsory = component as u32;
            }
        }
        if last >= limit || !can_finish.contains(0) {
            return None;
        }
        let (mut links, mut usable) = (Lists::default(), FixedBitSet::with_capacity(count));
        usable.insert(0);
        for (component, onward) in self.links.iter().enumerate() {
            let is_usable = usable.contains(component);
            let fits =
                |&to: &u32| is_usable && to <= furthest[component] && can_finish[to as usize];
            links.push(onward.iter().copied().filter(fits));
            usable.extend(links[component].iter().map(|&to| to as usize));
        }
        Some((links, usable))
    }

    fn backtrack(&mut self, narrowed: &Narrowed) -> Result<Option<Vec<u32>>, OutOfWork> {
        let Narrowed { links, open, .. } = narrowed;
        let places = open.iter().zip(0_u32..).flat_map(|(components, target)| {
            components.iter().map(move |&component| (component as usize, target))
        });
        let targets_in = Lists::grouped(links.len(), places);
        let ahead = targets_ahead(links, &targets_in, open.len());
        let words = open.len().div_ceil(64);
        let mut missing = Missing::all(open.len());
        let mut dead_ends: HashMap<(u32, Fingerprint), Box<[u64]>> = HashMap::new();
        let mut chain = vec![Choice::default()];
        while let Some(choice) = chain.last_mut() {
            let component = choice.component;
            while choice.most_urgent < open.len() && !missing.has(choice.most_urgent) {
                choice.most_urgent += 1;
            }
            if choice.most_urgent == open.len() && component >= narrowed.last_compulsory {
                return Ok(Some(chain.iter().map(|choice| choice.component).collect()));
            }
            let Some(&next) = links[component as usize].get(choice.links_tried) else {
                missing.put_back_to(choice.taken_before);
                self.spend(words + CHAIN_WORK_PER_DEAD_END as usize)?;
                dead_ends.insert((component, missing.fingerprint), missing.bits.as_slice().into());
                chain.pop();
                continue;
            };
            choice.links_tried += 1;
            let most_urgent = choice.most_urgent;
            let last_chance = open.get(most_urgent).and_then(|components| components.last());
            let is_hopeless = last_chance.is_some_and(|&last| next > last)
                || ahead
                    .as_ref()
                    .is_some_and(|ahead| !missing.is_within(&ahead[next as usize * words..]))
                || dead_ends
                    .get(&(next, missing.fingerprint))
                    .is_some_and(|bits| **bits == *missing.bits);
            self.spend(1 + ahead.as_ref().map_or(0, |_| words))?;
            if !is_hopeless {
                chain.push(Choice {
                    component: next,
                    links_tried: 0,
                    taken_before: missing.taken.len(),
                    most_urgent,
                });
                self.spend(targets_in[next as usize].len())?;
                missing.take(&targets_in[next as usize]);
            }
        }
        Ok(None)
    }
}

/// A component on the chain being tried.
#[derive(Default)]
struct Choice {
    component: u32,
    links_tried: usize,
    taken_before: usize,
    /// No earlier target is missing.
    most_urgent: usize,
}

/// The set of targets not yet touched, with a running hash and a way to undo.
struct Missing {
    bits: Vec<u64>,
    fingerprint: Fingerprint,
    taken: Vec<u32>,
}

impl Missing {
    fn all(count: usize) -> Self {
        let mut bits = vec![0; count.div_ceil(64)];
        (0..count).for_each(|target| bits[target / 64] |= 1 << (target % 64));
        Self { bits, fingerprint: Fingerprint::default(), taken: Vec::new() }
    }

    fn has(&self, target: usize) -> bool {
        self.bits[target / 64] >> (target % 64) & 1 == 1
    }

    fn is_within(&self, others: &[u64]) -> bool {
        self.bits.iter().zip(others).all(|(ours, theirs)| ours & !theirs == 0)
    }

    fn take(&mut self, targets: &[u32]) {
        for &target in targets {
            if self.has(target as usize) {
                self.flip(target);
                self.taken.push(target);
            }
        }
    }

    fn put_back_to(&mut self, taken: usize) {
        while self.taken.len() > taken
            && let Some(target) = self.taken.pop()
        {
            self.flip(target);
        }
    }

    fn flip(&mut self, target: u32) {
        self.bits[target as usize / 64] ^= 1 << (target % 64);
        self.fingerprint.flip(target);
    }
}

/// For each component, a row of bits: the targets in it or beyond it. `None` if that is too large.
fn targets_ahead(links: &Lists<u32>, targets_in: &Lists<u32>, targets: usize) -> Option<Vec<u64>> {
    let words = targets.div_ceil(64);
    if words * (links.len() + links.items().len()) > LOOKAHEAD_WORDS {
        return None;
    }
    let mut ahead = vec![0_u64; words * links.len()];
    for component in (0..links.len()).rev() {
        for &target in &targets_in[component] {
            ahead[component * words + target as usize / 64] |= 1 << (target % 64);
        }
        for &next in &links[component] {
            for word in 0..words {
                ahead[component * words + word] |= ahead[next as usize * words + word];
            }
        }
    }
    Some(ahead)
}
