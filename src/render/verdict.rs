//! What `amaze verify` found, for people and for programs.
