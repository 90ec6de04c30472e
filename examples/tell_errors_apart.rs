//! A program answers each kind of failure in its own words, without reading our messages.

use std::error::Error;

use amazeingly::{Map, MapBuilder, Quest, QuestErrorKind, RouteError, depth_first};

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = MapBuilder::new();
    builder.room(1, "Clearing");
    builder.room(2, "Forest");
    builder.room(3, "Forest");
    builder.room(4, "Island");
    builder.door(1, "east", 2);
    builder.door(2, "east", 3);
    let map = builder.build()?;

    for place in ["3", "Forest", "Castle", "Island"] {
        println!("> go to {place}\n{}", answer(&map, place));
    }
    Ok(())
}

fn answer(map: &Map, place: &str) -> String {
    let quest = Quest::new("Clearing").end_in(place);
    if let Err(error) = quest.validate(map) {
        return match error.kind() {
            QuestErrorKind::AmbiguousRoom => format!("Which {} do you mean?", error.name()),
            QuestErrorKind::NoSuchRoom => format!("You know of no {}.", error.name()),
            _ => error.to_string(),
        };
    }
    match depth_first(map, &quest) {
        Ok(route) => format!("You arrive after {} moves.", route.moves()),
        Err(RouteError::EndUnreachable(_)) => "You can't get there from here.".to_owned(),
        Err(error) => error.to_string(),
    }
}
