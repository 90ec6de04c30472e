//! What `amaze check` found, for people and for programs.
