//! Where a collector can go without stranding a target behind a one-way door.

use super::plan::Plan;
use crate::graph::{Components, Door, Room};
use crate::problem::Problem;

/// The stage of a room off the plan's chain, or behind a closed door.
pub(super) const NEVER: u32 = u32::MAX;

/// The first stages of a plan, where a stage is a component's place on its chain.
pub(super) struct SafeZone<'p> {
    problem: &'p Problem<'p>,
    components: &'p Components,
    /// Each component's stage.
    stages: Vec<u32>,
    /// For each target, the last stage where it can be done.
    last_chances: Vec<u32>,
    /// For each stage, how many undone targets have their last chance there.
    due: Vec<u32>,
    /// The first stage where something is due, or else the last.
    last_safe: u32,
    targets_seen: usize,
    /// Whether every door that can be reached is safe, as on most maps.
    pub(super) is_everywhere: bool,
}

impl<'p> SafeZone<'p> {
    pub(super) fn new(plan: &'p Plan<'_, '_>) -> Self {
        let (problem, components) = (plan.problem(), &plan.components);
        let mut stages = vec![NEVER; components.count()];
        for (stage, &component) in (0..).zip(&plan.chain) {
            stages[component as usize] = stage;
        }
        let mut zone = Self {
            problem,
            components,
            stages,
            last_chances: Vec::new(),
            due: vec![0; plan.chain.len()],
            last_safe: 0,
            targets_seen: 0,
            is_everywhere: components.count() == 1 && problem.allows_every_door(),
        };
        for target in problem.targets() {
            let chances = problem.rooms_of(target).iter().map(|&room| zone.stage(room));
            let last = chances.filter(|&stage| stage != NEVER).max().unwrap_or(0);
            zone.last_chances.push(last);
            zone.due[last as usize] += 1;
        }
        zone
    }

    #[inline]
    pub(super) fn stage(&self, room: Room) -> u32 {
        self.components.component_of(room).map_or(NEVER, |component| self.stages[component])
    }

    #[inline]
    pub(super) fn stage_behind(&self, door: Door) -> u32 {
        match self.problem.allows(door) {
            true => self.stage(self.problem.graph().destination(door)),
            false => NEVER,
        }
    }

    #[inline]
    pub(super) fn includes(&self, stage: u32) -> bool {
        stage <= self.last_safe
    }

    #[inline]
    pub(super) fn allows(&self, door: Door) -> bool {
        self.is_everywhere || self.includes(self.stage_behind(door))
    }

    /// Takes in the stages that have become safe, given all the targets done so far, in order.
    #[inline]
    pub(super) fn grow(&mut self, done: &[u32]) {
        for &target in &done[self.targets_seen..] {
            self.due[self.last_chances[target as usize] as usize] -= 1;
        }
        self.targets_seen = done.len();
        while self.due[self.last_safe as usize] == 0
            && (self.last_safe as usize) < self.due.len() - 1
        {
            self.last_safe += 1;
        }
    }
}
