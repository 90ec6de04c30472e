//! A page of the manual, as the parts of it that can be tried.

use std::fs;
use std::path::PathBuf;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::root;

/// A block of code. Its fence may name a file after the language: `json house.json`.
pub struct Block {
    pub language: String,
    pub file: Option<String>,
    pub text: String,
}

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// The code within sentences and tables.
    pub spans: Vec<String>,
    pub images: Vec<String>,
    pub links: Vec<String>,
    /// The headings, as a link names them.
    pub anchors: Vec<String>,
}

/// The README, and everything in `docs/`.
pub fn pages() -> Vec<Page> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.chain([root().join("README.md")]).map(Page::read).collect()
}

impl Page {
    pub fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(&path).unwrap();
        let (mut page, mut text) = (Self { path, ..Self::default() }, String::new());
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let CodeBlockKind::Fenced(fence) = kind else {
                        panic!("{}: an indented block would go untried", page.path.display());
                    };
                    let mut words = fence.split(' ').map(str::to_owned);
                    let (language, file) = (words.next().unwrap(), words.next());
                    page.blocks.push(Block { language, file, text: String::new() });
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.last_mut().unwrap().text = text.clone()
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Start(Tag::Image { dest_url, .. }) => page.images.push(dest_url.to_string()),
                Event::Start(Tag::Link { dest_url, .. }) => page.links.push(dest_url.to_string()),
                Event::Text(words) => text += &words,
                Event::Code(code) => {
                    text += &code;
                    page.spans.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }

    /// Where a link from this page leads.
    pub fn beside(&self, link: &str) -> PathBuf {
        self.path.parent().unwrap().join(link)
    }
}

fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
