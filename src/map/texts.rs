//! Many short strings in one allocation.

/// A sequence of strings laid end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    ends: Vec<u32>,
    text: String,
}

impl Texts {
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
    }

    pub(super) fn append(&mut self, later: &Self) {
        let shift = self.text.len() as u32;
        self.ends.extend(later.ends.iter().map(|end| end + shift));
        self.text.push_str(&later.text);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Adds empty strings until there are `count` in all.
    pub(super) fn pad_to(&mut self, count: usize) {
        self.ends.resize(count, self.text.len() as u32);
    }

    /// The string at `index`, or an empty one past the end.
    pub(super) fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else {
            return "";
        };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }
}
