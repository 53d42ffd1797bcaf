//! The command's arguments and help.

use crate::command::messages::Failure;
use crate::language::sentence;
use crate::pascal::text::alphabet::Alphabet;
use crate::programs::mazes::grid::{Cell, Maze};
use crate::programs::textbook::adivina::Strategy;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};
use retrobgi::{Display, Language, Mode, Options, Speed};
use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

const AFTER_HELP: &str = "\
Examples:
  retrobgi --mode all                         a CGA, an EGA and a VGA side by side
  retrobgi --mode ega                         the ball solves the maze on an EGA
  retrobgi --display none --record pilas.gif  the same on a VGA, into a GIF
  retrobgi buscarutas --maze random           the shortest route through a new maze
  retrobgi adivina --strategy best            the number game at its strongest
  retrobgi adivina --seed 7 < game.txt        the game from a script, a line for each thing asked
  retrobgi --explain --maze random:9x7 --dead-ends 6
                                              a small maze, beside the stack of calls
  retrobgi draw examples/harbour.scene        Graph calls from a file
  retrobgi run examples/SNAKE.PAS             an old Turbo Pascal program, unchanged
  retrobgi run GAME.ZIP                       the program in a zip or a folder
  retrobgi run examples/HANOI.PAS --explain --paused
                                              its calls and its source, a statement at a time
  retrobgi run SUM.PAS --batch < in.txt       a program as a filter, for a script

Keys: Space pauses, Right then takes one step, Up and Down change the speed, Enter finishes,
and Esc quits. Under run the keys go to the program, but F12 pauses it and Ctrl-C stops it.
With F11 and F12, Ctrl changes the speed of everything, and Shift that of the PC alone.
F11 fills the screen, and Alt-F12 saves a picture.

Exit codes:
  0    finished, or the user quit
  1    the player cheated
  2    an error
  3    the maze has no route
  124  run was cut short, by --time-limit or after 60 emulated seconds with no keyboard
  125  an error under --batch
  130  Ctrl-C
Under run, a program that ends by itself gives its own code.

The fonts are made from Terminus Font, the Hershey fonts, font8x8 and unscii: see --licenses.";

const CODEPAGE_HELP: &str =
    "The alphabet of the file and the screen [default: 437, or the one that fits a file in UTF-8]";

/// DOS-era Turbo Pascal programs on emulated CGA, EGA and VGA, with Borland's own pixels
#[derive(Parser)]
#[command(name = "retrobgi", version, after_help = AFTER_HELP)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub struct Cli {
    #[command(subcommand)]
    pub program: Option<Program>,
    #[command(flatten, next_help_heading = "Options of every program")]
    pub shared: SharedArgs,
    #[command(flatten, next_help_heading = "Options of the mazes")]
    pub maze: MazeArgs,
    /// Print the credits and licences of the built-in fonts
    #[arg(long, alias = "licences", exclusive = true, help_heading = "About retrobgi")]
    pub licenses: bool,
    /// Print help
    #[arg(short, long, global = true, action = ArgAction::Help, help_heading = "About retrobgi")]
    help: Option<bool>,
    /// Print the version
    #[arg(short = 'V', long, action = ArgAction::Version, help_heading = "About retrobgi")]
    version: Option<bool>,
}

#[derive(Subcommand)]
pub enum Program {
    /// A ball solves a maze by recursion (the default)
    Pilas(MazeArgs),
    /// The number game, which exits with 1 if you cheat
    Adivina {
        /// How the machine guesses
        #[arg(long, value_enum, ignore_case = true, default_value_t)]
        strategy: StrategyName,
    },
    /// A flood finds the shortest route through a maze
    Buscarutas {
        #[command(flatten)]
        maze: MazeArgs,
        /// Move diagonally too, but never past a wall's corner
        #[arg(long)]
        diagonal: bool,
        /// Fill the region around --from instead
        #[arg(long, conflicts_with = "chase")]
        fill: bool,
        /// Catch a moving target, which W, A, S and D steer
        #[arg(long)]
        chase: bool,
    },
    /// Counts the calls of a recursive Fibonacci function
    Fibonacci,
    /// Writes a line backwards by recursion
    Recursivo,
    /// Writes a number in hexadecimal by recursion
    Hexadecimal,
    /// Shows a file of Graph calls
    Draw(DrawArgs),
    /// Runs an old Turbo Pascal program from its source
    Run(RunArgs),
    /// Compiles a Pascal program or unit, and runs nothing
    Check(CheckArgs),
}

#[derive(Args)]
pub struct DrawArgs {
    /// Calls such as: Circle(320, 240, 100);
    pub file: PathBuf,
    /// A folder with .CHR fonts of your own
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pub fonts: Option<PathBuf>,
    #[arg(long, value_name = "PAGE", help = CODEPAGE_HELP)]
    pub codepage: Option<Alphabet>,
}

/// The folders that a program reaches, beside the current one and its project.
#[derive(Args, Clone, Default, PartialEq)]
pub struct FolderArgs {
    /// Another folder that the program may read and write; it may be repeated
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pub allow: Vec<PathBuf>,
    /// Another folder with units and include files; it may be repeated
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pub units: Vec<PathBuf>,
    /// A folder with .CHR fonts of your own
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pub fonts: Option<PathBuf>,
}

#[derive(Args)]
pub struct RunArgs {
    /// A Pascal program, or a folder or a zip with one
    pub file: PathBuf,
    #[command(flatten)]
    pub folders: FolderArgs,
    #[arg(long, value_name = "PAGE", help = CODEPAGE_HELP)]
    pub codepage: Option<Alphabet>,
    /// Give the program a variable for GetEnv; it may be repeated
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = variable)]
    pub environment: Vec<(String, String)>,
    /// Stop when this much emulated time has passed [default: never, or 60 with no keyboard]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub stop_after: Option<Duration>,
    /// Change no file: what the program writes is dropped when it ends
    #[arg(long)]
    pub sandbox: bool,
    /// Keep what the program writes in this folder, and find it there next time [default for a zip: beside it]
    #[arg(long, value_name = "FOLDER")]
    pub saves: Option<PathBuf>,
    /// Run as a filter from standard input to standard output, with no display and no waiting
    #[arg(long)]
    pub batch: bool,
    /// End with code 124 after so many real seconds [default: never, or 10 under --batch]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// The PC's speed, as in DOSBox; 3000 gives the recorded times [default: calculate fast]
    #[arg(long, value_name = "N", value_parser = cycles, allow_negative_numbers = true)]
    pub cycles: Option<NonZeroU32>,
    /// The same for drawing alone, while calculation stays fast
    #[arg(long, value_name = "N", value_parser = cycles, allow_negative_numbers = true, conflicts_with = "cycles")]
    pub drawing_cycles: Option<NonZeroU32>,
    /// Save all that the program writes to the screen, with what scrolls away
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    /// Stop at an index or a value that is out of range, as {$R+} does
    #[arg(long)]
    pub range_check: bool,
    /// Stop at the mistakes that Turbo Pascal let pass, such as a variable with no value
    #[arg(long)]
    pub checks: bool,
    /// Explain, and pause each time that this line is reached; it may be repeated
    #[arg(long = "break", value_name = "[UNIT:]LINE", value_parser = breakpoint, allow_negative_numbers = true)]
    pub breakpoints: Vec<Breakpoint>,
    /// What the program gets from ParamStr
    #[arg(last = true)]
    pub arguments: Vec<OsString>,
}

#[derive(Clone)]
pub struct Breakpoint {
    /// With none, it is in the program's own file.
    pub file: Option<String>,
    pub line: NonZeroU32,
}

impl RunArgs {
    pub fn real_time_limit(&self) -> Option<Duration> {
        const IN_BATCH: Duration = Duration::from_secs(10);
        self.time_limit.or(self.batch.then_some(IN_BATCH))
    }
}

#[derive(Args)]
pub struct CheckArgs {
    /// A Pascal program or unit
    pub file: PathBuf,
    #[command(flatten)]
    pub folders: FolderArgs,
    #[arg(long, value_name = "PAGE", help = CODEPAGE_HELP)]
    pub codepage: Option<Alphabet>,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct MazeArgs {
    /// A maze in text, a spreadsheet, an array or a PNG; - for standard input; or random, or
    /// random:9x7 for a size [default: the textbook's]
    #[arg(long, value_name = "FILE|-|random")]
    pub maze: Option<PathBuf>,
    /// The characters that are wall in that file [default: the usual ones, such as # or 1]
    #[arg(long, value_name = "CHARACTERS", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub wall: Option<String>,
    /// The start's column and row, from 0 [default: S, or the first opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    pub from: Option<Cell>,
    /// The exit's column and row [default: E, or the last opening in the border]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    pub to: Option<Cell>,
    /// With --maze random: a maze in which pilas greys at least N cells
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub dead_ends: Option<usize>,
}

#[derive(Args)]
pub struct SharedArgs {
    /// The graphics adapter
    #[arg(long, global = true, ignore_case = true, default_value = "vga")]
    mode: AdapterName,
    /// With --mode cga or all: four colours at 320x200, or mono at 640x200 [default: c3]
    #[arg(long, global = true, ignore_case = true)]
    palette: Option<PaletteName>,
    /// Where to show it; auto is the first of the others that works
    #[arg(long, global = true, ignore_case = true, default_value = "auto")]
    display: DisplayName,
    /// A multiple of the original's pace
    #[arg(long, global = true, value_name = "X|max", value_parser = speed, default_value = "1", allow_negative_numbers = true)]
    speed: Speed,
    /// Show the picture at N times 640x480, in the window and in a GIF
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Options::MAX_SCALE)))]
    scale: u8,
    /// Make every random choice repeatable, as RandSeed := N did
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(i64::from(i32::MIN)..=i64::from(u32::MAX)))]
    seed: Option<i64>,
    /// Show what the program is doing, such as its stack of calls, in a panel beside the picture
    #[arg(long, global = true)]
    explain: bool,
    /// Start paused
    #[arg(long, global = true)]
    paused: bool,
    /// The language of the messages, the panel, the status line and the page
    #[arg(long, global = true, ignore_case = true, default_value = "en", value_parser = language())]
    lang: Language,
    /// Exit at the end without waiting for Enter
    #[arg(long, global = true)]
    no_wait: bool,
    /// Save the last screen, as a picture or as text
    #[arg(long, global = true, value_name = "FILE.png|FILE.txt")]
    screenshot: Option<PathBuf>,
    /// Stretch the screenshot to 4:3, at the size that --scale gives
    #[arg(long, global = true, requires = "screenshot")]
    aspect: bool,
    /// Save the whole run
    #[arg(long, global = true, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    /// Save the run as one web page that steps forwards and back
    #[arg(long, global = true, value_name = "FILE.html")]
    page: Option<PathBuf>,
    /// Play no sound
    #[arg(long, global = true)]
    mute: bool,
    /// Save the speaker, on the same time line as --record
    #[arg(long, global = true, value_name = "FILE.wav")]
    record_sound: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AdapterName {
    Cga,
    Ega,
    Vga,
    /// The three side by side
    All,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaletteName {
    C0,
    C1,
    C2,
    C3,
    Mono,
}

#[derive(Clone, Copy, ValueEnum)]
enum DisplayName {
    Auto,
    Window,
    Terminal,
    None,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum StrategyName {
    /// The lowest number that fits, as in the listing
    #[default]
    First,
    /// Any number that fits
    Random,
    /// The fewest guesses on average
    Best,
}

impl From<StrategyName> for Strategy {
    fn from(name: StrategyName) -> Self {
        match name {
            StrategyName::First => Self::First,
            StrategyName::Random => Self::Random,
            StrategyName::Best => Self::Best,
        }
    }
}

impl ValueEnum for Alphabet {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.number().into())
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    let codes = Language::ALL.iter().map(|language| language.code());
    PossibleValuesParser::new(codes).map(|code| Language::with_code(&code).unwrap_or_default())
}

fn cell(text: &str) -> Result<Cell, String> {
    if let Some((x, y)) = text.split_once(',')
        && let Ok(x) = x.trim().parse()
        && let Ok(y) = y.trim().parse()
    {
        return Ok(Cell { x, y });
    }
    let last = Maze::MAX_SIDE - 1;
    Err(format!("expected a column and a row from 0 to {last}, such as 0,1"))
}

fn breakpoint(text: &str) -> Result<Breakpoint, &'static str> {
    let (file, line) =
        text.rsplit_once(':').map_or((None, text), |(file, line)| (Some(file.into()), line));
    let line = line.parse().map_err(|_| "expected a line's number, such as 12 or Lists:12")?;
    Ok(Breakpoint { file, line })
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    let variable = text.split_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) = variable.ok_or("expected a name and a value, such as TEMP=C:\\TMP")?;
    Ok((name.into(), value.into()))
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn cycles(text: &str) -> Result<NonZeroU32, &'static str> {
    let cycles = text.parse().ok().filter(|cycles: &NonZeroU32| cycles.get() <= 1_000_000);
    cycles.ok_or("expected a number from 1 to 1000000, such as 3000")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5")
}

fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = seconds(text)?;
    if time.is_zero() { Err("expected more than 0 seconds") } else { Ok(time) }
}

fn speed(text: &str) -> Result<Speed, &'static str> {
    let speed = if text.eq_ignore_ascii_case("max") {
        Some(Speed::MAX)
    } else {
        text.parse().ok().and_then(Speed::new)
    };
    speed.ok_or("expected max, or a number from 0.001 up")
}

impl SharedArgs {
    pub fn language(&self) -> Language {
        self.lang
    }

    pub fn is_side_by_side(&self) -> bool {
        self.mode == AdapterName::All
    }

    pub fn options(self) -> Result<Options, Failure> {
        // Side by side, the library needs to be told only the CGA's mode.
        let is_side_by_side = self.is_side_by_side();
        let adapter = if is_side_by_side { AdapterName::Cga } else { self.mode };
        let mode = match (adapter, self.palette) {
            (AdapterName::Cga, Some(PaletteName::C0)) => Mode::CgaC0,
            (AdapterName::Cga, Some(PaletteName::C1)) => Mode::CgaC1,
            (AdapterName::Cga, Some(PaletteName::C2)) => Mode::CgaC2,
            (AdapterName::Cga, Some(PaletteName::C3) | None) => Mode::CgaC3,
            (AdapterName::Cga, Some(PaletteName::Mono)) => Mode::CgaHi,
            (_, Some(_)) => {
                return Err(sentence!(PaletteNeedsCga).into());
            }
            (AdapterName::Ega, None) => Mode::EgaHi,
            (AdapterName::Vga | AdapterName::All, None) => Mode::VgaHi,
        };

        let display = match self.display {
            DisplayName::Auto => Display::Auto,
            DisplayName::Window => Display::Window,
            DisplayName::Terminal => Display::Terminal,
            DisplayName::None => Display::None,
        };

        let mut options = Options::default();
        options.language = self.lang;
        options.mode = mode;
        options.display = display;
        options.speed = self.speed;
        options.scale = self.scale;
        options.seed = self.seed.map(|seed| seed as u32);
        options.wait = !self.no_wait;
        options.screenshot = self.screenshot;
        options.aspect = self.aspect;
        options.panel = self.explain;
        options.record = self.record;
        options.page = self.page;
        options.paused = self.paused;
        options.mute = self.mute;
        options.record_sound = self.record_sound;

        if is_side_by_side {
            refuse_side_by_side([
                ("--explain", options.panel),
                ("--page", options.page.is_some()),
                ("--display terminal", display == Display::Terminal),
                ("--screenshot FILE.txt", options.is_screenshot_text()),
            ])?;
        }
        Ok(options)
    }
}

/// If any of these options is given.
pub fn refuse_side_by_side<const N: usize>(options: [(&str, bool); N]) -> Result<(), Failure> {
    match options.into_iter().find(|&(_, is_given)| is_given) {
        Some((option, _)) => Err(sentence!(NotSideBySide, option).into()),
        None => Ok(()),
    }
}
