//! The pieces that IFM's statements are made of: words, strings, counts, references and lists.

use super::game::{Game, ItemSet, Kind, Steps};
use super::layout::{moved, step};
use super::tags::Pointer;
use super::tokens::{Token, Tokens, unquoted};
use crate::formats::ReadError;
use crate::text::{did_you_mean, excerpt, nearest_spelling};

/// The highest count after a direction or a command.
const MAX_COUNT: u64 = 1_000_000;
/// How much a file may grow when its repeated commands and each `them` are written out.
const MAX_GROWTH_BYTES: usize = 64 << 20;

pub(super) type Parsed<T = ()> = Result<T, ReadError>;

pub(super) struct Parser<'t> {
    pub(super) tokens: Tokens<'t>,
    pub(super) game: Game<'t>,
    growth: usize,
}

impl<'t> Parser<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { tokens: Tokens::new(text), game: Game::default(), growth: 0 }
    }

    pub(super) fn error_at(&self, offset: usize, message: &str) -> ReadError {
        ReadError::syntax(self.tokens.text, offset, &format!("not valid IFM: {message}"))
    }

    /// The error of a next token that is not `wanted`.
    pub(super) fn expected(&self, wanted: &str) -> ReadError {
        let message = match self.tokens.next {
            Token::UnclosedString => "a string is never closed".to_owned(),
            Token::End => format!("expected {wanted}, but the file ends"),
            _ => format!("expected {wanted}"),
        };
        self.error_at(self.tokens.offset, &message)
    }

    fn past_limit(&self, offset: usize, message: &str) -> ReadError {
        ReadError::syntax(self.tokens.text, offset, message)
    }

    /// Reads the next token if `meaning` makes something of it.
    pub(super) fn take<T>(&mut self, meaning: impl FnOnce(Token<'t>) -> Option<T>) -> Option<T> {
        let meant = meaning(self.tokens.next)?;
        self.tokens.advance();
        Some(meant)
    }

    pub(super) fn accept(&mut self, token: Token<'_>) -> bool {
        self.take(|next| (next == token).then_some(())).is_some()
    }

    pub(super) fn accept_word(&mut self, keyword: &str) -> bool {
        self.accept(Token::Keyword(keyword))
    }

    pub(super) fn accept_name(&mut self) -> Option<&'t str> {
        self.take(|next| if let Token::Name(name) = next { Some(name) } else { None })
    }

    pub(super) fn name(&mut self, wanted: &str) -> Parsed<&'t str> {
        self.accept_name().ok_or_else(|| self.expected(wanted))
    }

    pub(super) fn string(&mut self) -> Parsed<String> {
        let text = self.take(|next| if let Token::String(text) = next { Some(text) } else { None });
        text.map(unquoted).ok_or_else(|| self.expected("text in \"straight quotes\""))
    }

    pub(super) fn whole(&mut self) -> Parsed<u64> {
        let number = self.take(|next| if let Token::Whole(it) = next { Some(it) } else { None });
        number.ok_or_else(|| self.expected("a whole number"))
    }

    /// A whole number up to `most`. `complaint` is for one above that.
    pub(super) fn whole_up_to(&mut self, most: u64, complaint: &str) -> Parsed<u64> {
        let offset = self.tokens.offset;
        let number = self.whole()?;
        if number > most { Err(self.past_limit(offset, complaint)) } else { Ok(number) }
    }

    /// How often a direction or a command is repeated.
    fn count(&mut self) -> Parsed<usize> {
        if !self.accept_word("times") && !matches!(self.tokens.next, Token::Whole(_)) {
            return Ok(1);
        }
        Ok(self.whole_up_to(MAX_COUNT, "a count is past the limit of 1,000,000")? as usize)
    }

    fn grow(&mut self, offset: usize, bytes: usize) -> Parsed {
        self.growth = self.growth.saturating_add(bytes);
        if self.growth > MAX_GROWTH_BYTES {
            let message = "written out, the counts and each `them` pass the limit of 64 MiB";
            return Err(self.past_limit(offset, message));
        }
        Ok(())
    }

    /// A command as often as it is to be typed.
    pub(super) fn commands(&mut self) -> Parsed<Vec<String>> {
        let offset = self.tokens.offset;
        let (command, count) = (self.string()?.replace("%%", "%"), self.count()?);
        let bytes = size_of::<String>() + command.len();
        self.grow(offset, bytes.saturating_mul(count.saturating_sub(1)))?;
        Ok(if command.is_empty() { Vec::new() } else { vec![command; count] })
    }

    pub(super) fn steps(&mut self) -> Parsed<Steps> {
        let compass = |next| match next {
            Token::Direction(direction) => Some((direction, step(direction)?)),
            _ => None,
        };
        let mut steps = None;
        while let Some((last, step)) = self.take(compass) {
            let (at, count) = (self.tokens.offset, self.count()?);
            if count == 0 {
                return Err(self.error_at(at, "a direction's count must be 1 or more"));
            }
            let (first, offset) = steps.map_or((last, [0, 0]), |it: Steps| (it.first, it.offset));
            steps = Some(Steps { first, last, offset: moved(offset, step, count as i64) });
        }
        steps.ok_or_else(|| self.expected("a compass direction (up, down, in and out follow `go`)"))
    }

    /// The latest room, item or task whose declaration is complete.
    pub(super) fn last(&self, kind: Kind) -> Option<usize> {
        let count = match kind {
            Kind::Room => self.game.rooms.len(),
            Kind::Item => self.game.items.len(),
            _ => self.game.tasks.len(),
        };
        count.checked_sub(1)
    }

    fn is_at_reference(&self) -> bool {
        matches!(self.tokens.next, Token::Name(_) | Token::Keyword("it" | "last"))
    }

    pub(super) fn one(&mut self, kind: Kind) -> Parsed<Pointer> {
        let (offset, noun) = (self.tokens.offset, kind.word());
        let pointer = match self.tokens.next {
            Token::Name(tag) => Some(self.game[kind].pointer(tag, offset)),
            Token::Keyword("last") => self.last(kind).map(Pointer::Index),
            Token::Keyword("it") => self.game[kind].mentioned.last().copied(),
            _ => return Err(self.expected(&format!("the tag of some {noun}"))),
        };
        let nothing = || self.error_at(offset, &format!("there is no earlier {noun} to refer to"));
        let pointer = pointer.ok_or_else(nothing)?;
        self.tokens.advance();
        self.game[kind].mentioned.push(pointer);
        Ok(pointer)
    }

    pub(super) fn several(&mut self, kind: Kind) -> Parsed<Vec<Pointer>> {
        let offset = self.tokens.offset;
        let mut list = if kind == Kind::Item && self.accept_word("them") {
            self.grow(offset, size_of_val(&*self.game[kind].mentioned))?;
            self.game[kind].mentioned.clone()
        } else {
            vec![self.one(kind)?]
        };
        while self.is_at_reference() {
            list.push(self.one(kind)?);
        }
        Ok(list)
    }

    /// Adds to a set's one list. The last clause decides whether that list is of exceptions.
    pub(super) fn item_set(&mut self, set: &mut ItemSet) -> Parsed {
        set.is_inverted = self.accept_word("all");
        if !set.is_inverted || self.accept_word("except") {
            set.listed.extend(self.several(Kind::Item)?);
        }
        Ok(())
    }

    /// Reads a tag that must have been declared already, and returns its owner.
    pub(super) fn earlier(&mut self, kind: Kind) -> Parsed<usize> {
        let offset = self.tokens.offset;
        let tag = self.name(&format!("the tag of some {}", kind.word()))?;
        self.game[kind].owner(tag).ok_or_else(|| self.undefined(kind, "earlier ", tag, offset))
    }

    pub(super) fn undefined(&self, kind: Kind, which: &str, tag: &str, offset: usize) -> ReadError {
        let hint = did_you_mean(nearest_spelling(tag, self.game[kind].names()));
        let (noun, tag) = (kind.word(), excerpt(tag));
        self.error_at(offset, &format!("no {which}{noun} has the tag \"{tag}\"{hint}"))
    }

    pub(super) fn declare(
        &mut self,
        kind: Kind,
        tags: &[(&'t str, usize)],
        owner: usize,
    ) -> Parsed {
        for &(tag, offset) in tags {
            if !self.game[kind].declare(tag, offset, owner) {
                let (noun, tag) = (kind.word(), excerpt(tag));
                return Err(self.error_at(offset, &format!("another {noun} has the tag \"{tag}\"")));
            }
        }
        Ok(())
    }
}
