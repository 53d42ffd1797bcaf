//! The page's half of the protocol, made from the Rust types. `tools/protocol.ts` saves it.

use super::inbox::{Input, Stepping};
use super::job::{Adapter, Job, Palette};
use super::ports::{Flood, MazeOrigin, Port, Strategy};
use super::reports::Report;
use crate::pascal::text::alphabet::Alphabet;
use miniserde::json;
use retrobgi::world::Blink;
use retrobgi::{Color, FillStyle, Language, Machine, Mode};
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
    let unions = [
        ("ADAPTERS", Adapter::inline(&config)),
        ("PALETTES", Palette::inline(&config)),
        ("PORTS", Port::inline(&config)),
        ("MAZES", MazeOrigin::inline(&config)),
        ("FLOODS", Flood::inline(&config)),
        ("STRATEGIES", Strategy::inline(&config)),
    ];
    let lists = unions.map(|(name, union)| {
        format!("export const {name} = [{}] as const;\n", union.replace(" |", ","))
    });
    let alphabets = Alphabet::ALL.map(Alphabet::number);
    let languages: Vec<_> = Language::ALL.iter().map(|language| language.code()).collect();
    format!(
        "// The build makes this file from src/browser/*.rs.
{}export const ALPHABETS = {alphabets:?} as const;
export const LANGUAGES = {languages:?} as const;
export type Alphabet = (typeof ALPHABETS)[number];
export type Language = (typeof LANGUAGES)[number];
export const PAGES: Record<Alphabet, {{ screen: Alphabet; upperHalf: string }}> = {{{}}};
{}{}",
        lists.concat(),
        Alphabet::ALL.map(page_of).join(", "),
        samples(),
        String::from_iter(all)
    )
}

/// The page of its screen, and its characters from code 128 on.
fn page_of(alphabet: Alphabet) -> String {
    let upper_half: String = (128..=255).map(|code| alphabet.character(code)).collect();
    let screen = alphabet.screen().number();
    format!(
        "{}: {{ screen: \"{screen}\", upperHalf: {} }}",
        alphabet.number(),
        json::to_string(&upper_half)
    )
}

/// The standard colours, and the 64 pixels of each fill style, as the layer draws them.
fn samples() -> String {
    use FillStyle::*;
    let mut pc = Machine::headless(Mode::VgaHi, 0, "");
    let styles = [
        Empty, Solid, Line, LtSlash, Slash, BkSlash, LtBkSlash, Hatch, XHatch, Interleave, WideDot,
        CloseDot,
    ];
    let patterns = styles.map(|style| {
        let mut graph = pc.graph();
        graph.set_fill_style(style, Color::BLUE);
        graph.bar(0, 0, 7, 7);
        String::from_iter(graph.get_image(0, 0, 7, 7).pixels().iter().map(u8::to_string))
    });

    let palette = pc.output().picture(Blink::Still).palette;
    let colors: Vec<_> = palette
        .iter()
        .take(16)
        .map(|[red, green, blue]| format!("rgb({red} {green} {blue})"))
        .collect();
    format!("export const COLORS = {colors:?};\nexport const FILL_PATTERNS = {patterns:?};\n")
}
