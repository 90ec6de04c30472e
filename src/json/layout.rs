//! How all of our JSON is laid out: spaced for people, and harmless to a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::text::is_hazardous;

/// Writes a value and a line end. Each record in an outermost list gets a line of its own.
pub(crate) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value, true)?;
    out.write_all(b"\n")
}

/// Writes a value on one line.
pub(crate) fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    write(out, value, false)?;
    out.write_all(b"\n")
}

/// Writes what comes before a value in a larger document, such as its key, and then the value.
#[inline]
pub(crate) fn write_after(
    out: &mut impl Write,
    before: &str,
    value: &impl Serialize,
) -> io::Result<()> {
    out.write_all(before.as_bytes())?;
    write(out, value, false)
}

#[inline]
fn write(out: &mut impl Write, value: &impl Serialize, breaks_lines: bool) -> io::Result<()> {
    let layout = Layout { breaks_lines, ..Layout::default() };
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, layout))?)
}

#[derive(Default)]
struct Layout {
    breaks_lines: bool,
    open_lists: usize,
    /// What goes before the item that is about to begin, unless it begins a line.
    gap: Option<&'static [u8]>,
    has_broken_line: bool,
}

impl Layout {
    #[inline]
    fn close_gap<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.gap.take().map_or(Ok(()), |gap| out.write_all(gap))
    }
}

/// Forwards the methods that begin a plain value, after closing the gap before it.
macro_rules! after_gap {
    ($($method:ident($($value:ident: $type:ty)?)),*) => {$(
        #[inline]
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W $(, $value: $type)?) -> io::Result<()> {
            self.close_gap(out)?;
            serde_json::ser::CompactFormatter.$method(out $(, $value)?)
        }
    )*};
}

impl Formatter for Layout {
    after_gap!(
        begin_string(), write_null(), write_bool(value: bool), write_f64(value: f64),
        write_i32(value: i32), write_i64(value: i64), write_u32(value: u32), write_u64(value: u64)
    );

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close_gap(out)?;
        self.open_lists += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        if self.open_lists == 0 && std::mem::take(&mut self.has_broken_line) {
            out.write_all(b"\n")?;
        }
        out.write_all(b"]")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.gap = Some(if first { b"" } else { b" " });
        out.write_all(if first { b"" } else { b"," })
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.gap = None;
        Ok(())
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.breaks_lines && self.open_lists == 1 && self.gap.is_some() {
            self.gap = Some(b"\n  ");
            self.has_broken_line = true;
        }
        self.close_gap(out)?;
        out.write_all(b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    /// JSON itself only demands escapes below U+0020, but terminals obey others too.
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_hazardous(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn records_in_a_list_get_a_line_each_unless_one_line_is_asked_for() {
        let value = json!({"a": [1, "x"], "b": [{"c": [{"d": null}, {}]}, {"c": []}]});
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        write_json(&mut lines, &value).unwrap();
        write_json_line(&mut line, &value).unwrap();
        let expected =
            "{\"a\": [1, \"x\"], \"b\": [\n  {\"c\": [{\"d\": null}, {}]},\n  {\"c\": []}\n]}\n";
        assert_eq!(str::from_utf8(&lines).unwrap(), expected);
        let expected = "{\"a\": [1, \"x\"], \"b\": [{\"c\": [{\"d\": null}, {}]}, {\"c\": []}]}\n";
        assert_eq!(str::from_utf8(&line).unwrap(), expected);
    }
}
