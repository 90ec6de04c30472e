//! `amaze generate`, `check`, `verify` and `batch`, as a user runs them.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use common::{amaze, check_cases, root};
use predicates::prelude::*;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

#[test]
fn generate_cases() {
    check_cases("generate");
}

#[test]
fn check_reports() {
    check_cases("check");
}

#[test]
fn verify_cases() {
    check_cases("verify");
}

#[test]
fn batch_cases() {
    check_cases("batch");
}

fn output_of(command: &mut assert_cmd::Command) -> String {
    let assert = command.assert().success();
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

fn maze() -> NamedTempFile {
    let arguments = "generate --size 20x15 --loops 0.2 --one-way 0.4 --objects 6";
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, output_of(amaze().args(arguments.split(' ')))).unwrap();
    file
}

#[test]
fn a_generated_maze_passes_the_strict_check_and_its_routes_are_valid() {
    let maze = maze();
    let report = output_of(amaze().arg("check").arg(maze.path()).arg("--strict"));
    assert!(report.contains("300 rooms and 6 objects can be reached"));
    for format in ["table", "csv", "moves", "json"] {
        let quest = ["7", "--all", "--return"];
        let route = output_of(
            amaze()
                .arg(maze.path())
                .args(quest)
                .args(["--format", format]),
        );
        let mut verify = amaze();
        verify
            .arg("verify")
            .arg(maze.path())
            .args(quest)
            .args(["--route", "-"]);
        assert!(output_of(verify.write_stdin(route)).starts_with("valid"));
    }
}

#[test]
fn check_stays_short_on_a_large_map_unless_asked() {
    let rooms: Vec<Value> = (1..=3000).map(|id| json!({"id": id, "up": -id})).collect();
    let lines = |flags: &[&str]| {
        let mut check = amaze();
        check
            .args(["check", "-"])
            .args(flags)
            .write_stdin(json!(rooms).to_string());
        let assert = check.assert().code(1);
        let assert = assert.stdout(predicate::str::ends_with("3000 errors, 2999 warnings\n"));
        assert.get_output().stdout.lines().count()
    };
    assert!(lines(&[]) < 30);
    assert!(lines(&["--full"]) > 5999);
}

#[test]
fn a_batch_gives_the_solvers_own_routes_in_order() {
    let maze = maze();
    let quests = (1..=300).map(|start| json!({"start": start, "all": true}).to_string() + "\n");
    let mut batch = amaze();
    batch
        .arg("batch")
        .arg(maze.path())
        .write_stdin(quests.collect::<String>());
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let answers: Vec<Value> = output_of(&mut batch).lines().map(parse).collect();
    let starts = answers
        .iter()
        .map(|it| it["steps"][0]["id"].as_u64().unwrap());
    assert!(starts.eq(1..=300));
    let alone = output_of(
        amaze()
            .arg(maze.path())
            .args(["300", "--all", "--format", "json"]),
    );
    assert_eq!(answers[299], parse(&alone));
}

fn open_batch() -> Child {
    Command::new(env!("CARGO_BIN_EXE_amaze"))
        .arg("batch")
        .arg(root().join("map.json"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_batch_answers_each_line_while_its_input_is_still_open() {
    let mut batch = open_batch();
    let (mut input, output) = (batch.stdin.take().unwrap(), batch.stdout.take().unwrap());
    let (pass_on, answers) = channel();
    std::thread::spawn(move || {
        BufReader::new(output)
            .lines()
            .try_for_each(|it| pass_on.send(it))
    });
    for (quest, expected) in [("{start: 2, objects: 'Knife'}", "Kitchen"), ("?", "error")] {
        writeln!(input, "{quest}").unwrap();
        let answer = answers.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(answer.unwrap().contains(expected));
    }
    drop(input);
    assert_eq!(batch.wait().unwrap().code(), Some(2));
}

#[test]
fn a_batch_ends_quietly_when_nobody_reads_it() {
    let mut batch = open_batch();
    let mut input = batch.stdin.take().unwrap();
    drop(batch.stdout.take());
    while writeln!(input, "{{\"start\": 2}}").is_ok() {}
    let output = batch.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
