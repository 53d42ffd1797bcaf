//! The names in one folder, ordered so that what DOS might mean by a name is quick to find.

use super::names::{capitals, short_name};
use std::collections::BTreeSet;

/// Of the names that are only alike in 8.3, the first that exists is used.
const MAX_ALIKE: usize = 16;

/// Each name is listed after its key.
#[derive(Default)]
pub struct Listing {
    by_capitals: BTreeSet<(String, String)>,
    by_short_name: BTreeSet<(String, String)>,
}

impl Listing {
    pub fn add(&mut self, name: &str) {
        self.by_capitals.insert((capitals(name), name.into()));
        self.by_short_name.insert((short_name(&capitals(name)), name.into()));
    }

    pub fn remove(&mut self, name: &str) {
        self.by_capitals.remove(&(capitals(name), name.into()));
        self.by_short_name.remove(&(short_name(&capitals(name)), name.into()));
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.by_capitals.iter().map(|(_, name)| name.clone()).collect();
        names.sort();
        names
    }

    /// Those that are `name` in any letter case, or its 8.3 form, or are alike in that form.
    pub fn names_like(&self, name: &str) -> Vec<String> {
        let same = with_key(&self.by_capitals, capitals(name));
        let cut = with_key(&self.by_capitals, short_name(&capitals(name)));
        let alike = with_key(&self.by_short_name, short_name(&capitals(name))).take(MAX_ALIKE);
        same.chain(cut).chain(alike).collect()
    }
}

fn with_key(names: &BTreeSet<(String, String)>, key: String) -> impl Iterator<Item = String> {
    let from_key = names.range((key.clone(), String::new())..);
    from_key.take_while(move |(found, _)| *found == key).map(|(_, name)| name.clone())
}
