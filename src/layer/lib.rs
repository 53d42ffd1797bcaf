//! Turbo Pascal's Graph and Crt units on emulated CGA, EGA and VGA, with Borland's pixels.
//!
//! [`run`] shows a program in a window, in the terminal or nowhere. The program gets a
//! [`Machine`], which lends it the [`Graph`] and [`Crt`] units:
//!
//! ```
//! use retrobgi::{Color, Display, Options, run};
//!
//! let mut options = Options::default();
//! options.display = Display::None;
//! run(&options, |pc| {
//!     let mut graph = pc.graph();
//!     graph.set_color(Color::YELLOW);
//!     graph.circle(320, 240, 100);
//!     assert_eq!(graph.get_pixel(420, 240), Color::YELLOW);
//!     pc.delay(500)
//! });
//! ```
//!
//! To show the screen in a window or a game of your own, implement [`world::World`].
//!
//! The default features are `window`, `terminal`, `sound` and `cli`. Without them the library
//! still draws, reads scripts, and saves pictures and sound.

pub mod charset;
mod clock;
mod crt;
mod devices;
mod graph;
mod hardware;
mod host;
mod key;
mod language;
mod machine;
mod options;
mod pace_advice;
mod panel;
mod random;
mod run;
mod script;
mod side_by_side;
mod speed;
mod stop;
mod video;
pub mod world;

pub use crt::Crt;
pub use devices::{Modifiers, MouseEvent, Tone};
pub use graph::{
    ArcCoords, Clip, Direction, FillStyle, Font, Graph, GraphError, HorizJustify, Image, LineStyle,
    PutMode, StrokedFont, TextSettings, Thickness, Top, VertJustify, WriteMode,
};
pub use host::abandon_runs;
pub use key::{Input, InputState, Key};
pub use language::Language;
pub use machine::Machine;
pub use options::{Display, Options};
pub use pace_advice::Pacing;
pub use panel::{PanelLine, Swatch, TextSpan};
pub use random::TurboRng;
pub use run::run;
pub use side_by_side::run_side_by_side;
pub use speed::{PcSpeed, Speed};
pub use stop::Stop;
pub use video::{Adapter, Color, Mode, Rect, TextMode, Video};

#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/porting.md"))]
struct ManualExamples;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1992), failure_persistence: None, ..Config::default() }
}
