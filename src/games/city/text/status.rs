//! How the whole town is doing.

use super::advice::advice;
use super::figures::{date, dollars, grouped};
use super::{events, goal, refusal};
use crate::games::city::model::rules::{
    MONTHS_OF_CREDIT, PEOPLE_PER_LOT_AT_MOST, RANKS, WINNING_RANK,
};
use crate::games::city::model::{Budget, News, Outlook, Report, Survey, Town};
use crate::games::{Text, Tone};
use crate::text::counted;

fn account(budget: Budget) -> String {
    let outcome = if budget.net() < 0 { "loss" } else { "gain" };
    let [taxes, upkeep, net] = [budget.taxes, budget.upkeep, budget.net().abs()].map(dollars);
    format!("{taxes} in taxes less {upkeep} of upkeep, a {outcome} of {net}")
}

pub(crate) fn status(town: &Town) -> Text {
    let survey = Survey::of(town);
    let outlook = Outlook::of(town, &survey);
    let total = &outlook.total;
    let [people, room, filled, jobs] =
        [town.population(), total.homes.offered, total.jobs_filled(), total.jobs()].map(grouped);
    let demand = (outlook.demand).map(|(kind, demand)| format!("{} {demand:+}", kind.symbol()));
    let trade = match town.trade() {
        100 => String::new(),
        percent => format!("; factories are at {percent}% this year"),
    };
    let mut lines = vec![
        ("Population", format!("{people}, in homes for {room}")),
        ("Jobs", format!("{filled} filled of {jobs}{trade}")),
        ("Demand", demand.join(", ")),
        ("Money", format!("{}, with the tax at {}%", dollars(town.money), town.tax)),
        ("This month", account(outlook.budget)),
    ];
    if let Some(next) = RANKS.get(town.rank + 1) {
        let (size, people) = (town.size(), grouped(next.population));
        let rank = match next.population as usize <= size.lots() * PEOPLE_PER_LOT_AT_MOST {
            true => format!("{}, at {people} people and a month without a loss", next.name),
            false => format!("none that a map of {}x{} can hold", size.width(), size.height()),
        };
        lines.push(("Next rank", rank));
    }
    if let Some(term) = town.term {
        lines.extend(goal::progress(term, town, &survey));
    }
    let heading = format!("The {} of Rubyville: {}", RANKS[town.rank].name, date(town.month));
    let mut text = Text::default();
    text.say_in(Tone::Bold, heading);
    text.terms(lines.iter().map(|(term, line)| (*term, line.as_str())));
    if let Err(end) = town.check_in_office() {
        text.gap().say_in(Tone::Red, refusal(end));
    } else {
        text.gap().append(warning(town));
        text.gap().append(debt(town)).say(advice(town, &survey, &outlook));
    }
    text
}

/// What a wait brought to a town that had `population` before it.
pub(crate) fn report(town: &Town, report: &Report, population: u32) -> Text {
    let mut text = Text::default();
    for &(month, item) in &report.news {
        let (tone, words) = news(item, month, town);
        text.say_in(tone, format!("{}: {words}", date(month)));
    }
    let (now, passed) = (town.population(), counted(report.months as usize, "month"));
    let change = match now.abs_diff(population) {
        0 => "unchanged".to_owned(),
        gap if now > population => format!("up {}", grouped(gap)),
        gap => format!("down {}", grouped(gap)),
    };
    let (date, now) = (date(town.month), grouped(now));
    text.gap().say(format!("After {passed} it is {date}. The population is {now}, {change}."));
    text.say(format!("The books show {}.", account(report.budget)));
    if let Err(end) = town.check_in_office() {
        text.say(refusal(end));
        return text;
    }
    if town.event().is_some() {
        text.gap().append(warning(town));
    }
    if town.population() == 0 || town.money < 0 {
        let survey = Survey::of(town);
        text.append(debt(town)).say(advice(town, &survey, &Outlook::of(town, &survey)));
    }
    text
}

fn warning(town: &Town) -> Text {
    let mut text = Text::default();
    if let Some(event) = town.event() {
        text.say_in(Tone::Yellow, events::prospect(event, town));
    }
    text
}

fn debt(town: &Town) -> Text {
    let mut text = Text::default();
    if town.money < 0 {
        let left = counted((MONTHS_OF_CREDIT - town.months_in_debt) as usize, "month");
        text.say_in(Tone::Red, format!("Clear the debt within {left}, or go bankrupt."));
    }
    text
}

fn victory(month: u32) -> String {
    let months = counted(month as usize, "month");
    format!("You have won, in {months}. Stay on as mayor for as long as you like.")
}

fn news(news: News, month: u32, town: &Town) -> (Tone, String) {
    match news {
        News::Rank(place) => {
            let (name, grant) = (RANKS[place].name, dollars(RANKS[place].grant));
            let mut words = format!("Rubyville is now ranked {name}! The state grants {grant}.");
            if place == WINNING_RANK && town.term.is_none() {
                words += " Bells ring, and a statue of you goes up in the square. ";
                words += &victory(month);
            }
            (Tone::Green, words)
        }
        News::Trade(100) => (Tone::Cyan, "Trade is back to normal.".to_owned()),
        News::Trade(percent) => {
            let how = if percent > 100 { "booms" } else { "slumps" };
            (Tone::Cyan, format!("Trade {how}. Factories have {percent}% of their usual jobs."))
        }
        News::Announced(event) => (Tone::Yellow, events::headline(event)),
        News::Struck(aftermath) => events::aftermath(aftermath),
        News::GoalMet => {
            let cheer = "The goal is met, and the council votes you a gold chain.";
            (Tone::Green, format!("{cheer} {}", victory(month)))
        }
        News::OutOfTime => {
            let wants = goal::shortfall(town, &Survey::of(town));
            (Tone::Red, format!("Your time is up, and the goal needed {wants}. You have lost."))
        }
        News::InDebt => (Tone::Red, "The town has fallen into debt.".to_owned()),
        News::OutOfDebt => (Tone::Green, "The debt is paid off.".to_owned()),
        News::Bankrupt => {
            let words = "The bank forecloses, and the last bus leaves Rubyville. You have lost.";
            (Tone::Red, words.to_owned())
        }
    }
}
