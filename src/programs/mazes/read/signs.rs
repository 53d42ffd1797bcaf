//! Decides what each sign of a grid means: wall, floor or an end.

use super::MazeFile;
use super::alphabet::{FLOORS, WALLS, spelling};
use super::row::{BLANK, Row};
use crate::language::{Message, Part, sentence};
use crate::programs::flaw::{Flaw, Place};
use crate::programs::mazes::grid::{Cell, Maze};

/// A sign from this many of the first families of [`WALLS`] is a wall even if it occurs only once.
const SURE_WALLS: usize = 3;
/// Marks in the order from the surest start to the surest exit. `?` stands for any other.
const MARKS: &str = "SsPpAaIi2?Bb3TtDdFfGgRXxEe0.";

#[derive(Clone, Copy)]
struct Sign {
    symbol: char,
    count: u32,
    first: Cell,
}

impl Sign {
    fn rank(&self) -> Option<usize> {
        MARKS.find(self.symbol).or(MARKS.find('?'))
    }

    fn is_usual_mark(&self) -> bool {
        self.rank() != MARKS.find('?')
    }

    /// `message` is given the sign's spelling.
    fn at(&self, rows: &[Row], message: impl FnOnce(String) -> Message) -> Flaw {
        rows[self.first.y as usize].at(self.first.x as usize, message(spelling(self.symbol)))
    }
}

pub fn interpret(
    rows: &[Row],
    wall: Option<&str>,
    mut warnings: Vec<Message>,
) -> Result<MazeFile, Flaw> {
    let signs = census(rows);
    let find = |symbol| signs.iter().find(|sign| sign.symbol == symbol);
    if let (Some(blank), Some(zero), Some(_)) = (find(BLANK), find('0'), find('1'))
        && zero.count > 1
    {
        let Cell { x, y } = blank.first;
        return Err(rows[y as usize].at(x as usize, sentence!(ExpectedBit)));
    }
    let walls = match wall {
        Some(walls) => walls.into(),
        None => guess_walls(&signs, rows, &mut warnings)?,
    };
    let maze = build(rows, &walls);
    if wall.is_none() && walls == "1" && is_mostly_open_at_the_border(&maze) {
        let advice = sentence!(BorderMostlyOpen);
        warnings.push(advice);
    } else if wall.is_some() && !maze.walls.contains(&true) {
        warnings.push(sentence!(NoWallCell));
    }

    let open: Vec<Sign> = signs.into_iter().filter(|sign| !walls.contains(sign.symbol)).collect();
    let mut marks = marks(&open, &maze, walls == "#");
    if marks.len() > 2 {
        marks.sort_by_key(|mark| (!"SE".contains(mark.symbol), !mark.is_usual_mark()));
        if wall.is_none() {
            return Err(marks[2].at(rows, |sign| sentence!(ThirdMarkOrFloor, sign, walls)));
        }
        warnings.push(marks[2].at(rows, |sign| sentence!(ThirdMark, sign)).to_message());
        marks.truncate(2);
    }

    let is_repeated_mark = |sign: &&Sign| {
        sign.count > 1
            && sign.symbol.is_alphabetic()
            && sign.is_usual_mark()
            && open.iter().any(|floor| floor.count > sign.count)
    };
    if marks.len() < 2
        && let Some(sign) = open.iter().find(is_repeated_mark)
    {
        let cause = |sign| sentence!(RepeatedMark, sign);
        warnings.push(sign.at(rows, cause).to_message());
    }

    let may_be_inverted =
        wall.is_none() && walls == "1" && open.iter().all(|sign| sign.symbol == '0');
    let (start, exit) = start_and_exit(marks, rows, &mut warnings);
    Ok(MazeFile {
        maze,
        warnings,
        may_be_inverted,
        start,
        exit,
        lines: rows.iter().map(|row| row.line).collect(),
    })
}

fn build(rows: &[Row], wall_signs: &str) -> Maze {
    let mut is_wall = vec![false; char::MAX as usize + 1];
    for sign in wall_signs.chars() {
        is_wall[sign as usize] = true;
    }

    let width = rows[0].signs.len();
    let mut walls = Vec::with_capacity(width * rows.len());
    for row in rows {
        walls.extend(row.signs.iter().map(|&sign| is_wall[sign as usize]));
    }
    Maze { width: width as i16, height: rows.len() as i16, walls }
}

fn is_mostly_open_at_the_border(maze: &Maze) -> bool {
    let border = 2 * (maze.width as usize + maze.height as usize - 2);
    maze.width.min(maze.height) > 2 && 4 * maze.openings().len() >= 3 * border
}

fn start_and_exit(
    mut marks: Vec<Sign>,
    rows: &[Row],
    warnings: &mut Vec<Message>,
) -> (Option<Cell>, Option<Cell>) {
    marks.sort_by_key(Sign::rank);
    match marks[..] {
        [start, exit] => (Some(start.first), Some(exit.first)),
        [mark] if mark.rank() > MARKS.find('?') => (None, Some(mark.first)),
        [mark] => {
            if !mark.is_usual_mark() {
                let assumed = |sign| sentence!(ReadAsStart, sign);
                warnings.push(mark.at(rows, assumed).to_message());
            }
            (Some(mark.first), None)
        }
        _ => (None, None),
    }
}

/// Every sign, in the order of first appearance.
fn census(rows: &[Row]) -> Vec<Sign> {
    let mut counts = vec![0; char::MAX as usize + 1];
    let mut firsts = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let mut x = 0;
        for run in row.signs.chunk_by(char::eq) {
            if counts[run[0] as usize] == 0 {
                firsts.push((run[0], Cell { x, y }));
            }
            counts[run[0] as usize] += run.len() as u32;
            x += run.len() as i16;
        }
    }

    let sign = |(symbol, first)| Sign { symbol, count: counts[symbol as usize], first };
    firsts.into_iter().map(sign).collect()
}

/// A grid needs a wall and a floor, so one unknown sign that repeats can be whichever is missing.
fn guess_walls(signs: &[Sign], rows: &[Row], warnings: &mut Vec<Message>) -> Result<String, Flaw> {
    let count = |set: &str| -> u32 {
        signs.iter().filter(|sign| set.contains(sign.symbol)).map(|sign| sign.count).sum()
    };
    let family = WALLS.iter().find(|family| count(family) > 1);
    let family = family.or(WALLS[..SURE_WALLS].iter().find(|family| count(family) > 0));
    let symbols = signs.iter().map(|sign| sign.symbol);
    let mut walls: String =
        symbols.filter(|&c| family.is_some_and(|family| family.contains(c))).collect();
    if walls.contains('-') && walls.contains('|') {
        walls.extend(post(signs, rows));
    }
    let is_unknown = |sign: &&Sign| {
        sign.count > 1 && !FLOORS.contains(sign.symbol) && !walls.contains(sign.symbol)
    };
    let unknown: Vec<&Sign> = signs.iter().filter(is_unknown).collect();
    if let Some(mark) = unknown.iter().find(|sign| "SE".contains(sign.symbol) && sign.count == 2) {
        return Err(second_mark(rows, mark));
    }

    match (&unknown[..], walls.is_empty(), count(FLOORS) < 2) {
        ([], true, _) => Ok(wall_among_floors(signs, rows, warnings)),
        ([], ..) => Ok(walls),
        ([sign], true, false) => {
            warnings.push(sign.at(rows, |sign| sentence!(ReadAsWall, sign)).to_message());
            Ok(sign.symbol.into())
        }
        ([sign], false, true) => {
            warnings.push(sign.at(rows, |sign| sentence!(ReadAsFloor, sign)).to_message());
            Ok(walls)
        }
        ([first, ..], ..) => {
            let rarest = unknown.iter().min_by_key(|sign| sign.count).unwrap_or(first);
            Err(rarest.at(rows, |sign| sentence!(WallOrFloor, sign)))
        }
    }
}

/// Thin walls may meet at any sign, if that stands in the first corner and only where they meet.
fn post(signs: &[Sign], rows: &[Row]) -> Option<char> {
    let corner = signs.first().filter(|sign| sign.count > 2 && !FLOORS.contains(sign.symbol))?;
    let meetings = rows.iter().step_by(2).flat_map(|row| row.signs.iter().step_by(2));
    let count = meetings.filter(|&&symbol| symbol == corner.symbol).count();
    (count == corner.count as usize && !"+-|=".contains(corner.symbol)).then_some(corner.symbol)
}

/// A grid of nothing but signs for floor is an open field if it has one kind. Among spaces, 0 can
/// only be wall. Any other two kinds are in doubt.
fn wall_among_floors(signs: &[Sign], rows: &[Row], warnings: &mut Vec<Message>) -> String {
    let repeated: Vec<&Sign> = signs.iter().filter(|sign| sign.count > 1).collect();
    let [first, second, ..] = repeated[..] else { return String::new() };
    if matches!([first.symbol, second.symbol], ['0', BLANK] | [BLANK, '0']) && repeated.len() == 2 {
        return "0".into();
    }

    let zero = repeated.iter().find(|sign| sign.symbol == '0');
    let assumed = match zero {
        Some(zero) => zero.at(rows, |sign| sentence!(ReadAsWall, sign)),
        None => second.at(rows, |sign| sentence!(ReadAsOnlyFloor, sign)),
    };
    warnings.push(assumed.to_message());
    zero.map(|zero| zero.symbol.into()).unwrap_or_default()
}

fn second_mark(rows: &[Row], mark: &Sign) -> Flaw {
    let last = |row: &Row| row.signs.iter().rposition(|&symbol| symbol == mark.symbol);
    let message = sentence!(MarkTwice, mark.symbol);
    rows.iter()
        .rev()
        .find_map(|row| Some(row.at(last(row)?, message.clone())))
        .unwrap_or(Place::Whole.has(message))
}

/// The signs that occur once. A lone dot among spaces may be floor or the second of two marks, as
/// in Pac-Man. Beside `#` and `S` or `E`, it is a mark only where the border offers no end.
fn marks(open: &[Sign], maze: &Maze, walls_are_hashes: bool) -> Vec<Sign> {
    let lone = open.iter().copied().filter(|sign| sign.count == 1 && sign.symbol != BLANK);
    let (lone_floors, mut marks): (Vec<Sign>, Vec<Sign>) =
        lone.partition(|sign| FLOORS.contains(sign.symbol));

    if let [mark] = marks[..]
        && open.iter().any(|sign| sign.count > 1)
        && !(walls_are_hashes
            && "SE".contains(mark.symbol)
            && maze.openings().iter().any(|&cell| cell != mark.first))
    {
        marks.extend(lone_floors.first());
    }
    marks
}
