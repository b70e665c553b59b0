//! What the playground has in place of the manual's commands and flags.

use super::markup::escaped;

/// Flags that only choose how a terminal shows the result, each with whether it takes a value.
const DISPLAY_FLAGS: [(&str, bool); 4] =
    [("--format", true), ("--threads", true), ("--dot", true), ("--full", false)];

/// The commands that only report on a rule file, as the editor does while it is typed.
pub const CHECKS: [&str; 2] = ["check", "test"];

/// A rule file that a page has shown.
pub struct Listing {
    /// That of its element.
    pub id: String,
    pub name: String,
    pub text: String,
}

/// A puzzle to open, and how to show it.
pub struct Example {
    words: String,
    /// The button's `data-` attributes.
    data: Vec<(&'static str, String)>,
}

impl Example {
    pub fn in_editor(listing: &Listing) -> Self {
        let data =
            vec![("name", listing.name.clone()), ("listing", listing.id.clone()), ("tab", "Set up".into())];
        Self { words: "Open in the editor".into(), data }
    }

    /// Returns `None` unless this is a command that the page can carry out. In a sentence it may lack `rulesolve`.
    pub fn of(command: &str, listings: &[Listing]) -> Option<Self> {
        let line = command.strip_prefix("rulesolve ").or(command.contains(" --").then_some(command))?;
        let mut words = shell_words(line).into_iter().peekable();
        let verb = words.next_if(|word| ["solve", "play", "explore", "review"].contains(word));
        let name = words.next().filter(|name| !name.starts_with('-'))?;
        let listing = listings.iter().rfind(|listing| listing.name == name);
        let mut data = match listing {
            Some(listing) => vec![("name", name.to_owned()), ("listing", listing.id.clone())],
            None if name.contains('.') || CHECKS.contains(&name) => return None,
            None => vec![("name", format!("{name}.pz")), ("bundled", name.to_owned())],
        };
        let (mut is_watched, mut params, mut details) = (false, Vec::new(), Vec::new());
        while let Some(flag) = words.next() {
            if ["--table", "--trace"].contains(&flag) {
                is_watched = true;
                continue;
            }
            if let Some((_, has_value)) = DISPLAY_FLAGS.iter().find(|(known, _)| *known == flag) {
                words.next_if(|_| *has_value);
                continue;
            }
            let value = words.next()?;
            details.push(match flag {
                "--max-depth" => format!("to depth {value}"),
                "--start" => format!("from {value}"),
                "--goal" => format!("to {value}"),
                _ => value.to_owned(),
            });
            match flag {
                "--set" => params.push(value),
                "--start" => data.push(("start", value.into())),
                "--goal" => data.push(("goal", value.into())),
                "--level" => data.push(("level", level_number(value, listing)?.to_string())),
                "--strategy" => data.push(("strategy", value.into())),
                "--heuristic" => data.push(("heuristic", value.into())),
                "--max-depth" => data.push(("depth", value.into())),
                _ => return None,
            }
        }
        let has = |key: &str| data.iter().any(|(known, _)| *known == key);
        let (action, tab) = match verb {
            Some("play") => ("Play", "Play"),
            Some("review") => ("Review", "Review"),
            // The page checks a heuristic whenever A* has used it.
            Some("explore") if has("heuristic") => {
                data.push(("strategy", "astar".into()));
                ("Check the heuristic of", "Solve")
            }
            Some("explore") => ("Count the states of", "States"),
            _ if is_watched => ("Watch the search of", "Search"),
            // In a sentence, such a command stands for the puzzle that it sets up.
            _ if line == command => ("", "Set up"),
            _ => ("Solve", "Solve"),
        };
        data.extend([("tab", tab.to_owned()), ("params", params.join(" "))]);
        let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        Some(Self { words: format!("{action} {name}{details}").trim_start().to_owned(), data })
    }

    pub fn button(&self) -> String {
        let data = self.data.iter().filter(|(_, value)| !value.is_empty());
        let attributes: String =
            data.map(|(key, value)| format!(" data-{key}=\"{}\"", escaped(value))).collect();
        format!("<button{attributes}>{}</button>", escaped(&self.words))
    }
}

/// The manual quotes only whole words, in single quotes.
fn shell_words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

fn level_number(number_or_title: &str, listing: Option<&Listing>) -> Option<usize> {
    number_or_title.parse().ok().or_else(|| {
        let mut levels = listing?.text.lines().filter(|line| line.starts_with("level"));
        Some(1 + levels.position(|line| line.contains(&format!("\"{number_or_title}\"")))?)
    })
}

/// The control that does what a flag or a command does, if the page has one.
pub fn control_for(code: &str) -> Option<String> {
    let control = match code.split(' ').collect::<Vec<_>>()[..] {
        ["--start"] => "Set up › Start".to_owned(),
        ["--goal"] => "Set up › Goal".to_owned(),
        ["--set"] => "Set up".to_owned(),
        ["--set", setting] => format!("Set up › {setting}"),
        ["--board"] | ["--levels", ..] => "Open".to_owned(),
        ["--level", ..] => "Level".to_owned(),
        ["--strategy", name] => format!("Strategy › {name}"),
        ["--heuristic"] => "Heuristic".to_owned(),
        ["--heuristic", name] => format!("Heuristic › {name}"),
        ["--table" | "--trace"] => "Search".to_owned(),
        ["explore"] | ["rulesolve", "explore", "--heuristic", _] => "Solve › A*".to_owned(),
        ["rulesolve", "check"] => "The editor".to_owned(),
        _ => return None,
    };
    Some(control)
}

/// Whether some code is a command or has a flag, and the page has neither a button nor a control for it.
pub fn needs_a_terminal(code: &str) -> bool {
    let is_flag =
        |word: &str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase));
    // Which rule file it names makes no difference, so each is taken for a bundled one.
    let has_button = || Example::of(&code.replace(".pz", ""), &[]).is_some();
    (code.starts_with("rulesolve ") || code.split(' ').any(is_flag))
        && control_for(code).is_none()
        && !has_button()
}
