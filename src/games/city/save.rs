//! A town as a save holds it. Anyone may have edited one, so all of it is checked.
//! Version 1 lacks `history` and `scenario`: it is free play, with a history that begins on opening.

use serde::{Deserialize, Serialize};

use super::model::rules::{
    HIGHEST_TAX, LONGEST_SIDE, MONTHS_OF_CREDIT, MONTHS_OF_NOTICE, MONTHS_REMEMBERED, MOST_UNDONE,
    RANKS,
};
use super::model::{
    Before, Entry, Event, EventKind, Grid, Ground, Lot, Money, Scenario, Size, Spot, Term, Town,
};
use crate::text::excerpt;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedTown {
    seed: u64,
    month: u32,
    money: Money,
    tax: u32,
    months_in_debt: u32,
    rank: String,
    rows: Vec<Row>,
    undo: Vec<Undo>,
    /// People and money at the start of each month, up to this one.
    #[serde(default)]
    history: Vec<(u32, Money)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario: Option<SavedTerm>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedTerm {
    name: String,
    event: Option<SavedEvent>,
    won_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct SavedEvent {
    kind: EventKind,
    x: i32,
    y: i32,
    price: Option<u32>,
    due: u32,
}

#[derive(Debug, Serialize, Deserialize)]
struct Row {
    /// The map's symbols, from the left.
    lots: String,
    /// One number for each home in the row.
    residents: Vec<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Undo {
    money: Money,
    tax: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<SavedEvent>,
    /// Column, row, symbol and residents.
    lots: Vec<(i32, i32, char, u32)>,
}

impl SavedTown {
    pub(super) fn of(town: &Town) -> Self {
        let row = |lots: &[Lot]| Row {
            lots: lots.iter().map(|lot| lot.symbol()).collect(),
            residents: (lots.iter().filter(|lot| lot.is_home()))
                .map(|lot| lot.residents.into())
                .collect(),
        };
        let undo = |before: &Before| Undo {
            money: before.money,
            tax: before.tax,
            event: before.event.map(SavedEvent::of),
            lots: (before.lots.iter())
                .map(|&(spot, lot)| (spot.x, spot.y, lot.symbol(), lot.residents.into()))
                .collect(),
        };
        Self {
            seed: town.seed,
            month: town.month,
            money: town.money,
            tax: town.tax,
            months_in_debt: town.months_in_debt,
            rank: RANKS[town.rank].name.to_owned(),
            rows: town.lots.rows().map(row).collect(),
            undo: town.undoable.iter().map(undo).collect(),
            history: town.history.iter().map(|entry| (entry.people, entry.money)).collect(),
            scenario: town.term.map(|term| SavedTerm {
                name: term.scenario.name.clone(),
                event: term.event.map(SavedEvent::of),
                won_in: term.won_in,
            }),
        }
    }

    pub(super) fn into_town(self) -> Result<Town, String> {
        let lots = read_rows(&self.rows)?;
        let rank = RANKS.iter().position(|rank| rank.name == self.rank);
        at_most("the number of undo steps", self.undo.len(), MOST_UNDONE)?;
        let undoable = self.undo.iter().map(|undo| undo.read(lots.size(), self.month));
        let months_kept = MONTHS_REMEMBERED.min(self.month as usize) + 1;
        at_most("the number of months in its history", self.history.len(), months_kept)?;
        let mut town = Town {
            history: self.history.iter().map(|&(people, money)| Entry { people, money }).collect(),
            term: self.scenario.map(|term| term.read(&lots, self.month)).transpose()?,
            seed: self.seed,
            money: self.money,
            tax: at_most("the tax", self.tax, HIGHEST_TAX)?,
            month: self.month,
            months_in_debt: at_most("months_in_debt", self.months_in_debt, MONTHS_OF_CREDIT)?,
            rank: rank.ok_or_else(|| format!("\"{}\" is not a rank", excerpt(&self.rank)))?,
            undoable: (undoable.collect::<Result<_, _>>())
                .map_err(|problem| format!("in an undo step, {problem}"))?,
            lots,
        };
        if town.history.is_empty() {
            town.history.push_back(Entry { people: town.population(), money: town.money });
        }
        Ok(town)
    }
}

impl SavedTerm {
    fn read(&self, lots: &Grid<Lot>, month: u32) -> Result<Term, String> {
        let scenario = Scenario::named(&self.name)
            .ok_or_else(|| format!("\"{}\" is not a scenario", excerpt(&self.name)))?;
        let event = self.event.map(|event| event.read(lots.size(), month)).transpose()?;
        let is_off_ground =
            |it: Event| it.kind == EventKind::Park && lots[it.spot].ground != Ground::Open;
        if event.is_some_and(is_off_ground) {
            return Err("a park is offered where none could be".to_owned());
        }
        let won_in = self.won_in.map(|won_in| at_most("won_in", won_in, month)).transpose()?;
        Ok(Term { scenario, event, won_in })
    }
}

impl SavedEvent {
    fn of(Event { kind, spot, price, due }: Event) -> Self {
        let price = price.map(|price| u32::try_from(price).unwrap_or(u32::MAX));
        Self { kind, x: spot.x, y: spot.y, price, due }
    }

    fn read(self, size: Size, month: u32) -> Result<Event, String> {
        let Self { kind, x, y, price, due } = self;
        if !(1..=MONTHS_OF_NOTICE).contains(&due.saturating_sub(month)) {
            return Err(format!("an event is due in month {due}, and this is month {month}"));
        }
        Ok(Event { kind, spot: read_spot(x, y, size)?, price: price.map(Money::from), due })
    }
}

fn read_rows(rows: &[Row]) -> Result<Grid<Lot>, String> {
    let width = rows.first().map_or(0, |row| row.lots.chars().count());
    let size = Size::new(width, rows.len()).ok_or_else(|| {
        let height = rows.len();
        format!("the map is {width}x{height}, and each side must be from 1 to {LONGEST_SIDE}")
    })?;
    let mut lots = Vec::new();
    for (y, row) in (1..).zip(rows) {
        lots.extend((row.read(width)).map_err(|problem| format!("in row {y}, {problem}"))?);
    }
    Ok(Grid::from_fn(size, |spot| lots[size.index(spot)]))
}

impl Row {
    fn read(&self, width: usize) -> Result<Vec<Lot>, String> {
        let length = self.lots.chars().count();
        if length != width {
            return Err(format!("the number of lots is {length}, not {width}"));
        }
        let mut lots: Vec<Lot> =
            (self.lots.chars().map(|symbol| read_lot(symbol, 0))).collect::<Result<_, _>>()?;
        if lots.iter().filter(|lot| lot.is_home()).count() != self.residents.len() {
            return Err("\"residents\" must have one number for each home".to_owned());
        }
        for (home, &residents) in (lots.iter_mut().filter(|it| it.is_home())).zip(&self.residents) {
            *home = read_lot(home.symbol(), residents)?;
        }
        Ok(lots)
    }
}

impl Undo {
    fn read(&self, size: Size, month: u32) -> Result<Before, String> {
        at_most("the number of lots", self.lots.len(), size.lots())?;
        let lots = (self.lots.iter()).map(|&(x, y, symbol, residents)| {
            Ok::<_, String>((read_spot(x, y, size)?, read_lot(symbol, residents)?))
        });
        Ok(Before {
            money: self.money,
            tax: at_most("the tax", self.tax, HIGHEST_TAX)?,
            event: self.event.map(|event| event.read(size, month)).transpose()?,
            lots: lots.collect::<Result<_, _>>()?,
        })
    }
}

fn read_spot(x: i32, y: i32, size: Size) -> Result<Spot, String> {
    let spot = Spot { x, y };
    size.holds(spot).then_some(spot).ok_or_else(|| format!("{spot} is off the map"))
}

fn read_lot(symbol: char, residents: u32) -> Result<Lot, String> {
    let lot = Lot::from_symbol(symbol)
        .ok_or_else(|| format!("\"{symbol}\" is not a symbol of the map"))?;
    let room = if lot.is_home() { u8::MAX } else { 0 };
    let residents = at_most("a lot's population", residents, room.into())? as u8;
    Ok(Lot { residents, ..lot })
}

fn at_most<T: PartialOrd + std::fmt::Display>(what: &str, value: T, most: T) -> Result<T, String> {
    match value <= most {
        true => Ok(value),
        false => Err(format!("{what} is {value}, and the most is {most}")),
    }
}
