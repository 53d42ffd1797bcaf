//! The Pascal source of our units, with the parts that are made from this program's own tables.

use super::table;
use crate::pascal::calls::declaration::Formal;
use crate::pascal::calls::{self, Call, Kind, constants};
use crate::pascal::units::linked_in;

/// The unit that is loaded into every program. It has the parts of Turbo Pascal's System.
pub const SYSTEM: &str = "RetroSystem";

/// Each file's name and text.
pub fn files() -> Vec<(&'static str, String)> {
    let basic =
        table::basic_calls(Default::default(), Default::default(), &Default::default()).calls;
    let graph = calls::of_graph().calls;
    let graph_interface = constants::pascal_declarations() + &headings(&graph);

    vec![
        ("retrolink.pas", include_str!("units/retrolink.pas").into()),
        ("retroscreen.pas", include_str!("units/retroscreen.pas").into()),
        ("retrosystem.pas", include_str!("units/retrosystem.pas").into()),
        ("crt.pas", include_str!("units/crt.pas").into()),
        ("graph.pas", include_str!("units/graph.pas").into()),
        ("retrocalls.pas", include_str!("units/retrocalls.pas").into()),
        ("basic-headings.inc", headings(&basic)),
        ("basic-bodies.inc", bodies(&basic, 0)),
        ("graph-headings.inc", graph_interface),
        ("graph-bodies.inc", bodies(&graph, basic.len())),
        ("bgidriv.pas", linked_in::drivers()),
        ("bgifont.pas", linked_in::fonts()),
    ]
}

fn headings(calls: &[Call]) -> String {
    calls.iter().map(|call| call.pascal_heading() + "\n").collect()
}

/// On the wire the calls are numbered from `first_number`.
fn bodies(calls: &[Call], first_number: usize) -> String {
    calls.iter().zip(first_number..).map(|(call, number)| body(call, number)).collect()
}

fn body(call: &Call, number: usize) -> String {
    let formals = call.formals();
    let mut statements = Vec::new();

    // An image's size is a call of its own, which cannot be made in the middle of this one.
    if let Some(Formal { name, .. }) =
        formals.iter().find(|formal| formal.is_argument && formal.kind == Kind::Image)
    {
        statements.push(format!("Size := StoredImageSize(PWord(@{name})[0], PWord(@{name})[1])"));
    }
    statements.push(format!("BeginCall({number})"));
    statements.extend(formals.iter().filter(|formal| formal.is_argument).map(put));

    if !call.results.is_empty() {
        statements.push("AwaitReply".into());
    }
    if call.function_type().is_some() {
        statements.push(take(call.name, call.results[0]));
    }
    let results = formals.iter().filter(|formal| formal.result.is_some());
    statements.extend(results.map(|formal| take(&formal.name, formal.kind)));

    let heading = call.pascal_heading();
    format!("{heading} var Size: Word; begin {}; EndCall end;\n", statements.join("; "))
}

fn put(Formal { name, kind, .. }: &Formal) -> String {
    match kind {
        Kind::Number(_) | Kind::Driver | Kind::Mode => format!("PutNumber(Ord({name}))"),
        Kind::Text | Kind::Folder => format!("PutBytes({name}[1], Length({name}))"),
        Kind::Pattern | Kind::Record(_) => format!("PutBytes({name}, SizeOf({name}))"),
        Kind::Palette => format!("PutBytes({name}, SizeOf(PaletteType))"),
        Kind::Points => format!("PutBytes({name}, SizeOf(PointType) * {name}Count)"),
        Kind::Image => format!("PutBytes({name}, Size)"),
    }
}

fn take(name: &str, kind: Kind) -> String {
    match kind {
        Kind::Number(numbers) => format!("{name} := {}(TakeNumber)", numbers.pascal_type),
        Kind::Driver | Kind::Mode => format!("{name} := TakeNumber"),
        Kind::Text | Kind::Folder => format!("{name} := TakeText"),
        _ => format!("TakeBytes({name})"),
    }
}
