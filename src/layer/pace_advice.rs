//! Notices that a program runs at a wrong pace, so that a person can be told the right key.

use crate::clock::{Nanos, nanos};
use crate::video::{Blink, Screen};
use std::time::Duration;

const MILLISECOND: Nanos = 1_000_000;
/// How often the screen is compared with what it was.
const LOOK: Nanos = 100 * MILLISECOND;
/// What a program is judged over. Two such stretches in a row must agree.
const STRETCH: Nanos = 1500 * MILLISECOND;
/// What changes so soon after a key or the mouse is the person's doing.
const ECHO: Nanos = 250 * MILLISECOND;
const LONG_DELAY: Nanos = 500 * MILLISECOND;
/// No game means to move as seldom as this.
const SLOW_STEP: Nanos = 2500 * MILLISECOND;
/// Twice what a monitor shows.
const TOO_MANY_TURNS_A_SECOND: u64 = 140;
/// A game that is too fast may be over at once, and its player must still get to read why.
const LINGERING: Nanos = 10_000 * MILLISECOND;

/// What is wrong with a program's pace.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PaceAdvice {
    /// Drawing holds it up, so it needs a faster PC.
    Drawing,
    /// On a fast PC Turbo Pascal's Delay was too short, so authors asked for far too much.
    Delays,
    /// It never waits, and counted on a slower PC.
    TooFast,
}

/// What a program does that bears on its pace, for [`Machine::note_pacing`](crate::Machine::note_pacing).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pacing {
    /// It is about to wait for so long.
    Delay(Duration),
    /// It has looked for input, or filled the whole screen, as a game does once in each turn.
    Turn,
    /// It has read a clock, or the monitor's retrace.
    Clock,
}

/// What has happened in some time.
#[derive(Default)]
struct Stretch {
    start: Nanos,
    drawing: Nanos,
    delays: Nanos,
    long_delays: Nanos,
    turns: u64,
    has_read_clock: bool,
    /// For each place on the screen, whether it has changed by itself. Most programs never need it.
    has_changed: Vec<bool>,
    /// The highest and the lowest row that has, in hundredths of the screen.
    changed_rows: Option<(usize, usize)>,
    /// A moving thing is drawn and rubbed out. A picture that is calculated is drawn only once.
    has_redrawn: bool,
}

#[derive(Default)]
pub struct PaceJudge {
    pub advice: Option<PaceAdvice>,
    stretch: Stretch,
    last_verdict: Option<PaceAdvice>,
    advised_until: Nanos,
    /// The pixels or the cells, as of the last look.
    picture: Vec<u8>,
    next_look: Nanos,
    echo_ends: Nanos,
    /// When the screen last changed by itself, and how long before it had stood still for that step.
    last_step: Option<(Nanos, Nanos)>,
}

impl PaceJudge {
    #[inline]
    pub fn count_drawing(&mut self, time: Nanos) {
        self.stretch.drawing = self.stretch.drawing.saturating_add(time);
    }

    #[inline]
    pub fn count(&mut self, pacing: Pacing) {
        let stretch = &mut self.stretch;
        match pacing {
            Pacing::Delay(time) => {
                let time = nanos(time);
                stretch.delays = stretch.delays.saturating_add(time);
                if time >= LONG_DELAY {
                    stretch.long_delays = stretch.long_delays.saturating_add(time);
                }
            }
            Pacing::Turn => stretch.turns += 1,
            Pacing::Clock => stretch.has_read_clock = true,
        }
    }

    pub fn count_input(&mut self, now: Nanos) {
        self.echo_ends = now.saturating_add(ECHO);
    }

    /// A program that waits for input has no pace.
    pub fn start_afresh(&mut self, now: Nanos) {
        self.stretch = Stretch { start: now, ..Stretch::default() };
        (self.last_verdict, self.last_step) = (None, None);
        self.advice.take_if(|_| now >= self.advised_until);
    }

    pub fn look(&mut self, screen: &Screen, now: Nanos) {
        if now < self.next_look {
            return;
        }
        self.next_look = now.saturating_add(LOOK);
        self.compare(screen, now);
        if now - self.stretch.start < STRETCH {
            return;
        }

        let verdict = self.verdict(now);
        let is_confirmed = std::mem::replace(&mut self.last_verdict, verdict) == verdict;
        if verdict.is_some() && is_confirmed {
            self.advice = verdict;
            self.advised_until = now.saturating_add(LINGERING);
        } else if now >= self.advised_until {
            self.advice = None;
        }
        self.stretch = Stretch { start: now, ..Stretch::default() };
    }

    fn verdict(&self, now: Nanos) -> Option<PaceAdvice> {
        let Stretch { start, drawing, delays, long_delays, turns, .. } = self.stretch;
        let percent = |part: Nanos| part / ((now - start) / 100);
        // A counter or a blinking line changes too, but in one row.
        let is_moving = self.stretch.has_redrawn
            && self.stretch.changed_rows.is_some_and(|(top, bottom)| bottom - top > 6);
        let is_racing = turns * 1000 * MILLISECOND / (now - start) > TOO_MANY_TURNS_A_SECOND;
        let is_paced_by_delays = delays > 0 && turns > 0;
        // One that stands still for much longer than its last step has come to a menu.
        let takes_slow_steps = self
            .last_step
            .is_some_and(|(time, length)| length >= SLOW_STEP && now - time < 2 * length);

        if self.stretch.has_read_clock {
            None
        } else if is_moving && is_racing && percent(delays) < 10 {
            Some(PaceAdvice::TooFast)
        } else if percent(drawing) >= if is_paced_by_delays { 50 } else { 75 } {
            Some(PaceAdvice::Drawing)
        } else if percent(long_delays) >= 75 || percent(delays) >= 75 && takes_slow_steps {
            Some(PaceAdvice::Delays)
        } else {
            None
        }
    }

    fn compare(&mut self, screen: &Screen, now: Nanos) {
        let (picture, row_length) = snapshot(screen);
        let old = std::mem::replace(&mut self.picture, picture);
        if old.len() != self.picture.len() {
            self.stretch.has_changed.clear();
            self.last_step = Some((now, 0));
            return;
        }
        if now < self.echo_ends || old == self.picture {
            return;
        }

        let stretch = &mut self.stretch;
        stretch.has_changed.resize(old.len(), false);
        let rows = self.picture.chunks(row_length).zip(old.chunks(row_length));
        let rows = rows.zip(stretch.has_changed.chunks_mut(row_length)).enumerate();
        let mut rows_now = None;
        for (y, ((new, old), has_changed)) in rows.filter(|(_, ((new, old), _))| new != old) {
            for ((new, old), has_changed) in new.iter().zip(old).zip(has_changed) {
                stretch.has_redrawn |= new != old && std::mem::replace(has_changed, true);
            }
            let place = 100 * y * row_length / self.picture.len();
            for range in [&mut rows_now, &mut stretch.changed_rows] {
                let (top, bottom) = range.unwrap_or((place, place));
                *range = Some((top.min(place), bottom.max(place)));
            }
        }

        // A title that gives way to a menu changes more than a step does.
        let is_step = rows_now.is_some_and(|(top, bottom)| bottom - top < 50);
        self.last_step = match self.last_step {
            Some((time, _)) if is_step && now - time < ECHO => self.last_step,
            Some((time, _)) if is_step => Some((now, now - time)),
            _ => Some((now, 0)),
        };
    }
}

/// What the screen holds, and how much of that is one row.
fn snapshot(screen: &Screen) -> (Vec<u8>, usize) {
    if screen.graphics.is_some() {
        let frame = screen.frame(Blink::Still).into_owned();
        return (frame.pixels, frame.bounds.width() as usize);
    }
    let cells = screen.text.cells.iter().flatten();
    (cells.flat_map(|cell| [cell.code, cell.attribute]).collect(), 2 * screen.text.cells[0].len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Activity, Output, Typist, World};
    use crate::{Color, Machine, Options, Stop};

    struct Viewer;

    impl World for Viewer {
        fn show(&mut self, _: &Output, _: Activity) -> Result<Duration, Stop> {
            Ok(Duration::from_millis(1))
        }

        fn typist(&self) -> Typist {
            Typist::Keys
        }
    }

    /// All that is advised in 15 seconds of a program that takes this `turn` over and over.
    fn advice(turn: impl Fn(&mut Machine, i32) -> Result<(), Stop>) -> Vec<PaceAdvice> {
        let mut pc = Machine::new(&Options::default(), Box::new(Viewer));
        pc.take_all_keys();
        let mut all = Vec::new();
        for number in 0.. {
            turn(&mut pc, number).and_then(|()| pc.wait(Duration::from_micros(200))).unwrap();
            all.extend(pc.output().pace_advice(1.0));
            if pc.elapsed() > Duration::from_secs(15) {
                break;
            }
        }
        all.dedup();
        all
    }

    fn move_star(pc: &mut Machine, place: i32) -> Result<(), Stop> {
        pc.crt().clr_scr();
        pc.crt().goto_xy(1, 1 + place % 23);
        pc.crt().write('*');
        pc.crt().key_pressed().map(drop)
    }

    #[test]
    fn a_game_that_never_waits_is_too_fast_unless_it_keeps_its_own_time() {
        assert_eq!(advice(move_star), [PaceAdvice::TooFast]);
        assert_eq!(advice(|pc, turn| move_star(pc, turn).and_then(|()| pc.delay(20))), []);
        assert_eq!(
            advice(|pc, turn| move_star(pc, turn).inspect(|()| pc.note_pacing(Pacing::Clock))),
            []
        );
    }

    #[test]
    fn a_menu_or_a_calculation_gets_no_advice_for_polling() {
        assert_eq!(advice(|pc, _| move_star(pc, 0)), []);
        assert_eq!(advice(|pc, _| move_star(pc, 0).and_then(|()| pc.delay(1))), []);

        let count = |pc: &mut Machine, turn| {
            pc.crt().write(format!("\r{turn}"));
            pc.crt().key_pressed().map(drop)
        };
        let paint = |pc: &mut Machine, turn| {
            pc.graph().put_pixel(turn / 480, turn % 480, Color::RED);
            pc.crt().key_pressed().map(drop)
        };
        assert_eq!([advice(count), advice(paint)], [[], []]);
    }

    #[test]
    fn long_delays_hold_a_game_up_and_so_do_many_short_ones() {
        assert_eq!(advice(|pc, _| pc.delay(1000)), [PaceAdvice::Delays]);
        let step_after =
            |turns| advice(|pc, turn| move_star(pc, turn / turns).and_then(|()| pc.delay(1)));
        assert_eq!(step_after(4000), [PaceAdvice::Delays]);
        assert_eq!(step_after(600), []);
    }

    #[test]
    fn drawing_holds_a_game_up_once_it_takes_longer_than_the_delays() {
        // Its 400 rows take about 10 ms.
        let frame = |delay| {
            advice(|pc, turn| {
                pc.graph().set_fill_style(crate::FillStyle::Solid, Color((turn % 11) as u16));
                pc.graph().bar(0, 0, 9, 399);
                pc.crt().key_pressed().and_then(|_| pc.delay(delay))
            })
        };
        assert_eq!([frame(6), frame(30)], [vec![PaceAdvice::Drawing], vec![]]);
    }
}
