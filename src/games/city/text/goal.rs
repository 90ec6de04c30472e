//! A scenario's goal, and how near it is.

use super::figures::{date, dollars, grouped};
use crate::games::city::model::{Outlook, Scenario, Standing, Survey, Term, Town};
use crate::text::{counted, list};

/// `1,700 people, in a month without a loss, by the start of January, year 5`.
pub(super) fn goal(scenario: &Scenario) -> String {
    let goal = &scenario.goal;
    let parts = [
        Some(format!("{} people", grouped(goal.people))),
        (goal.money > 0).then(|| format!("{} in the bank", dollars(goal.money))),
        goal.most_smoke.map(|most| format!("no home with pollution over {most}")),
    ];
    let (parts, deadline) = (list(parts.into_iter().flatten(), "and"), date(scenario.months));
    format!("{parts}, in a month without a loss, by the start of {deadline}")
}

/// The lines that `status` gives a scenario.
pub(super) fn progress(term: Term, town: &Town, survey: &Survey) -> Vec<(&'static str, String)> {
    if let Some(month) = term.won_in {
        return vec![("Goal", format!("met in {}", date(month)))];
    }
    let left = counted(term.scenario.months.saturating_sub(town.month) as usize, "month");
    vec![("Goal", goal(term.scenario)), ("Needed", shortfall(town, survey)), ("Time left", left)]
}

/// What the goal still needs.
pub(super) fn shortfall(town: &Town, survey: &Survey) -> String {
    let Some(aim) = town.term.map(|term| &term.scenario.goal) else {
        return String::new();
    };
    let standing = Standing::of(town, survey, Outlook::of(town, survey).budget);
    let stayers = match town.population() - standing.people {
        0 => String::new(),
        leaving => format!(" (of those here, {} would not stay)", grouped(leaving)),
    };
    let (people, money) =
        (aim.people.saturating_sub(standing.people), aim.money.saturating_sub(town.money));
    let smoky = aim.smoky_homes(town, survey).count();
    let wants = [
        (people > 0).then(|| format!("{} more people{stayers}", grouped(people))),
        (money > 0).then(|| format!("{} more", dollars(money))),
        (smoky > 0).then(|| format!("clean air for {}", counted(smoky, "home"))),
        (!standing.pays).then(|| "a budget that would go on paying".to_owned()),
    ];
    match list(wants.into_iter().flatten(), "and") {
        nothing if nothing.is_empty() => "one more month like this".to_owned(),
        wants => wants,
    }
}
