//! Writes Mudlet's binary map for tests, with something in every part that a reader passes over.

#[derive(Clone, Default)]
pub(super) struct TestRoom {
    pub(super) id: i32,
    pub(super) area: i32,
    pub(super) name: &'static str,
    pub(super) position: [i32; 3],
    /// By Mudlet's keys: `n`, `ne`, `up`. Any other is a special exit, with its lock's flag first.
    pub(super) exits: Vec<(&'static str, i32)>,
    pub(super) weight: i32,
    pub(super) is_locked: bool,
    pub(super) user_data: Vec<(&'static str, &'static str)>,
    pub(super) locks: Vec<i32>,
    pub(super) weights: Vec<(&'static str, i32)>,
    pub(super) doors: Vec<(&'static str, i32)>,
}

const KEYS: [&str; 12] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "up", "down", "in", "out"];

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn ints(&mut self, numbers: &[i32]) -> &mut Self {
        self.0.extend(numbers.iter().flat_map(|number| number.to_be_bytes()));
        self
    }

    fn filler(&mut self, count: usize) -> &mut Self {
        self.bytes(&vec![0x7f; count])
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        self.ints(&[if text.is_empty() { -1 } else { bytes.len() as i32 }]).bytes(&bytes)
    }

    fn list<T>(
        &mut self,
        items: &[T],
        write: impl for<'w> Fn(&'w mut Self, &T) -> &'w mut Self,
    ) -> &mut Self {
        items.iter().fold(self.ints(&[items.len() as i32]), write)
    }

    fn area(&mut self, version: i32, id: i32, rooms: &[TestRoom]) -> &mut Self {
        let own: Vec<i32> = rooms.iter().filter(|it| it.area == id).map(|it| it.id).collect();
        self.ints(&[id, own.len() as i32]).ints(&own).ints(&[1, 0]).ints(&[1, 1, 2, 3]).filler(49);
        for _ in 0..if version >= 17 { 4 } else { 6 } {
            self.ints(&[1, 0, 9]);
        }
        self.filler(29);
        if version >= 17 { self.ints(&[1]).text("climate").text("wet") } else { self }
    }

    fn labels(&mut self) -> &mut Self {
        self.ints(&[1, 2, 1]);
        self.filler(60).text("Here be gulls").filler(22).ints(&[0]).filler(2);
        self.filler(60).text("").filler(22).ints(&[1]).bytes(b"\x89PNG\r\n\x1a\n");
        self.ints(&[4]).bytes(b"tEXtIEND").filler(4).ints(&[0]).bytes(b"IEND").filler(4 + 2)
    }

    fn room(&mut self, version: i32, room: &TestRoom) {
        let target = |key| room.exits.iter().find(|it| it.0 == key).map_or(-1, |it| it.1);
        let special: Vec<_> = room.exits.iter().filter(|it| !KEYS.contains(&it.0)).collect();
        self.ints(&[room.id, room.area]).ints(&room.position).ints(&KEYS.map(target));
        self.ints(&[7, room.weight]).text(room.name).bytes(&[room.is_locked.into()]);
        self.list(&special, |out, it| out.ints(&[it.1]).text(it.0));
        if version >= 19 {
            self.text("$")
        } else {
            self.filler(1)
        };
        self.list(&room.user_data, |out, it| out.text(it.0).text(it.1));
        self.ints(&[1]).text("n").ints(&[1]).filler(16).ints(&[1]).text("n").filler(1);
        match version {
            20.. => self.ints(&[1]).text("n").filler(11).ints(&[1]).text("n").ints(&[2]),
            _ => self.ints(&[1]).text("N").ints(&[3, 0, 0, 0, 1]).text("N").text("dot line"),
        };
        self.list(&room.locks, |out, &code| out.ints(&[code])).ints(&[1, 12]);
        self.list(&room.weights, |out, it| out.text(it.0).ints(&[it.1]));
        self.list(&room.doors, |out, it| out.text(it.0).ints(&[it.1]));
    }
}

/// The player is in the first room.
pub(super) fn binary_map(version: i32, areas: &[(i32, &str)], rooms: &[TestRoom]) -> Vec<u8> {
    let mut out = Writer::default();
    out.ints(&[version, 1, 7, 2]).list(areas, |out, it| out.ints(&[it.0]).text(it.1));
    out.ints(&[1, 257]).filler(11).ints(&[1]).text("a1f3").ints(&[1]);
    if version >= 17 {
        out.ints(&[1]).text("game").text("Gull Harbour");
    }
    if version >= 19 {
        out.text("Sans").text("").filler(31 + 9);
    }
    out.list(areas, |out, it| out.area(version, it.0, rooms));
    if version >= 18 {
        out.ints(&[1]).text("harbour");
    }
    out.ints(&[rooms[0].id]).labels();
    rooms.iter().for_each(|room| out.room(version, room));
    out.0
}
