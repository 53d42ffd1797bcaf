//! Plays the speaker's notes as the run goes. The program runs in bursts, a frame apart, so its
//! notes wait in a queue from which the device takes them evenly.

use super::device::Device;
use crate::devices::Wave;
use crate::devices::{Note, Speaker};
use crate::language::Phrases;
use crate::{Speed, Tone};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Sound that is further behind the picture is skipped.
const MAX_LAG: Duration = Duration::from_millis(80);
/// Enough for the queue and the device's own buffer to empty.
const DRAIN_TIME: Duration = Duration::from_millis(200);
const SEARCH_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Player {
    /// It is opened for the first tone, since most programs have none.
    device: Option<Result<Device, String>>,
    queue: Arc<Mutex<Queue>>,
    /// Once a device has been lost: when another was last looked for.
    last_search: Option<Instant>,
}

#[derive(Default)]
struct Queue {
    notes: VecDeque<Note>,
    /// What sounds when there are no more, as while the program waits for a key.
    held: Tone,
    is_paused: bool,
}

impl Player {
    /// Adds what the speaker does in the next `time` of the program's.
    pub fn play(&mut self, speaker: &Speaker, time: Duration, speed: Speed) {
        if self.device.is_none() && speaker.notes(time).any(|note| note.tone != Tone::Silent) {
            self.open_device();
        }
        self.replace_lost_device();
        let Some(Ok(_)) = self.device else { return };

        let mut queue = lock(&self.queue);
        queue.skip_all_but(MAX_LAG);
        for note in speaker.notes(time) {
            queue.add(Note { length: note.length.div_f64(speed.0), ..note });
        }
        queue.held = speaker.tone;
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        lock(&self.queue).is_paused = is_paused;
    }

    /// Lets the last note end. Returns a note for the user if nothing could be played.
    pub fn finish(self, phrases: &Phrases) -> Option<String> {
        match self.device? {
            _ if self.last_search.is_some() => Some(phrases.sound_was_lost.into()),
            Ok(_device) => {
                let mut queue = lock(&self.queue);
                queue.held = Tone::Silent;
                queue.skip_all_but(MAX_LAG);
                drop(queue);
                std::thread::sleep(DRAIN_TIME);
                None
            }
            Err(cause) => Some((phrases.no_sound_device)(&cause)),
        }
    }

    fn replace_lost_device(&mut self) {
        let is_due = match &self.device {
            Some(Ok(device)) => device.is_lost(),
            _ => self.last_search.is_some_and(|time| time.elapsed() > SEARCH_PAUSE),
        };
        if is_due {
            self.open_device();
            self.last_search = Some(Instant::now());
        }
    }

    fn open_device(&mut self) {
        let queue = self.queue.clone();
        let device = Device::open(|rate| {
            let mut wave = Wave::new(rate);
            let sample_time = Duration::from_secs(1) / rate.max(1);
            move |samples: &mut [i16]| {
                let mut queue = lock(&queue);
                samples.fill_with(|| wave.sample(queue.take(sample_time)));
            }
        });
        self.device = Some(device.map_err(|error| error.to_string()));
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    fn add(&mut self, note: Note) {
        match self.notes.back_mut() {
            Some(last) if last.tone == note.tone => last.length += note.length,
            _ if note.length.is_zero() => {}
            _ => self.notes.push_back(note),
        }
    }

    /// The tone for the next `time`.
    fn take(&mut self, time: Duration) -> Tone {
        if self.is_paused {
            return Tone::Silent;
        }
        let tone = self.notes.front().map_or(self.held, |note| note.tone);
        self.skip(time);
        tone
    }

    fn skip_all_but(&mut self, time: Duration) {
        let queued: Duration = self.notes.iter().map(|note| note.length).sum();
        self.skip(queued.saturating_sub(time));
    }

    fn skip(&mut self, mut time: Duration) {
        while let Some(first) = self.notes.front_mut() {
            if first.length > time {
                first.length -= time;
                return;
            }
            time -= first.length;
            self.notes.pop_front();
        }
    }
}
