//! A mapper reads a map in any format, lists what is in it, and finds a way across in good time.

use std::error::Error;
use std::time::{Duration, Instant};

use amazeingly::{MapFile, Quest, shortest};

const MAP: &str = r#"<map>
  <room id="1" name="Quay" north="2"/>
  <room id="2" name="Market" south="1" east="3" west="7"><object name="Bread"/></room>
  <room id="3" name="Bank" west="2"/>
</map>"#;

fn main() -> Result<(), Box<dyn Error>> {
    let file = MapFile::parse(MAP.as_bytes())?;
    file.warnings().for_each(|warning| println!("warning: {warning}"));

    for room in file.map.rooms() {
        println!("{} {}", room.id(), room.name());
        room.doors().for_each(|door| println!("  {} to {}", door.label(), door.to().name()));
        room.objects().for_each(|object| println!("  holds {object}"));
    }

    let deadline = Instant::now() + Duration::from_secs(1);
    let quest = Quest::new("Quay").end_in("Bank");
    let route = shortest(&file.map, &quest, |_| Instant::now() > deadline)?;
    let moves: Vec<&str> = route.steps().filter_map(|step| step.direction).collect();
    println!("to the bank: {}", moves.join(";"));
    Ok(())
}
