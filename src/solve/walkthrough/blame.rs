//! Says why a quest has no walkthrough, though each part of it seems within reach.

use std::ops::ControlFlow;

use super::attempt::{most_probes, probe};
use super::bound::{Outlook, Relaxed, Ruling, fatal_ruling, tightened};
use super::game::{Choice, Engine, Fact, Game, Guard, Item, Op, Place, Scout, State};
use super::walker::Walker;
use crate::problem::{Problem, Target, Turn, mention_door};
use crate::solve::RouteError;
use crate::text::{counted, list};

/// More would bury the first.
const MOST_HARMS: usize = 3;

/// Names as little of the quest as it can that is already impossible, and then what goes wrong.
pub(super) fn blame(problem: &Problem<'_>) -> RouteError {
    let part = least_hopeless_part(problem);
    match part.targets() {
        [] => RouteError::EndUnreachable(explain(&part)),
        _ => RouteError::Conflict(explain(&part)),
    }
}

fn explain(problem: &Problem<'_>) -> String {
    let claim = format!("no walkthrough can {}", demands(problem));
    if let Some(limit) = problem.carry_limit
        && probe(&changed(problem, |it| it.carry_limit = None)).best.is_some()
    {
        let limit = counted(limit, "object");
        return format!("{claim} with at most {limit} in hand, if what is put down stays there");
    }
    let game = &Game::new(problem);
    let reason = (fatal_ruling(game).and_then(|ruling| in_words(game, ruling)))
        .or_else(|| impasse(&Relaxed::new(game)))
        .unwrap_or_else(|| "every order of moves and actions fails".to_owned());
    let rest = match problem.targets() {
        [task @ Target::Do(_)] => reason.strip_prefix(&task.mention(problem.map)),
        _ => None,
    };
    match rest.filter(|_| !problem.must_win && problem.ends.is_none()) {
        Some(rest) => format!("{claim}: it{rest}"),
        None => format!("{claim}: {reason}"),
    }
}

fn changed<'m>(problem: &Problem<'m>, change: impl FnOnce(&mut Problem<'m>)) -> Problem<'m> {
    let mut problem = problem.clone();
    change(&mut problem);
    problem
}

/// Leaves out ever smaller runs of targets, and then the ending, while no route appears.
fn least_hopeless_part<'m>(problem: &Problem<'m>) -> Problem<'m> {
    let mut probes = 0..most_probes(problem);
    let mut targets =
        lost_target(problem).map_or_else(|| problem.targets().to_vec(), |it| vec![it]);
    let mut run = targets.len().next_power_of_two();
    while run > 0 {
        for (first, _) in (0..targets.len()).step_by(run).rev().zip(&mut probes) {
            let rest = [&targets[..first], &targets[targets.len().min(first + run)..]].concat();
            if probe(&problem.with_targets(rest.clone())).is_hopeless() {
                targets = rest;
            }
        }
        run /= 2;
    }
    let waivers: [fn(&mut Problem<'m>); 2] = [|it| it.ends = None, |it| it.must_win = false];
    waivers.into_iter().fold(problem.with_targets(targets), |part, waive| {
        Some(changed(&part, waive)).filter(|it| probe(it).is_hopeless()).unwrap_or(part)
    })
}

/// A target that is out of reach on its own.
fn lost_target(problem: &Problem<'_>) -> Option<Target> {
    let game = Game::new(problem);
    let relaxed = tightened(&game);
    let mut outlook = Outlook::new(&relaxed);
    outlook.look_without(Fact::NEVER);
    let mut targets = problem.targets().iter().zip(&game.goals);
    let &target = targets.find(|(_, goal)| !outlook.has(**goal))?.0;
    probe(&problem.with_targets(vec![target])).is_hopeless().then_some(target)
}

fn demands(problem: &Problem<'_>) -> String {
    let map = problem.map;
    let targets = problem.targets().iter().map(|target| match (target, problem.deliver_to) {
        (Target::Collect(_), None) => format!("collect {}", target.mention(map)),
        (Target::Collect(_), Some(room)) => {
            format!("deliver {} to {}", target.mention(map), map.mention(room))
        }
        (Target::Visit(_) | Target::VisitAny(..), _) => {
            format!("visit {}", problem.mention(*target))
        }
        (Target::Do(_), _) => format!("do {}", target.mention(map)),
    });
    let ending = problem.must_win.then(|| "win".to_owned());
    let end = problem.ends.as_ref().map(|ends| format!("end in {}", ends.mention(map)));
    list(targets.chain(ending).chain(end), "and")
}

fn in_words(game: &Game<'_>, ruling: Ruling) -> Option<String> {
    let lacks = |subject: String, item: Item| {
        format!(
            "{subject} needs {}, which can never be in hand there by then",
            item_names(game, &[item])
        )
    };
    match ruling {
        Ruling::Astray => None,
        Ruling::LinkLacks(link, item) => Some(lacks(link_name(game, link)?, item)),
        Ruling::OpLacks(op, item) => Some(lacks(turn_name(game, game[op].turn), item)),
        Ruling::Trap(op) => {
            Some(format!("{}, and then no way leads on to the end", op_harm(game, op)?))
        }
    }
}

/// The ways on from where a careful player gets stuck, and the harm that each does. Those that ruin the
/// game at once explain it best, but in a hopeless game all do so in the end.
fn impasse(relaxed: &Relaxed<'_>) -> Option<String> {
    let (game, engine) = (relaxed.game, &Engine::exact(relaxed.game));
    let mut state = engine.new_game(None);
    Walker::new(engine, relaxed).finish(&mut state, || false);
    if let Some(leader) =
        game.ops.iter().position(|it| it.follower.is_some_and(|it| state.due() == Some(it)))
    {
        return op_harm(game, Op::new(leader));
    }
    let (mut outlook, mut way) = (Outlook::new(relaxed), Vec::new());
    let (mut harms, mut slow_harms) = (Vec::new(), Vec::new());
    Scout::new(engine).explore(&mut state, |scout, state, stop| {
        let mut is_ruined = |stop, way: &mut Vec<usize>| {
            let mut trial: State = state.fork();
            scout.advance(&mut trial, stop, way) && outlook.is_dead_end(engine, &trial)
        };
        let harm = match stop.choice {
            _ if is_ruined(stop.without_choice(), &mut way) => {
                let mut links = way.iter().rev().copied();
                links
                    .find(|&link| game.is_one_way.contains(link))
                    .and_then(|it| link_harm(game, it))
            }
            Some(Choice::Do(op)) if is_ruined(stop, &mut way) => op_harm(game, op),
            Some(Choice::Do(op)) => {
                slow_harms.extend(op_harm(game, op).filter(|it| !slow_harms.contains(it)));
                None
            }
            _ => None,
        };
        harms.extend(harm.filter(|it| !harms.contains(it)));
        if harms.len() < MOST_HARMS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    slow_harms.truncate(MOST_HARMS);
    [harms, slow_harms].into_iter().find(|it| !it.is_empty()).map(|it| list(it, "and"))
}

fn link_harm(game: &Game<'_>, link: usize) -> Option<String> {
    let to = game.network.links()[link].to;
    let barred = game.gates[link].iter().flat_map(|gate| &gate.leave).copied();
    let barred = Vec::from_iter(barred.filter(|&it| game[it].is_of_use()));
    Some(match link_name(game, link)? {
        _ if game.is_winning.contains(to.index()) => {
            format!("the game ends in {}", place_name(game, to))
        }
        door if barred.is_empty() => format!("{door} has no way back"),
        door => format!("{door} bars {}", item_names(game, &barred)),
    })
}

fn op_harm(game: &Game<'_>, op: Op) -> Option<String> {
    let rules = &game[op];
    let taken = [&rules.loses[..], &rules.drops].concat();
    let mut harms = Vec::new();
    if rules.wins {
        return Some(format!("{} ends the game", turn_name(game, rules.turn)));
    }
    for (verb, items) in [("uses up", &rules.uses_up), ("takes away", &taken)] {
        harms.extend((!items.is_empty()).then(|| format!("{verb} {}", item_names(game, items))));
    }
    let is_shut = |guard: &Guard| guard.none.contains(&rules.once);
    let shut = game.gates.iter().position(|gate| gate.iter().any(|it| is_shut(&it.guard)));
    harms.extend(shut.and_then(|link| link_name(game, link)).map(|door| format!("shuts {door}")));
    let forestalled = game.ops.iter().find(|it| it.once != rules.once && is_shut(&it.guard));
    harms.extend(forestalled.map(|it| format!("rules out {}", turn_name(game, it.turn))));
    harms.extend(rules.goto.map(|to| format!("sends the player away to {}", place_name(game, to))));
    let follower = game.ops.iter().find(|it| Some(it.once) == rules.follower);
    harms.extend(
        follower.map(|it| format!("must be followed at once by {}", turn_name(game, it.turn))),
    );
    (!harms.is_empty()).then(|| format!("{} {}", turn_name(game, rules.turn), list(harms, "and")))
}

fn link_name(game: &Game<'_>, link: usize) -> Option<String> {
    let link = game.network.links()[link];
    Some(mention_door(game.problem.map, game.network.room(link.from), link.door?))
}

fn turn_name(game: &Game<'_>, turn: Turn) -> String {
    let map = game.problem.map;
    match turn {
        Turn::Do(offer) => Target::Do(map.puzzles().terms(offer).task).mention(map),
        Turn::Take(object) => format!("taking {}", Target::Collect(object).mention(map)),
        Turn::Go(_) | Turn::Drop(_) => turn.summary(map).into_owned(),
    }
}

fn item_names(game: &Game<'_>, items: &[Item]) -> String {
    list(items.iter().map(|&it| Target::Collect(game[it].object).mention(game.problem.map)), "and")
}

fn place_name(game: &Game<'_>, place: Place) -> String {
    game.problem.map.mention(game.network.room(place)).to_string()
}
