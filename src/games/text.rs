//! What a game says, kept apart from how wide or colourful the screen is.

use anstyle::AnsiColor;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use crate::text::plain;

/// Prose is hard to read in longer lines, however wide the screen.
const WIDEST_PROSE: usize = 79;

/// A colour or weight. It may only stress what the words already say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Bold,
    Dim,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// What the screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) width: usize,
    pub(crate) has_colour: bool,
}

impl Style {
    /// For a pipe or a file: the same bytes everywhere.
    pub(crate) const PLAIN: Self = Self { width: 80, has_colour: false };

    fn paint(self, out: &mut String, tone: Tone, text: &str) {
        let unstyled = anstyle::Style::new();
        let style = match tone {
            _ if !self.has_colour => unstyled,
            Tone::Plain => unstyled,
            Tone::Bold => unstyled.bold(),
            Tone::Dim => unstyled.dimmed(),
            Tone::Red => AnsiColor::Red.on_default(),
            Tone::Green => AnsiColor::Green.on_default(),
            Tone::Yellow => AnsiColor::Yellow.on_default(),
            Tone::Blue => AnsiColor::BrightBlue.on_default(),
            Tone::Magenta => AnsiColor::Magenta.on_default(),
            Tone::Cyan => AnsiColor::Cyan.on_default(),
        };
        *out += &format!("{style}{text}{style:#}");
    }
}

/// Paragraphs and pictures. Control characters in them, line ends too, are shown as escapes, so
/// names from a file need no care. A `&str` or `String` converts to a text of one paragraph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text(Vec<Block>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Block {
    /// Wrapped, with `lead` before its first line and as much space before the others.
    Prose {
        tone: Tone,
        lead: String,
        words: String,
    },
    Row(Vec<(Tone, String)>),
}

impl Text {
    /// Adds a paragraph, which is wrapped to the screen.
    pub(crate) fn say(&mut self, words: impl Into<String>) -> &mut Self {
        self.say_in(Tone::Plain, words)
    }

    pub(crate) fn say_in(&mut self, tone: Tone, words: impl Into<String>) -> &mut Self {
        let (lead, words) = (String::new(), words.into());
        self.0.push(Block::Prose { tone, lead, words });
        self
    }

    /// Adds a paragraph as an item of a list.
    pub(crate) fn item(&mut self, tone: Tone, words: impl Into<String>) -> &mut Self {
        let (lead, words) = ("- ".to_owned(), words.into());
        self.0.push(Block::Prose { tone, lead, words });
        self
    }

    /// Adds one line of a picture, which is never wrapped, in pieces of any tones.
    pub(crate) fn row<S: Into<String>>(
        &mut self,
        pieces: impl IntoIterator<Item = (Tone, S)>,
    ) -> &mut Self {
        let pieces = pieces.into_iter().map(|(tone, text)| (tone, text.into()));
        self.0.push(Block::Row(pieces.collect()));
        self
    }

    /// Adds each line of a picture, unwrapped.
    pub(crate) fn picture(&mut self, tone: Tone, picture: &str) -> &mut Self {
        (picture.lines()).fold(self, |text, line| text.row([(tone, line)]))
    }

    /// Adds terms with their meanings in a column beside them, as a help screen has.
    pub(crate) fn terms<'a>(
        &mut self,
        terms: impl IntoIterator<Item = (&'a str, &'a str), IntoIter: Clone>,
    ) -> &mut Self {
        let terms = terms.into_iter();
        let widest = terms.clone().map(|(term, _)| display_width(term)).max();
        self.0.extend(terms.map(|(term, meaning)| Block::Prose {
            tone: Tone::Plain,
            lead: format!("  {term:0$}  ", widest.unwrap_or(0)),
            words: meaning.to_owned(),
        }));
        self
    }

    /// Adds an empty line, unless it would come first or follow another.
    pub(crate) fn gap(&mut self) -> &mut Self {
        let gap = Block::Row(Vec::new());
        if self.0.last().is_some_and(|last| *last != gap) {
            self.0.push(gap);
        }
        self
    }

    pub(crate) fn append(&mut self, more: Self) -> &mut Self {
        self.0.extend(more.0);
        self
    }

    /// The lines to print, each with its line end.
    pub(crate) fn render(&self, style: Style) -> String {
        let mut out = String::new();
        for block in &self.0 {
            match block {
                Block::Prose { tone, lead, words } => {
                    let (lead, words) = (plain(lead), plain(words));
                    let hang = " ".repeat(display_width(&lead));
                    let options = Options::new(style.width.min(WIDEST_PROSE))
                        .word_separator(WordSeparator::AsciiSpace)
                        .word_splitter(WordSplitter::NoHyphenation)
                        .wrap_algorithm(WrapAlgorithm::FirstFit)
                        .initial_indent(&lead)
                        .subsequent_indent(&hang);
                    for line in textwrap::wrap(&words, options) {
                        style.paint(&mut out, *tone, &line);
                        out.push('\n');
                    }
                }
                Block::Row(pieces) => {
                    for (tone, text) in pieces {
                        style.paint(&mut out, *tone, &plain(text));
                    }
                    out.push('\n');
                }
            }
        }
        out
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        let mut text = Self::default();
        text.say(words);
        text
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_wraps_pictures_do_not_and_only_tones_reach_the_terminal() {
        let mut text = Text::from("one two three \x1b[2J");
        text.gap().gap().picture(Tone::Red, "a wide, wide picture");
        text.terms([("go", "walk on and on")]);
        let style = |has_colour| Style { width: 14, has_colour };
        assert_eq!(
            text.render(style(false)),
            "one two three\n\\u{1b}[2J\n\na wide, wide picture\n  go  walk on\n      and on\n"
        );
        assert!((text.render(style(true))).contains("\n\x1b[31ma wide, wide picture\x1b[0m\n"));
    }
}
