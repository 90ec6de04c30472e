//! A short cut for the plainest maps, which is what programs generate and so what is ever huge.
//!
//! It knows `{"rooms": [...]}` with the puzzle's own keys, numbers for ids, and text without
//! escapes. At anything else it gives no answer and no opinion, and the real parsers take over.
//! On a million rooms it is several times as fast as they are.

use crate::formats::Draft;
use crate::graph::Room;
use crate::map::{Direction, MapBuilder, RoomId};

const BYTES_WORTH_A_THREAD: usize = 1 << 22;

pub(super) fn read(text: &str) -> Option<Draft> {
    let halves = (text.len() > BYTES_WORTH_A_THREAD).then(|| read_in_halves(text));
    let builder = halves.flatten().or_else(|| {
        let mut scanner = Scanner::at_first_room(text)?;
        let builder = scanner.rooms()?;
        scanner.finish().map(|()| builder)
    })?;
    Some(Draft { builder, ..Draft::default() })
}

/// Guesses where a room begins. The guess is right if the first half's rooms end exactly there.
pub(super) fn read_in_halves(text: &str) -> Option<MapBuilder> {
    let middle = text.floor_char_boundary(text.len() / 2);
    let id = middle + text[middle..].find("\"id\"")?;
    let comma = text[..id].rfind(',')?;
    let mut front = Scanner::at_first_room(&text[..comma])?;
    let mut back = Scanner { text, at: comma + 1 };
    let (earlier, later) = rayon::join(|| front.rooms(), || back.rooms());
    let (mut builder, later) = earlier.zip(later).filter(|_| front.peek().is_none())?;
    back.finish()?;
    builder.append_plain(later).map(|()| builder)
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn at_first_room(text: &'a str) -> Option<Self> {
        let mut scanner = Self { text, at: 0 };
        let opening = ["{", "\"rooms\"", ":", "["];
        opening.iter().try_for_each(|token| scanner.expect(token))?;
        Some(scanner)
    }

    /// Reads rooms for as long as a comma follows.
    fn rooms(&mut self) -> Option<MapBuilder> {
        // A copy can live in registers, and shares no cache line with the other half's.
        let (mut builder, mut scanner) = (MapBuilder::default(), *self);
        loop {
            scanner.room(&mut builder)?;
            if scanner.expect(",").is_none() {
                *self = scanner;
                return Some(builder);
            }
        }
    }

    fn finish(&mut self) -> Option<()> {
        self.expect("]")?;
        self.expect("}")?;
        self.peek().is_none().then_some(())
    }

    /// Reads a room that begins with its id and its name.
    #[inline(always)]
    fn room(&mut self, builder: &mut MapBuilder) -> Option<()> {
        self.expect("{")?;
        self.peek()?;
        builder.at(self.at + 1);
        self.key("\"id\": ")?;
        let id = self.number()?;
        self.expect(",")?;
        self.key("\"name\": ")?;
        let room = builder.add_room(id, self.string()?);
        let mut ways_given = 0_u8;
        while self.expect(",").is_some() {
            self.peek()?;
            let initial = self.rest().get(1)?;
            let way = match initial {
                b'n' => self.key("\"north\": ").map(|()| Direction::North),
                b's' => self.key("\"south\": ").map(|()| Direction::South),
                b'w' => self.key("\"west\": ").map(|()| Direction::West),
                b'e' => self.key("\"east\": ").map(|()| Direction::East),
                _ => {
                    self.objects(builder, room)?;
                    continue;
                }
            };
            let way = way.filter(|&way| ways_given & 1 << way as u8 == 0)?;
            ways_given |= 1 << way as u8;
            builder.add_door(room, way.into(), self.number()?, 1);
        }
        self.expect("}")
    }

    #[inline(always)]
    fn objects(&mut self, builder: &mut MapBuilder, room: Room) -> Option<()> {
        self.key("\"objects\": ")?;
        self.expect("[")?;
        let mut has_more = self.peek()? != b']';
        while has_more {
            self.expect("{")?;
            self.key("\"name\": ")?;
            builder.add_object(room, self.string()?);
            self.expect("}")?;
            has_more = self.expect(",").is_some();
        }
        self.expect("]")
    }

    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Skips white space, and shows the next byte.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                byte if byte > b' ' => return Some(byte),
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, token: &str) -> Option<()> {
        self.peek()?;
        self.rest().starts_with(token.as_bytes()).then(|| self.at += token.len())
    }

    /// A key and its colon, given as `"key": `.
    #[inline(always)]
    fn key(&mut self, key: &str) -> Option<()> {
        if self.expect(key).is_none() {
            self.expect(&key[..key.len() - 2])?;
            self.expect(":")?;
        }
        Some(())
    }

    /// Up to 15 digits, with no leading zero. A fraction is left to fail as the next token.
    #[inline(always)]
    fn number(&mut self) -> Option<RoomId<'static>> {
        let first = self.peek()?;
        let (mut number, mut digits) = (0, 0);
        for &byte in self.rest().iter().take(15).take_while(|byte| byte.is_ascii_digit()) {
            (number, digits) = (10 * number + i64::from(byte - b'0'), digits + 1);
        }
        self.at += digits;
        (digits == 1 || (digits > 1 && first != b'0')).then_some(RoomId::Number(number))
    }

    /// Text that has no escapes and is not blank.
    #[inline(always)]
    fn string(&mut self) -> Option<&'a str> {
        self.expect("\"")?;
        let mut length = 0;
        while !matches!(self.rest().get(length)?, b'"' | b'\\' | ..b' ') {
            length += 1;
        }
        let string = &self.text[self.at..self.at + length];
        let is_closed = self.rest()[length] == b'"';
        self.at += length + 1;
        (is_closed && !string.chars().all(char::is_whitespace)).then_some(string)
    }
}
