//! The lines of a TinTin++ map: a letter or two, and then a number or some fields in braces.

use std::collections::HashMap;

use crate::formats::ReadError;
use crate::formats::fields::{ignored, missing_id};
use crate::map::{Fault, RawBuilder};
use crate::text::{LineCounter, excerpt, lines};

pub(in crate::formats) const NAME: &str = "TinTin++";

/// Weights are written with three decimals, so they are counted in thousandths.
pub(super) type Weight = u64;
pub(super) const PLAIN_WEIGHT: Weight = 1000;

#[derive(Default)]
pub(super) struct Records<'a> {
    pub(super) rooms: Vec<RoomRecord<'a>>,
    places: HashMap<i64, usize>,
    pub(super) landmarks: Vec<Landmark<'a>>,
    pub(super) global_room: Option<i64>,
    pub(super) player: Option<i64>,
    /// With `nofollow`, typing an exit's name does not run its command, so a path holds commands.
    pub(super) is_nofollow: bool,
}

pub(super) struct RoomRecord<'a> {
    pub(super) offset: usize,
    pub(super) id: i64,
    flags: i64,
    pub(super) name: &'a str,
    pub(super) description: &'a str,
    pub(super) area: &'a str,
    pub(super) weight: Weight,
    pub(super) exits: Vec<ExitRecord<'a>>,
}

pub(super) struct ExitRecord<'a> {
    pub(super) offset: usize,
    pub(super) to: i64,
    pub(super) name: &'a str,
    pub(super) command: &'a str,
    /// How it is drawn, as a sum of 1 north, 2 east, 4 south, 8 west, 16 up and 32 down.
    pub(super) direction: i64,
    flags: i64,
    pub(super) weight: Weight,
}

pub(super) struct Landmark<'a> {
    pub(super) offset: usize,
    pub(super) name: &'a str,
    pub(super) room: i64,
}

impl RoomRecord<'_> {
    /// Whether it is marked `avoid` or `block`.
    pub(super) fn is_barred(&self) -> bool {
        self.flags & (1 | 16384) != 0
    }

    pub(super) fn is_void(&self) -> bool {
        self.flags & 8 != 0
    }

    /// Whether it is marked `noglobal`.
    pub(super) fn is_grounded(&self) -> bool {
        self.flags & 128 != 0
    }
}

impl ExitRecord<'_> {
    /// Whether it is marked `avoid` or `block`.
    pub(super) fn is_barred(&self) -> bool {
        self.flags & (2 | 8) != 0
    }
}

/// The fields of one line.
struct Fields<'a> {
    texts: Vec<&'a str>,
    /// Whether the line ends inside a field.
    is_broken: bool,
}

impl<'a> Fields<'a> {
    /// Braces nest, and nothing escapes one.
    fn of(line: &'a str) -> Self {
        let (mut texts, mut depth, mut start) = (Vec::new(), 0_usize, 0);
        for (place, byte) in line.bytes().enumerate() {
            match (byte, depth) {
                (b'{', 0) => (depth, start) = (1, place + 1),
                (b'{', _) => depth += 1,
                (b'}', 1..) => {
                    depth -= 1;
                    texts.extend((depth == 0).then(|| line[start..place].trim()));
                }
                _ => {}
            }
        }
        texts.extend((depth > 0).then(|| line[start..].trim()));
        Self { texts, is_broken: depth > 0 }
    }

    fn text(&self, place: usize) -> &'a str {
        self.texts.get(place).copied().unwrap_or_default()
    }

    fn number(&self, place: usize) -> Option<i64> {
        self.text(place).parse().ok()
    }

    fn weight(&self, place: usize) -> Weight {
        const HEAVIEST: f64 = 1e15;
        match self.text(place).parse::<f64>() {
            Ok(weight) if weight > 0.0 => (weight * 1000.0).round().clamp(1.0, HEAVIEST) as Weight,
            _ => PLAIN_WEIGHT,
        }
    }
}

impl<'a> Records<'a> {
    /// Faults that lose only a line go to `builder`.
    pub(super) fn read(text: &'a str, builder: &mut RawBuilder) -> Result<Self, ReadError> {
        refuse_if_cut_short(text)?;
        let mut records = Self::default();
        // The exits of a room that was passed over must not go to the one before it.
        let (mut takes_exits, mut is_in_broken_field) = (false, false);
        for line in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            builder.at(offset);
            let (key, rest) = split_key(line);
            let fields = Fields::of(rest);
            match (key, rest.parse::<i64>()) {
                ("R", _) if rest.starts_with('{') => {
                    takes_exits = records.add_room(&fields, offset, builder);
                }
                ("E", _) if rest.starts_with('{') => match records.rooms.last_mut() {
                    Some(room) if takes_exits => room.exits.extend(exit(&fields, offset, builder)),
                    _ => builder.report(None, ignored("E", "after its room's line", Some(line))),
                },
                ("LM", _) if rest.starts_with('{') => {
                    records.add_landmark(&fields, offset, builder)
                }
                ("F", Ok(flags)) => records.is_nofollow = flags & 64 != 0,
                ("G", Ok(id)) => records.global_room = Some(id),
                ("I", Ok(id)) => records.player = Some(id),
                _ if is_in_broken_field => continue,
                // The version, the legend, terrain, colours, and script for TinTin++ to run.
                ("V" | "L" | "T", _) => continue,
                _ if key.starts_with(['C', '#']) => continue,
                _ => {
                    builder
                        .report(None, ignored(&excerpt(key), "as `#map write` has it", Some(line)));
                    takes_exits &= key != "R";
                    continue;
                }
            }
            is_in_broken_field = fields.is_broken;
            if fields.is_broken {
                builder.report(None, Fault::BrokenLine);
            }
        }
        Ok(records)
    }

    /// A room's place in [`Self::rooms`].
    pub(super) fn place_of(&self, id: i64) -> Option<usize> {
        self.places.get(&id).copied()
    }

    fn add_room(&mut self, fields: &Fields<'a>, offset: usize, builder: &mut RawBuilder) -> bool {
        let Some(id) = fields.number(0) else {
            builder.report(None, missing_id(fields.text(3)));
            return false;
        };
        self.places.entry(id).or_insert(self.rooms.len());
        self.rooms.push(RoomRecord {
            offset,
            id,
            flags: fields.number(1).unwrap_or(0),
            name: fields.text(3),
            description: fields.text(5),
            area: fields.text(6),
            weight: fields.weight(10),
            exits: Vec::new(),
        });
        true
    }

    fn add_landmark(&mut self, fields: &Fields<'a>, offset: usize, builder: &mut RawBuilder) {
        match fields.number(1) {
            Some(room) => self.landmarks.push(Landmark { offset, name: fields.text(0), room }),
            None => builder.report(None, ignored("LM", "a room's id", Some(fields.text(1)))),
        }
    }
}

fn exit<'a>(
    fields: &Fields<'a>,
    offset: usize,
    builder: &mut RawBuilder,
) -> Option<ExitRecord<'a>> {
    let fault = match (fields.number(0), fields.text(1)) {
        (None, _) => ignored("E", "a room's id", Some(fields.text(0))),
        (_, "") => ignored("exit", "named", None),
        (Some(to), name) => {
            let [direction, flags] = [3, 4].map(|place| fields.number(place).unwrap_or(0));
            let (command, weight) = (fields.text(2), fields.weight(6));
            return Some(ExitRecord { offset, to, name, command, direction, flags, weight });
        }
    };
    builder.report(None, fault);
    None
}

fn split_key(line: &str) -> (&str, &str) {
    let (key, rest) =
        line.split_at(line.find(|c: char| c.is_whitespace() || c == '{').unwrap_or(line.len()));
    (key, rest.trim_start())
}

/// Nothing counts the records, so only an unfinished last one shows that the rest is lost.
fn refuse_if_cut_short(text: &str) -> Result<(), ReadError> {
    let mut backwards = text.trim_end().rsplit(['\n', '\r']).map(|line| split_key(line.trim()));
    let Some((key @ ("R" | "E" | "LM"), rest)) = backwards.next() else {
        return Ok(());
    };
    let last = Fields::of(rest);
    // An editor may have dropped the last line end, but then the line has as many fields as others.
    let is_unended = !text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
    let usual = backwards.find(|it| it.0 == key).map_or(1, |it| Fields::of(it.1).texts.len());
    let is_cut = last.is_broken || (is_unended && last.texts.len() < usual);
    if !is_cut {
        return Ok(());
    }
    let line = LineCounter::new(text).line_at(text.trim_end().len());
    let cause = format!("it ends in the middle of line {line}");
    Err(ReadError::Damaged { format: NAME, cause })
}
