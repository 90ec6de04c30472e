//! Replays transcripts: commands, each followed by what it must print.
//!
//! ```text
//! $ amaze map.json 2 Sword < optional-input.txt
//! standard output
//! ! standard error
//! [exit 1]
//! ```
//!
//! snapbox compares and rewrites them. trycmd cannot run them: its transcripts take no input, and
//! mix the two streams that these keep apart.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod page;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use snapbox::data::DataFormat;
use snapbox::{Data, IntoData, assert_data_eq};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary, run from the project's root.
pub fn amaze() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_amaze"));
    command.current_dir(root());
    command
}

/// The transcript that the commands in `transcript` give today, when run in `folder`.
/// Whatever stands before the first command is a comment, and is kept.
pub fn replay(transcript: &str, folder: &Path) -> String {
    let comment = transcript.lines().take_while(|line| !line.starts_with("$ "));
    let mut replayed: String = comment.map(|line| format!("{line}\n")).collect();
    for line in transcript.lines() {
        if let Some(arguments) = line.strip_prefix("$ amaze") {
            replayed += &format!("{line}\n{}", run(arguments, folder));
        }
    }
    replayed
}

fn run(arguments: &str, folder: &Path) -> String {
    let mut words = shlex::split(arguments).expect("balanced quotes");
    let mut input = Vec::new();
    if let Some(at) = words.iter().position(|word| word == "<") {
        input = fs::read(folder.join(&words[at + 1])).expect("the input file exists");
        words.truncate(at);
    }
    let output = amaze().current_dir(folder).args(words).write_stdin(input).output().unwrap();
    let mut printed = String::from_utf8(output.stdout).unwrap();
    for line in String::from_utf8(output.stderr).unwrap().lines() {
        printed += format!("! {line}").trim_end();
        printed.push('\n');
    }
    if !output.status.success() {
        printed += &format!("[exit {}]\n", output.status.code().expect("no signal"));
    }
    printed
}

/// Replays every `.case` file in a folder of `fixtures/`, from that folder.
pub fn check_cases(topic: &str) {
    let folder = root().join("fixtures").join(topic);
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "case")).collect();
    assert!(!cases.is_empty(), "no cases in {topic}");
    for path in cases {
        let expected = fs::read_to_string(&path).unwrap();
        assert!(expected.contains("$ amaze"), "{} has no command", path.display());
        assert_snapshot(&path, &replay(&expected, &folder));
    }
}

/// Panics with a diff unless the file holds exactly this text. `SNAPSHOTS=overwrite` rewrites the
/// file instead, for review with `git diff`.
pub fn assert_snapshot(path: &Path, actual: &str) {
    assert_data_eq!(actual, Data::read_from(path, Some(DataFormat::Text)).raw());
}

/// Panics with a diff unless the texts are equal.
pub fn assert_same(expected: &str, actual: &str) {
    assert_data_eq!(actual, expected.raw());
}
