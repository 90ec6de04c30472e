//! Decides how much a state has to say about where each item is.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::{Game, Item, Keeping, State};

impl Game<'_> {
    pub(super) fn note_threats(&mut self) {
        let Game { items, ops, gates, .. } = self;
        for gate in gates.iter().flatten() {
            gate.guard.needs.iter().for_each(|it| items[it.index()].opens_doors = true);
            gate.leave.iter().for_each(|it| items[it.index()].is_barred = true);
        }
        for op in ops.iter() {
            let used = op.uses_up.iter().filter(|&&it| !op.is_sure_of(it));
            let is_spared = |it: &&Item| !op.is_sure_of(**it) || !items[it.index()].is_unique;
            for item in
                Vec::from_iter(used.chain(op.loses.iter().filter(is_spared)).chain(&op.drops))
            {
                items[item.index()].threats.push(op.once);
            }
        }
    }

    /// The items that can ever leave the player's hands.
    pub(super) fn released_items(&self) -> FixedBitSet {
        let spent = self.ops.iter().flat_map(|op| op.uses_up.iter().chain(&op.loses)).copied();
        let others = self.item_indices().filter(|&it| {
            let item = &self[it];
            item.is_threatened() || item.delivery.is_some() || self.problem.carry_limit.is_some()
        });
        spent.chain(others).map(Item::index).collect()
    }

    pub(super) fn choose_keeping(&mut self) {
        for op in &self.ops {
            op.guard.needs.iter().for_each(|it| self.items[it.index()].users.push(op.once));
        }
        let has_limit = self.problem.carry_limit.is_some();
        let waits_anywhere = self.ops.iter().filter(|op| {
            let has_place = op.drops_in.is_some() || (op.place.is_some() && !op.is_nested);
            !op.drops_until.is_empty() && !has_place
        });
        let has_no_spots: FxHashSet<Item> =
            waits_anywhere.flat_map(|op| &op.drops).copied().collect();
        let mut in_slots = Vec::new();
        for item in self.released_items().ones().map(Item::new) {
            let rules = &self[item];
            let is_delivered = rules.delivery.is_some();
            if !has_limit && !rules.is_of_use() {
                continue;
            }
            let is_simple = rules.is_unique && !is_delivered;
            if !rules.is_threatened() {
                in_slots.extend((!is_simple).then_some(item));
            } else if is_simple && !has_limit && !has_no_spots.contains(&item) {
                self.items[item.index()].keeping = Keeping::Floating;
                self.floating.push(item);
            } else {
                in_slots.push(item);
                self.roaming.push(item);
            }
            self.items[item.index()].held = self.new_fact();
        }
        self.core_words = State::words_for(self.fact_count);
        for item in in_slots {
            let (rules, first) = (&mut self.items[item.index()], self.core_words);
            self.core_words += 2 * if rules.is_unique { 1 } else { rules.sources };
            rules.keeping = Keeping::Slots(first..self.core_words);
        }
    }
}
