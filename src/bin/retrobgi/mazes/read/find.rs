//! Finds the lines of a text file that are its grid.

use super::cut::{Cutter, SEPARATORS, is_padding, sign_of, strip_row_labels};
use super::signs::is_usual_sign;
use super::{Line, Row, at_cell, is_mostly, most_common, too_large};
use crate::mazes::grid::Maze;

/// A line is judged by this many characters at its start.
const GLANCE: usize = 400;
/// Room for the largest grid, a second one, and what lies around them.
const MAX_LINES: usize = 3 * Maze::MAX_SIDE;
/// With titles, remarks and blank lines.
const MAX_TEXT_LINES: usize = 100_000;

pub fn rows(text: &str, warnings: &mut Vec<String>) -> Result<Vec<Row>, String> {
    let blocks = join(paragraphs(text)?, text);
    let largest = blocks.iter().map(size).max().unwrap_or(0);
    // A block that is much smaller than another is a list of sizes, or the like.
    let Some(chosen) = blocks.iter().position(|block| 3 * size(block) >= largest) else {
        return Ok(Vec::new());
    };
    let mut lines = blocks[chosen].clone();
    strip_row_labels(&mut lines, text);
    let grid = Grid::of(&lines);
    let (lines, mut skipped) = grid.trim(&lines);
    let (first, last) = (lines[0].0, lines[lines.len() - 1].0);
    let around = (1..).zip(text.lines()).take(last + 1);
    skipped.extend(around.filter(|&(n, text)| (n + 1 == first || n > last) && grid.fits(text)));
    skipped.retain(|&(_, text)| grid.might_own(text, lines.len()));
    skipped.sort();
    skipped.dedup_by_key(|(line, _)| *line);
    warnings.extend(skipped.iter().map(|(line, _)| format!("line {line} is not taken as a row")));
    let is_grid = |block: &Vec<Line>| {
        3 * size(block) >= largest || grid.is_row(block[0].1) && grid.fits(block[0].1)
    };
    let others =
        blocks.iter().enumerate().filter(|&(index, block)| index != chosen && is_grid(block));
    warnings.extend(others.take(1).map(|(_, block)| {
        let other = block[0].0;
        format!(
            "line {other} starts another grid, set apart by a blank line or text. Only lines \
             {first} to {last} are read; keep one maze in a file"
        )
    }));
    let is_gap = |[above, below]: &&[Line; 2]| below.0 > above.0 + 1;
    let is_double_spaced = lines.array_windows().all(|pair| is_gap(&pair));
    if let Some([above, _]) = lines.array_windows().find(is_gap).filter(|_| !is_double_spaced) {
        let blank = above.0 + 1;
        warnings.push(format!("line {blank} is blank; the rows around it are read as one grid"));
    }
    lines.iter().map(|&line| grid.cutter.row(line)).collect()
}

/// How much of a block is lines that start with the usual signs for wall and floor.
fn size(block: &Vec<Line>) -> usize {
    let weight = |text: &str| {
        let is_drawn = is_mostly(text.chars().take(20).map(is_usual_sign));
        if is_drawn || is_mostly_cells(text) { text.len() } else { 1 }
    };
    block.iter().map(|(_, text)| weight(text)).sum()
}

/// The runs of lines that are neither blank nor words.
fn paragraphs(text: &str) -> Result<Vec<Vec<Line<'_>>>, String> {
    let (mut lines, has_no_zero) = (Vec::<Line>::new(), !text.contains('0'));
    for (number, text) in (1..).zip(text.lines()) {
        if number > MAX_TEXT_LINES && !text.is_empty() {
            return Err(format!(
                "line {number}: the file is over the limit of {MAX_TEXT_LINES} lines"
            ));
        }
        // Spaces all the way across a drawing are a row of floor, and so are empty cells in a
        // sheet that has no other floor.
        let is_floor = |&(above, row): &Line| {
            let spans = text.ends_with(' ') && text.len() >= row.len() && !row.contains(['0', '1']);
            let is_empty_cells = text.contains([',', ';'])
                && (has_no_zero || row.trim_matches(is_padding).contains(",,"));
            above + 1 == number && (spans || is_empty_cells)
        };
        let is_kept = match text.chars().all(is_padding) {
            true => lines.last().is_some_and(is_floor),
            false => !is_words(text) && !is_column_labels(text),
        };
        lines.extend(is_kept.then_some((number, text)));
        if lines.len() > MAX_LINES {
            return Err(at_cell(lines[Maze::MAX_SIDE].0, 0, too_large()));
        }
    }
    Ok(lines.chunk_by(|above, below| above.0 + 1 == below.0).map(<[Line]>::to_vec).collect())
}

/// Joins the paragraphs that look like parts of one grid.
fn join<'a>(paragraphs: Vec<Vec<Line<'a>>>, text: &'a str) -> Vec<Vec<Line<'a>>> {
    let (mut blocks, mut height): (Vec<Vec<Line>>, usize) = (Vec::new(), 0);
    let mut all_lines = (1..).zip(text.lines()).peekable();
    for paragraph in paragraphs {
        let (start, first) = paragraph[0];
        let above_height = std::mem::replace(&mut height, paragraph.len());
        let Some(block) = blocks.last_mut() else {
            blocks.push(paragraph);
            continue;
        };
        let (top, (end, last)) = (block[0].1, block[block.len() - 1]);
        let between = std::iter::from_fn(|| all_lines.next_if(|&(number, _)| number < start));
        let words = between.filter(|&(n, text)| n > end && !text.chars().all(is_padding)).last();
        // A maze ends much as it began, with a wall, and so does the next one begin.
        let are_two_mazes = above_height.min(height) >= 3
            && (above_height == height || resembles(top, last) && resembles(top, first));
        let goes_on = length(last) == length(first) && !are_two_mazes;
        match words {
            None if goes_on || above_height.min(height) == 1 => block.extend(paragraph),
            // A damaged row stays, so that a later step names it.
            Some(row) if goes_on && start == end + 2 => {
                block.extend([row].iter().chain(&paragraph))
            }
            _ => blocks.push(paragraph),
        }
    }
    blocks
}

fn length(text: &str) -> usize {
    text.trim_end().chars().count()
}

fn inked(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().take(GLANCE).filter(|&c| !is_padding(c))
}

/// Whether three in four characters are the same, separators aside.
fn resembles(one: &str, other: &str) -> bool {
    let pairs = one.chars().zip(other.chars()).take(GLANCE).filter(|&(c, _)| !is_padding(c));
    pairs.map(|(a, b)| if a == b { 1 } else { -3 }).sum::<i32>() >= 0
}

fn glance(text: &str) -> &str {
    text[..text.floor_char_boundary(GLANCE)].trim()
}

/// Whether most of what lies between a line's separators is cells.
fn is_mostly_cells(text: &str) -> bool {
    let cells = glance(text).split(SEPARATORS).filter(|cell| !cell.is_empty());
    is_mostly(cells.map(|cell| sign_of(cell).is_ok()))
}

/// Whether a line is a title or a remark: it has a word on its own, or is over half words.
fn is_words(text: &str) -> bool {
    let text = glance(text);
    // Few letters of a real word repeat, and few are among those that mazes are drawn with.
    let is_word = |run: &&str| {
        let letters: std::collections::BTreeSet<char> = run.chars().collect();
        let unusual = letters.iter().filter(|&&c| !"XOWSExow".contains(c)).count();
        letters.len() >= 3.max(run.chars().count() / 3) && unusual >= 2
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(is_word);
    let stands_alone = |word: &str| text.split([' ', ':', '=']).any(|part| part == word);
    let letters: usize = words.clone().map(|word| word.chars().count()).sum();
    (words.any(stands_alone) || 2 * letters > inked(text).count()) && !is_mostly_cells(text)
}

/// Whether a line counts the columns, as `0,1,2,3` and `A B C D` do.
pub fn is_column_labels(line: &str) -> bool {
    let text = glance(line).trim_matches(is_padding);
    let mut labels: Vec<&str> = text.split(is_padding).filter(|label| !label.is_empty()).collect();
    if labels.len() == 1 {
        labels = text.matches(|_| true).collect();
    }
    let has_corner = line.starts_with(SEPARATORS);
    if labels.first().is_some_and(|corner| corner.len() > 2) {
        labels.remove(0);
    }
    let follows = |[before, label]: &[&str; 2]| {
        let (before, label) = (before.bytes().last(), label.bytes().last());
        before.map(|byte| if byte == b'9' { b'0' } else { byte + 1 }) == label
    };
    labels.len() + usize::from(has_corner) > 3 && labels.array_windows().take(20).all(follows)
}

/// What the rows in the middle of a block are like. Its first and last lines are judged by that.
struct Grid {
    cutter: Cutter,
    signs: Vec<char>,
    /// The usual number of cells in a line.
    width: usize,
}

impl Grid {
    fn of(lines: &[Line]) -> Self {
        const SAMPLE: usize = 16;
        let middle = lines.iter().skip(lines.len().saturating_sub(SAMPLE) / 2).take(SAMPLE);
        let sample: Vec<&str> = middle.map(|&(_, text)| text).collect();
        let cutter = Cutter::suited_to(&sample);
        let mut signs: Vec<char> = sample.iter().flat_map(|text| inked(text)).collect();
        signs.sort_unstable();
        signs.dedup();
        let is_in_most = |sign: char| {
            let lines = sample.iter().filter(|text| inked(text).any(|c| c == sign)).count();
            lines >= 2.max(sample.len() / 3)
        };
        // The usual signs count at once, but for those that also write a size or underline a title.
        signs.retain(|&sign| is_in_most(sign) || is_usual_sign(sign) && !"01*-=".contains(sign));
        signs.extend(signs.contains(&'|').then_some('-'));
        signs.extend(if cutter.is_numbered { "01.SE" } else { "#.SE" }.chars());
        let width = most_common(sample.iter().rev().map(|text| cutter.count(text)));
        Self { cutter, signs, width }
    }

    /// The rows, and the lines above and below them that are none.
    fn trim<'a, 'b>(&self, lines: &'b [Line<'a>]) -> (&'b [Line<'a>], Vec<Line<'a>>) {
        let is_row = |&(_, text): &Line| self.is_row(text);
        let first = lines.iter().position(is_row).unwrap_or(0);
        let last = lines.iter().rposition(is_row).unwrap_or(lines.len() - 1);
        (&lines[first..=last], [&lines[..first], &lines[last + 1..]].concat())
    }

    fn fits(&self, text: &str) -> bool {
        self.cutter.count(text) == self.width
    }

    /// How many of a line's characters are the grid's, and how many are not.
    fn own_and_foreign(&self, text: &str) -> (usize, usize) {
        let own = inked(text).filter(|c| self.signs.contains(c)).count();
        (own, inked(text).count() - own)
    }

    fn is_row(&self, text: &str) -> bool {
        let (own, foreign) = self.own_and_foreign(text);
        // Sizes and places, such as `10` or `0 1`, may be made of the grid's own digits.
        let is_size = |numbers: Vec<usize>| numbers.len() <= 2 || numbers.iter().any(|&n| n > 3);
        if (text.contains('x') || !self.fits(text)) && numbers(text).is_some_and(is_size)
            || own + foreign == 0
        {
            return false;
        }
        // Two foreign signs may be the marks of the ends.
        let is_drawn = !text.contains(char::is_numeric) && (own > 0 || text.starts_with(' '));
        let has_marks =
            foreign <= 2 && (self.fits(text) || is_drawn && text.contains(char::is_alphabetic));
        own > foreign || has_marks || self.cutter.is_numbered && self.fits(text) && own > 0
    }

    /// Whether the user should hear that this line was left out.
    fn might_own(&self, text: &str, height: usize) -> bool {
        let (own, foreign) = self.own_and_foreign(text);
        let gives_size =
            numbers(text).is_some_and(|n| n.contains(&height) || n.contains(&self.width));
        !gives_size
            && !is_column_labels(text)
            && (own > foreign || 3 * own > foreign && self.fits(text))
    }
}

/// The numbers of a line that has up to four small ones and nothing else.
fn numbers(text: &str) -> Option<Vec<usize>> {
    let parts = text.split(|c| is_padding(c) || c == 'x').filter(|part| !part.is_empty());
    let small = |part: &str| {
        part.parse().ok().filter(|&number| number <= Maze::MAX_SIDE && part.len() <= 4)
    };
    parts.take(5).map(small).collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() <= 4)
}
