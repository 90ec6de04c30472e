//! What may still go wrong once a route is pasted.

use super::client::Client;
use crate::graph::Door;
use crate::map::{Label, Map, Opening, PlainScript, is_opaque_script, is_script};
use crate::problem::Route;
use crate::text::{excerpt, list};

const BETTER_FORMATS: &str = "--format commands, mudlet or tintin";

/// A line for each kind of trouble that a route has as its doors alone, which may be printed
/// `as_a_line`.
pub(in crate::render) fn cautions_of_moves(route: &Route<'_>, as_a_line: bool) -> Vec<String> {
    let map = route.map();
    let is_joined = |it: &str| as_a_line && it.contains(';') && !is_script(it);
    let scripts = moves(route, |door| command(map, door).and_then(PlainScript::parse).is_some());
    let joined = moves(route, |door| command(map, door).is_some_and(is_joined));
    let shut = moves(route, |door| matches!(map.opening(door), Some(Opening::Worded(_))));
    [
        (scripts, "a `script:` exit is mapper code and cannot be pasted", "prints what it sends"),
        (joined, "a command that holds `;` reads as several moves", "has all there is to type"),
        (shut, "a shut door is in the way", "opens it"),
    ]
    .into_iter()
    .filter_map(|(moves, trouble, remedy)| {
        Some(format!("warning: {trouble}: {}; {BETTER_FORMATS} {remedy}", moves?))
    })
    .chain(of_code(route))
    .chain(as_a_line.then(|| of_client_commands(route)).flatten())
    .collect()
}

/// The same for all its commands.
pub(in crate::render) fn cautions_of_commands(route: &Route<'_>) -> Vec<String> {
    let map = route.map();
    let unopened = moves(route, |door| map.opening(door) == Some(Opening::Unknown))
        .map(|moves| format!("warning: the map does not say how to open a shut door: {moves}"));
    let rides = (1..).zip(route.doors()).filter_map(|(number, &door)| {
        let PlainScript { sends, delay } = PlainScript::parse(command(map, door)?)?;
        let last = excerpt(sends.last()?.trim());
        Some(format!("{} s after \"{last}\" (move {number})", delay?))
    });
    let rides = Some(list(rides, "and")).filter(|rides| !rides.is_empty());
    let rides =
        rides.map(|rides| format!("a pasted route does not wait, and the map waits {rides}"));
    [of_code(route), unopened, rides].into_iter().flatten().collect()
}

/// The other forms refuse these, but what `moves` prints is a released promise.
fn of_client_commands(route: &Route<'_>) -> Option<String> {
    let is_obeyed = |label| Client::Any.obeyed_piece(label).is_some();
    let moves = moves(route, |door| command(route.map(), door).is_some_and(is_obeyed))?;
    Some(format!(
        "warning: a MUD client would run an exit's name as its own command, so do not paste \
         this: {moves}; --avoid-exit goes another way"
    ))
}

/// The scripts that only a mapper can run.
fn of_code(route: &Route<'_>) -> Option<String> {
    let code = |door| command(route.map(), door).filter(|it| is_opaque_script(it));
    let moves = moves(route, |door| code(door).is_some())?;
    let first = excerpt(route.doors().iter().find_map(|&door| code(door))?);
    Some(format!(
        "warning: `{first}` is mapper code and cannot be pasted: {moves}; \
         `--avoid-exit script:` goes round all such exits"
    ))
}

fn command(map: &Map, door: Door) -> Option<&str> {
    match map.label(door) {
        Label::Command(command) => Some(command),
        Label::Direction(_) => None,
    }
}

/// `moves 2 and 5`, if any move's door fits.
fn moves(route: &Route<'_>, fits: impl Fn(Door) -> bool) -> Option<String> {
    // A route can be far longer than the map's lists of these, which are mostly empty.
    if route.map().commands().next().is_none() && route.map().mud().door_marks.is_empty() {
        return None;
    }
    let numbers = (1_usize..).zip(route.doors()).filter(|&(_, &door)| fits(door)).map(|it| it.0);
    let numbers = Vec::from_iter(numbers);
    let noun = if numbers.len() == 1 { "move" } else { "moves" };
    (!numbers.is_empty()).then(|| format!("{noun} {}", list(numbers, "and")))
}
