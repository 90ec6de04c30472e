//! The prompt loop and the saved games that both games share.
