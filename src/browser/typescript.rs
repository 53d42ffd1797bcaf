//! The page's half of the protocol, made from the Rust types. `tools/protocol.ts` saves it.

use super::inbox::{Input, Stepping};
use super::job::{Adapter, Job, Port};
use super::reports::Report;
use crate::pascal::text::alphabet::Alphabet;
use retrobgi::Language;
use std::collections::BTreeSet;
use ts_rs::{Config, TS, TypeVisitor};

/// Gathers the declarations of some types, and of all that those use.
struct Declarations {
    config: Config,
    all: BTreeSet<String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && self.all.insert(format!("export {}\n", T::decl(&self.config))) {
            T::visit_dependencies(self);
        }
    }
}

pub fn protocol() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, all: BTreeSet::new() };
    declarations.visit::<Job>();
    declarations.visit::<Input>();
    declarations.visit::<Stepping>();
    declarations.visit::<Report>();

    let Declarations { config, all } = declarations;
    let [adapters, ports] =
        [Adapter::inline(&config), Port::inline(&config)].map(|union| union.replace(" |", ","));
    let alphabets = Alphabet::ALL.map(Alphabet::number);
    let languages: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
    format!(
        "// The build makes this file from src/browser/*.rs.
export const ADAPTERS = [{adapters}] as const;
export const PORTS = [{ports}] as const;
export const ALPHABETS = {alphabets:?} as const;
export const LANGUAGES = {languages:?} as const;
export type Alphabet = (typeof ALPHABETS)[number];
export type Language = (typeof LANGUAGES)[number];
{}",
        String::from_iter(all)
    )
}
