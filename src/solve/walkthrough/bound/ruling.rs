//! Rules ways out of the relaxed game, by arguments that each take linear time.

use fixedbitset::FixedBitSet;

use super::relaxed::{Step, Way};
use super::{Outlook, Relaxed};
use crate::graph::{Graph, Room, Search};
use crate::solve::tuning::WORK_FOR_LANDMARKS;
use crate::solve::walkthrough::game::{Fact, Game, Guard, Item, Op, Place};

/// Why no walkthrough takes some way.
#[derive(Clone, Copy)]
pub(crate) enum Ruling {
    /// From where it leads, the route could never come to its end.
    Astray,
    /// The link or the op needs an item that can never be in hand for it.
    LinkLacks(usize, Item),
    OpLacks(Op, Item),
    /// The op shuts every way on to the end.
    Trap(Op),
}

/// The game without the ways that are ruled out.
pub(crate) fn tightened<'g>(game: &'g Game<'g>) -> Relaxed<'g> {
    let mut relaxed = Relaxed::new(game);
    rule_out(&mut relaxed);
    relaxed
}

/// The ruling that leaves a quest with no route, given those before it, if there is one.
pub(crate) fn fatal_ruling(game: &Game<'_>) -> Option<Ruling> {
    let rulings = rule_out(&mut Relaxed::new(game));
    let is_fatal = |count: usize| {
        let mut relaxed = Relaxed::new(game);
        rulings[..count].iter().for_each(|&(way, _)| relaxed.rule_out(way));
        Outlook::new(&relaxed).is_hopeless()
    };
    let count = Vec::from_iter(0..=rulings.len()).partition_point(|&count| !is_fatal(count));
    let mut latest = rulings.get(..count)?.iter().rev().map(|it| it.1);
    latest.find(|it| !matches!(it, Ruling::Astray))
}

fn rule_out(relaxed: &mut Relaxed<'_>) -> Vec<(Way, Ruling)> {
    let (game, mut rulings) = (relaxed.game, Vec::new());
    let mut looks = 0..WORK_FOR_LANDMARKS / Outlook::new(relaxed).work().max(1) / 4;
    while looks.next().is_some() {
        let (judge, known) = (Judge::new(relaxed), rulings.len());
        rulings.extend(judge.links_astray());
        let can_be_lost = |&item: &Item| game[item].held != game[item].ever_held;
        for (item, _) in game.item_indices().filter(can_be_lost).zip(&mut looks) {
            rulings.extend(judge.shortages(item));
        }
        rulings.extend(judge.traps(&mut looks));
        if rulings.len() == known {
            break;
        }
        rulings[known..].iter().for_each(|&(way, _)| relaxed.rule_out(way));
    }
    rulings
}

struct Judge<'r> {
    relaxed: &'r Relaxed<'r>,
    game: &'r Game<'r>,
    /// All that is still within reach.
    whole: Outlook<'r>,
    /// The facts that can become so with the player still free to walk on.
    lasting: FixedBitSet,
    /// The places of which a route must come to one in the end, if there are any such.
    ends: Option<Vec<Room>>,
}

impl<'r> Judge<'r> {
    fn new(relaxed: &'r Relaxed<'r>) -> Self {
        let (game, mut whole) = (relaxed.game, Outlook::new(relaxed));
        whole.look_without(Fact::NEVER);
        let is_last = |step: &Step| {
            step.place.is_some_and(|it| game.is_winning.contains(it.index()))
                && !relaxed.is_loose.contains(Fact::WON.index())
        };
        let lasting = steps(relaxed, &whole).filter(|step| !is_last(step)).flat_map(|it| &it.adds);
        let lasting = lasting.map(|fact| fact.index()).collect();
        let wins = || steps(relaxed, &whole).filter(|step| step.adds.contains(&Fact::WON));
        let ends = match game.ends[..] {
            [_, ..] => Some(game.ends.iter().map(|end| end.as_room()).collect()),
            [] if game.problem.must_win => wins().map(|it| it.place.map(Place::as_room)).collect(),
            [] => None,
        };
        Self { relaxed, game, whole, lasting, ends }
    }

    /// Searches back from the ends, along the links that are not shut.
    fn ways_to_end(&self, is_shut: impl Fn(&Guard) -> bool) -> Option<Search> {
        let (ends, mut search) = (self.ends.clone()?, Search::default());
        let is_open =
            |link: usize| self.game.gates[link].as_ref().is_none_or(|it| !is_shut(&it.guard));
        search.flood(&moves(self.relaxed, &self.whole, is_open, |_| true).reversed(), ends);
        Some(search)
    }

    fn links_astray(&self) -> Vec<(Way, Ruling)> {
        let Some(search) = self.ways_to_end(|_| false) else { return Vec::new() };
        let links = self.game.network.links().iter().enumerate();
        let astray = links.filter(|(_, link)| !search.has_reached(link.to.as_room()));
        let ways = astray.map(|(link, _)| Way::Link(link)).filter(|&way| self.whole.has_way(way));
        ways.map(|way| (way, Ruling::Astray)).collect()
    }

    fn traps(&self, looks: impl Iterator) -> Vec<(Way, Ruling)> {
        let guards = self.game.gates.iter().flatten().map(|gate| &gate.guard);
        let shutters: FixedBitSet = guards.flat_map(|it| &it.none).map(|it| it.index()).collect();
        let suspects = self.ops().filter(|&(_, step, op)| {
            let rules = &self.game[op];
            let ends_item =
                |&item: &Item| self.game[item].opens_doors && self.is_end_of(item, step);
            (shutters.contains(rules.once.index()) || rules.guard.needs.iter().any(ends_item))
                && rules.does.is_empty()
                && !rules.wins
        });
        let is_trap = |step: &Step, op: Op| {
            let is_shut = |guard: &Guard| {
                guard.none.contains(&self.game[op].once)
                    || guard.needs.iter().any(|&it| self.is_end_of(it, step))
            };
            let exit = step.goto.or(step.place);
            exit.zip(self.ways_to_end(is_shut))
                .is_some_and(|(exit, ways)| !ways.has_reached(exit.as_room()))
        };
        let traps = suspects.zip(looks).map(|it| it.0).filter(|&(_, step, op)| is_trap(step, op));
        traps.map(|(way, _, op)| (way, Ruling::Trap(op))).collect()
    }

    /// The ways that need an item where it cannot be carried, or only once it is gone.
    fn shortages(&self, item: Item) -> Vec<(Way, Ruling)> {
        let (relaxed, game) = (self.relaxed, self.game);
        let mut while_it_lasts = Outlook::new(relaxed);
        while_it_lasts.look_but_for(|step| self.is_end_of(item, step));
        let Some(sources) = sources(relaxed, &while_it_lasts, item) else { return Vec::new() };
        let lets_it_by =
            |link: usize| game.gates[link].as_ref().is_none_or(|it| !it.leave.contains(&item));
        let spares_it = |op: Op| !game[op].drops.contains(&item) && !game[op].loses.contains(&item);
        let mut in_hand = Search::default();
        in_hand.flood(&moves(relaxed, &while_it_lasts, lets_it_by, spares_it), sources);
        let is_short = |way: Way, guard: &Guard, place: Option<Place>| {
            guard.needs.contains(&item)
                && self.whole.has_way(way)
                && (!while_it_lasts.has_way(way)
                    || place.is_some_and(|it| !in_hand.has_reached(it.as_room())))
        };
        let links = game.network.links().iter().zip(&game.gates).enumerate();
        let links = links.filter(|&(number, (link, gate))| {
            gate.as_ref().is_some_and(|it| is_short(Way::Link(number), &it.guard, Some(link.from)))
        });
        let ops = self.ops().filter(|&(way, step, op)| is_short(way, &game[op].guard, step.place));
        (links.map(|(link, _)| (Way::Link(link), Ruling::LinkLacks(link, item))))
            .chain(ops.map(|(way, _, op)| (way, Ruling::OpLacks(op, item))))
            .collect()
    }

    /// The steps within reach that the player takes by choice.
    fn ops(&self) -> impl Iterator<Item = (Way, &'r Step, Op)> {
        let steps = self.relaxed.steps.iter().enumerate();
        let ops = steps.filter_map(|(number, step)| Some((Way::Step(number), step, step.op?)));
        ops.filter(|it| self.whole.has_way(it.0))
    }

    /// Whether an item is never in hand again after a step.
    fn is_end_of(&self, item: Item, step: &Step) -> bool {
        let op = step.op.map(|op| &self.game[op]);
        op.filter(|op| op.is_sure_of(item) && self.game[item].sources == 1).is_some_and(|op| {
            let waits_for_ever = op.drops_until.iter().any(|it| !self.lasting.contains(it.index()))
                && op
                    .drops_in
                    .or(op.place)
                    .is_none_or(|it| !self.game.is_winning.contains(it.index()));
            op.uses_up.contains(&item)
                || op.loses.contains(&item)
                || (op.drops.contains(&item) && waits_for_ever)
        })
    }
}

fn steps<'r>(
    relaxed: &'r Relaxed<'_>,
    outlook: &Outlook<'_>,
) -> impl Iterator<Item = &'r Step> + Clone {
    let steps = relaxed.steps.iter().enumerate();
    steps.filter(|it| outlook.has_way(Way::Step(it.0))).map(|it| it.1)
}

/// Where an item can come to hand without being carried there, or `None` if that is anywhere.
fn sources(relaxed: &Relaxed<'_>, outlook: &Outlook<'_>, item: Item) -> Option<Vec<Room>> {
    let game = relaxed.game;
    let givers = steps(relaxed, outlook).filter(|step| step.adds.contains(&game[item].ever_held));
    let sent_to =
        game.ops.iter().filter(|op| op.drops.contains(&item)).filter_map(|op| op.drops_in);
    let start = relaxed.is_so_at_start(game[item].ever_held).then(|| relaxed.start_place());
    let others = givers.clone().filter_map(|step| step.goto).chain(sent_to).chain(start);
    givers.map(|step| step.place).chain(others.map(Some)).map(|it| it.map(Place::as_room)).collect()
}

/// Some of the links and gotos within reach. A last room stands for "anywhere".
fn moves(
    relaxed: &Relaxed<'_>,
    outlook: &Outlook<'_>,
    keeps_link: impl Fn(usize) -> bool,
    keeps_op: impl Fn(Op) -> bool,
) -> Graph {
    let network = &relaxed.game.network;
    let anywhere = Room::new(network.place_count());
    let links = network.links().iter().enumerate();
    let links = links.filter(|&(link, _)| outlook.has_way(Way::Link(link)) && keeps_link(link));
    let links = links.map(|(_, link)| (link.from.as_room(), link.to.as_room(), 1));
    let gotos = steps(relaxed, outlook).filter(|step| step.op.is_none_or(&keeps_op));
    let gotos = gotos
        .filter_map(|it| Some((it.place.map_or(anywhere, Place::as_room), it.goto?.as_room(), 1)));
    let escapes = (0..network.place_count()).map(|place| (Room::new(place), anywhere, 1));
    Graph::new(network.place_count() + 1, links.chain(gotos).chain(escapes))
}
