//! Rooms and doors as places in flat arrays.

/// Defines a dense `u32` index that cannot be mixed up with the other kinds.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $name {
            #[inline]
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            pub(crate) const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use index_type;

index_type! {
    /// A room's place in its map, counted from 0 in the file's order.
    Room
}
index_type! {
    /// A way from one room to another, in that direction only.
    Door
}
