//! What each lot's neighbours do to its worth.

use super::rules::{LOWEST_VALUE, PLAIN_VALUE, POLLUTION, Reach, SCENERY, SERVICES};
use super::{Access, Grid, Ground, Size, Spot, Structure, Town, chance};

#[derive(Debug)]
pub(crate) struct Land {
    pub(crate) pollution: Grid<u32>,
    /// The good that civic buildings do. One with no road does none.
    pub(crate) services: Grid<u32>,
    pub(crate) scenery: Grid<u32>,
}

impl Land {
    pub(super) fn of(town: &Town, access: &Access) -> Self {
        let size = town.size();
        let open = (town.all(Structure::Civic)).filter(|&spot| access.network(spot).is_some());
        let lots = town.lots.iter();
        let views = lots.filter(|(_, lot)| matches!(lot.ground, Ground::Water | Ground::Park));
        // A scenario's views are those on its map.
        let unmarked = chance::beauty_spots(town.seed, size).filter(|_| town.term.is_none());
        Self {
            pollution: spread(size, town.all(Structure::Industrial), &POLLUTION),
            services: spread(size, open, &SERVICES),
            scenery: spread(size, views.map(|(spot, _)| spot).chain(unmarked), &SCENERY),
        }
    }

    pub(crate) fn value(&self, spot: Spot) -> u32 {
        let value = self.value_if_clean(spot).saturating_sub(self.pollution[spot]);
        value.max(LOWEST_VALUE)
    }

    pub(crate) fn value_if_clean(&self, spot: Spot) -> u32 {
        PLAIN_VALUE + self.scenery[spot] + self.services[spot]
    }
}

fn spread(size: Size, sources: impl Iterator<Item = Spot>, reach: &Reach) -> Grid<u32> {
    let mut levels = Grid::from_fn(size, |_| 0);
    let radius = reach.radius();
    for source in sources {
        for down in -radius..=radius {
            for across in down.abs() - radius..=radius - down.abs() {
                let (x, y) = (source.x + across, source.y + down);
                let spot = Spot { x, y };
                if size.holds(spot) {
                    let effect = reach.by_steps[(across.abs() + down.abs()) as usize];
                    levels[spot] = reach.most.min(levels[spot] + effect);
                }
            }
        }
    }
    levels
}
