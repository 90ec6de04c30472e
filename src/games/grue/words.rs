//! What a typed command means.

use super::dungeon::{WALLS, wall_index};
use super::phrases;
use super::rules::Difficulty;
use crate::games::Reply;
use crate::map::Direction;
use crate::text::{excerpt, nearest_spelling};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Go(Direction),
    /// Holds the thing named, in lower case; empty if none was.
    Take(String),
    Examine(String),
    Look,
    Smell,
    Inventory,
    Score,
    Par,
    Map {
        has_drawing: bool,
    },
    Hint,
    Help,
    Restart(Option<Difficulty>, Option<u64>),
}

/// The commands, as `help` lists them.
pub(super) const COMMANDS: [(&str, &str); 10] = [
    ("north (n)", "try that door; also east, south and west"),
    ("take (t)", "pick up the gem that lies here"),
    ("look (l)", "describe the room again"),
    ("map (m)", "show the rooms and doors that you have found"),
    ("rooms", "the same, in words alone"),
    ("hint", "suggest a move, from what you know"),
    ("inventory (i)", "list your gems"),
    ("score", "show your score, turns and deaths"),
    ("par", "show the turns to beat"),
    ("restart", "begin anew; also \"restart hard\" or \"restart easy 42\""),
];

/// The words offered for a near miss.
#[rustfmt::skip]
const SUGGESTED: [&str; 15] = [
    "north", "east", "south", "west", "take", "look", "map", "hint", "inventory", "score",
    "restart", "help", "examine", "smell", "rooms",
];

const FILLERS: [&str; 8] = ["the", "a", "an", "my", "to", "at", "through", "please"];

/// Reads a command. What is not an order gets its answer at once, and costs nothing.
pub(super) fn parse(command: &str) -> Result<Order, Reply> {
    let command = command.to_lowercase();
    let words = command.trim_end_matches('!').split_whitespace();
    let words: Vec<&str> = words.filter(|word| !FILLERS.contains(word)).collect();
    Ok(match words[..] {
        [] => return Err(Reply::halt("I beg your pardon?")),
        ["go" | "walk" | "run" | "move" | "head" | "open" | "try", ref rest @ ..] => go(rest)?,
        [way, ..] if Direction::from_word(way).is_some() => go(&words)?,
        ["pick", "up", ref thing @ ..]
        | ["pick", ref thing @ .., "up"]
        | ["take" | "t" | "get" | "grab" | "pick" | "pickup", ref thing @ ..] => {
            Order::Take(thing.join(" "))
        }
        ["look" | "l"] | ["look", "around"] | ["exits" | "doors" | "where"] => Order::Look,
        ["look" | "l" | "examine" | "x" | "read", ref thing @ ..] => {
            Order::Examine(thing.join(" "))
        }
        ["smell" | "sniff", ..] => Order::Smell,
        ["inventory" | "inv" | "i" | "gems", ..] => Order::Inventory,
        ["score" | "status", ..] => Order::Score,
        ["par"] => Order::Par,
        ["rooms"] => Order::Map { has_drawing: false },
        ["map" | "m", ..] => Order::Map { has_drawing: true },
        ["hint" | "hints", ..] => Order::Hint,
        ["help" | "h" | "?" | "rules" | "commands", ..] => Order::Help,
        ["restart" | "reset", ref options @ ..] => restart(options)?,
        [verb, ..] => {
            return Err(quip(verb).unwrap_or_else(|| Reply::unknown_word(verb, SUGGESTED)));
        }
    })
}

fn quip(verb: &str) -> Option<Reply> {
    let mut quips = phrases::QUIPS.iter();
    let (_, answer) = quips.find(|(verbs, _)| verbs.contains(&verb))?;
    Some(Reply::halt(*answer))
}

fn go(words: &[&str]) -> Result<Order, Reply> {
    const WHICH_WAY: &str = "Which way: north, east, south or west?";
    let words: Vec<&str> = words.iter().copied().filter(|&it| it != "door").collect();
    let Some(&word) = words.first() else {
        return Err(Reply::halt(WHICH_WAY));
    };
    Err(match Direction::from_word(word) {
        Some(way) if wall_index(way).is_none() => {
            Reply::halt("The doors here face only north, east, south and west.")
        }
        Some(way) if words.len() == 1 => return Ok(Order::Go(way)),
        Some(_) => Reply::halt("One door at a time. Put commas between moves: n, e, s."),
        None => match nearest_spelling(word, WALLS.map(Direction::name)) {
            Some(way) => Reply::halt(format!("Which way? Did you mean \"{way}\"?")),
            None => quip(word).unwrap_or_else(|| Reply::halt(WHICH_WAY)),
        },
    })
}

fn restart(options: &[&str]) -> Result<Order, Reply> {
    let (mut difficulty, mut seed) = (None, None);
    for &option in options.iter().filter(|it| !["game", "seed", "on"].contains(it)) {
        match (Difficulty::ALL.iter().find(|it| it.name() == option), option.parse()) {
            (Some(&named), _) => difficulty = Some(named),
            (_, Ok(number)) => seed = Some(number),
            _ => {
                return Err(Reply::halt(format!(
                    "\"{}\" is neither a difficulty (easy, medium or hard) nor a seed, such as 42.",
                    excerpt(option)
                )));
            }
        }
    }
    Ok(Order::Restart(difficulty, seed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_can_be_put_in_many_ways() {
        for north in ["n", "NORTH", "Go North!", "go n", "open the north door", "walk to north"] {
            assert_eq!(parse(north), Ok(Order::Go(Direction::North)), "{north}");
        }
        for take in ["take gem", "pick up the gem", "pick the gem up", "GET a gem"] {
            assert_eq!(parse(take), Ok(Order::Take("gem".into())), "{take}");
        }
        let restart = Order::Restart(Some(Difficulty::Hard), Some(7));
        assert_eq!(parse("restart 7 Hard"), Ok(restart));
    }

    #[test]
    fn every_word_that_is_listed_or_suggested_is_understood() {
        let listed = COMMANDS.iter().flat_map(|(usage, _)| usage.split([' ', '(', ')']));
        for word in listed.chain(SUGGESTED).filter(|word| !word.is_empty()) {
            assert!(parse(word).is_ok(), "{word}");
        }
    }
}
