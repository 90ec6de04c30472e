//! The values of Qt's data stream, which are big-endian and have no padding.

use encoding_rs::UTF_16BE;

/// Why the stream does not hold what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Damage {
    CutShort,
    /// A count or a length, and the byte where it stands, that the rest of the file cannot hold.
    Overrun(u32, usize),
}

pub(super) const INT: usize = 4;
pub(super) const REAL: usize = 8;
pub(super) const POINT: usize = 2 * REAL;
pub(super) const VECTOR: usize = 3 * REAL;
pub(super) const COLOUR: usize = 11;

pub(super) struct QtStream<'a> {
    rest: &'a [u8],
    length: usize,
}

/// A string that has not been decoded, as most are never needed.
#[derive(Clone, Copy)]
pub(super) struct QtString<'a>(&'a [u8]);

impl QtString<'_> {
    pub(super) fn decode(self) -> String {
        UTF_16BE.decode_without_bom_handling(self.0).0.into_owned()
    }
}

impl<'a> QtStream<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len() }
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn bytes(&mut self, count: usize) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..count).ok_or(Damage::CutShort)
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<(), Damage> {
        self.bytes(count).map(drop)
    }

    pub(super) fn int(&mut self) -> Result<i32, Damage> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Damage::CutShort)?;
        self.rest = rest;
        Ok(i32::from_be_bytes(*bytes))
    }

    pub(super) fn truth(&mut self) -> Result<bool, Damage> {
        Ok(self.bytes(1)?[0] != 0)
    }

    /// A count of things that take at least `each` bytes, and that the file has room for.
    pub(super) fn count(&mut self, each: usize) -> Result<usize, Damage> {
        let offset = self.length - self.rest.len();
        match self.int()?.cast_unsigned() {
            count if count as usize <= self.rest.len() / each => Ok(count as usize),
            count => Err(Damage::Overrun(count, offset)),
        }
    }

    pub(super) fn string(&mut self) -> Result<QtString<'a>, Damage> {
        const NULL: &[u8] = &[0xff; INT];
        if let Some(rest) = self.rest.strip_prefix(NULL) {
            self.rest = rest;
            return Ok(QtString(&[]));
        }
        let length = self.count(1)?;
        self.bytes(length).map(QtString)
    }

    /// Reads each item of a list, or each pair of a map. None is shorter than an int.
    pub(super) fn each(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<(), Damage>,
    ) -> Result<(), Damage> {
        (0..self.count(INT)?).try_for_each(|_| read(self))
    }

    /// A list that grows as its items are read, whatever its count says.
    pub(super) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Damage>,
    ) -> Result<Vec<T>, Damage> {
        let mut items = Vec::new();
        self.each(|stream| read(stream).map(|item| items.push(item)))?;
        Ok(items)
    }

    /// Passes over a list or a map whose entries take `each` bytes.
    pub(super) fn skip_list(&mut self, each: usize) -> Result<(), Damage> {
        let count = self.count(each)?;
        self.skip(count * each)
    }

    /// Passes over a map from strings to whatever `skip_value` passes over.
    pub(super) fn skip_by_name(
        &mut self,
        skip_value: impl Fn(&mut Self) -> Result<(), Damage>,
    ) -> Result<(), Damage> {
        self.each(|stream| stream.string().and_then(|_| skip_value(stream)))
    }

    pub(super) fn skip_string(&mut self) -> Result<(), Damage> {
        self.string().map(drop)
    }

    pub(super) fn skip_font(&mut self) -> Result<(), Damage> {
        self.skip_string()?;
        self.skip_string()?;
        self.skip(31)
    }

    /// A picture is a whole PNG with no length before it, so its chunks have to be walked.
    pub(super) fn skip_picture(&mut self) -> Result<(), Damage> {
        if self.int()? == 0 {
            return Ok(());
        }
        self.skip(b"\x89PNG\r\n\x1a\n".len())?;
        loop {
            let (length, kind) = (self.count(1)?, self.bytes(4)?);
            self.skip(length + INT)?;
            if kind == b"IEND" {
                return Ok(());
            }
        }
    }
}
