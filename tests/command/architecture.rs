//! The directions in which the source's parts may use one another. `docs/architecture.md` has why.

use crate::*;

/// For each folder, its parts from top to bottom. A part may use only those after it.
const ORDERS: [(&str, &str); 4] = [
    ("", "browser command programs pascal stack language"),
    ("programs", "buscarutas textbook scene mazes panels flaw"),
    ("pascal", "runner debugger units pc processor compiler project calls code disk notes text"),
    (
        "layer",
        "lib side_by_side run host machine crt graph hardware world options script pace_advice devices clock panel video language key random speed stop charset",
    ),
];
const WORLD: [&str; 12] = [
    "clap",
    "fs::",
    "env::",
    "thread::",
    "process::",
    "Instant",
    "SystemTime",
    "Local::now",
    "stdin",
    "stdout",
    "stderr",
    "println!",
];

struct SourceFile {
    /// From `src` down, as `crate::` would have it.
    module: Vec<String>,
    /// Without comments and tests.
    code: String,
}

fn source_files(path: &Path, module: &[String]) -> Vec<SourceFile> {
    let name = path.file_stem().unwrap().to_str().unwrap();
    let mut module = module.to_vec();
    if !["src", "mod"].contains(&name) {
        module.push(name.into());
    }
    if path.is_dir() && name != "node_modules" {
        let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
        return entries.flat_map(|entry| source_files(&entry, &module)).collect();
    }
    if name == "tests" || path.extension().is_none_or(|kind| kind != "rs") {
        return Vec::new();
    }

    let text = fs::read_to_string(path).unwrap().replace('\r', "");
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    vec![SourceFile { module, code: lines.collect::<Vec<_>>().join("\n") }]
}

fn all_files() -> Vec<SourceFile> {
    source_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[])
}

impl SourceFile {
    /// Each path that starts with `crate` or `super`, from `src` down.
    fn used_modules(&self) -> Vec<Vec<String>> {
        // A list in braces becomes a path for each of its items.
        let mut paths = Vec::new();
        let mut before_braces = String::new();
        for word in self.code.split(|c: char| !(c.is_alphanumeric() || "_:{}".contains(c))) {
            if let Some((start, _)) = word.split_once("::{") {
                before_braces = format!("{start}::");
            }
            let item = word.rsplit('{').next().unwrap().trim_end_matches('}');
            paths.push(format!("{before_braces}{item}"));
            if word.ends_with('}') {
                before_braces.clear();
            }
        }
        paths.iter().filter_map(|path| self.resolve(path)).collect()
    }

    fn resolve(&self, path: &str) -> Option<Vec<String>> {
        let mut module = self.module.clone();
        for (index, step) in path.split("::").enumerate() {
            match step {
                "crate" => module.truncate(usize::from(self.module[0] == "layer")),
                "super" => _ = module.pop(),
                _ if index == 0 => return None,
                _ => module.push(step.into()),
            }
        }
        if let [layer, name, ..] = &module[..]
            && layer == "layer"
            && let Some(part) = exporter_of(name)
        {
            module[1] = part.into();
        }
        Some(module)
    }
}

/// The part of the layer that one of its public names comes from.
fn exporter_of(name: &str) -> Option<&'static str> {
    include_str!("../../src/layer/lib.rs").split("pub use ").skip(1).find_map(|export| {
        let (part, names) = export.split(';').next()?.split_once("::")?;
        names
            .split(|c: char| !c.is_alphanumeric())
            .any(|one| one == name && !name.is_empty())
            .then_some(part)
    })
}

/// The part of `folder` that a module is in.
fn part_in<'a>(folder: &str, module: &'a [String]) -> Option<&'a str> {
    match module {
        [first, ..] if folder.is_empty() => Some(first),
        [first, second, ..] if first == folder => Some(second),
        _ => None,
    }
}

#[test]
fn imports_run_one_way() {
    let mut crossings = 0;
    for (folder, order) in ORDERS {
        let rank = |part: &str| order.split(' ').position(|known| known == part);
        for file in all_files() {
            let Some(part) = part_in(folder, &file.module) else { continue };
            if ["layer", "main", "testing"].contains(&part)
                || file.module[0] == "layer" && folder.is_empty()
            {
                continue;
            }
            let own_rank = rank(part).unwrap_or_else(|| panic!("{part} has no place in the order"));

            for used in file.used_modules() {
                let Some(other_rank) = part_in(folder, &used).and_then(rank) else { continue };
                assert!(other_rank >= own_rank, "{:?} uses {used:?}", file.module);
                crossings += usize::from(other_rank > own_rank);
            }
        }
    }
    assert!(crossings > 300, "only {crossings} imports were found");
}

#[test]
fn the_engine_and_the_programs_know_nothing_of_the_real_world() {
    let mut files = all_files();
    files.retain(|file| ["pascal", "programs"].contains(&file.module[0].as_str()));
    assert!(files.len() > 100);

    for file in files {
        let found = WORLD.iter().find(|word| file.code.contains(*word));
        assert_eq!(found, None, "in {:?}", file.module);
    }
}
