//! The machine's side of the number game: what still fits, and what to guess next.

use super::bulls::{Marks, Number};
use retrobgi::TurboRng;

/// The positions where the best guess is not the first number that fits.
const BEST: &str = include_str!("best.txt");

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// The lowest number that fits, as in the listing
    First,
    /// Any number that fits
    Random,
    /// The fewest guesses on average
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// From 1.
    pub number: usize,
    pub guess: Number,
    pub answer: Marks,
    /// How many numbers fit all the answers up to this one.
    pub fitting: usize,
}

impl Turn {
    fn allows(&self, secret: Number) -> bool {
        secret.answer(self.guess) == self.answer
    }
}

#[derive(Clone)]
pub struct Guesser {
    strategy: Strategy,
    pub history: Vec<Turn>,
    fitting: Vec<Number>,
}

impl Guesser {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, history: Vec::new(), fitting: Number::secrets().collect() }
    }

    /// `None` when no number fits the answers.
    pub fn guess(&self, rng: &mut TurboRng) -> Option<Number> {
        let first = *self.fitting.first()?;
        match self.strategy {
            Strategy::First => Some(first),
            Strategy::Random => rng.pick(&self.fitting),
            Strategy::Best => Some(self.look_up().unwrap_or(first)),
        }
    }

    fn look_up(&self) -> Option<Number> {
        let position: String =
            self.history.iter().map(|turn| format!("{},", turn.answer)).collect();
        let guess =
            BEST.lines().find_map(|line| line.strip_prefix(&position)?.strip_prefix('='))?;
        guess.parse().ok().map(Number::counter)
    }

    pub fn learn(&mut self, guess: Number, answer: Marks) {
        let turn = Turn { number: self.history.len() + 1, guess, answer, fitting: 0 };
        self.fitting.retain(|&secret| turn.allows(secret));
        self.history.push(Turn { fitting: self.fitting.len(), ..turn });
    }

    pub fn was_lied_to(&self) -> bool {
        self.fitting.is_empty()
    }

    /// After a lie: turns that cannot all be true, though they could without any one of them.
    pub fn contradiction(&self) -> Vec<Turn> {
        let mut needed = self.history.clone();
        for spared in &self.history {
            let others: Vec<Turn> = needed.iter().filter(|&turn| turn != spared).copied().collect();
            if !Number::secrets().any(|secret| others.iter().all(|turn| turn.allows(secret))) {
                needed = others;
            }
        }
        needed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The total and the most guesses over all secrets, answered honestly.
    fn play_all(strategy: Strategy) -> (usize, usize) {
        let fresh = Guesser::new(strategy);
        let mut rng = TurboRng::new(1);
        let turns = |secret: Number| {
            let mut guesser = fresh.clone();
            while guesser.history.last().is_none_or(|turn| turn.answer != Marks::WIN) {
                let guess = guesser.guess(&mut rng).expect("an honest player is no cheat");
                guesser.learn(guess, secret.answer(guess));
            }
            assert_eq!(guesser.fitting, [secret]);
            guesser.history.len()
        };
        let turns: Vec<usize> = Number::secrets().map(turns).collect();
        assert_eq!(turns.len(), 5040);
        (turns.iter().sum(), turns.into_iter().max().unwrap())
    }

    #[test]
    fn first_plays_as_the_listing() {
        assert_eq!(play_all(Strategy::First), (28_024, 9));
    }

    #[test]
    fn random_is_stronger_than_first() {
        assert!(play_all(Strategy::Random).0 < 28_024);
    }

    #[test]
    fn best_reaches_tanakas_optimum() {
        assert_eq!(play_all(Strategy::Best), (26_274, 7));
    }

    #[test]
    fn a_contradiction_leaves_out_the_innocent_turns() {
        let mut guesser = Guesser::new(Strategy::First);
        for (guess, placed) in [(123, 0), (4890, 1), (4567, 0), (8901, 1)] {
            guesser.learn(Number::counter(guess), Marks { placed, misplaced: 0 });
        }

        assert!(guesser.was_lied_to());
        let turns = guesser.contradiction();
        let fits =
            |turns: &[Turn]| Number::secrets().any(|s| turns.iter().all(|turn| turn.allows(s)));
        assert!(turns.len() < 4 && !fits(&turns));
        assert!((0..turns.len()).all(|i| fits(&[&turns[..i], &turns[i + 1..]].concat())));
    }
}
