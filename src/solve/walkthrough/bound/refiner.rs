//! Raises the bound by minding one more fact after another.

use std::sync::Arc;

use super::flaws::worst_flaw;
use super::pattern::Pattern;
use super::table::{Builder, Table};
use super::{Outlook, Relaxed};
use crate::solve::monitor::Monitor;
use crate::solve::tuning::{LARGEST_PATTERN_TABLE, MOST_PLACES_IN_A_PATTERN};
use crate::solve::walkthrough::game::Fact;

pub(crate) struct Refiner<'r> {
    relaxed: &'r Relaxed<'r>,
    outlook: Outlook<'r>,
    /// The pattern of the next table, if there is to be one.
    next: Option<Pattern>,
    pub(crate) table: Option<Arc<Table>>,
    /// No route that beats every ceiling given costs less.
    pub(crate) bound: u64,
    /// What the last table took to make.
    pub(crate) last_work: u64,
}

impl<'r> Refiner<'r> {
    pub(crate) fn new(relaxed: &'r Relaxed<'r>) -> Self {
        let fits = relaxed.game.network.place_count() <= MOST_PLACES_IN_A_PATTERN;
        let mut outlook = Outlook::new(relaxed);
        let mut next = fits.then(|| Pattern::empty(relaxed, &mut outlook));
        if let Some(pattern) = next.as_mut().filter(|it| it.can_add(relaxed, Fact::WON)) {
            pattern.add(relaxed, &mut outlook, Fact::WON);
        }
        Self { relaxed, outlook, next, table: None, bound: 0, last_work: 0 }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// Makes table after table, until about so much work is done.
    pub(crate) fn refine(&mut self, ceiling: u64, mut work: u64, monitor: &Monitor<'_>) {
        while work > 0
            && let Some(mut pattern) = self.next.take()
        {
            let mut builder = Builder::new(self.relaxed, &pattern);
            let gives_up = |size| size > LARGEST_PATTERN_TABLE || monitor.should_stop();
            let Some(table) = builder.build(self.table.as_deref(), ceiling, gives_up) else {
                return;
            };
            self.bound = table.estimate(&self.relaxed.start).unwrap_or(u64::MAX);
            self.last_work = builder.work;
            work = work.saturating_sub(builder.work);
            let plan = builder.plan(&table);
            self.table = Some(Arc::new(table));
            if let Some(fact) = plan.and_then(|plan| worst_flaw(self.relaxed, &pattern, &plan)) {
                pattern.add(self.relaxed, &mut self.outlook, fact);
                self.next = Some(pattern);
            }
        }
    }
}
