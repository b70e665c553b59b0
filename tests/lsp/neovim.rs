//! A real editor, set up with the very lines of `docs/editors.md`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use crate::folder::{Folder, repository};

#[test]
#[ignore = "needs Neovim"]
fn neovim_works_with_the_lines_in_the_manual() {
    let page = fs::read_to_string(repository("docs/editors.md")).unwrap();
    let blocks: Vec<_> = page.split("```lua").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    let [newer, older] = blocks[..] else { panic!("the page has lines for two versions") };
    let folder = Folder::new();
    folder.write("init.lua", format!("if vim.fn.has('nvim-0.11') == 1 then {newer} else {older} end"));
    folder.write("drive.lua", include_str!("drive.lua"));
    let rules = "param toll = 1\nstart 🙂__\ngoal __🙂\nrule walk \"🙂\" (rihgt): 🙂_ -> _🙂 cost toll\n";
    folder.write("my walk.pz", rules.replace('\n', "\r\n"));

    let beside_the_command = Path::new(env!("CARGO_BIN_EXE_rulesolve")).parent().unwrap().to_owned();
    let usual = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([beside_the_command].into_iter().chain(env::split_paths(&usual))).unwrap();
    let homes =
        ["CONFIG", "DATA", "STATE", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), folder.path("home")));
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-u", "init.lua", "my walk.pz", "-c", "luafile drive.lua"]);
    let ran = neovim
        .env("PATH", path)
        .envs(homes)
        .current_dir(folder.path(""))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));

    let seen: Value = serde_json::from_str(&folder.read("seen.json")).unwrap();
    assert_eq!(seen["underlined"], "rihgt");
    assert_eq!(folder.read("my walk.pz"), rules.replace("rihgt", "right").replace('\n', "\r\n"));
    assert_eq!(seen["cost"], "Solved in 2 moves, which is the shortest.");
    assert!(seen["hover"].as_str().unwrap().contains("walk right at (0, 0)"), "{seen}");
    assert_eq!(seen["definition"], json!([1, 6]));
    assert_eq!(seen["outline"], json!(["walk"]));
    assert_eq!(seen["completions"], json!(["toll"]));
}
