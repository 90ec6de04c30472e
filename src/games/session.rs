//! A game in play: typed lines in, text out.

use super::line::{commands, file_name, first_word};
use super::save::check_envelope;
use super::{Command, Game, Next, Reply, Text, read_save, write_save};
use crate::text::decode;

/// Where saves and exports go. An error names the file and the cause: `a.json: cannot be read`.
pub(crate) trait Files {
    fn exists(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> Result<Vec<u8>, String>;
    /// Writes the whole file, or leaves the old one as it was.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String>;
}

/// A game, and the conversation about it.
#[derive(Debug)]
pub(crate) struct Session<G> {
    game: G,
    /// The command that waits for a yes or a no.
    pending: Option<String>,
    /// What `again` repeats.
    last_command: Option<String>,
    /// What a bare `save` or `restore` means: the file last used.
    save_file: String,
    has_quit: bool,
}

impl<G: Game> Session<G> {
    /// `restored_from` is the save that the game came out of, if any.
    pub(crate) fn new(game: G, restored_from: Option<&str>) -> Self {
        Self {
            game,
            pending: None,
            last_command: None,
            save_file: restored_from.map_or_else(|| format!("{}-save.json", G::NAME), From::from),
            has_quit: false,
        }
    }

    #[cfg(test)]
    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// The prompt for the next line, or `None` once the player has quit.
    pub(crate) fn prompt(&self) -> Option<String> {
        (!self.has_quit).then(|| self.game.prompt())
    }

    /// Carries out each command on a line, and hands each answer to `show` as it comes.
    pub(crate) fn enter(
        &mut self,
        line: &str,
        width: usize,
        files: &mut impl Files,
        mut show: impl FnMut(Text),
    ) {
        let mut commands = commands(line);
        while let Some(typed) = commands.next() {
            let Reply { mut text, next } = self.hear(typed, width, files);
            if matches!(next, Next::Halt | Next::Offer(_)) && commands.by_ref().count() > 0 {
                text.say("(The rest of the line is skipped.)");
            }
            show(text);
            if self.has_quit {
                return;
            }
        }
    }

    /// Takes a command, or the answer to a question. Any other command is also a no.
    fn hear(&mut self, typed: &str, width: usize, files: &mut impl Files) -> Reply {
        let (text, is_confirmed) = match (self.pending.take(), typed.to_lowercase().as_str()) {
            (Some(pending), "y" | "yes") => (pending, true),
            (Some(_), "n" | "no") => return Reply::done("Very well."),
            (_, "g" | "again") => match self.last_command.clone() {
                Some(last) => (last, false),
                None => return Reply::halt("There is nothing to repeat yet."),
            },
            _ => (typed.to_owned(), false),
        };
        let command = Command { text: &text, is_confirmed, width };
        let mut reply = self.obey(command, files);
        if let Next::Ask(question) | Next::Offer(question) = &reply.next {
            reply.text.say(format!("{question} (yes or no)"));
            self.pending = Some(text.clone());
        }
        self.last_command = Some(text);
        reply
    }

    fn obey(&mut self, command: Command<'_>, files: &mut impl Files) -> Reply {
        let (verb, rest) = first_word(command.text);
        let file = file_name(rest).unwrap_or(&self.save_file).to_owned();
        match verb.to_lowercase().as_str() {
            "save" => self.save(file, command.is_confirmed, files),
            "restore" | "load" => self.restore(file, command.width, files),
            "quit" | "q" | "exit" => self.quit(command.is_confirmed),
            _ => match self.game.obey(command) {
                Reply { next: Next::Export { file, bytes, done }, .. } => {
                    match files.exists(&file) && !command.is_confirmed {
                        true => Reply::ask(format!("{file} already exists. Overwrite it?")),
                        false => match files.write(&file, &bytes) {
                            Ok(()) => Reply::done(done),
                            Err(error) => Reply::halt(format!("Not written. {error}.")),
                        },
                    }
                }
                reply => reply,
            },
        }
    }

    fn save(&mut self, file: String, is_confirmed: bool, files: &mut impl Files) -> Reply {
        if !self.game.is_under_way() {
            return Reply::halt("There is no game under way to save.");
        }
        let is_our_save = |old: Vec<u8>| check_envelope::<G>(&decode(&old)).is_ok();
        if !is_confirmed && files.exists(&file) && !files.read(&file).is_ok_and(is_our_save) {
            return Reply::ask(format!(
                "{file} already exists, and is not a save that this game can open. Overwrite it?"
            ));
        }
        if let Err(error) = files.write(&file, &write_save(&self.game)) {
            return Reply::halt(format!("Not saved. {error}."));
        }
        self.save_file = file;
        Reply::done(format!("Saved to {}.", self.save_file))
    }

    fn restore(&mut self, file: String, width: usize, files: &impl Files) -> Reply {
        let open = |bytes: Vec<u8>| read_save(&bytes).map_err(|error| format!("{file}: {error}"));
        match files.read(&file).and_then(open) {
            Ok(game) => self.game = game,
            Err(error) => return Reply::halt(format!("Not restored. {error}.")),
        }
        let mut text = Text::from(format!("Restored from {file}."));
        text.gap().append(self.game.recap(width));
        self.save_file = file;
        Reply::done(text)
    }

    fn quit(&mut self, is_confirmed: bool) -> Reply {
        if self.game.is_under_way() && !is_confirmed {
            return Reply::ask("Leave the game? Anything not saved will be lost.");
        }
        self.has_quit = true;
        Reply::done("Goodbye.")
    }
}

/// Files by name, for playing without a disk.
#[cfg(any(test, fuzzing))]
pub(crate) type MemoryFiles = std::collections::HashMap<String, Vec<u8>>;

#[cfg(any(test, fuzzing))]
impl Files for MemoryFiles {
    fn exists(&self, name: &str) -> bool {
        self.contains_key(name)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        (self.get(name).cloned()).ok_or_else(|| format!("{name}: no such file"))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        self.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }
}

#[cfg(any(test, fuzzing))]
impl<G: Game> Session<G> {
    /// All that the game answers to some lines, as a pipe would show it, without prompts.
    pub(crate) fn answers(&mut self, lines: &str, files: &mut MemoryFiles) -> String {
        let (mut out, style) = (String::new(), super::Style::PLAIN);
        for line in lines.lines() {
            if !self.has_quit {
                self.enter(line, style.width, files, |text| out += &text.render(style));
            }
        }
        out
    }
}
