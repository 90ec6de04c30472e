use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Client, tintin_commands, write};
use crate::map::DoorWording;
use crate::testing::seeded;
use crate::{MapFile, Quest, depth_first};

/// The route along a row of rooms that these exits join. One is a name, or a record of keys.
fn pasted(exits: &[Value], client: Client, wording: &DoorWording) -> Result<String, String> {
    let rooms = exits.iter().zip(0..).map(|(exit, id)| {
        let mut exit = if exit.is_string() { json!({"name": exit}) } else { exit.clone() };
        exit["to"] = json!(id + 1);
        json!({"id": id, "exits": [exit]})
    });
    let rooms = Value::from_iter(rooms.chain([json!({"id": exits.len()})]));
    let map = MapFile::parse(rooms.to_string().as_bytes()).unwrap().map;
    let route = depth_first(&map, &Quest::new("0").end_in(exits.len().to_string())).unwrap();
    client.check(&route, wording).map_err(|error| error.to_string())?;
    let mut text = Vec::new();
    write(&mut text, &route, client, wording).unwrap();
    Ok(String::from_utf8(text).unwrap().trim_end().to_owned())
}

fn by_names(names: &[&str], client: Client) -> Result<String, String> {
    pasted(&Vec::from_iter(names.iter().map(|it| json!(it))), client, &DoorWording::default())
}

#[test]
fn only_six_directions_are_counted_and_no_count_has_four_digits() {
    let names = ["north", "n", "northeast", "ne", "up", "up", "in", "in", "down"];
    assert_eq!(by_names(&names, Client::TinTin).unwrap(), "2n;northeast;northeast;2u;in;in;d");
    assert_eq!(by_names(&["west"; 1001], Client::TinTin).unwrap(), "999w;2w");
}

#[test]
fn tintin_gets_no_word_that_it_would_walk_or_fill_in() {
    let names = ["use", "2nd", "say $password @f{} a\\b"];
    let expected = r"u\x73e;2\x6Ed;say \$password \@f\x7B\x7D a\\b";
    assert_eq!(by_names(&names, Client::TinTin).unwrap(), expected);
}

#[test]
fn stacked_commands_and_plain_scripts_are_parted_as_the_client_parts_them() {
    let names = ["untie boat; row", "knock;;in", r#"script: sendAll("pay", "board ") "#];
    assert_eq!(by_names(&names, Client::Mudlet).unwrap(), "untie boat;;row;;knock;;in;;pay;;board");
}

#[test]
fn a_shut_door_is_opened_unless_its_exit_sees_to_that() {
    let shut = |name, state| json!({"name": name, "door_state": state});
    let exits = [
        shut("north", "open"),
        json!({"name": "east", "door_state": "locked", "door_name": "gate"}),
        shut("hatch", "closed"),
        shut("open grate;down", "locked"),
        shut("enter tent", "closed"),
    ];
    let pasted = |wording| pasted(&exits, Client::Mudlet, &wording).unwrap().replace(";;", ", ");
    assert_eq!(
        pasted(DoorWording::default()),
        "north, unlock east, open east, east, open hatch, hatch, open grate, down, enter tent"
    );
    let wording = DoorWording::default().unlock("").unwrap().open("knock; push {door}").unwrap();
    assert_eq!(
        pasted(wording),
        "north, knock, push gate, east, knock, push door, hatch, open grate, down, enter tent"
    );
}

#[test]
fn no_exit_becomes_a_command_of_the_client_however_it_is_hidden() {
    let wording = DoorWording::default().open("open {door}").unwrap();
    for (command, clients) in [
        ("#system rm", [Client::TinTin, Client::Any]),
        ("!", [Client::TinTin, Client::Any]),
        ("$alias", [Client::TinTin, Client::Any]),
        ("lua os.exit()", [Client::Mudlet, Client::Any]),
        ("mpkg install x", [Client::Mudlet, Client::Any]),
    ] {
        for exit in [
            json!(format!("  {command}")),
            json!(format!("north;;{command}")),
            json!(format!("script: send('{command}')")),
            json!(format!("script: go();;{command}")),
            json!({"name": "up", "door_state": "closed", "door_name": format!("x;;{command}")}),
            json!({"name": "up", "door_commands": ["wait", command]}),
        ] {
            for client in clients {
                let error = pasted(&[json!("north"), exit.clone()], client, &wording).unwrap_err();
                assert!(error.contains("move 2, by the") && error.contains(command), "{error}");
            }
        }
    }
    assert_eq!(by_names(&["luau", "push #2"], Client::Any).unwrap(), "luau\npush #2");
}

#[test]
fn nor_does_an_objects_name() {
    let map = MapFile::parse(br#"[{"id": 1, "objects": ["x;;lua os.exit()"]}]"#).unwrap().map;
    let route = depth_first(&map, &Quest::new("1").collect_all()).unwrap();
    let error = Client::Mudlet.check(&route, &DoorWording::default()).unwrap_err();
    assert!(error.to_string().contains("Mudlet itself run `lua os.exit()`"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_tintin_is_given_is_what_it_sends(names in prop::collection::vec(r"[a-z2][nesx2 $@{}\\#]{0,4}[nes]", 1..6)) {
        let long = |name: &str| crate::map::Direction::from_word(name).map_or(name, |it| it.name()).to_owned();
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let sent = tintin_commands(&by_names(&names, Client::TinTin).unwrap());
        let sent = sent.iter().flat_map(|(count, command)| vec![long(command); *count]);
        prop_assert_eq!(Vec::from_iter(sent), Vec::from_iter(names.into_iter().map(long)));
    }
}
