//! People coming and going, and what a town comes to if it is left alone.

use super::rules::{MONTHS_TO_ARRIVE, MONTHS_TO_LEAVE, MONTHS_TO_SETTLE};
use super::{Budget, Outlook, Survey, Town};

/// A town once its people have come or gone, with nothing built and trade as it is this year.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub(crate) population: u32,
    pub(crate) budget: Budget,
}

impl Forecast {
    pub(crate) fn of(town: &Town, survey: &Survey, tax: u32) -> Self {
        let mut town = Town { tax, ..town.clone() };
        let budget = town.settle(survey);
        Self { population: town.population(), budget }
    }

    pub(crate) fn pays(self) -> bool {
        self.budget.net() >= 0
    }
}

impl Town {
    /// Lets people come and go with no time passing, and returns the budget that they leave.
    pub(super) fn settle(&mut self, survey: &Survey) -> Budget {
        let mut outlook = Outlook::of(self, survey);
        for _ in 0..MONTHS_TO_SETTLE {
            if !self.move_people(&outlook) {
                break;
            }
            outlook = Outlook::of(self, survey);
        }
        outlook.budget
    }

    /// A month's arrivals and departures. Returns whether there were any.
    pub(super) fn move_people(&mut self, outlook: &Outlook) -> bool {
        let mut has_moved = false;
        for (spot, prospect) in outlook.prospects.iter() {
            let lot = &mut self.lots[spot];
            if lot.is_home() {
                let now = u32::from(lot.residents);
                let arriving = prospect.taken.saturating_sub(now).div_ceil(MONTHS_TO_ARRIVE);
                let leaving = now.saturating_sub(prospect.taken).div_ceil(MONTHS_TO_LEAVE);
                lot.residents = u8::try_from(now + arriving - leaving).unwrap_or(u8::MAX);
                has_moved |= arriving != leaving;
            }
        }
        has_moved
    }
}
