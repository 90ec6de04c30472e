//! The balance of homes, jobs and customers on each road network, and the budget that follows.

use super::rules::{
    APPEAL_WITHOUT_SHOPS, CUSTOMERS_PER_SHOP_JOB, FACTORY_INCOME, OPTIMISM, RESIDENT_INCOME,
    RESIDENTS_PER_WORKER, SHOP_INCOME, SHOPKEEPERS,
};
use super::{Access, Grid, Land, Money, Spot, Structure, Town, rules};

/// All that follows from the layout alone, and so holds until something is built.
#[derive(Debug)]
pub(crate) struct Survey {
    pub(crate) access: Access,
    pub(crate) land: Land,
}

impl Survey {
    pub(crate) fn of(town: &Town) -> Self {
        let access = Access::of(town);
        let land = Land::of(town, &access);
        Self { access, land }
    }
}

/// How a home or a workplace is doing, in people or in jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prospect {
    /// What its land, its trip, the tax and the year's trade allow.
    pub(crate) room: u32,
    /// That, less a home's want of shops or a shop's want of customers.
    pub(crate) offered: u32,
    /// That, less a home's want of jobs or a workplace's want of workers.
    pub(crate) taken: u32,
}

impl Prospect {
    fn add(&mut self, other: Self) {
        self.room += other.room;
        self.offered += other.offered;
        self.taken += other.taken;
    }
}

/// The sums over one road network, or over them all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Market {
    residents: u32,
    shopkeepers: u32,
    pub(crate) homes: Prospect,
    pub(crate) shops: Prospect,
    pub(crate) factories: Prospect,
}

impl Market {
    pub(crate) fn jobs(&self) -> u32 {
        self.shops.offered + self.factories.offered
    }

    pub(crate) fn jobs_filled(&self) -> u32 {
        self.shops.taken + self.factories.taken
    }

    /// The shop jobs that it takes to serve everyone.
    fn custom(&self) -> u32 {
        self.residents / CUSTOMERS_PER_SHOP_JOB
    }

    fn sector(&mut self, kind: Structure) -> &mut Prospect {
        match kind {
            Structure::Residential => &mut self.homes,
            Structure::Commercial => &mut self.shops,
            _ => &mut self.factories,
        }
    }

    /// The percentage of their room that homes keep, for the shops that there are.
    fn shopping(&self) -> u32 {
        match self.custom() {
            0 => 100,
            custom => {
                let served = self.shops.room.min(custom);
                APPEAL_WITHOUT_SHOPS + part(100 - APPEAL_WITHOUT_SHOPS, served, custom)
            }
        }
    }

    /// Works out what is offered and taken, once the room and the residents are counted.
    fn settle(&mut self) {
        self.homes.offered = part(self.homes.room, self.shopping(), 100);
        self.shops.offered = self.shops.room.min(self.shopkeepers + self.custom());
        self.factories.offered = self.factories.room;
        self.homes.taken = self.homes.offered.min(self.jobs() * RESIDENTS_PER_WORKER);
        let employed = self.jobs().min(self.residents / RESIDENTS_PER_WORKER);
        self.shops.taken = part(employed, self.shops.offered, self.jobs());
        self.factories.taken = employed - self.shops.taken;
    }
}

/// A month's money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(crate) taxes: Money,
    pub(crate) upkeep: Money,
}

impl Budget {
    pub(crate) fn net(self) -> Money {
        self.taxes - self.upkeep
    }
}

/// Where a town stands, and so what the coming month will bring.
#[derive(Debug)]
pub(crate) struct Outlook {
    pub(crate) prospects: Grid<Prospect>,
    pub(crate) total: Market,
    /// For each network, the percentage of their room that its shops leave its homes.
    pub(crate) shopping: Vec<u32>,
    pub(crate) budget: Budget,
    /// How much more of each would be used, from -100 (a glut) to 100.
    pub(crate) demand: [(Structure, i32); 3],
}

impl Outlook {
    pub(crate) fn of(town: &Town, survey: &Survey) -> Self {
        let mut prospects = Grid::from_fn(town.size(), |_| Prospect::default());
        let mut markets = vec![Market::default(); survey.access.network_count()];
        let mut stranded = Stranded::default();
        let members = members(town, survey);
        let (tax_appeal, trade) = (rules::tax_appeal(town.tax), town.trade());
        for &(spot, kind, network) in &members {
            let trip_appeal = survey.access.trip(spot, kind).map_or(0, rules::trip_appeal);
            let trade = if kind == Structure::Industrial { trade } else { 100 };
            let capacity = rules::capacity(kind, survey.land.value(spot));
            let room = capacity * trip_appeal * tax_appeal * trade / 100_u32.pow(3);
            prospects[spot].room = room;
            match kind {
                _ if trip_appeal > 0 => {}
                Structure::Residential => stranded.homes += capacity,
                Structure::Commercial => stranded.shops += capacity,
                _ => stranded.factories += capacity,
            }
            let market = &mut markets[network];
            market.sector(kind).room += room;
            market.residents += u32::from(town.lots[spot].residents);
            if kind == Structure::Commercial {
                market.shopkeepers += room.min(SHOPKEEPERS);
            }
        }
        let mut total = Market::default();
        for market in &mut markets {
            market.settle();
            total.homes.add(market.homes);
            total.shops.add(market.shops);
            total.factories.add(market.factories);
        }
        let shopping = markets.iter().map(Market::shopping).collect();
        for &(spot, kind, network) in &members {
            prospects[spot] = take_share(markets[network].sector(kind), prospects[spot].room);
        }
        Self {
            prospects,
            shopping,
            budget: budget(town, &total),
            demand: demand(&total, &stranded, tax_appeal),
            total,
        }
    }
}

/// The homes and workplaces that have a road, each with its network.
fn members(town: &Town, survey: &Survey) -> Vec<(Spot, Structure, usize)> {
    (town.built())
        .filter(|&(_, kind)| kind == Structure::Residential || kind.is_workplace())
        .filter_map(|(spot, kind)| Some((spot, kind, survey.access.network(spot)?)))
        .collect()
}

/// Takes one building's share out of what is left, so that rounding loses nobody.
fn take_share(left: &mut Prospect, room: u32) -> Prospect {
    let offered = part(left.offered, room, left.room);
    let taken = part(left.taken, offered, left.offered);
    left.room -= room;
    left.offered -= offered;
    left.taken -= taken;
    Prospect { room, offered, taken }
}

fn part(amount: u32, share: u32, whole: u32) -> u32 {
    let product = u64::from(amount) * u64::from(share);
    product.checked_div(whole.into()).unwrap_or(0) as u32
}

fn budget(town: &Town, total: &Market) -> Budget {
    let income = Money::from(town.population()) * RESIDENT_INCOME
        + Money::from(total.shops.taken) * SHOP_INCOME
        + Money::from(total.factories.taken) * FACTORY_INCOME;
    Budget {
        taxes: income * Money::from(town.tax) / 100,
        upkeep: town.built().map(|(_, kind)| kind.upkeep()).sum(),
    }
}

/// The homes and jobs that have a road, but are too far from each other to be used.
#[derive(Default)]
struct Stranded {
    homes: u32,
    shops: u32,
    factories: u32,
}

/// Stranded homes ask for jobs and stranded jobs for homes, as any others do.
fn demand(total: &Market, stranded: &Stranded, tax_appeal: u32) -> [(Structure, i32); 3] {
    let gap = |needed: u32, there: u32| {
        let wanted = part(needed, tax_appeal + OPTIMISM, 100);
        let larger = wanted.max(there);
        part(100, wanted, larger) as i32 - part(100, there, larger) as i32
    };
    let homes = total.homes.offered + stranded.homes;
    let would_settle = (total.jobs() + stranded.shops + stranded.factories) * RESIDENTS_PER_WORKER;
    let shop_jobs = total.homes.taken / CUSTOMERS_PER_SHOP_JOB;
    let other_workers = homes / RESIDENTS_PER_WORKER - homes / CUSTOMERS_PER_SHOP_JOB;
    [
        // Someone always wants to be the first to settle.
        (Structure::Residential, gap(would_settle.max(1), homes)),
        (Structure::Commercial, gap(shop_jobs, total.shops.room + stranded.shops)),
        (Structure::Industrial, gap(other_workers, total.factories.room + stranded.factories)),
    ]
}
