//! The state of a game, and the mayor's orders. An order that is refused changes nothing.

use std::collections::VecDeque;

use super::rules::{HIGHEST_TAX, MONTHS_OF_CREDIT, MOST_UNDONE, STARTING_MONEY, USUAL_TAX};
use super::{Grid, Line, Money, Size, Spot, Structure, chance};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lot {
    pub(crate) kind: Option<Structure>,
    pub(crate) residents: u8,
}

impl Lot {
    pub(crate) fn is_home(self) -> bool {
        self.kind == Some(Structure::Residential)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Town {
    pub(crate) seed: u64,
    pub(crate) lots: Grid<Lot>,
    pub(crate) money: Money,
    /// In percent.
    pub(crate) tax: u32,
    /// How many months have passed.
    pub(crate) month: u32,
    pub(crate) months_in_debt: u32,
    /// The highest rank earned, as a place in `RANKS`.
    pub(crate) rank: usize,
    /// What each of this month's orders replaced, oldest first.
    pub(crate) history: VecDeque<Before>,
}

/// What it takes to undo an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Before {
    pub(crate) money: Money,
    pub(crate) tax: u32,
    pub(crate) lots: Vec<(Spot, Lot)>,
}

/// How many lots an order changed, and the money that it took or brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Works {
    pub(crate) lots: usize,
    pub(crate) money: Money,
}

/// Why an order was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    OffTheMap(Spot, Size),
    Crooked(Line),
    Taken(Spot, Structure),
    NothingThere(Line),
    TooDear { price: Money, money: Money },
    TaxOutOfRange,
    WaitOutOfRange,
    NothingToUndo,
    Bankrupt,
}

impl Town {
    pub(crate) fn new(size: Size, seed: u64) -> Self {
        Self {
            seed,
            lots: Grid::from_fn(size, |_| Lot::default()),
            money: STARTING_MONEY,
            tax: USUAL_TAX,
            month: 0,
            months_in_debt: 0,
            rank: 0,
            history: VecDeque::new(),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.lots.size()
    }

    /// Every lot that is not vacant, in reading order.
    pub(crate) fn built(&self) -> impl Iterator<Item = (Spot, Structure)> + Clone {
        (self.lots.iter()).filter_map(|(spot, lot)| Some((spot, lot.kind?)))
    }

    pub(crate) fn all(&self, kind: Structure) -> impl Iterator<Item = Spot> + Clone {
        (self.built()).filter_map(move |(spot, it)| (it == kind).then_some(spot))
    }

    pub(crate) fn has_road_beside(&self, spot: Spot) -> bool {
        (self.size().beside(spot)).any(|(_, next)| self.lots[next].kind == Some(Structure::Road))
    }

    pub(crate) fn population(&self) -> u32 {
        let lots = self.lots.rows().flatten();
        lots.map(|lot| u32::from(lot.residents)).sum()
    }

    /// The percentage of their usual jobs that factories have this year.
    pub(crate) fn trade(&self) -> u32 {
        chance::trade(self.seed, self.month / 12)
    }

    pub(crate) fn is_bankrupt(&self) -> bool {
        self.months_in_debt >= MONTHS_OF_CREDIT
    }

    /// Builds along a line, passing over lots that have the same already, as where roads cross.
    pub(crate) fn build(&mut self, kind: Structure, line: Line) -> Result<Works, Refusal> {
        let mut vacant = Vec::new();
        for spot in self.spots_of(line)? {
            match self.lots[spot].kind {
                None => vacant.push(spot),
                Some(other) if other != kind => return Err(Refusal::Taken(spot, other)),
                Some(_) => {}
            }
        }
        if vacant.is_empty() {
            return Err(Refusal::Taken(line.0, kind));
        }
        let (price, money) = (kind.price() * vacant.len() as Money, self.money);
        if price > money {
            return Err(Refusal::TooDear { price, money });
        }
        Ok(self.replace(&vacant, Some(kind), -price))
    }

    pub(crate) fn demolish(&mut self, line: Line) -> Result<Works, Refusal> {
        let spots = self.spots_of(line)?;
        let (built, kinds): (Vec<Spot>, Vec<Structure>) =
            spots.filter_map(|spot| Some((spot, self.lots[spot].kind?))).unzip();
        if built.is_empty() {
            return Err(Refusal::NothingThere(line));
        }
        let salvage = kinds.into_iter().map(Structure::salvage).sum();
        Ok(self.replace(&built, None, salvage))
    }

    pub(crate) fn set_tax(&mut self, percent: i32) -> Result<(), Refusal> {
        self.check_solvent()?;
        let percent = u32::try_from(percent).ok().filter(|&it| it <= HIGHEST_TAX);
        let percent = percent.ok_or(Refusal::TaxOutOfRange)?;
        self.remember(&[]);
        self.tax = percent;
        Ok(())
    }

    /// Takes back the last order of this month, and returns what has been put back.
    pub(crate) fn undo(&mut self) -> Result<Before, Refusal> {
        self.check_solvent()?;
        let before = self.history.pop_back().ok_or(Refusal::NothingToUndo)?;
        (self.money, self.tax) = (before.money, before.tax);
        for &(spot, lot) in &before.lots {
            self.lots[spot] = lot;
        }
        Ok(before)
    }

    pub(crate) fn check_on_map(&self, spot: Spot) -> Result<(), Refusal> {
        match self.size().holds(spot) {
            true => Ok(()),
            false => Err(Refusal::OffTheMap(spot, self.size())),
        }
    }

    pub(super) fn check_solvent(&self) -> Result<(), Refusal> {
        match self.is_bankrupt() {
            true => Err(Refusal::Bankrupt),
            false => Ok(()),
        }
    }

    fn spots_of(&self, line: Line) -> Result<impl Iterator<Item = Spot> + use<>, Refusal> {
        self.check_solvent()?;
        self.check_on_map(line.0)?;
        self.check_on_map(line.1)?;
        match line.is_straight() {
            true => Ok(line.spots()),
            false => Err(Refusal::Crooked(line)),
        }
    }

    fn replace(&mut self, spots: &[Spot], kind: Option<Structure>, gain: Money) -> Works {
        self.remember(spots);
        for &spot in spots {
            self.lots[spot] = Lot { kind, residents: 0 };
        }
        self.money = self.money.saturating_add(gain);
        Works { lots: spots.len(), money: gain.abs() }
    }

    fn remember(&mut self, spots: &[Spot]) {
        if self.history.len() >= MOST_UNDONE {
            self.history.pop_front();
        }
        self.history.push_back(Before {
            money: self.money,
            tax: self.tax,
            lots: spots.iter().map(|&spot| (spot, self.lots[spot])).collect(),
        });
    }
}
