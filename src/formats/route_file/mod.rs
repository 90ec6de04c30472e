//! Routes as programs print them.
