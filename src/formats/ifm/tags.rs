//! The things of one kind, and the ways in which a file refers to them.

use foldhash::HashMap;

/// A reference. A tag may be used before it is declared, so it is only followed at the end.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pointer {
    Index(usize),
    /// A place among the tags.
    Tag(usize),
}

struct Tag<'t> {
    name: &'t str,
    first_offset: usize,
    owner: Option<usize>,
}

#[derive(Default)]
pub(super) struct Tags<'t> {
    tags: Vec<Tag<'t>>,
    places: HashMap<&'t str, usize>,
    /// What has been referred to in the statement being read.
    pub(super) mentioned: Vec<Pointer>,
}

impl<'t> Tags<'t> {
    fn place(&mut self, name: &'t str, offset: usize) -> usize {
        *self.places.entry(name).or_insert_with(|| {
            self.tags.push(Tag { name, first_offset: offset, owner: None });
            self.tags.len() - 1
        })
    }

    pub(super) fn pointer(&mut self, name: &'t str, offset: usize) -> Pointer {
        Pointer::Tag(self.place(name, offset))
    }

    /// Gives a tag its owner, and says whether it had none.
    pub(super) fn declare(&mut self, name: &'t str, offset: usize, owner: usize) -> bool {
        let place = self.place(name, offset);
        self.tags[place].owner.replace(owner).is_none()
    }

    /// The owner of a tag that has been declared by now.
    pub(super) fn owner(&self, name: &str) -> Option<usize> {
        self.tags[*self.places.get(name)?].owner
    }

    /// Where each tag that was never declared is first used, and its name.
    pub(super) fn undefined(&self) -> impl Iterator<Item = (usize, &'t str)> {
        self.tags.iter().filter(|tag| tag.owner.is_none()).map(|tag| (tag.first_offset, tag.name))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'t str> {
        self.tags.iter().filter(|tag| tag.owner.is_some()).map(|tag| tag.name)
    }

    /// No tag may be undefined.
    pub(super) fn index(&self, pointer: Pointer) -> usize {
        match pointer {
            Pointer::Index(index) => index,
            Pointer::Tag(place) => self.tags[place].owner.expect("every tag is declared"),
        }
    }
}
