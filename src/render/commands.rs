//! What to type, one command a line.

use std::io::{self, Write};

use crate::problem::Route;
use crate::text::plain;

pub(super) fn write(out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
    for command in route.commands() {
        out.write_all(plain(&command).as_bytes())?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
