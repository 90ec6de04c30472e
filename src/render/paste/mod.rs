//! What to type, in the forms that a terminal or a MUD client takes whole.

mod cautions;
mod client;
#[cfg(test)]
mod tests;
mod tintin;

use std::io::{self, Write};

pub(super) use cautions::{cautions_of_commands, cautions_of_moves};
pub(super) use client::Client;
pub(crate) use client::Unpastable;
pub(crate) use tintin::commands_in as tintin_commands;
pub(super) use tintin::word as tintin_word;

use crate::map::DoorWording;
use crate::problem::Route;
use crate::text::plain;

/// The route must have passed [`Client::check`].
pub(super) fn write(
    out: &mut impl Write,
    route: &Route<'_>,
    client: Client,
    wording: &DoorWording,
) -> io::Result<()> {
    let mut commands = route.commands_worded(wording.clone());
    match client {
        Client::Any => {
            return commands.try_for_each(|command| {
                out.write_all(plain(&command).as_bytes())?;
                out.write_all(b"\n")
            });
        }
        Client::TinTin => tintin::write(out, commands)?,
        Client::Mudlet => {
            for (number, command) in commands.enumerate() {
                write!(out, "{}{}", if number > 0 { ";;" } else { "" }, plain(&command))?;
            }
        }
    }
    out.write_all(b"\n")
}
