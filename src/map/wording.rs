//! What a player types to get through a door: the opening of it, and then the move.

use std::borrow::Cow;

use thiserror::Error;

use super::{Direction, DoorState, Label, Map, PlainScript, is_script};
use crate::graph::Door;

const BLANKS: [&str; 2] = ["{direction}", "{door}"];

/// How a game words opening and unlocking a door.
///
/// `{direction}` stands for the way that the door leads, and `{door}` for its name, or `door` if
/// the map has none. A `;` parts several commands, and blank text is no command at all.
///
/// ```
/// # use amazeingly::DoorWording;
/// let wording = DoorWording::default().open("open {door} {direction}")?.unlock("pick {door}")?;
/// assert!(wording.open("open {dor}").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoorWording {
    open: Cow<'static, str>,
    unlock: Cow<'static, str>,
}

/// A [`DoorWording`] has braces around something that cannot be filled in.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("only {{direction}} and {{door}} can be filled in")]
#[non_exhaustive]
pub struct WordingError;

/// `open {direction}` and `unlock {direction}`, as Mudlet's own mapper has them.
impl Default for DoorWording {
    fn default() -> Self {
        Self { open: "open {direction}".into(), unlock: "unlock {direction}".into() }
    }
}

impl DoorWording {
    /// Sets what is typed before a closed or locked door.
    pub fn open(self, template: &str) -> Result<Self, WordingError> {
        Ok(Self { open: checked(template)?, ..self })
    }

    /// Sets what is typed before that, if the door is locked.
    pub fn unlock(self, template: &str) -> Result<Self, WordingError> {
        Ok(Self { unlock: checked(template)?, ..self })
    }
}

fn checked(template: &str) -> Result<Cow<'static, str>, WordingError> {
    let rest = BLANKS.iter().fold(template.to_owned(), |rest, blank| rest.replace(blank, ""));
    if rest.contains(['{', '}']) { Err(WordingError) } else { Ok(template.to_owned().into()) }
}

/// What a shut door's mark leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening<'m> {
    /// The wording is filled in with this as the direction.
    Worded(&'m str),
    /// The exit's own commands see to it.
    Included,
    /// The exit is a command of several words, and nothing says what to open.
    Unknown,
}

impl Map {
    /// The commands of the move itself.
    pub(crate) fn move_commands(&self, door: Door) -> Vec<Cow<'_, str>> {
        match (self.puzzles.door_commands.get(&door), self.label(door)) {
            (Some(commands), _) => commands.iter().map(Cow::from).collect(),
            (None, Label::Direction(direction)) => vec![direction.name().into()],
            (None, Label::Command(label)) => match PlainScript::parse(label) {
                Some(script) => {
                    let commands = script.sends.iter().flat_map(|text| stacked(text));
                    commands.map(|command| command.to_owned().into()).collect()
                }
                None if is_script(label) || stacked(label).next().is_none() => vec![label.into()],
                None => stacked(label).map(Cow::from).collect(),
            },
        }
    }

    /// How a door gets opened, if the map has it closed or locked.
    pub(crate) fn opening(&self, door: Door) -> Option<Opening<'_>> {
        let mark = self.mud.door_marks.get(&door).filter(|it| it.state != DoorState::Open)?;
        let (label, commands) = (self.label(door).text(), self.move_commands(door));
        let opens = |command: &Cow<'_, str>| {
            command.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case("open"))
        };
        let is_one_word = !label.contains(|c: char| c.is_whitespace() || ";:(".contains(c));
        Some(match (Direction::from_word(label), &mark.name) {
            (Some(direction), _) => Opening::Worded(direction.name()),
            _ if commands.len() > 1 || commands.iter().any(opens) => Opening::Included,
            (None, Some(name)) => Opening::Worded(name),
            _ if is_one_word => Opening::Worded(label),
            _ => Opening::Unknown,
        })
    }

    /// Everything to type to get through a door.
    pub(crate) fn door_commands(&self, door: Door, wording: &DoorWording) -> Vec<Cow<'_, str>> {
        let Some(Opening::Worded(direction)) = self.opening(door) else {
            return self.move_commands(door);
        };
        let mark = &self.mud.door_marks[&door];
        let name = mark.name.as_deref().unwrap_or("door");
        let unlock = if mark.state == DoorState::Locked { &wording.unlock } else { "" };
        let fill = |template: &str| {
            let parts = template.split(BLANKS[0]).map(|part| part.replace(BLANKS[1], name));
            Cow::from(Vec::from_iter(parts).join(direction))
        };
        let openings = stacked(unlock).chain(stacked(&wording.open)).map(fill);
        openings.chain(self.move_commands(door)).collect()
    }
}

/// The commands that a text holds with `;` or `;;` between them.
fn stacked(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|command| !command.is_empty())
}
