//! The passing of time.

use super::rules::{LONGEST_WAIT, RANKS};
use super::{Budget, Outlook, Refusal, Survey, Town};

/// Something worth telling the mayor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    /// A place in `RANKS` was earned, and its grant paid.
    Rank(usize),
    /// A new year changed the percentage of their usual jobs that factories have.
    Trade(u32),
    InDebt,
    OutOfDebt,
    Bankrupt,
}

/// What some months brought.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(crate) months: u32,
    pub(crate) budget: Budget,
    /// Each with the month that began as it happened.
    pub(crate) news: Vec<(u32, News)>,
}

impl Report {
    pub(crate) fn ends_in_alarm(&self) -> bool {
        matches!(self.news.last(), Some((_, News::InDebt | News::Bankrupt)))
    }
}

impl Town {
    /// Runs the town. It stops early on falling into debt, so that ruin never comes unannounced.
    pub(crate) fn wait(&mut self, months: i32) -> Result<Report, Refusal> {
        self.check_solvent()?;
        if !(1..=LONGEST_WAIT as i32).contains(&months) {
            return Err(Refusal::WaitOutOfRange);
        }
        self.history.clear();
        let survey = Survey::of(self);
        let mut report = Report::default();
        for _ in 0..months {
            self.pass_month(&survey, &mut report);
            if report.ends_in_alarm() {
                break;
            }
        }
        Ok(report)
    }

    /// The budget is paid before anyone moves, so it is exactly the one that was forecast.
    fn pass_month(&mut self, survey: &Survey, report: &mut Report) {
        let outlook = Outlook::of(self, survey);
        self.money = self.money.saturating_add(outlook.budget.net());
        self.move_people(&outlook);
        let mut news = Vec::from_iter(self.turn_calendar());
        if outlook.budget.net() >= 0 {
            news.extend(std::iter::from_fn(|| self.promote()));
        }
        news.extend(self.review_debt());
        report.months += 1;
        report.budget.taxes += outlook.budget.taxes;
        report.budget.upkeep += outlook.budget.upkeep;
        (report.news).extend(news.into_iter().map(|news| (self.month, news)));
    }

    fn turn_calendar(&mut self) -> Option<News> {
        let before = self.trade();
        self.month = self.month.saturating_add(1);
        let trade = self.trade();
        (trade != before).then_some(News::Trade(trade))
    }

    fn promote(&mut self) -> Option<News> {
        let next = RANKS.get(self.rank + 1)?;
        (self.population() >= next.population).then(|| {
            self.rank += 1;
            self.money = self.money.saturating_add(next.grant);
            News::Rank(self.rank)
        })
    }

    fn review_debt(&mut self) -> Option<News> {
        let was_in_debt = self.months_in_debt > 0;
        if self.money >= 0 {
            self.months_in_debt = 0;
            return was_in_debt.then_some(News::OutOfDebt);
        }
        self.months_in_debt += 1;
        match self.is_bankrupt() {
            true => Some(News::Bankrupt),
            false => (!was_in_debt).then_some(News::InDebt),
        }
    }
}
