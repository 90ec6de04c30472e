//! The binary map that Mudlet keeps in a profile's `map` folder, in versions 16 to 20.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use super::qt_stream::{COLOUR, Damage, INT, POINT, QtStream, REAL, VECTOR};
use super::rooms::{MudletExit, MudletRoom, add_rooms, is_of_use};
use crate::formats::source::Source;
use crate::formats::{Draft, ReadError};
use crate::map::Direction::{self, *};
use crate::map::{DoorState, Position};

const VERSIONS: RangeInclusive<i32> = 16..=20;

/// A room's exits in the file's order, each with its code among the locks and its key elsewhere.
const EXITS: [(Direction, i32, &str); 12] = [
    (North, 1, "n"),
    (Northeast, 2, "ne"),
    (East, 4, "e"),
    (Southeast, 7, "se"),
    (South, 6, "s"),
    (Southwest, 8, "sw"),
    (West, 5, "w"),
    (Northwest, 3, "nw"),
    (Up, 9, "up"),
    (Down, 10, "down"),
    (In, 11, "in"),
    (Out, 12, "out"),
];

/// What stands before the rooms.
struct Preamble {
    version: i32,
    area_names: HashMap<i32, String>,
    /// The rooms that the areas say they have.
    listed_rooms: Vec<i32>,
    players: Vec<i32>,
}

/// The version that a file has, if it begins as Mudlet's do. Text in UTF-32 can begin so only
/// with white space, and a video goes on with `ftyp`.
pub(in crate::formats) fn version(bytes: &[u8]) -> Option<i32> {
    match *bytes {
        [0, 0, 0, version @ 1..32, ref rest @ ..] if !rest.starts_with(b"ftyp") => {
            (!version.is_ascii_whitespace()).then_some(version.into())
        }
        _ => None,
    }
}

pub(in crate::formats) fn recognises(source: &Source<'_>) -> bool {
    version(source.bytes).is_some_and(|version| VERSIONS.contains(&version))
}

pub(in crate::formats) fn read(source: &Source<'_>) -> Result<Draft, ReadError> {
    let mut stream = QtStream::new(source.bytes);
    let preamble = preamble(&mut stream).map_err(|damage| explain(damage, "its areas"))?;
    let mut rooms = Vec::new();
    while !stream.is_at_end() {
        rooms.push(room(&mut stream, &preamble).map_err(|damage| explain(damage, "a room"))?);
    }
    // They come in the order of a hash table, and saving again must not change any route.
    rooms.sort_by_key(|room| room.id);
    // Nothing counts the rooms, so only the areas show that a file ends between two of them.
    let is_lost = |&&id: &&i32| rooms.binary_search_by_key(&id.into(), |room| room.id).is_err();
    if let lost @ 1.. = preamble.listed_rooms.iter().filter(is_lost).count() {
        let listed = preamble.listed_rooms.len();
        return Err(damaged(format!("it lacks {lost} of the {listed} rooms that its areas list")));
    }
    let mut draft = Draft::default();
    add_rooms(&mut draft, &rooms, preamble.players.iter().map(|&id| id.into()));
    Ok(draft)
}

fn explain(damage: Damage, part: &str) -> ReadError {
    damaged(match damage {
        Damage::CutShort => format!("it ends in the middle of {part}"),
        Damage::Overrun(count, offset) => {
            format!("the count at byte {offset}, {count}, is more than the rest of it can hold")
        }
    })
}

fn damaged(cause: String) -> ReadError {
    ReadError::Damaged { format: super::NAME, cause }
}

fn preamble(stream: &mut QtStream<'_>) -> Result<Preamble, Damage> {
    let version = stream.int()?;
    stream.skip_list(2 * INT)?; // The environments' colours.
    let area_names = stream.list(|it| Ok((it.int()?, it.string()?.decode())))?;
    stream.skip_list(INT + COLOUR)?;
    stream.skip_by_name(|it| it.skip(INT))?; // The game's own keys for the rooms.
    if version >= 17 {
        stream.skip_by_name(QtStream::skip_string)?;
    }
    if version >= 19 {
        stream.skip_font()?;
        stream.skip(REAL + 1)?;
    }
    let listed_rooms = stream.list(|it| rooms_of_area(it, version))?.concat();
    let players = match version {
        18.. => stream.list(|it| it.skip_string().and_then(|()| it.int()))?,
        _ => vec![stream.int()?],
    };
    stream.each(skip_labels_of_area)?;
    Ok(Preamble { version, area_names: area_names.into_iter().collect(), listed_rooms, players })
}

fn rooms_of_area(stream: &mut QtStream<'_>, version: i32) -> Result<Vec<i32>, Damage> {
    stream.skip(INT)?;
    let rooms = stream.list(QtStream::int)?;
    stream.skip_list(INT)?; // Its floors.
    stream.skip_list(3 * INT)?; // The exits out of it.
    stream.skip(1 + 6 * INT + VECTOR)?;
    let bounds_by_floor = if version >= 17 { 4 } else { 6 };
    (0..bounds_by_floor).try_for_each(|_| stream.skip_list(2 * INT))?;
    stream.skip(VECTOR + 1 + INT)?;
    if version >= 17 {
        stream.skip_by_name(QtStream::skip_string)?;
    }
    Ok(rooms)
}

fn skip_labels_of_area(stream: &mut QtStream<'_>) -> Result<(), Damage> {
    let count = stream.count(INT)?;
    stream.skip(INT)?;
    (0..count).try_for_each(|_| {
        stream.skip(INT + VECTOR + 2 * POINT)?;
        stream.skip_string()?;
        stream.skip(2 * COLOUR)?;
        stream.skip_picture()?;
        stream.skip(2)
    })
}

fn room<'p>(stream: &mut QtStream<'_>, preamble: &'p Preamble) -> Result<MudletRoom<'p>, Damage> {
    let (id, area) = (stream.int()?, stream.int()?);
    let position = Position { x: stream.int()?, y: stream.int()?, z: stream.int()? };
    let mut targets = [0; EXITS.len()];
    targets.iter_mut().try_for_each(|target| stream.int().map(|id| *target = id))?;
    stream.skip(INT)?; // Its environment.
    let (weight, name, is_locked) = (stream.int()?, stream.string()?.decode(), stream.truth()?);
    let special_exits = stream.list(|it| Ok((it.int()?, it.string()?.decode())))?;
    if preamble.version >= 19 { stream.skip_string() } else { stream.skip(1) }?; // Its symbol.
    let user_data = user_data(stream)?;
    skip_drawn_lines(stream, preamble.version)?;
    let locks = stream.list(QtStream::int)?;
    stream.skip_list(INT)?; // Exits whose far end is not known.
    let (weights, doors) = (numbers_by_exit(stream)?, numbers_by_exit(stream)?);

    let exit = |name: &str, key: &str, to: i32, is_locked| MudletExit {
        name: name.to_owned(),
        to: to.into(),
        weight: weights.get(key).copied().unwrap_or(0),
        is_locked,
        door: doors.get(key).copied().and_then(DoorState::from_code),
    };
    let mut special_exits: Vec<MudletExit> = (special_exits.iter())
        .map(|(to, text)| {
            let command = text.strip_prefix(['0', '1']).unwrap_or(text);
            exit(command, command, *to, text.starts_with('1'))
        })
        .collect();
    special_exits.sort_by(|one, other| (&one.name, one.to).cmp(&(&other.name, other.to)));
    let exits = (EXITS.into_iter().zip(targets).filter(|&(_, to)| to > 0))
        .map(|((way, code, key), to)| exit(way.name(), key, to, locks.contains(&code)));
    Ok(MudletRoom {
        id: id.into(),
        name,
        area: preamble.area_names.get(&area).map_or("", String::as_str),
        position: Some(position),
        weight: weight.into(),
        is_locked,
        exits: exits.chain(special_exits).collect(),
        user_data,
    })
}

fn user_data(stream: &mut QtStream<'_>) -> Result<BTreeMap<String, String>, Damage> {
    let mut entries = BTreeMap::new();
    stream.each(|stream| {
        let (key, value) = (stream.string()?.decode(), stream.string()?);
        if is_of_use(&key) {
            entries.insert(key, value.decode());
        }
        Ok(())
    })?;
    Ok(entries)
}

/// Their points, arrows, colours and styles.
fn skip_drawn_lines(stream: &mut QtStream<'_>, version: i32) -> Result<(), Damage> {
    stream.skip_by_name(|it| it.skip_list(POINT))?;
    stream.skip_by_name(|it| it.skip(1))?;
    stream.skip_by_name(|it| if version >= 20 { it.skip(COLOUR) } else { it.skip_list(INT) })?;
    stream.skip_by_name(|it| if version >= 20 { it.skip(INT) } else { it.skip_string() })
}

fn numbers_by_exit(stream: &mut QtStream<'_>) -> Result<BTreeMap<String, i64>, Damage> {
    let entries = stream.list(|it| Ok((it.string()?.decode(), it.int()?.into())))?;
    Ok(entries.into_iter().collect())
}
