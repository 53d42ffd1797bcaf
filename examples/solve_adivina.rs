//! Computes the table behind `adivina --strategy best`:
//!
//! `cargo run --release --example solve_adivina > src/programs/textbook/adivina/best.txt`
//!
//! At each position it tries the most informative guesses with a greedy plan after them, and
//! searches on from the best of those, by branch and bound.

#[path = "../src/programs/textbook/adivina/bulls.rs"]
mod bulls;

use bulls::{Marks, Number};
use std::collections::{HashMap, HashSet};

/// An index into the secrets.
type Id = u16;

const MAX_TURNS: usize = 7;
/// Guesses tried greedily at each position, and how many of them are searched in full.
const BREADTH: usize = 150;
const FINALISTS: usize = 5;
/// Answers are numbered `placed * 5 + misplaced`.
const ANSWERS: usize = 21;
const WIN: usize = Marks::WIN.placed * 5;
/// Answers that do not end the game.
const BRANCHES: usize = 13;

struct Solver {
    secrets: Vec<Number>,
    /// By guess, then by secret.
    answers: Vec<Vec<u8>>,
    solved: HashMap<(Vec<Id>, usize, Effort), Option<Plan>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Effort {
    Greedy,
    Full,
}

#[derive(Clone, Copy)]
struct Plan {
    guess: Id,
    /// Guesses needed, summed over the secrets that still fit.
    total: usize,
}

/// No plan for `count` secrets needs fewer guesses: one is found at once, 13 next, and so on.
fn lower_bound(count: usize) -> usize {
    let (mut left, mut found, mut total) = (count, 1, 0);
    while left > 0 {
        total += left;
        left = left.saturating_sub(found);
        found *= BRANCHES;
    }
    total
}

impl Solver {
    /// What still fits after each answer to `guess` but the winning one.
    fn split(&self, fitting: &[Id], guess: Id) -> Vec<Vec<Id>> {
        let mut parts = vec![Vec::new(); ANSWERS];
        for &secret in fitting {
            parts[self.answers[guess as usize][secret as usize] as usize].push(secret);
        }
        parts.truncate(WIN);
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// How many of `fitting` give each answer to `guess`.
    fn sizes(&self, fitting: &[Id], guess: Id) -> [u16; ANSWERS] {
        let (answers, mut sizes) = (&self.answers[guess as usize], [0; ANSWERS]);
        fitting.iter().for_each(|&secret| sizes[answers[secret as usize] as usize] += 1);
        sizes
    }

    /// Equal for guesses that are mirror images: how alike the secrets behind each answer are.
    fn signature(&self, fitting: &[Id], guess: Id) -> [u32; ANSWERS] {
        let mut counts = [[0u32; 40]; ANSWERS];
        for &secret in fitting {
            let counts = &mut counts[self.answers[guess as usize][secret as usize] as usize];
            (0..4).for_each(|place| {
                counts[place * 10 + self.secrets[secret as usize].0[place] as usize] += 1
            });
        }
        counts.map(|counts| counts.iter().map(|n| n * (n + 1000)).sum())
    }

    /// The guesses worth trying, most informative first, each with a lower bound on its total.
    fn promising(&self, fitting: &[Id], breadth: usize) -> Vec<Plan> {
        let plan = |guess| {
            let rest =
                self.sizes(fitting, guess).into_iter().take(WIN).map(|n| lower_bound(n.into()));
            Plan { guess, total: fitting.len() + rest.sum::<usize>() }
        };
        // A guess that cannot win needs two guesses a secret, so one that can and needs no more will do.
        let fitting_best = fitting.iter().map(|&guess| plan(guess)).min_by_key(|plan| plan.total);
        if let Some(plan) = fitting_best.filter(|plan| plan.total <= 2 * fitting.len()) {
            return vec![plan];
        }
        let weights: Vec<f32> =
            (0..=fitting.len()).map(|n| n as f32 * (n as f32).ln_1p()).collect();
        let spread = |guess| {
            self.sizes(fitting, guess)[..WIN].iter().map(|&n| weights[n as usize]).sum::<f32>()
        };
        let mut ranked: Vec<(u32, Id)> =
            (0..self.secrets.len() as Id).map(|guess| (spread(guess).to_bits(), guess)).collect();
        ranked.sort_unstable();
        let mut seen = HashSet::new();
        let distinct = ranked
            .into_iter()
            .map(|(_, guess)| guess)
            .filter(|&guess| seen.insert(self.signature(fitting, guess)));
        distinct.take(breadth).map(plan).collect()
    }

    /// The real total of a plan that so far has a lower bound, if it is under `to_beat`.
    fn follow(
        &mut self,
        fitting: &[Id],
        mut plan: Plan,
        turns: usize,
        effort: Effort,
        to_beat: usize,
    ) -> Option<Plan> {
        for part in self.split(fitting, plan.guess) {
            (plan.total < to_beat).then_some(())?;
            plan.total += self.solve(&part, turns - 1, effort)?.total - lower_bound(part.len());
        }
        (plan.total < to_beat).then_some(plan)
    }

    /// The cheapest plan found that ends within `turns`.
    fn solve(&mut self, fitting: &[Id], turns: usize, effort: Effort) -> Option<Plan> {
        if fitting.len() <= 2 || turns <= 1 {
            let plan = Plan { guess: fitting[0], total: lower_bound(fitting.len()) };
            return (fitting.len() <= turns).then_some(plan);
        }
        let position = (fitting.to_vec(), turns, effort);
        if let Some(&known) = self.solved.get(&position) {
            return known;
        }
        let mut plans = self.promising(fitting, if effort == Effort::Full { BREADTH } else { 1 });
        if plans.len() > FINALISTS {
            // With turns to spare, so that the greedy plan's depth does not hide a good guess.
            let mut least = usize::MAX;
            plans.sort_by_cached_key(|&plan| {
                let total = self.follow(
                    fitting,
                    plan,
                    2 * MAX_TURNS,
                    Effort::Greedy,
                    least.saturating_add(fitting.len() / 8),
                );
                let total = total.map_or(usize::MAX, |plan| plan.total);
                least = least.min(total);
                total
            });
        }
        let mut best: Option<Plan> = None;
        for (tried, plan) in plans.into_iter().enumerate() {
            if tried < FINALISTS || best.is_none() {
                best = self
                    .follow(
                        fitting,
                        plan,
                        turns,
                        effort,
                        best.map_or(usize::MAX, |best| best.total),
                    )
                    .or(best);
            }
        }
        self.solved.insert(position, best);
        best
    }

    /// Prints the positions where the plan differs from guessing the first number that fits.
    fn print(&mut self, fitting: &[Id], turns: usize, history: &str) -> usize {
        let plan = self.solve(fitting, turns, Effort::Full).expect("a plan within the turn limit");
        let guess = self.secrets[plan.guess as usize];
        if plan.guess != fitting[0] {
            println!("{history}={guess}");
        }
        for part in self.split(fitting, plan.guess) {
            let answer = self.secrets[part[0] as usize].answer(guess);
            self.print(&part, turns - 1, &format!("{history}{answer},"));
        }
        plan.total
    }
}

fn main() {
    let secrets: Vec<Number> = Number::secrets().collect();
    let numbered = |marks: Marks| (marks.placed * 5 + marks.misplaced) as u8;
    let row = |&guess| secrets.iter().map(|secret| numbered(secret.answer(guess))).collect();
    let answers = secrets.iter().map(row).collect();
    let all: Vec<Id> = (0..secrets.len() as Id).collect();
    let mut solver = Solver { secrets, answers, solved: HashMap::new() };
    println!("# Made by examples/solve_adivina.rs. A line is: the answers so far=the next guess");
    eprintln!("{} guesses over all secrets", solver.print(&all, MAX_TURNS, ""));
}
