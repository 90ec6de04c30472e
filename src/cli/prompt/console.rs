//! The player's side: a terminal with line editing, or plain lines through a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::failure::{Exit, Failure, Outcome};
use crate::cli::output::{allows_colour, cause, written};
use crate::cli::signals;
use crate::games::{Style, Text};
use crate::text::{Units, decode, lines, plain};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// On a narrower screen, the terminal's own wrapping is no worse than ours.
const NARROWEST: usize = 24;

pub(super) struct Console {
    /// There only if both the input and the output are a terminal.
    editor: Option<DefaultEditor>,
    has_colour: bool,
    /// Piped lines that have been decoded and not yet played.
    unread: VecDeque<String>,
    /// Whether a text has been shown since the last prompt, so that the next needs a gap.
    has_spoken: bool,
    /// The first failure to write. It ends the game at the next prompt.
    fault: Option<io::Error>,
}

impl Console {
    pub(super) fn open() -> Self {
        let is_shown = io::stdout().is_terminal();
        let is_interactive = is_shown && io::stdin().is_terminal();
        if is_interactive {
            signals::keep_terminal_modes();
        }
        Self {
            editor: is_interactive.then(DefaultEditor::new).and_then(Result::ok),
            has_colour: is_shown && allows_colour(),
            unread: VecDeque::new(),
            has_spoken: false,
            fault: None,
        }
    }

    /// Asked afresh each time, since a window can be resized.
    pub(super) fn style(&mut self) -> Style {
        let size = self.editor.as_mut().and_then(DefaultEditor::dimensions);
        Style {
            width: size
                .map_or(Style::PLAIN.width, |(columns, _)| usize::from(columns).max(NARROWEST)),
            has_colour: self.has_colour,
        }
    }

    pub(super) fn show(&mut self, text: &Text) {
        let style = self.style();
        self.leave_gap();
        self.write(&text.render(style));
        self.has_spoken = true;
    }

    /// The next line, or all that were pasted at once, or `None` if the player has gone.
    pub(super) fn read_line(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        self.leave_gap();
        if self.fault.is_some() {
            return Ok(None);
        }
        let line = match &mut self.editor {
            Some(editor) => edited_line(editor, prompt),
            None => self.echoed_line(prompt),
        };
        line.map_err(|error| {
            Failure::bad_input(format_args!("cannot read a command: {}", cause(&error)))
        })
    }

    pub(super) fn close(self) -> Outcome {
        written(self.fault.map_or(Ok(()), Err)).map(|()| Exit::Success)
    }

    /// Reads a piped line and shows it after the prompt, so that the output is a transcript.
    fn echoed_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let bare_prompt = prompt.trim_end();
        self.write(bare_prompt);
        if self.unread.is_empty() {
            self.unread = piped_lines(&mut io::stdin().lock())?;
        }
        let line = self.unread.pop_front();
        let typed = line.as_deref().unwrap_or_default().replace('\t', " ");
        let echo = format!("{}{}", &prompt[bare_prompt.len()..], plain(&typed));
        self.write(&format!("{}\n", echo.trim_end()));
        Ok(line)
    }

    fn leave_gap(&mut self) {
        if std::mem::take(&mut self.has_spoken) {
            self.write("\n");
        }
    }

    fn write(&mut self, text: &str) {
        if self.fault.is_none() {
            let mut out = io::stdout().lock();
            self.fault = (out.write_all(text.as_bytes()).and_then(|()| out.flush())).err();
        }
    }
}

fn edited_line(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<String>> {
    match editor.readline(prompt) {
        Ok(line) => {
            // History is kept in memory, where adding to it cannot fail.
            let _ = editor.add_history_entry(&line);
            Ok(Some(line))
        }
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // A stray byte from a terminal in another encoding must not cost the player the game.
        Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
            Ok(Some(String::new()))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The next line or lines, in any encoding and with any line ends. None means the end of input.
fn piped_lines(input: &mut impl BufRead) -> io::Result<VecDeque<String>> {
    // UTF-16 cannot be cut at a byte that looks like a line end, so it is read whole.
    let is_wide = Units::of(input.fill_buf()?).width > 1;
    let (mut input, mut bytes) = (input.take(MAX_LINE_BYTES + 1), Vec::new());
    match is_wide {
        true => input.read_to_end(&mut bytes)?,
        false => input.read_until(b'\n', &mut bytes)?,
    };
    if bytes.len() as u64 > MAX_LINE_BYTES {
        return Err(io::Error::other("it is longer than the limit of 1 MiB"));
    }
    Ok(lines(&decode(&bytes)).map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_lines(mut bytes: &[u8]) -> io::Result<Vec<String>> {
        let mut all = Vec::new();
        while !bytes.is_empty() {
            all.extend(piped_lines(&mut bytes)?);
        }
        Ok(all)
    }

    #[test]
    fn piped_commands_are_read_however_they_were_saved() {
        let marked = "\u{feff}n\r\n\r\ncafé\r\n";
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [marked.as_bytes(), &utf16, b"n\r\rcaf\xe9"] {
            assert_eq!(all_lines(bytes).unwrap(), ["n", "", "café"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = piped_lines(&mut io::BufReader::new(io::repeat(b'n'))).unwrap_err();
        assert!(error.to_string().contains("limit of 1 MiB"));
    }
}
