//! An element, read leniently: names in any letter case, and values without spaces around them.

use roxmltree::Node;

#[derive(Clone, Copy)]
pub(crate) struct Element<'d> {
    node: Node<'d, 'd>,
    margin: usize,
}

impl<'d> Element<'d> {
    pub(super) fn new(node: Node<'d, 'd>, margin: usize) -> Self {
        Self { node, margin }
    }

    pub(crate) fn name(self) -> &'d str {
        self.node.tag_name().name()
    }

    pub(crate) fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The byte of the text at which the element begins.
    pub(crate) fn offset(self) -> usize {
        self.margin + self.node.range().start
    }

    /// The elements at the end of a path of names, such as `["rooms", "room"]`.
    pub(crate) fn grandchildren(
        self,
        [child, grandchild]: [&'static str; 2],
    ) -> impl Iterator<Item = Self> {
        self.children(child).flat_map(move |it| it.children(grandchild))
    }

    pub(crate) fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.all_children().filter(move |child| child.is(name))
    }

    pub(crate) fn all_children(self) -> impl Iterator<Item = Self> {
        let elements = self.node.children().filter(Node::is_element);
        elements.map(move |node| Self { node, ..self })
    }

    /// Names and values. A blank attribute counts as absent.
    pub(crate) fn attributes(self) -> impl Iterator<Item = (&'d str, &'d str)> {
        let pairs = self.node.attributes().map(|it| (it.name(), it.value().trim()));
        pairs.filter(|(_, value)| !value.is_empty())
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'d str> {
        let found = self.attributes().find(|it| it.0.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value)
    }

    pub(crate) fn number(self, attribute: &str) -> Option<f64> {
        let number: f64 = self.attribute(attribute)?.parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// Each attribute and each piece of text in it, at any depth, with what it is called.
    pub(crate) fn words(self) -> impl Iterator<Item = (&'d str, &'d str)> {
        self.node.descendants().filter(Node::is_element).flat_map(move |node| {
            let (element, text) = (Self { node, ..self }, node.text().unwrap_or_default().trim());
            element.attributes().chain((!text.is_empty()).then_some((element.name(), text)))
        })
    }

    /// The text directly inside, unless it is blank.
    pub(crate) fn text(self) -> Option<String> {
        let pieces = self.node.children().filter(Node::is_text);
        let text: String = pieces.filter_map(|piece| piece.text()).collect();
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }
}
