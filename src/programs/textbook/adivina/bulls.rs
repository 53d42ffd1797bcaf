//! The rules of the number game, known elsewhere as bulls and cows.

use std::fmt;

/// Four digits. A secret has no digit twice; a player's guess may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number(pub [u8; 4]);

impl Number {
    /// The 5,040 secrets, in rising order.
    pub fn secrets() -> impl Iterator<Item = Self> {
        (0..10_000).map(Self::counter).filter(|n| n.is_secret())
    }

    /// The listing's counter after `count` steps. Its first place has no carry, so it reaches 10.
    pub fn counter(count: u16) -> Self {
        Self([count / 1000, count / 100 % 10, count / 10 % 10, count % 10].map(|d| d as u8))
    }

    pub fn is_secret(self) -> bool {
        (1..4).all(|i| !self.0[..i].contains(&self.0[i]))
    }

    /// The honest answer to `guess` when this is the secret.
    pub fn answer(self, guess: Self) -> Marks {
        let placed = (0..4).filter(|&i| self.0[i] == guess.0[i]).count();
        let present = guess.0.iter().filter(|d| self.0.contains(d)).count();
        Marks { placed, misplaced: present - placed }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// An answer: a `+` for each digit in its place, an `@` for each that belongs in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    pub placed: usize,
    pub misplaced: usize,
}

impl Marks {
    pub const WIN: Self = Self { placed: 4, misplaced: 0 };
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", "+".repeat(self.placed), "@".repeat(self.misplaced))
    }
}
