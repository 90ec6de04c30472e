//! Runs the beam on a game that is as loose as will do: an item is tracked only once a route has
//! failed for want of it.

use super::beam::Beam;
use super::game::{Engine, Item};
use super::script::Script;
use super::standing::Standing;

#[derive(Default)]
pub(super) struct Hunter {
    /// The items tracked in looking for a route, and in proving it.
    likely: Vec<Item>,
    proving: Vec<Item>,
}

/// What some runs of the beam took.
#[derive(Default)]
pub(super) struct Hunt {
    pub(super) work: u64,
    pub(super) is_out_of_memory: bool,
    /// Whether the last run left nothing out.
    is_exhaustive: bool,
}

impl Hunter {
    pub(super) fn hunt(&mut self, beam: Beam<'_>, standing: &mut Standing) -> Hunt {
        let mut hunt = Hunt::default();
        let mut stranded = hunt.run(beam, &[], false, standing);
        let is_exhaustive = hunt.is_exhaustive;
        if !stranded.is_empty() && !self.likely.is_empty() {
            stranded = hunt.run(beam, &self.likely, false, standing);
        }
        while !stranded.is_empty() {
            self.likely.extend(stranded);
            stranded = hunt.run(beam, &self.likely, false, standing);
        }
        // Each item multiplies the states of a thorough search, so they are added one at a time.
        hunt.is_exhaustive = is_exhaustive;
        while hunt.is_exhaustive && !standing.is_proven() && !beam.monitor.has_stopped() {
            let Some(&item) = hunt.run(beam, &self.proving, true, standing).first() else { break };
            self.proving.push(item);
        }
        hunt
    }
}

impl Hunt {
    /// Returns the untracked items that kept its route from working, if that still matters.
    fn run(
        &mut self,
        beam: Beam<'_>,
        tracked: &[Item],
        is_thorough: bool,
        standing: &mut Standing,
    ) -> Vec<Item> {
        let game = beam.relaxed.game;
        let engine = Engine::new(game, tracked, is_thorough);
        let findings = Beam { ceiling: standing.ceiling(), ..beam }.search(&engine);
        self.work += findings.work;
        self.is_out_of_memory |= findings.is_out_of_memory;
        self.is_exhaustive = findings.is_exhaustive;
        let script = findings.route.map(|events| Script::of(game, &events));
        let stranded = script.and_then(|script| script.map(|it| standing.offer(it)).err());
        if engine.misses_nothing() {
            standing.raise(findings.bound);
        }
        standing.report(beam.monitor);
        let stranded = stranded.filter(|_| !standing.is_proven() && !beam.monitor.has_stopped());
        let stranded = stranded.unwrap_or_default();
        assert!(
            !stranded.iter().any(|it| tracked.contains(it)),
            "a tracked item is never stranded"
        );
        stranded
    }
}
