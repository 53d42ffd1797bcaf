//! The Graph unit's named numbers. Scenes look them up here, and the Pascal unit is given them.

pub const DRIVERS: &str = "Detect CGA MCGA EGA EGA64 EGAMono IBM8514 HercMono ATT400 VGA PC3270";

/// These are of type Boolean in Pascal.
pub const BOOLEANS: [(&str, i32); 6] =
    [("False", 0), ("True", 1), ("ClipOff", 0), ("ClipOn", 1), ("TopOff", 0), ("TopOn", 1)];

/// Runs of constants, each numbered from 0. `_` is a number with no name.
const RUNS: &[&str] = &[
    "Black Blue Green Cyan Red Magenta Brown LightGray DarkGray LightBlue LightGreen LightCyan LightRed LightMagenta Yellow White",
    "EmptyFill SolidFill LineFill LtSlashFill SlashFill BkSlashFill LtBkSlashFill HatchFill XHatchFill InterleaveFill WideDotFill CloseDotFill UserFill",
    "SolidLn DottedLn CenterLn DashedLn UserBitLn",
    "_ NormWidth _ ThickWidth",
    "CopyPut XorPut OrPut AndPut NotPut",
    "DefaultFont TriplexFont SmallFont SansSerifFont GothicFont ScriptFont SimpleFont TSCRFont LCOMFont EuroFont BoldFont",
    "HorizDir VertDir",
    "LeftText CenterText RightText",
    "BottomText _ TopText",
    DRIVERS,
    "CGAC0 CGAC1 CGAC2 CGAC3 CGAHi",
    "EGALo EGAHi",
    "VGALo VGAMed VGAHi",
    "MCGAC0 MCGAC1 MCGAC2 MCGAC3 MCGAMed MCGAHi",
    "EGA64Lo EGA64Hi _ EGAMonoHi",
    "IBM8514Lo IBM8514Hi",
    "ATT400C0 ATT400C1 ATT400C2 ATT400C3 ATT400Med ATT400Hi",
];

/// The constants that are in no run. Those for `SetPalette` are the registers' default values.
const OTHER_CONSTANTS: &[(&str, i32)] = &[
    ("NormalPut", 0),
    ("MaxColors", 15),
    ("UserCharSize", 0),
    ("CurrentDriver", -128),
    ("HercMonoHi", 0),
    ("PC3270Hi", 0),
    ("EGABlack", 0),
    ("EGABlue", 1),
    ("EGAGreen", 2),
    ("EGACyan", 3),
    ("EGARed", 4),
    ("EGAMagenta", 5),
    ("EGABrown", 20),
    ("EGALightGray", 7),
    ("EGADarkGray", 56),
    ("EGALightBlue", 57),
    ("EGALightGreen", 58),
    ("EGALightCyan", 59),
    ("EGALightRed", 60),
    ("EGALightMagenta", 61),
    ("EGAYellow", 62),
    ("EGAWhite", 63),
];

/// The constants and types of the Graph unit's interface.
pub fn pascal_declarations() -> String {
    let numbers: String = integers().map(|(name, value)| format!("{name} = {value};\n")).collect();
    format!("const\n{numbers}{}", include_str!("graph.inc"))
}

pub fn integers() -> impl Iterator<Item = (&'static str, i32)> {
    let runs = RUNS.iter().flat_map(|run| run.split(' ').zip(0..));
    runs.filter(|&(name, _)| name != "_").chain(OTHER_CONSTANTS.iter().copied())
}
