//! `amaze route`, as a user runs it.

mod common;

use std::io::Read;
use std::process::{Command, Stdio};

use common::{amaze, check_cases, root};
use predicates::prelude::*;

#[test]
fn fixture_cases() {
    check_cases("route");
}

#[test]
fn a_map_saved_any_way_gives_the_same_route() {
    let solve = |path: &std::path::Path| {
        let assert = amaze()
            .arg(path)
            .args(["2", "Knife", "Potted Plant"])
            .assert();
        assert.success().stderr("").get_output().stdout.clone()
    };
    let expected = solve(&root().join("fixtures/saved-as/clean.json"));
    assert!(String::from_utf8_lossy(&expected).contains("Café"));
    for entry in root().join("fixtures/saved-as").read_dir().unwrap() {
        let path = entry.unwrap().path();
        assert_eq!(solve(&path), expected, "{}", path.display());
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let rooms: Vec<String> = (0..30_000)
        .map(|id| format!("{{id: {id}, north: {}}}", (id + 1) % 30_000))
        .collect();
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, format!("[{}]", rooms.join(","))).unwrap();
    for format in ["table", "csv", "moves", "story", "json"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_amaze"))
            .arg(map.path())
            .args(["0", "--visit", "29999", "--format", format])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{format}"
        );
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let map = tempfile::NamedTempFile::new().unwrap();
    map.as_file().set_len((1 << 30) + 1).unwrap();
    let assert = amaze().arg(map.path()).arg("1").assert();
    assert
        .code(2)
        .stdout("")
        .stderr(predicate::str::contains("limit of 1 GiB"));
}
