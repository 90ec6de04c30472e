//! The passing of time.

use super::rules::{LONGEST_WAIT, MONTHS_REMEMBERED, RANKS};
use super::{Aftermath, Budget, Entry, Event, Outlook, Refusal, Standing, Survey, Term, Town};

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
    Announced(Event),
    Struck(Aftermath),
    GoalMet,
    OutOfTime,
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
        let is_calm = |news| matches!(news, News::Rank(_) | News::Trade(_) | News::OutOfDebt);
        !self.news.iter().all(|&(_, news)| is_calm(news))
    }
}

impl Town {
    /// Runs the town. It stops early on falling into debt, so that ruin never comes unannounced,
    /// and for all that a scenario brings. So the survey holds for as long as it runs.
    pub(crate) fn wait(&mut self, months: i32) -> Result<Report, Refusal> {
        self.check_in_office()?;
        if !(1..=LONGEST_WAIT as i32).contains(&months) {
            return Err(Refusal::WaitOutOfRange);
        }
        self.undoable.clear();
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
        let standing = Standing::of(self, survey, outlook.budget);
        news.extend(std::iter::from_fn(|| self.promote(standing)));
        news.extend(self.review_debt());
        news.extend(self.review_term(standing, survey));
        self.write_history();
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

    fn promote(&mut self, standing: Standing) -> Option<News> {
        let next = RANKS.get(self.rank + 1)?;
        (standing.pays && standing.people >= next.population).then(|| {
            self.rank += 1;
            self.money = self.money.saturating_add(next.grant);
            News::Rank(self.rank)
        })
    }

    fn review_term(&mut self, standing: Standing, survey: &Survey) -> Option<News> {
        let term = self.term.filter(|term| term.won_in.is_none())?;
        if self.is_bankrupt() {
            self.set_event(None);
            return None;
        }
        if standing.meets(&term.scenario.goal, self, survey) {
            self.term = Some(Term { won_in: Some(self.month), event: None, ..term });
            return Some(News::GoalMet);
        }
        (self.is_out_of_time().then_some(News::OutOfTime))
            .or_else(|| self.strike().map(News::Struck))
            .or_else(|| self.announce().map(News::Announced))
    }

    fn write_history(&mut self) {
        if self.history.len() > MONTHS_REMEMBERED {
            self.history.pop_front();
        }
        self.history.push_back(Entry { people: self.population(), money: self.money });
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
