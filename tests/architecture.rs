//! The source keeps to the layers in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use petgraph::graphmap::DiGraphMap;

/// A file's place in the crate, such as `["map", "ids"]`, or an item's.
type ModulePath = Vec<String>;

/// Every source file without its comments and tests.
struct Source(BTreeMap<ModulePath, String>);

impl Source {
    fn read() -> Self {
        let mut source = Self(BTreeMap::new());
        source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let module = match name.as_str() {
                "main" | "fuzz" | "testing" => continue,
                name if name.ends_with("tests") => continue,
                "mod" | "lib" => parent.to_vec(),
                _ => [parent, &[name]].concat(),
            };
            if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let text = fs::read_to_string(path).unwrap();
                let code = text.lines().take_while(|&line| line != "mod tests {");
                let code = code.filter(|line| !line.trim_start().starts_with("//"));
                let code = code.collect::<Vec<_>>().join("\n");
                // Who may see an item says nothing of what the item uses.
                self.0.insert(module, code.replace("pub(in crate::", "pub(in "));
            }
        }
    }

    /// The paths that a file only passes on with `pub use`, or else all the others in it.
    fn paths(&self, module: &[String], is_passed_on: bool) -> Vec<ModulePath> {
        let statements = self.0[module].split(';');
        let is_export = |text: &str| text.contains("pub use ") || text.contains(") use ");
        statements.filter(|text| is_export(text) == is_passed_on).flat_map(paths_in).collect()
    }

    /// The file that defines what a path in `module` names, if it is one of ours.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let mut at = module.to_vec();
        for (place, name) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                _ if self.0.contains_key(&child) => at = child,
                _ if place == 0 => {
                    let mut imports = self.paths(module, false).into_iter();
                    let import = imports.find(|it| it.last() == Some(name) && it[0] != *name)?;
                    return self.resolve(module, &[&import, &path[1..]].concat());
                }
                _ => {
                    let export =
                        self.paths(&at, true).into_iter().find(|it| it.last() == Some(name));
                    return export.and_then(|export| self.resolve(&at, &export)).or(Some(at));
                }
            }
        }
        Some(at)
    }

    /// Each file, with each other file that it uses.
    fn imports(&self) -> Vec<(ModulePath, ModulePath)> {
        let imports = self.0.keys().flat_map(|user| {
            let used = self.paths(user, false).into_iter().filter_map(|it| self.resolve(user, &it));
            used.filter(move |used| used != user).map(|used| (user.clone(), used))
        });
        imports.collect()
    }
}

/// Every path with a `::` in some code. `a::{b, c}` is two.
fn paths_in(code: &str) -> Vec<ModulePath> {
    let (mut paths, mut prefixes) = (Vec::new(), vec![String::new()]);
    let is_break = |c: char| !c.is_alphanumeric() && !"_:".contains(c);
    for piece in code.split_inclusive(is_break).filter(|it| !it.trim().is_empty()) {
        let word = piece.trim_end_matches(is_break);
        let path = format!("{}{word}", prefixes.last().unwrap());
        if piece.ends_with("::{") {
            prefixes.push(path);
            continue;
        } else if !word.is_empty() && path.contains("::") {
            paths.push(path.split("::").map(str::to_owned).collect());
        }
        if piece.ends_with('}') && prefixes.len() > 1 {
            prefixes.pop();
        }
    }
    paths
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = Source::read().imports();
    assert!(imports.len() > 500, "only {} imports were found", imports.len());
    let graph: DiGraphMap<_, ()> = imports.iter().map(|(user, used)| (user, used)).collect();
    let groups = petgraph::algo::kosaraju_scc(&graph).into_iter().filter(|it| it.len() > 1);
    let names = |group: Vec<&ModulePath>| group.iter().map(|it| it.join("/")).collect();
    let circles: Vec<Vec<String>> = groups.map(names).collect();
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn each_folder_uses_only_what_the_page_allows() {
    let page = include_str!("../docs/architecture.md");
    let folders = |cell: &'static str| cell.split('`').filter_map(|it| it.strip_suffix('/'));
    let rows = page.lines().filter(|line| line.starts_with("| `"));
    let mut allowed = DiGraphMap::<&str, ()>::new();
    for cells in rows.map(|row| row.split('|').collect::<Vec<_>>()) {
        for user in folders(cells[1]) {
            allowed.add_node(user);
            allowed.extend(folders(cells[3]).map(|used| (user, used)));
        }
    }
    let source = Source::read();
    let present = source.0.keys().filter(|it| it.len() == 1).map(|it| it[0].as_str());
    let mut listed: Vec<&str> = allowed.nodes().collect();
    listed.sort_unstable();
    assert_eq!(listed, present.collect::<Vec<_>>());
    for (user, used) in source.imports() {
        if let (Some(from), Some(to)) = (user.first(), used.first()) {
            let may = petgraph::algo::has_path_connecting(&allowed, from, to, None);
            assert!(may, "{} uses {}", user.join("/"), used.join("/"));
        }
    }
}
