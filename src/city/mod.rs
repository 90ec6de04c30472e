//! The city builder.
