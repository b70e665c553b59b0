//! The shape of `src/`: imports point one way between its folders, and no files import each other in a circle.

use std::collections::BTreeMap;
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;

/// A folder may import only from itself and from those before it.
const LAYERS: [&str; 15] = [
    "language",
    "engine::budget",
    "engine::proof",
    "engine::task",
    "engine::analysis",
    "engine::successors",
    "engine::search",
    "engine::facts",
    "engine::heuristic",
    "engine::solver",
    "engine::methods",
    "engine::experts",
    "engine::portfolio",
    "engine::enumerate",
    "app",
];

/// The text of each module, by its path, without comments and without its tests.
struct Source(BTreeMap<String, String>);

impl Source {
    fn read() -> Self {
        let mut source = Self(BTreeMap::new());
        source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate");
        source
    }

    fn add_folder(&mut self, folder: &Path, module: &str) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if ["tests", "soundness", "main"].contains(&name) {
                continue;
            }
            let module =
                if ["mod", "lib"].contains(&name) { module.to_owned() } else { format!("{module}::{name}") };
            if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                self.0.insert(
                    module,
                    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
                );
            }
        }
    }

    /// The paths in a module's `use` statements, or in its `pub use` statements.
    fn imports(&self, module: &str, keyword: &str) -> Vec<String> {
        let text = format!("\n{}", self.0[module]);
        let mut paths = Vec::new();
        for statement in text.split(&format!("\n{keyword} ")).skip(1) {
            let statement = statement.split(';').next().unwrap();
            let (parent, names) = statement.split_once('{').unwrap_or(("", statement));
            let names = names.split([',', '}']).filter_map(|name| name.split_whitespace().next());
            paths.extend(names.map(|name| format!("{parent}{name}")));
        }
        paths
    }

    /// The module that defines what a path names, through any re-exports. `None` for another crate.
    fn definer(&self, from: &str, path: &str) -> Option<String> {
        let mut module = from.to_owned();
        for (position, segment) in path.split("::").enumerate() {
            let child = format!("{module}::{segment}");
            match segment {
                "crate" => module = "crate".to_owned(),
                "super" => module.truncate(module.rfind("::")?),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if position == 0 => return None,
                _ => {
                    let mut imports =
                        self.imports(&module, "pub use").into_iter().chain(self.imports(&module, "use"));
                    return match imports.find(|path| path.ends_with(&format!("::{segment}"))) {
                        Some(path) => self.definer(&module, &path),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    fn used_by(&self, module: &str) -> Vec<String> {
        let text = &self.0[module];
        let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
        let in_code = text
            .split(|character| !is_in_path(character))
            .filter(|word| word.starts_with("crate::") && !word.ends_with(':'));
        let paths = self.imports(module, "use").into_iter().chain(in_code.map(str::to_owned));
        paths.filter_map(|path| self.definer(module, &path)).filter(|used| used != module).collect()
    }
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| module.strip_prefix("crate::").is_some_and(|path| path.starts_with(layer)))
}

#[test]
fn imports_point_from_the_app_to_the_engine_to_the_language() {
    let source = Source::read();
    let mut checked = 0;
    for module in source.0.keys().filter(|module| !["crate", "crate::engine"].contains(&module.as_str())) {
        let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for used in source.used_by(module) {
            assert!(layer(&used) <= Some(own) && used != "crate", "{module} imports from {used}");
            checked += 1;
        }
    }
    assert!(checked > 1000, "only {checked} imports were read");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Source::read();
    let modules: Vec<String> = source.0.keys().cloned().collect();
    let mut circles = strongly_connected_components(&modules, |module| source.used_by(module));
    circles.retain(|component| component.len() > 1);
    assert!(circles.is_empty(), "{circles:#?}");
}
