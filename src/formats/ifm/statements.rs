//! Reads an IFM file, a statement at a time.

use std::mem::take;

use super::game::{Connection, Game, Item, Kind, Room, Task, Thing};
use super::parser::{Parsed, Parser};
use super::tags::Pointer;
use super::tokens::{KEYWORDS, Token, Tokens};
use crate::formats::ReadError;
use crate::formats::source::Source;
use crate::map::Direction;
use crate::text::{did_you_mean, nearest_spelling};

const STATEMENTS: [&str; 10] =
    ["room", "item", "task", "link", "join", "title", "map", "require", "style", "endstyle"];
const SEMICOLON: Token<'_> = Token::Mark(';');

/// The tags that a statement declares, and where each stands.
type NewTags<'t> = Vec<(&'t str, usize)>;

/// Whether the text opens as a statement does, even a faulty one.
pub(in crate::formats) fn recognises(source: &Source<'_>) -> bool {
    let mut tokens = Tokens::new(source.text());
    let has_semicolon = || source.text().contains(';');
    match [(); 3].map(|()| tokens.advance()) {
        [Token::Keyword(word), second, _] if STATEMENTS.contains(&word) => {
            matches!(second, Token::String(_)) || has_semicolon()
        }
        [Token::Name(_), Token::Mark('=') | Token::String(_), _]
        | [Token::Name(_), Token::Name(_), Token::Mark('=')] => has_semicolon(),
        _ => false,
    }
}

pub(super) fn parse(text: &str) -> Parsed<Game<'_>> {
    let mut parser = Parser::new(text);
    let mut finishes = [None; 3];
    while parser.tokens.next != Token::End {
        parser.statement(&mut finishes)?;
    }
    let undefined = Kind::ALL
        .into_iter()
        .filter_map(|kind| Some((parser.game[kind].undefined().next()?, kind)));
    if let Some(((offset, tag), kind)) = undefined.min_by_key(|it| it.0) {
        return Err(parser.undefined(kind, "", tag, offset));
    }
    for (kind, setting) in Kind::ALL.into_iter().zip(finishes) {
        if let Some((tags, offset)) = setting {
            parser.mark_finishes(kind, tags, offset)?;
        }
    }
    Ok(parser.game)
}

/// What `finish_room`, `finish_item` and `finish_task` are set to, and where.
type Finishes<'t> = [Option<(&'t str, usize)>; 3];

impl<'t> Parser<'t> {
    fn statement(&mut self, finishes: &mut Finishes<'t>) -> Parsed {
        Kind::ALL.into_iter().for_each(|kind| self.game[kind].mentioned.clear());
        let start = self.tokens.clone();
        match self.tokens.advance() {
            SEMICOLON => return Ok(()),
            Token::Keyword(word) if let Some(kind) = Kind::from_word(word) => match kind {
                Kind::Link | Kind::Join => self.connection(kind)?,
                _ if matches!(self.tokens.next, Token::Name(_)) => self.amendment(kind)?,
                _ => self.declaration(kind, start.offset)?,
            },
            Token::Keyword("title") => self.game.title = Some(self.string()?),
            Token::Keyword("map") => {
                let name = self.string()?;
                self.game.section_names.push(name);
            }
            Token::Keyword("require") if self.accept(Token::Fraction) => {}
            Token::Keyword("require") => drop(self.whole()?),
            Token::Keyword("style") => drop(self.name("a style's name")?),
            Token::Keyword("endstyle") => drop(self.accept_name()),
            Token::Name(name) if self.is_at_assignment() => self.variable(name, finishes)?,
            _ => {
                self.tokens = start;
                return Err(
                    self.unknown_word("a statement such as room, item or task", &STATEMENTS)
                );
            }
        }
        if self.accept(SEMICOLON) { Ok(()) } else { Err(self.expected("`;`")) }
    }

    fn unknown_word(&self, wanted: &str, known: &[&'static str]) -> ReadError {
        let nearest = match self.tokens.next {
            Token::Name(word) if word.len() > 2 => nearest_spelling(word, known.iter().copied()),
            _ => None,
        };
        self.expected(&format!("{wanted}{}", did_you_mean(nearest)))
    }

    /// An old form has a second name before the `=`.
    fn is_at_assignment(&self) -> bool {
        let mut ahead = self.tokens.clone();
        let equals = Token::Mark('=');
        match ahead.advance() {
            Token::Name(_) => ahead.next == equals,
            first => first == equals,
        }
    }

    fn variable(&mut self, name: &str, finishes: &mut Finishes<'t>) -> Parsed {
        self.accept_name();
        self.tokens.advance();
        let offset = self.tokens.offset;
        let text = self.take(|value| match value {
            Token::String(text) => Some(Some(text)),
            Token::Whole(_) | Token::Fraction | Token::Keyword("true" | "false" | "undef") => {
                Some(None)
            }
            _ => None,
        });
        let text = text.ok_or_else(|| self.expected("a number, a string, true, false or undef"))?;
        if self.accept(Token::Direction(Direction::In)) {
            if !self.accept_word("style") {
                return Err(self.expected("`style`"));
            }
            self.name("a style's name")?;
        } else if let Some(kind) = name.strip_prefix("finish_").and_then(Kind::from_word)
            && let Some(setting) = finishes.get_mut(kind as usize)
        {
            *setting = text.map(|text| (text, offset));
        }
        Ok(())
    }

    fn mark_finishes(&mut self, kind: Kind, tags: &str, offset: usize) -> Parsed {
        for tag in tags.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty()) {
            let owner = self.game[kind].owner(tag);
            let index = owner.ok_or_else(|| self.undefined(kind, "", tag, offset))?;
            let thing = match kind {
                Kind::Room => &mut self.game.rooms[index].thing,
                Kind::Item => &mut self.game.items[index].thing,
                _ => &mut self.game.tasks[index].thing,
            };
            thing.finishes = true;
        }
        Ok(())
    }

    /// Reads up to the `;`. `attribute` reads what belongs to a word, and says if it knows the word.
    fn attributes(
        &mut self,
        kind: Kind,
        is_new: bool,
        mut attribute: impl FnMut(&mut Self, &str) -> Parsed<bool>,
    ) -> Parsed<NewTags<'t>> {
        let mut tags = Vec::new();
        while self.tokens.next != SEMICOLON {
            let start = self.tokens.clone();
            let is_known = match self.tokens.advance() {
                Token::Keyword("tag") if is_new => {
                    let offset = self.tokens.offset;
                    tags.push((self.name("a tag that is no reserved word")?, offset));
                    true
                }
                Token::Keyword("tag") => {
                    return Err(self.error_at(start.offset, "an amendment cannot give a tag"));
                }
                Token::Keyword("style") => {
                    self.name("a style's name")?;
                    while self.accept_name().is_some() {}
                    true
                }
                Token::Keyword(word) => attribute(self, word)?,
                Token::Direction(Direction::In) => attribute(self, "in")?,
                _ => false,
            };
            if !is_known {
                self.tokens = start;
                let wanted = format!("`;` or more about this {}", kind.word());
                return Err(self.unknown_word(&wanted, &KEYWORDS));
            }
        }
        Ok(tags)
    }

    fn declaration(&mut self, kind: Kind, offset: usize) -> Parsed {
        let thing = Thing { name: self.string()?, offset, ..Thing::default() };
        let room = self.last(Kind::Room).map(Pointer::Index);
        let index = self.last(kind).map_or(0, |last| last + 1);
        let tags = match kind {
            Kind::Room => self.new_room(Room { thing, placed: None }, index)?,
            Kind::Item => {
                let mut item = Item { thing, room, is_ignored: false };
                let tags =
                    self.attributes(kind, true, |it, word| it.item_attribute(word, &mut item))?;
                self.game.items.push(item);
                tags
            }
            _ => {
                let mut task = Task { thing, room, ..Task::default() };
                let tags = self
                    .attributes(kind, true, |it, word| it.task_attribute(word, &mut task, true))?;
                self.game.tasks.push(task);
                tags
            }
        };
        self.declare(kind, &tags, index)
    }

    fn new_room(&mut self, mut room: Room, index: usize) -> Parsed<NewTags<'t>> {
        let mut link = Connection::default();
        let tags = self.attributes(Kind::Room, true, |parser, word| {
            parser.room_attribute(word, index, &mut room.thing, &mut link)
        })?;
        if let (Some([from, _]), Some(steps)) = (link.ends, link.steps) {
            room.placed = Some((self.game[Kind::Room].index(from), steps.offset));
            // A tag that two rooms have is their fault, and not their links'.
            if tags.iter().all(|tag| self.game[Kind::Room].owner(tag.0).is_none()) {
                self.declare(Kind::Link, &tags, self.game.connections.len())?;
            }
            self.game.connections.push(link);
        }
        self.game.rooms.push(room);
        Ok(tags)
    }

    fn room_attribute(
        &mut self,
        word: &str,
        index: usize,
        room: &mut Thing,
        link: &mut Connection,
    ) -> Parsed<bool> {
        let here = Pointer::Index(index);
        match word {
            "dir" => {
                let offset = self.tokens.offset;
                link.steps = Some(self.steps()?);
                let from = match self.accept_word("from") {
                    true => Some(self.earlier(Kind::Room)?),
                    false => self.last(Kind::Room),
                };
                let nowhere =
                    || self.error_at(offset, "the first room has none to lie in a direction from");
                link.ends = Some([Pointer::Index(from.ok_or_else(nowhere)?), here]);
            }
            "link" | "join" => {
                let kind = if word == "link" { Kind::Link } else { Kind::Join };
                let others = self.several(Kind::Room)?.into_iter();
                self.game
                    .connections
                    .extend(others.map(|it| Connection::between([here, it], kind)));
            }
            "exit" => drop(self.steps()?),
            "start" => self.game.start = index,
            "nodrop" => {}
            // After `dir`, a gate guards only the link.
            _ if link.ends.is_some() && self.gate_attribute(word, &mut link.gate)? => {}
            _ => return Ok(self.way_attribute(word, link)? || self.thing_attribute(word, room)?),
        }
        Ok(true)
    }

    fn amendment(&mut self, kind: Kind) -> Parsed {
        let index = self.earlier(kind)?;
        match kind {
            Kind::Room => {
                // What an amendment says of the room's link does nothing.
                let (mut room, mut link) =
                    (take(&mut self.game.rooms[index]), Connection::default());
                self.attributes(kind, false, |parser, word| {
                    parser.room_attribute(word, index, &mut room.thing, &mut link)
                })?;
                self.game.rooms[index] = room;
            }
            Kind::Item => {
                let mut item = take(&mut self.game.items[index]);
                self.attributes(kind, false, |it, word| it.item_attribute(word, &mut item))?;
                self.game.items[index] = item;
            }
            Kind::Task => {
                let mut task = take(&mut self.game.tasks[index]);
                self.attributes(kind, false, |it, word| it.task_attribute(word, &mut task, false))?;
                self.game.tasks[index] = task;
            }
            Kind::Link | Kind::Join => {
                let mut way = take(&mut self.game.connections[index]);
                self.attributes(kind, false, |it, word| it.connection_attribute(word, &mut way))?;
                self.game.connections[index] = way;
            }
        }
        Ok(())
    }

    fn connection(&mut self, kind: Kind) -> Parsed {
        let mut ahead = self.tokens.clone();
        if matches!(ahead.advance(), Token::Name(_)) && ahead.next != Token::Keyword("to") {
            return self.amendment(kind);
        }
        let from = self.one(Kind::Room)?;
        if !self.accept_word("to") {
            return Err(self.expected("`to`"));
        }
        let mut way = Connection::between([from, self.one(Kind::Room)?], kind);
        let tags =
            self.attributes(kind, true, |it, word| it.connection_attribute(word, &mut way))?;
        self.declare(kind, &tags, self.game.connections.len())?;
        self.game.connections.push(way);
        Ok(())
    }
}
