//! A town as a save holds it. Anyone may have edited one, so all of it is checked.

use serde::{Deserialize, Serialize};

use super::model::rules::{HIGHEST_TAX, LONGEST_SIDE, MONTHS_OF_CREDIT, MOST_UNDONE, RANKS};
use super::model::{Before, Grid, Lot, Money, Size, Spot, Structure, Town};
use super::words::VACANT;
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
            undo: town.history.iter().map(undo).collect(),
        }
    }

    pub(super) fn into_town(self) -> Result<Town, String> {
        let lots = read_rows(&self.rows)?;
        let rank = RANKS.iter().position(|rank| rank.name == self.rank);
        at_most("the number of undo steps", self.undo.len(), MOST_UNDONE)?;
        let history = self.undo.iter().map(|undo| undo.read(lots.size()));
        Ok(Town {
            seed: self.seed,
            money: self.money,
            tax: at_most("the tax", self.tax, HIGHEST_TAX)?,
            month: self.month,
            months_in_debt: at_most("months_in_debt", self.months_in_debt, MONTHS_OF_CREDIT)?,
            rank: rank.ok_or_else(|| format!("\"{}\" is not a rank", excerpt(&self.rank)))?,
            history: (history.collect::<Result<_, _>>())
                .map_err(|problem| format!("in an undo step, {problem}"))?,
            lots,
        })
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
    fn read(&self, size: Size) -> Result<Before, String> {
        at_most("the number of lots", self.lots.len(), LONGEST_SIDE as usize)?;
        let lots = (self.lots.iter()).map(|&(x, y, symbol, residents)| match (Spot { x, y }) {
            spot if size.holds(spot) => Ok((spot, read_lot(symbol, residents)?)),
            spot => Err(format!("{spot} is off the map")),
        });
        Ok(Before {
            money: self.money,
            tax: at_most("the tax", self.tax, HIGHEST_TAX)?,
            lots: lots.collect::<Result<_, _>>()?,
        })
    }
}

fn read_lot(symbol: char, residents: u32) -> Result<Lot, String> {
    let kind = Structure::from_symbol(symbol);
    if kind.is_none() && symbol != VACANT {
        return Err(format!("\"{symbol}\" is not a symbol of the map"));
    }
    let room = if kind == Some(Structure::Residential) { u8::MAX } else { 0 };
    let residents = at_most("a lot's population", residents, room.into())? as u8;
    Ok(Lot { kind, residents })
}

fn at_most<T: PartialOrd + std::fmt::Display>(what: &str, value: T, most: T) -> Result<T, String> {
    match value <= most {
        true => Ok(value),
        false => Err(format!("{what} is {value}, and the most is {most}")),
    }
}
