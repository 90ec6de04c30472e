//! The game's set pieces. Where there is a list, its phrases take turns.

pub(super) const PROLOGUE: &str = "You only went down to the cellar for a candle. The steps went \
    on for longer than usual, the door closed behind you, and now, a long way off in the dark, \
    something has lifted its head.";

pub(super) const BRIEFING: &str = "Bring five gems to the glowing dais and it will take you home. \
    The Grue has gems, and drops one if you walk in on it. But every fifth turn you must rest, \
    and while you rest, it walks in on you.";

pub(super) const FIRST_STEPS: &str = "Try a door with n, e, s or w. Type \"help\" for the rest.";

pub(super) const RULES: [&str; 3] = [
    "Carry five gems to the glowing dais. Corridors run one way, and you learn which doors open \
     only by trying them. A move or a \"take\" costs a turn; everything else is free.",
    "Every fifth turn you rest, and the Grue comes one corridor closer. If it reaches you, you \
     lose your gems and wake somewhere else. If you reach it first, it drops a gem and flees to \
     the next room. You can smell it one corridor away, whichever way that corridor runs.",
    "Your score is the worth of your gems, and you may carry more than five. Getting home \
     quickly, and uneaten, earns more. Your rank goes by your turns alone, against par.",
];

pub(super) const BARE_ROOMS: [&str; 6] = [
    "Water drips from a ceiling too high for your lamp to find.",
    "The flagstones are worn smooth, in a circle, as if by pacing.",
    "Someone has chalked a tally on the wall. It stops at four.",
    "Pale roots have pushed through the vault, thought better of it, and turned back.",
    "Dust lies thick here, except along one broad, clean track.",
    "A row of lamps like yours hangs on the wall, all of them cold.",
];

/// Each follows "The north door".
pub(super) const SHUT_DOORS: [&str; 9] = [
    "will not open.",
    "will not open. It has no handle on this side.",
    "will not open, and seems pleased about it.",
    "will not open. You push, then pull, then look round to see if anyone noticed.",
    "will not open. You might as well try the wall.",
    "will not open. You knock, and at once hope that nothing answers.",
    "will not open, even when you say please.",
    "will not open. The handle turns and turns.",
    "will not open. Others have tried, with their fingernails.",
];

/// Each follows "You go north".
pub(super) const CORRIDORS: [&str; 11] = [
    "down a corridor that bends more than it should",
    "along a low, dripping passage",
    "up eleven steps and down twelve",
    "through a tunnel scored with claw marks",
    "with your shadow hurrying ahead",
    "over a floor that crunches",
    "between two rows of statues, all facing away",
    "across a narrow bridge over nothing much",
    "down a ramp that you could never climb",
    "past a boot with no owner",
    "through cobwebs that something has already torn",
];

pub(super) const SMELLS: [&str; 7] = [
    "Wet fur and old pennies.",
    "The reek is warm, like breath.",
    "Your lamp flame leans away from it.",
    "Behind the stone, claws click.",
    "It has been eating onions, and worse.",
    "The hairs rise on your arms.",
    "No doubt it can smell you.",
];

pub(super) const STARTLES: [&str; 4] = [
    "The Grue is here! Your light falls on far too many teeth. It shrieks, and flees too fast \
     for you to see which way.",
    "The Grue is here! You have trodden on part of it. You both scream, and by the time you \
     open your eyes it has fled.",
    "The Grue is here! It is hunched over its hoard, counting. It sees the lamp, loses count, \
     and flees in a storm of dust.",
    "The Grue is here! What you took for a shadow peels off the wall and flees, with every \
     door rattling in its wake.",
];

pub(super) const CALM_RESTS: [&str; 4] = [
    "You must rest. You sit against the wall, and in the silence, far off, something begins to \
     walk.",
    "You must rest. You turn the lamp low to save the oil. Somewhere a door opens, and you did \
     not open it.",
    "You must rest. Your footsteps die away, and a moment later some others begin.",
    "You must rest. You rub your feet and try to breathe quietly. The dark shifts its weight.",
];

pub(super) const TENSE_RESTS: [&str; 3] = [
    "You must rest, though the stench of the Grue is all around you. You sink down and watch \
     the doors...",
    "You must rest. Not here, you think, with the Grue so close; but your legs have already \
     decided...",
    "You must rest. The Grue is near enough to taste. You cup the flame and hold your breath...",
];

pub(super) const REPRIEVES: [&str; 3] = [
    "Claws scrape along the far side of the wall, pause, and move on. You are still alive.",
    "A handle turns, slowly, but it is the handle of some other door. You are still alive.",
    "Something snuffles at a door that will not open for it, and takes the long way round. You \
     are still alive.",
];

pub(super) const DEATHS: [&str; 3] = [
    "A door swings open. The lamp goes out. The last thing you hear is a napkin being unfolded.",
    "The dark in the corner stands up. It has been so looking forward to this.",
    "Something breathes on the back of your neck. You decide not to turn round, and it makes no \
     difference.",
];

pub(super) const AWAKENINGS: [&str; 3] = [
    "The dungeon is not finished with you. You wake on a cold floor, in one piece.",
    "Some time later you are put back together, mostly in the right order.",
    "You wake with your lamp lit, your pockets empty and your hair rather damp.",
];

pub(super) const LAST_DEATH: &str = "This time nothing puts you back together. Somewhere above, \
    a kettle boils dry, and somewhere below, one more cold lamp is hung on the wall.";

pub(super) const HOMECOMING: &str = "You step onto the dais. The gems rise from your hands and \
    circle you, faster and faster, until they are a single ring of white. A door bursts open; \
    something vast leaps, and closes its jaws on the place where you were. Then you are at the \
    top of your own cellar steps, with the kettle just coming to the boil. You never did get \
    that candle.";

/// The most turns for each rank, as a percentage of par.
pub(super) const RANKS: [(u64, &str); 6] = [
    (u64::MAX, "Leftovers"),
    (250, "Lamp Bearer"),
    (150, "Corridor Runner"),
    (100, "Gem Snatcher"),
    (75, "Grue Botherer"),
    (50, "That Which Grues Fear"),
];

/// Things that can be examined anywhere.
pub(super) const FIXTURES: [(&[&str], &str); 4] = [
    (&["grue"], "Nobody has had a good look at a Grue and then had time to write it down."),
    (
        &["lamp", "lantern", "light"],
        "A small brass lamp. It frightens the Grue for just as long as you keep moving.",
    ),
    (&["me", "myself", "self"], "Tired, lost and nourishing."),
    (
        &["door", "doors", "north", "east", "south", "west", "n", "e", "s", "w"],
        "The doors are all alike. The only way to learn about one is to try it.",
    ),
];

/// Verbs that an adventurer is bound to try.
pub(super) const QUIPS: [(&[&str], &str); 10] = [
    (
        &["back", "return"],
        "The corridor has sealed behind you. If there is a way back, it is by another one.",
    ),
    (
        &["wait", "z", "rest", "sleep", "hide"],
        "You are far too frightened to keep still until you have to.",
    ),
    (
        &["attack", "kill", "fight", "hit"],
        "With what? Your one weapon is surprise: walk in on the Grue before it walks in on you.",
    ),
    (&["drop", "throw"], "You would sooner part with a finger. You may yet."),
    (&["listen"], "The Grue keeps still while you make noise. Your nose is more use."),
    (&["shout", "scream", "sing", "hello", "hi"], "The echo comes back slightly chewed."),
    (&["eat", "drink"], "You would rather not give anything ideas."),
    (&["undo"], "What is done is done, unless you saved first: see \"restore\"."),
    (&["xyzzy", "plugh"], "A hollow voice says, \"Wrong cave.\""),
    (&["yes", "y", "no"], "Nobody asked, but it is good to hear a voice."),
];

pub(super) const RETURN: &str = "You go back down for the candle.";

pub(super) const ALREADY_HOME: &str =
    "You are home, and the cellar door is bolted. Type \"restart\" to unbolt it, or \"quit\".";

pub(super) const ALREADY_DEAD: &str =
    "You have no lives left. Type \"restart\" for a new game, \"restore\", or \"quit\".";
