//! Objects as places in flat arrays.

use crate::graph::index_type;

index_type! {
    /// An object. Copies in several rooms are one `Object`.
    Object
}
