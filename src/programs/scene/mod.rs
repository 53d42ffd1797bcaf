//! `retrobgi draw`: a file of Graph calls.
//!
//! A scene is read twice, first only to check it, so that nothing is drawn from a file with an error.

mod arguments;
mod tokens;

use crate::language::{Sentence, sentence};
use crate::pascal::calls::types::{Folder, ModeNumber};
use crate::pascal::calls::{self, Call, Layer, Table, drivers};
use crate::pascal::notes::Note;
use crate::pascal::project::Project;
use crate::pascal::text::alphabet::{Alphabet, Decoded};
use crate::pascal::text::letters::Letters;
use crate::programs::flaw::{Flaw, Place};
use arguments::{Arguments, Written, unknown};
use retrobgi::charset::CodePage;
use retrobgi::{Machine, Stop};
use tokens::{Mistake, TokenKind};

pub const MAX_BYTES: u64 = 16 << 20;

/// The text of a scene with no error in it.
pub struct Scene {
    text: String,
    code_page: CodePage,
    table: Table,
    pub is_empty: bool,
}

/// A scene that has been read, or why it could not be.
pub struct Reading {
    pub scene: Result<Scene, Flaw>,
    pub code_page: CodePage,
    /// On how its strings will look.
    pub note: Option<Note>,
}

impl Scene {
    /// In the `chosen` alphabet, or with none in the one that fits.
    pub fn read(project: &Project, chosen: Option<Alphabet>) -> Reading {
        let (text, letters, alphabet) = Alphabet::read_with(chosen, |alphabet| {
            let Decoded { text, is_unicode } = alphabet.decode(project.source.clone());
            let letters = Letters::in_strings_of([(text.as_str(), is_unicode)]);
            (text, letters)
        });
        let code_page = alphabet.screen();
        let note = Note::on_letters(&letters, alphabet);
        Reading { scene: Self::check(text, code_page), code_page, note }
    }

    /// Returns how it ended, and what there is to say.
    pub fn run(&self, machine: &mut Machine, project: &Project) -> (Result<(), Stop>, Vec<Note>) {
        let mut layer = Layer::new(machine, project.disk.clone(), project.font_folder.clone());
        (self.draw(&mut layer), layer.notes)
    }

    fn check(text: String, code_page: CodePage) -> Result<Self, Flaw> {
        let scene = Self { text, code_page, table: calls::for_scenes(), is_empty: true };
        let located = |Mistake { offset, cause }| Place::in_text(&scene.text, offset).has(cause);

        let mut arguments = Arguments::new(&scene.text, code_page);
        let mut is_empty = true;
        while scene.next_call(&mut arguments).map_err(located)?.is_some() {
            is_empty = false;
        }
        Ok(Self { is_empty, ..scene })
    }

    fn draw(&self, layer: &mut Layer) -> Result<(), Stop> {
        drivers::init_graph(layer, drivers::DETECT, ModeNumber(0), Folder(String::new()));

        layer.machine.step()?;

        let mut arguments = Arguments::new(&self.text, self.code_page);
        let mut results = Vec::new();
        while let Ok(Some((call, written))) = self.next_call(&mut arguments) {
            call.perform(layer, &written.values, &mut results)?;
            if let (Some(number), Some(image)) = (written.image, results.pop()) {
                arguments.images[number].1 = image;
            }
            layer.machine.step()?;
        }
        Ok(())
    }

    fn next_call(&self, arguments: &mut Arguments) -> Result<Option<(&Call, Written)>, Mistake> {
        while arguments.tokens.accept(';')? {}
        let token = arguments.tokens.token()?;
        match token.kind {
            TokenKind::End => return Ok(None),
            TokenKind::Name => {}
            _ => return Err(token.is_not(Sentence::ACall)),
        }

        let calls = &self.table.calls;
        let Some(call) = calls.iter().find(|call| call.name.eq_ignore_ascii_case(token.spelling))
        else {
            return Err(unknown(&token, Sentence::UnknownCall, calls.iter().map(|call| call.name)));
        };

        match arguments.read(call) {
            Ok(written) => Ok(Some((call, written))),
            Err(Mistake { offset, cause }) => {
                Err(Mistake { offset, cause: sentence!(InCall, call.name, cause) })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{seeded_cases, whole_screen};
    use proptest::prelude::*;
    use retrobgi::{Color, FillStyle, Mode, PutMode};

    fn drawn(bytes: &[u8]) -> Result<Machine, Flaw> {
        let mut pc = Machine::headless(Mode::EgaHi, 0, "");
        Scene::check(Alphabet::Dos437.decode(bytes.to_vec()).text, CodePage::Dos437)?
            .draw(&mut Layer::new(&mut pc, crate::pascal::disk::Disk::empty(), None))
            .unwrap();
        Ok(pc)
    }

    #[test]
    fn lines_from_an_old_listing_draw_what_the_calls_draw() {
        let listing = b"initgraph(detect, 0, 'C:\\BP\\BGI'); {a} (* b\r\n *) SETFILLSTYLE(xhatchfill, $0E);;\r\n\
            bar(-5, +3, 20, $1f); ClearViewPort(); Bar(0,0,9,9); Delay(2000); GetImage(0,0,4,4,P^);\r\n\
            PutImage(30,30,p^,NotPut); OutTextXY(40,40,'a\xA4o ''92'#33)\r\n\x1A";
        let mut expected = Machine::headless(Mode::EgaHi, 0, "");
        let mut graph = expected.graph();
        graph.set_fill_style(FillStyle::XHatch, Color::YELLOW);
        graph.bar(0, 0, 9, 9);
        graph.put_image(30, 30, &graph.get_image(0, 0, 4, 4), PutMode::Not);
        graph.out_text_xy(40, 40, "año '92!");

        let mut pc = drawn(listing).unwrap();
        assert!(whole_screen(&mut pc) == whole_screen(&mut expected));
        assert_eq!(pc.elapsed().as_secs(), 2);
    }

    #[test]
    fn mistakes_name_their_place_and_the_nearest_name() {
        for (scene, message) in [
            (
                "ClearDevice;\n  Cirlce(1,2,3);",
                "line 2, column 3: unknown call 'Cirlce': did you mean Circle?",
            ),
            (
                "SetColor(Yelow)",
                "line 1, column 10: in SetColor: unknown constant 'Yelow': did you mean Yellow?",
            ),
            (
                "{ñ} Line(1,2,3);",
                "line 1, column 15: in Line: expected ',' and another argument, found ')'",
            ),
            ("MoveTo(1,2,3);", "line 1, column 11: in MoveTo: expected ')', found ','"),
            ("MoveTo(1,2) MoveTo(1,2)", "line 1, column 13: in MoveTo: expected ';'"),
            (
                "MoveTo(40000,2)",
                "line 1, column 8: in MoveTo: expected a number from -32768 to 32767",
            ),
            ("SetFillStyle(13,1)", "line 1, column 14: in SetFillStyle: expected a fill style"),
            (
                "InitGraph(EGA, 2)",
                "line 1, column 16: in InitGraph: expected a mode of that driver",
            ),
            (
                "DrawPoly(2, [1,2,3])",
                "line 1, column 13: in DrawPoly: 2 points need 4 numbers, not 3",
            ),
            (
                "PutImage(1,2,img,0)",
                "line 1, column 14: in PutImage: expected an image that GetImage took",
            ),
            ("OutText('a\n')", "line 1, column 9: in OutText: this string is never closed"),
            ("\n(* a", "line 2, column 1: this comment is never closed"),
            (
                "while true do",
                "line 1, column 1: unknown call 'while': a scene is a list of Graph calls",
            ),
        ] {
            let error = drawn(scene.as_bytes()).err().unwrap().in_english();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn every_timed_call_takes_its_recorded_time_and_longer_on_a_cga() {
        let recorded = crate::testing::reference("pace.tsv");
        assert_eq!(recorded.lines().count(), 1 + 14);
        let microseconds =
            |scene: &str| drawn(scene.as_bytes()).unwrap().elapsed().as_secs_f64() * 1e6;

        for (call, time) in recorded.lines().skip(1).filter_map(|line| line.split_once('\t')) {
            let ratio = microseconds(&format!("InitGraph(VGA, VGAHi); {call}"))
                / time.parse::<f64>().unwrap();
            assert!((1.0 / 1.3..1.3).contains(&ratio), "{call} takes {ratio} times its time");
        }

        let [xt, at] = ["CGA, CGAHi", "EGA, EGALo"]
            .map(|mode| microseconds(&format!("InitGraph({mode}); Line(0,0,99,9)")));
        assert!((xt / at - 3000.0 / 315.0).abs() < 0.01);
    }

    const HARBOUR: &str = include_str!("../../../examples/harbour.scene");

    #[test]
    fn a_mutated_scene_draws_or_names_a_line() {
        let drew = std::cell::Cell::new(0);
        let noise = prop::collection::vec(prop_oneof![any::<u8>(), b'0'..=b'9'], 0..3);
        let mutations = (noise, 0..HARBOUR.len() - 3, 0..3usize);
        proptest!(seeded_cases(600), |((noise, at, cut) in mutations)| {
            let mut bytes = HARBOUR.as_bytes().to_vec();
            bytes.splice(at..at + cut, noise);
            match drawn(&bytes) {
                Ok(_) => drew.set(drew.get() + 1),
                Err(error) => prop_assert!(error.in_english().starts_with("line "), "{error:?}"),
            }
        });
        assert!((100..500).contains(&drew.get()), "{} of 600 were drawn", drew.get());
    }
}
