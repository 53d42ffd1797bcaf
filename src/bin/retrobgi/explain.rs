//! What the panels of `--explain` share.

use retrobgi::{Color, Mode, PanelLine};

pub fn heading(text: impl Into<String>) -> PanelLine {
    PanelLine::Heading(text.into())
}

pub fn text(text: impl Into<String>) -> PanelLine {
    PanelLine::Text(text.into())
}

/// A name at the left and its value at the right.
pub fn figure(name: &str, value: impl ToString) -> PanelLine {
    let width = PanelLine::COLUMNS.saturating_sub(name.chars().count());
    text(format!("{name}{:>width$}", value.to_string()))
}

/// A patch of what `color` looks like in `mode`, where a CGA has only a few to choose from.
pub fn legend(mode: Mode, color: Color, meaning: &str) -> PanelLine {
    let colors = match mode {
        Mode::CgaC0 => [Color::LIGHT_GREEN, Color::LIGHT_RED, Color::YELLOW],
        Mode::CgaC1 => [Color::LIGHT_CYAN, Color::LIGHT_MAGENTA, Color::WHITE],
        Mode::CgaC2 => [Color::GREEN, Color::RED, Color::BROWN],
        Mode::CgaC3 => [Color::CYAN, Color::MAGENTA, Color::LIGHT_GRAY],
        Mode::CgaHi => [Color::WHITE; 3],
        _ => return PanelLine::Legend(color, meaning.into()),
    };

    let shown = if color == Color::BLACK { color } else { colors[usize::from(color.0.min(3)) - 1] };
    PanelLine::Legend(shown, meaning.into())
}

/// The newest calls of a stack that fit in `rows`, oldest first, and how many are left out.
/// If any are, a row is kept free to say so.
pub fn newest<T>(stack: &[T], rows: usize) -> (&[T], usize) {
    let hidden = if stack.len() > rows { stack.len() - rows + 1 } else { 0 };
    (&stack[hidden..], hidden)
}

/// A panel as plain rows, for tests.
#[cfg(test)]
pub fn plain(panel: &[PanelLine]) -> Vec<String> {
    let row = |line: &PanelLine| match line {
        PanelLine::Heading(text) | PanelLine::Text(text) => text.clone(),
        PanelLine::Legend(_, text) => format!("[ ]{text}"),
        _ => unreachable!("no program uses another kind of line"),
    };
    let rows: Vec<String> = panel.iter().map(row).collect();
    assert!(rows.len() <= PanelLine::ROWS, "{rows:#?}");
    assert!(rows.iter().all(|row| row.chars().count() <= PanelLine::COLUMNS), "{rows:#?}");
    rows.iter().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}
