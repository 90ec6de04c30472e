//! A game author builds a map in code, and asks for the shortest way to clear it.

use std::error::Error;

use amazeingly::{MapBuilder, Quest, shortest};

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = MapBuilder::new();
    builder.room("gate", "Gatehouse");
    builder.room("yard", "Courtyard").object("Bucket");
    builder.room("tower", "Bell Tower").object("Rope");
    builder.room("well", "Bottom of the Well").object("Ring");

    // A door is one-way, so a passage takes two.
    builder.door("gate", "north", "yard");
    builder.door("yard", "south", "gate");
    builder.door("yard", "up", "tower").cost(3);
    builder.door("tower", "down", "yard");
    builder.door("yard", "jump into well", "well");
    let map = builder.build()?;

    let route = shortest(&map, &Quest::new("gate").collect_all(), |_| false)?;
    for step in route.steps() {
        println!(
            "{:<16}{:<20}{}",
            step.direction.unwrap_or("(start)"),
            step.room,
            step.collected.join(", ")
        );
    }
    println!("cost {}, proven shortest: {}", route.cost(), route.is_optimal());
    Ok(())
}
