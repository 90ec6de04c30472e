//! Pictures of a map, for the terminal and as SVG.
