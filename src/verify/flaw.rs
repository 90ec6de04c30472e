//! Why a route is not accepted.

use std::fmt;

use serde::Serialize;

use crate::solve::RouteError;

/// The kinds of flaw, by the names that scripts see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FlawKind {
    NoSuchRoom,
    WrongName,
    WrongStart,
    NoDoor,
    AvoidedRoom,
    ObjectNotThere,
    UnknownCommand,
    BrokenRule,
    Incomplete,
    WrongEnd,
    FalseClaim,
    /// No flaw of the route: its file makes no sense here. The message is the text.
    Unclear,
}

/// The first thing wrong with a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Flaw {
    pub(crate) kind: FlawKind,
    /// The start is step 0. A flaw of the whole route has none.
    pub(crate) step: Option<usize>,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl Flaw {
    pub(crate) fn new(kind: FlawKind, message: String) -> Self {
        Self { kind, step: None, line: None, message }
    }

    pub(super) fn unclear(text: &str) -> Self {
        Self::new(FlawKind::Unclear, text.to_owned())
    }

    /// Whether the route would be right on a map with one more door or object.
    pub(crate) fn may_be_the_maps(&self) -> bool {
        matches!(self.kind, FlawKind::NoDoor | FlawKind::ObjectNotThere)
    }

    pub(super) fn at_step(self, step: usize) -> Self {
        Self { step: Some(step), ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        if let Some(step) = self.step {
            write!(formatter, "step {step}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Flawed(Flaw),
    /// The route can be read in more ways than the work limit allows to try. It may be valid.
    TooAmbiguous,
    /// A walkthrough gives no actions, and there are too many choices of them. It may be valid.
    ActionsUnsaid,
    /// What one route can do of the quest could not be settled.
    Unplanned(RouteError),
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::Flawed(flaw)
    }
}

/// The work that may go into trying the readings of an ambiguous route.
pub(super) struct WorkLimit(usize);

impl WorkLimit {
    const BASE: usize = 2_000_000;
    /// Each piece of text brings more, so that mere length never reaches the limit.
    const PER_PIECE: usize = 16;

    pub(super) fn new() -> Self {
        Self(Self::BASE)
    }

    /// What is saved is capped, as it could all be spent on memory at once.
    pub(super) fn earn(&mut self) {
        self.0 = Self::BASE.min(self.0 + Self::PER_PIECE);
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), Rejection> {
        self.0 = self.0.checked_sub(work).ok_or(Rejection::TooAmbiguous)?;
        Ok(())
    }
}
