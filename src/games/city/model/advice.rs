//! The one thing that most needs the mayor's attention.

use super::rules::POLLUTION;
use super::{Event, EventKind, Forecast, Money, Outlook, Spot, Structure, Survey, Town, rules};

/// No rate brings a town noticeably more money. A balance test holds it to that.
pub(super) const RICHEST_TAX: u32 = 10;
/// A higher rate brings in less, as well as driving people away.
const BEARABLE_TAX: u32 = RICHEST_TAX + 2;
/// Less demand than this is not worth a new building.
const KEEN_DEMAND: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    Begin,
    /// Demolish what stands here, or build a civic building near it.
    StopFire(Spot),
    Accept,
    SaveUpForOffer(Event),
    NoRoad(Spot, Structure),
    Missing(Structure),
    CutOff(Spot, Structure),
    /// To this rate.
    LowerTax(u32),
    RaiseTax(u32),
    CutUpkeep,
    LongTrip(Spot, Structure),
    Smog(Spot),
    LetThemArrive,
    Build(Structure),
    SaveUpFor(Structure),
    ExtendRoads,
    Improve,
    /// A scenario's goal has its people, and needs money.
    Hoard,
}

impl Advice {
    pub(crate) fn of(town: &Town, survey: &Survey, outlook: &Outlook) -> Self {
        let rescue = rescue(town, survey, outlook);
        answer(town, survey)
            .or(rescue.filter(|_| town.money < 0))
            .or_else(|| connect(town, survey))
            .or_else(|| (town.tax > BEARABLE_TAX).then_some(Self::LowerTax(RICHEST_TAX)))
            .or_else(|| pursue_goal(town, survey).filter(|_| rescue.is_none()))
            .or_else(|| is_filling(town, outlook).then_some(Self::LetThemArrive))
            .or_else(|| mend(town, survey))
            .unwrap_or_else(|| match (grow(town, survey, outlook), rescue) {
                // A town that no tax can save may still build its way out.
                (growth @ Self::Build(_), Some(Self::CutUpkeep)) => growth,
                (growth, rescue) => rescue.unwrap_or(growth),
            })
    }
}

/// What to do about a scenario's event, unless the answer is to let it come.
fn answer(town: &Town, survey: &Survey) -> Option<Advice> {
    let event = town.event()?;
    if event.kind == EventKind::Fire {
        return event.is_threat(town).then_some(Advice::StopFire(event.spot));
    }
    match event.price.filter(|&price| price <= event.worth(town, survey))? {
        price if price <= town.money => Some(Advice::Accept),
        _ => Some(Advice::SaveUpForOffer(event)),
    }
}

/// What a scenario's goal asks for that mere growth would never bring.
fn pursue_goal(town: &Town, survey: &Survey) -> Option<Advice> {
    let goal = &town.term.filter(|term| term.won_in.is_none())?.scenario.goal;
    if let Some(spot) = goal.smoky_homes(town, survey).next() {
        return Some(Advice::Smog(spot));
    }
    let is_large_enough = |tax: &u32| Forecast::of(town, survey, *tax).population >= goal.people;
    (goal.money > 0 && is_large_enough(&town.tax)).then(|| {
        let higher = (town.tax + 1..=RICHEST_TAX).take_while(is_large_enough).last();
        higher.map_or(Advice::Hoard, Advice::RaiseTax)
    })
}

/// What to do about a budget that loses money, unless newcomers are about to mend it.
fn rescue(town: &Town, survey: &Survey, outlook: &Outlook) -> Option<Advice> {
    let pays = |&tax: &u32| least_gain(town, survey, tax) >= 0;
    Some(match town.tax {
        tax if outlook.budget.net() >= 0 || Forecast::of(town, survey, tax).pays() => return None,
        _ if town.population() == 0 => Advice::CutUpkeep,
        tax if tax < RICHEST_TAX => {
            Advice::RaiseTax((tax + 1..RICHEST_TAX).find(pays).unwrap_or(RICHEST_TAX))
        }
        tax if tax > BEARABLE_TAX => Advice::LowerTax(RICHEST_TAX),
        _ => Advice::CutUpkeep,
    })
}

/// A lower tax, but only one that leaves some money to spare, so that no advice undoes the last.
fn ease_tax(town: &Town, survey: &Survey, outlook: &Outlook) -> Option<Advice> {
    let lowest = town.tax.checked_sub(1).filter(|_| town.money >= 0)?.min(rules::USUAL_TAX);
    let to_spare = outlook.budget.upkeep / 4;
    (lowest..town.tax).find(|&tax| least_gain(town, survey, tax) >= to_spare).map(Advice::LowerTax)
}

/// What a month would gain at a rate of tax: this month or a settled one, whichever is worse.
fn least_gain(town: &Town, survey: &Survey, tax: u32) -> Money {
    let at_once = Outlook::of(&Town { tax, ..town.clone() }, survey).budget;
    at_once.net().min(Forecast::of(town, survey, tax).budget.net())
}

fn is_filling(town: &Town, outlook: &Outlook) -> bool {
    town.population() < outlook.total.homes.taken * 3 / 4
}

/// What stops people from coming at all.
fn connect(town: &Town, survey: &Survey) -> Option<Advice> {
    let mut buildings = town.built().filter(|&(_, kind)| kind != Structure::Road);
    let has_no_road = |&(spot, _): &(Spot, Structure)| survey.access.network(spot).is_none();
    if town.built().next().is_none() {
        Some(Advice::Begin)
    } else if let Some((spot, kind)) = buildings.clone().find(has_no_road) {
        Some(Advice::NoRoad(spot, kind))
    } else if town.all(Structure::Residential).next().is_none() {
        Some(Advice::Missing(Structure::Residential))
    } else if !buildings.clone().any(|(_, kind)| kind.is_workplace()) {
        Some(Advice::Missing(Structure::Industrial))
    } else {
        buildings
            .find(|&(spot, kind)| {
                kind != Structure::Civic && survey.access.trip(spot, kind).is_none()
            })
            .map(|(spot, kind)| Advice::CutOff(spot, kind))
    }
}

/// A building that its place has cost half of its worth.
fn mend(town: &Town, survey: &Survey) -> Option<Advice> {
    town.built().find_map(|(spot, kind)| {
        let trip = survey.access.trip(spot, kind).unwrap_or(0);
        let is_smoggy = survey.land.pollution[spot] >= POLLUTION.by_steps[1]
            && survey.land.value(spot) <= rules::PLAIN_VALUE / 2;
        match kind {
            Structure::Road | Structure::Civic => None,
            _ if rules::trip_appeal(trip) <= 50 => Some(Advice::LongTrip(spot, kind)),
            Structure::Residential if is_smoggy => Some(Advice::Smog(spot)),
            _ => None,
        }
    })
}

fn grow(town: &Town, survey: &Survey, outlook: &Outlook) -> Advice {
    let keenest = outlook.demand.into_iter().max_by_key(|&(_, demand)| demand);
    let Some((mut kind, KEEN_DEMAND..)) = keenest else {
        return ease_tax(town, survey, outlook).unwrap_or(Advice::Improve);
    };
    // A civic building among this many homes houses more people than its price in new homes.
    let unserved =
        (town.all(Structure::Residential)).filter(|&spot| survey.land.services[spot] == 0);
    if kind == Structure::Residential && unserved.count() >= 8 {
        kind = Structure::Civic;
    }
    let mut vacant = town.size().spots().filter(|&spot| town.lots[spot].is_vacant());
    if vacant.clone().next().is_none() {
        ease_tax(town, survey, outlook).unwrap_or(Advice::Improve)
    } else if !vacant.any(|spot| town.has_road_beside(spot)) {
        Advice::ExtendRoads
    } else if town.money < kind.price() {
        Advice::SaveUpFor(kind)
    } else {
        Advice::Build(kind)
    }
}
