//! `amaze completions` and `amaze man`, both made from the definitions of the arguments.

use std::io::{self, Write};

use clap::Command;
use clap::builder::Resettable;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::failure::{Exit, Outcome};
use super::output::print;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(amaze completions bash)
  amaze completions fish > ~/.config/fish/completions/amaze.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  amaze man | man -l -
  amaze man > ~/.local/share/man/man1/amaze.1";

/// Print a script that completes commands and flags in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub(super) struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

/// Print the manual page, with every command
#[derive(Debug, clap::Args)]
#[command(after_help = MAN_EXAMPLES)]
pub(super) struct ManArgs {}

pub(super) fn completions(args: &CompletionsArgs, mut amaze: Command) -> Outcome {
    // With no command, the route's own flags apply.
    let route = amaze.find_subcommand("route").into_iter().flat_map(Command::get_arguments);
    let flags: Vec<_> = route
        .filter(|argument| !argument.is_positional())
        .map(|flag| flag.clone().conflicts_with(Resettable::Reset))
        .collect();
    amaze = amaze.args(flags);
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut amaze, "amaze", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}

pub(super) fn man(amaze: Command) -> Outcome {
    let mut amaze = amaze.disable_help_subcommand(true);
    amaze.build();
    print(|out| {
        let page = Man::new(amaze.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        write_examples(out, &amaze)?;
        amaze.get_subcommands().try_for_each(|command| write_command(out, command))
    })?;
    Ok(Exit::Success)
}

/// What would be the sections of a command's own page become parts of one section.
fn write_command(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    page.render_description_section(&mut text)?;
    page.render_synopsis_section(&mut text)?;
    page.render_options_section(&mut text)?;
    write_examples(&mut text, command)?;
    writeln!(out, ".SH \"AMAZE {}\"", command.get_name().to_uppercase())?;
    let text = String::from_utf8_lossy(&text).replace("\n.SH DESCRIPTION", "");
    out.write_all(text.replace("\n.SH ", "\n.SS ").as_bytes())
}

/// The help's last words: examples, whose lines must not be filled, and paragraphs around them.
fn write_examples(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut page = Roff::new();
    page.control("SH", ["EXAMPLES"]);
    for paragraph in help.split("\n\n") {
        page.control("PP", []);
        if !paragraph.starts_with("Example") {
            page.text([roman(paragraph)]);
            continue;
        }
        page.control("nf", []);
        for example in paragraph.lines().skip(1) {
            page.text([roman(example.trim_start())]);
        }
        page.control("fi", []);
    }
    page.to_writer(out)
}
