//! What may be said of a room, an item, a task or a connection.
//!
//! Each function is given a word that has just been read. It reads what belongs to that word, or
//! returns false if the word is not one of its own.

use super::game::{Connection, Gate, Item, Kind, Task, Thing};
use super::parser::{Parsed, Parser};
use super::tokens::Token;
use crate::graph::Cost;
use crate::map::{Direction, MAX_DOOR_COST};

const IN: Token<'_> = Token::Direction(Direction::In);

impl Parser<'_> {
    pub(super) fn gate_attribute(&mut self, word: &str, gate: &mut Gate) -> Parsed<bool> {
        match word {
            "need" => gate.need.extend(self.several(Kind::Item)?),
            "after" => gate.after.extend(self.several(Kind::Task)?),
            "before" => gate.before.extend(self.several(Kind::Task)?),
            "leave" => self.item_set(&mut gate.leave)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn thing_attribute(&mut self, word: &str, thing: &mut Thing) -> Parsed<bool> {
        match word {
            "score" => thing.is_scored = self.whole()? > 0,
            "finish" => thing.finishes = true,
            "note" => drop(self.string()?),
            _ => return self.gate_attribute(word, &mut thing.gate),
        }
        Ok(true)
    }

    /// What a room may say of its own link, as a link may of itself.
    pub(super) fn way_attribute(&mut self, word: &str, link: &mut Connection) -> Parsed<bool> {
        match word {
            "go" => {
                let way =
                    self.take(|it| if let Token::Direction(way) = it { Some(way) } else { None });
                link.go = Some(way.ok_or_else(|| self.expected("a direction"))?);
            }
            "length" => {
                let complaint = "a length is past the limit of 1,000,000,000";
                link.length = self.whole_up_to(MAX_DOOR_COST.into(), complaint)? as Cost;
            }
            "cmd" if self.accept_word("from") => link.back_commands.extend(self.commands()?),
            "cmd" => {
                self.accept_word("to");
                link.forward_commands.extend(self.commands()?);
            }
            "oneway" => link.is_one_way = true,
            "nolink" | "nopath" => link.is_out_of_play = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn connection_attribute(&mut self, word: &str, it: &mut Connection) -> Parsed<bool> {
        match word {
            "dir" => it.steps = Some(self.steps()?),
            "hidden" => it.is_undrawn = true,
            _ => {
                return Ok(
                    self.way_attribute(word, it)? || self.gate_attribute(word, &mut it.gate)?
                );
            }
        }
        Ok(true)
    }

    pub(super) fn item_attribute(&mut self, word: &str, item: &mut Item) -> Parsed<bool> {
        match word {
            "in" => item.room = Some(self.one(Kind::Room)?),
            "ignore" => item.is_ignored = true,
            "keep" if self.accept_word("with") => drop(self.several(Kind::Item)?),
            "keep" if self.accept_word("until") => drop(self.several(Kind::Task)?),
            "keep" | "hidden" | "given" | "lost" => {}
            "leave" => return Ok(false),
            _ => return self.thing_attribute(word, &mut item.thing),
        }
        Ok(true)
    }

    pub(super) fn task_attribute(
        &mut self,
        word: &str,
        task: &mut Task,
        is_new: bool,
    ) -> Parsed<bool> {
        match word {
            // IFM takes no notice of `in any` in an amendment.
            "in" if self.accept_word("any") => task.room = task.room.filter(|_| !is_new),
            "in" => task.room = Some(self.one(Kind::Room)?),
            "ignore" => task.is_ignored = true,
            "follow" => task.follows = Some(self.one(Kind::Task)?),
            "do" => task.does.extend(self.several(Kind::Task)?),
            "get" => task.gets.extend(self.several(Kind::Item)?),
            "give" => task.gives.extend(self.several(Kind::Item)?),
            "lose" => task.loses.extend(self.several(Kind::Item)?),
            "drop" => self.drop_clause(task)?,
            "goto" => task.goto = Some(self.one(Kind::Room)?),
            "cmd" => {
                let commands = if self.accept_word("none") { Vec::new() } else { self.commands()? };
                task.commands.get_or_insert_default().extend(commands);
            }
            "safe" => {}
            "leave" => return Ok(false),
            _ => return self.thing_attribute(word, &mut task.thing),
        }
        Ok(true)
    }

    fn drop_clause(&mut self, task: &mut Task) -> Parsed {
        if !matches!(self.tokens.next, IN | Token::Keyword("until")) {
            self.item_set(&mut task.drops)?;
        }
        if self.accept(IN) {
            task.drops_in = Some(self.one(Kind::Room)?);
        }
        if self.accept_word("until") {
            task.drops_until.extend(self.several(Kind::Task)?);
        }
        Ok(())
    }
}
