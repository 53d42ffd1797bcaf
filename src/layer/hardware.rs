//! The parts of the PC that meet the world: how time passes for them, and how input reaches them.

use crate::clock::{Clock, Nanos, nanos, usual_cycles};
use crate::devices::{KeyMode, Keyboard, Mouse, Speaker, Tone};
use crate::pace_advice::PaceJudge;
use crate::video::{Adapter, Mode, Screen};
use crate::world::{Activity, Caption, Event, Output, ScriptLine, Typist, World};
use crate::{Input, InputState, Key, Language, Stop};
use std::time::Duration;

/// How often a wait that ends on a key looks for one.
const KEY_CHECK: Duration = Duration::from_millis(10);

pub struct Hardware {
    pub screen: Screen,
    pub caption: Caption,
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    speaker: Speaker,
    pub pace_judge: PaceJudge,
    pub world: Box<dyn World>,
    pub language: Language,
    has_display: bool,
    pub is_paused: bool,
    pub lag: Duration,
    /// Whether the world knows that input is being waited for.
    has_asked: bool,
    /// Emulated time that has passed, and that the world has not been told of.
    saved_up: Nanos,
    /// How much of that the world allows.
    allowance: Nanos,
}

impl Hardware {
    pub fn new(adapter: Adapter, language: Language, world: Box<dyn World>) -> Self {
        Self {
            screen: Screen::new(adapter),
            caption: Caption::default(),
            clock: Clock::default(),
            keyboard: Keyboard::default(),
            mouse: Mouse::default(),
            speaker: Speaker::default(),
            pace_judge: PaceJudge::default(),
            has_display: world.has_display(),
            world,
            language,
            is_paused: false,
            lag: Duration::ZERO,
            has_asked: false,
            saved_up: 0,
            allowance: 0,
        }
    }

    /// Lets `time` pass, and that of the drawing before it. A wait of no time at all is a request
    /// to be shown, so it always reaches the world.
    #[inline]
    pub fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        let drawing = self.clock.take_drawing_time();
        self.pace_judge.count_drawing(drawing);
        self.saved_up += self.clock.advance(drawing.saturating_add(nanos(time)));

        if time.is_zero() || self.saved_up >= self.allowance {
            if self.keyboard.mode == KeyMode::All && self.has_display {
                self.pace_judge.look(&self.screen, self.clock.elapsed);
            }
            let saved_up = std::mem::take(&mut self.saved_up);
            let shown = self.show(Activity::Running(Duration::from_nanos(saved_up)));
            self.speaker.forget_earlier_tones();
            shown?;
        }
        self.clock.check_limit()
    }

    /// The drawing before it is done to the old tone.
    pub fn set_speaker(&mut self, tone: Tone) {
        let drawing = self.clock.take_drawing_time();
        self.saved_up += self.clock.advance(drawing);
        self.speaker.set(tone, Duration::from_nanos(self.saved_up));
    }

    /// Lets `time` pass, or less if input comes. Says whether there is any.
    pub fn wait_for_input(&mut self, mut time: Duration) -> Result<bool, Stop> {
        loop {
            let slice = time.min(KEY_CHECK);
            self.wait(slice)?;
            time -= slice;

            if self.keyboard.script.keys.is_empty() && self.read_script_line()? {
                self.keyboard.type_out_line();
            }
            let has_input = self.keyboard.has_typed_key() || !self.keyboard.script.keys.is_empty();
            if has_input || time.is_zero() {
                return Ok(has_input);
            }
        }
    }

    /// Waits for a script's line or a key, whichever comes first.
    pub fn read_input(&mut self) -> Result<Input, Stop> {
        self.ask()?;
        self.has_asked = false;
        if let Some(key) = self.keyboard.script.keys.pop_front() {
            return Ok(Input::Key(key));
        }

        loop {
            self.clock.check_limit()?;
            if self.read_script_line()? {
                return Ok(Input::Line(self.keyboard.script.clean_line()));
            }
            if let Some(key) = self.take_typed_key() {
                self.keyboard.script.gave_last_input = false;
                return Ok(Input::Key(key));
            }
            if self.keyboard.script.has_ended && self.world.typist() != Typist::Keys {
                return Err(self.script_ran_out());
            }
            self.idle()?;
        }
    }

    /// Tells the world, once for each input, that the program is about to wait for it.
    pub fn ask(&mut self) -> Result<(), Stop> {
        if self.keyboard.script.keys.is_empty() && !std::mem::replace(&mut self.has_asked, true) {
            self.show(Activity::Asking { is_typed_ahead: self.keyboard.has_typed_key() })?;
        }
        Ok(())
    }

    pub fn input_state(&mut self) -> Result<InputState, Stop> {
        if !self.keyboard.script.keys.is_empty()
            || self.peek_script_line()?
            || self.keyboard.has_typed_key()
        {
            return Ok(InputState::Ready);
        }

        let script = &self.keyboard.script;
        Ok(match (script.has_ended, self.world.typist()) {
            (false, _) => InputState::Later,
            (true, Typist::Keys) if script.lines_read == 0 => InputState::Later,
            (true, Typist::Keys) => InputState::OnlyTyped,
            (true, _) => InputState::Never,
        })
    }

    /// Lets a moment of real time pass, in which input may come.
    pub fn idle(&mut self) -> Result<(), Stop> {
        self.pace_judge.start_afresh(self.clock.elapsed);
        let waited = self.visit_world(|world, output| world.idle(output))?;
        self.clock.advance(nanos(waited));
        self.clock.check_limit()
    }

    /// The script's next press or release. Its keys can still be read as characters afterwards.
    pub fn next_scan_code_of_script(&mut self) -> Result<Option<u8>, Stop> {
        if self.keyboard.script.scan_codes.is_empty() && self.read_script_line()? {
            self.keyboard.press_out_line();
        }
        Ok(self.keyboard.script.scan_codes.pop_front())
    }

    pub fn take_typed_key(&mut self) -> Option<Key> {
        self.keyboard.take_typed_key(self.watch())
    }

    pub fn watch(&self) -> Duration {
        self.world.watch().unwrap_or(Duration::from_nanos(self.clock.elapsed))
    }

    pub fn show(&mut self, activity: Activity) -> Result<(), Stop> {
        self.allowance = nanos(self.visit_world(|world, output| world.show(output, activity))?);
        Ok(())
    }

    pub fn output(&self) -> Output<'_> {
        Output {
            screen: &self.screen,
            speaker: &self.speaker,
            caption: &self.caption,
            key_mode: self.keyboard.mode,
            pc_speed: self.clock.speed,
            pace_advice: self.pace_judge.advice,
        }
    }

    /// For showing the one to the other, with any speaker.
    pub fn world_and_output<'a>(
        &'a mut self,
        speaker: &'a Speaker,
    ) -> (&'a mut dyn World, Output<'a>) {
        let Self { world, screen, caption, keyboard, clock, pace_judge, .. } = self;
        let (key_mode, pc_speed, pace_advice) = (keyboard.mode, clock.speed, pace_judge.advice);
        (world.as_mut(), Output { screen, speaker, caption, key_mode, pc_speed, pace_advice })
    }

    /// Lets the world see the PC, and then hands its events to the devices.
    fn visit_world(
        &mut self,
        visit: impl FnOnce(&mut dyn World, &Output) -> Result<Duration, Stop>,
    ) -> Result<Duration, Stop> {
        let speaker = std::mem::take(&mut self.speaker);
        let (world, output) = self.world_and_output(&speaker);
        let time = visit(world, &output);
        self.speaker = speaker;
        let time = time?;

        self.is_paused = self.world.is_paused();

        while let Some(event) = self.world.next_event() {
            self.deliver(event)?;
        }
        Ok(time)
    }

    fn deliver(&mut self, event: Event) -> Result<(), Stop> {
        let takes_all_keys = self.keyboard.mode == KeyMode::All;
        if let Event::Pressed(_) | Event::Pasted(_) | Event::Scan(_) | Event::Mouse(_) = event {
            self.pace_judge.count_input(self.clock.elapsed);
        }
        match event {
            Event::Pressed(Key::Control('C')) => return Err(Stop::Interrupted),
            Event::Pressed(Key::Esc) if !takes_all_keys => return Err(Stop::Quit),
            Event::Pressed(key) | Event::Pasted(key) if !takes_all_keys && !key.is_ordinary() => {}
            Event::Pressed(key) => self.keyboard.press(key),
            Event::Pasted(key) => self.keyboard.paste(key),
            Event::Scan(code) => self.keyboard.send(code),
            Event::PcSpeed(speed) => self.clock.speed = speed,
            Event::TurnPcSpeed(turn) => {
                let mode = self.screen.graphics.as_ref().map(|frame| frame.mode);
                let usual = usual_cycles(mode.map_or(Adapter::Vga, Mode::adapter));
                self.clock.speed = self.clock.speed.turned(turn, usual);
            }
            Event::Lag(lag) => self.lag = lag,
            Event::Mouse(event) => {
                self.mouse.report(event);
                if let Some(pointer) = &mut self.screen.pointer {
                    *pointer = event.place;
                }
            }
        }
        Ok(())
    }

    /// Moves on to the script's next line, and says whether there was one.
    fn read_script_line(&mut self) -> Result<bool, Stop> {
        let has_line = self.peek_script_line()?;
        self.keyboard.script.accept_next_line();
        Ok(has_line)
    }

    /// Whether the script's next line has come.
    fn peek_script_line(&mut self) -> Result<bool, Stop> {
        let script = &mut self.keyboard.script;
        if !script.has_ended && script.next_line.is_none() {
            match self.world.next_line()? {
                ScriptLine::Ready(line) => script.next_line = Some(line),
                ScriptLine::NotYet => {}
                ScriptLine::Ended => script.has_ended = true,
            }
        }
        Ok(script.next_line.is_some())
    }

    pub fn script_ran_out(&self) -> Stop {
        let line = self.keyboard.script.lines_read + 1;
        let hint = &self.caption.hint;
        let wanted = if hint.is_empty() { String::new() } else { format!(" ({hint})") };
        Stop::Error((self.language.phrases().script_ran_out)(line, &wanted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;
    use std::rc::Rc;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// Counts its visits, and presses Enter once a tenth of a second has passed.
    struct Visitor {
        visits: Rc<Cell<u32>>,
        time: Duration,
        key: Option<Key>,
    }

    impl World for Visitor {
        fn show(&mut self, _: &Output, activity: Activity) -> Result<Duration, Stop> {
            if let Activity::Running(time) = activity {
                self.time += time;
            }
            self.visits.set(self.visits.get() + 1);
            Ok(MILLISECOND)
        }

        fn next_event(&mut self) -> Option<Event> {
            self.key.take_if(|_| self.time >= 100 * MILLISECOND).map(Event::Pressed)
        }

        fn typist(&self) -> Typist {
            Typist::Keys
        }

        fn watch(&self) -> Option<Duration> {
            Some(self.time)
        }
    }

    fn hardware() -> (Hardware, Rc<Cell<u32>>) {
        let visits = Rc::new(Cell::new(0));
        let world = Visitor { visits: visits.clone(), time: Duration::ZERO, key: Some(Key::Enter) };
        (Hardware::new(Adapter::Vga, Language::English, Box::new(world)), visits)
    }

    #[test]
    fn short_waits_are_saved_up_and_none_is_lost() {
        let (mut hardware, visits) = hardware();
        for _ in 0..5000 {
            hardware.wait(Duration::from_micros(10)).unwrap();
        }
        assert_eq!(visits.get(), 50);

        hardware.wait(Duration::ZERO).unwrap();
        assert_eq!(
            [Duration::from_nanos(hardware.clock.elapsed), hardware.watch()],
            [50 * MILLISECOND; 2]
        );
    }

    #[test]
    fn a_game_keeps_15_typed_keys_and_all_of_a_paste() {
        let (mut hardware, _) = hardware();
        hardware.keyboard.mode = KeyMode::All;
        for _ in 0..40 {
            hardware.keyboard.press(Key::Left);
        }
        for _ in 0..40 {
            hardware.keyboard.paste(Key::Char('x'));
        }
        assert_eq!(std::iter::from_fn(|| hardware.take_typed_key()).count(), 15 + 40);
    }

    #[test]
    fn a_wait_for_input_ends_on_a_key() {
        let (mut hardware, _) = hardware();
        assert_eq!(hardware.wait_for_input(60 * MILLISECOND), Ok(false));
        assert_eq!(hardware.wait_for_input(9000 * MILLISECOND), Ok(true));
        assert_eq!(Duration::from_nanos(hardware.clock.elapsed), 100 * MILLISECOND);
    }
}
