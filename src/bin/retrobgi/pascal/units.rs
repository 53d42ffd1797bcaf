//! The Pascal source of our units, with the parts that are made from this program's own tables.

use crate::calls::{self, constants};

/// The unit that is loaded into every program. It has the parts of Turbo Pascal's System.
pub const SYSTEM: &str = "RetroSystem";

/// Each file's name and text.
pub fn files() -> Vec<(&'static str, String)> {
    let call_numbers = calls::all().zip(0..).map(|(call, n)| format!("call{} = {n};\n", call.name));
    let constants = constants::integers().map(|(name, value)| format!("{name} = {value};\n"));
    vec![
        ("retrolink.pas", include_str!("units/retrolink.pas").into()),
        ("retroscreen.pas", include_str!("units/retroscreen.pas").into()),
        ("retrosystem.pas", include_str!("units/retrosystem.pas").into()),
        ("crt.pas", include_str!("units/crt.pas").into()),
        ("graph.pas", include_str!("units/graph.pas").into()),
        ("calls.inc", call_numbers.collect()),
        ("constants.inc", constants.collect()),
        ("bgidriv.pas", linked_in("BGIDriv", "Driver", "ATT CGA EgaVga Herc PC3270")),
        ("bgifont.pas", linked_in("BGIFont", "Font", "Gothic SansSerif Small Triplex")),
    ]
}

/// Borland's manual has programs link drivers and fonts in through two units of these names, and
/// register the procedures' addresses. Ours need only exist.
fn linked_in(unit: &str, kind: &str, names: &str) -> String {
    let all = |body: &str| -> String {
        names.split(' ').map(|name| format!("procedure {name}{kind}Proc; {body}\n")).collect()
    };
    format!("unit {unit};\ninterface\n{}implementation\n{}end.\n", all(""), all("begin end;"))
}
