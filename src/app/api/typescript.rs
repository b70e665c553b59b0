//! Generates the page's types from the records that it is sent, and checks that the committed file is up to date.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::{env, fs};

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use super::{game, harder, levels, link, packs, review, routes, saving, search, start_up};
use crate::app::view::watch::advice::Advice;
use crate::app::view::watch::page::Replay;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/web/draw/types.d.ts");
const COMMAND: &str = "UPDATE_TYPES=1 cargo test --lib typescript";

/// Collects the declarations of the types that it visits, and of all that those refer to.
struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no file to be written to, and need no declaration.
        if T::output_path().is_none() || !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        let name = T::ident(&self.config);
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        let earlier = self.by_name.insert(name.clone(), declaration);
        assert!(earlier.is_none(), "two records are called {name}");
        T::visit_dependencies(self);
    }
}

fn generate() -> String {
    // JSON has only one kind of number. The records send a string wherever a double could round the value.
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, visited: HashSet::new(), by_name: BTreeMap::new() };
    all.visit::<Advice>();
    all.visit::<Replay>();
    all.visit::<super::assist::CompletionsView>();
    all.visit::<super::assist::HoverView>();
    all.visit::<game::Position>();
    all.visit::<harder::HarderEvent>();
    all.visit::<levels::LevelListView>();
    all.visit::<link::Link>();
    all.visit::<packs::OpenedPack>();
    all.visit::<review::ReviewView>();
    all.visit::<routes::Compiled>();
    all.visit::<saving::Appendix>();
    all.visit::<search::CensusView>();
    all.visit::<start_up::BundledPuzzle>();
    all.visit::<start_up::OpeningView>();
    let declarations = all.by_name.values().join("\n\n").lines().map(str::trim_end).join("\n");
    format!(
        "// The data that the engine sends to a page. This file is generated from the Rust records, so do not edit it.\n\
         // To write it again, run `{COMMAND}`.\n\n{declarations}\n"
    )
}

#[test]
fn the_pages_types_are_up_to_date() {
    let generated = generate();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(FILE, &generated).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap();
    assert!(
        committed.lines().eq(generated.lines()),
        "{FILE} is out of date. To write it again, run `{COMMAND}`."
    );
}
