//! The small sums by which the reader weighs one reading against another.

pub fn is_mostly(answers: impl Iterator<Item = bool>) -> bool {
    answers.map(|yes| if yes { 1 } else { -1 }).sum::<i32>() > 0
}

/// The most frequent of some numbers. Of several as frequent, the one that comes first.
pub fn most_common(numbers: impl Iterator<Item = usize>) -> usize {
    let numbers: Vec<usize> = numbers.collect();
    let mut counts = std::collections::HashMap::new();
    for number in &numbers {
        *counts.entry(number).or_insert(0) += 1;
    }
    numbers.iter().rev().max_by_key(|number| counts[number]).copied().unwrap_or(0)
}

/// The longest step of which all the lengths are multiples, or 0 if they are all 0.
pub fn common_step(lengths: impl Iterator<Item = usize>) -> usize {
    let mut step = 0;
    for mut length in lengths {
        while length > 0 {
            (step, length) = (length, step % length);
        }
        if step == 1 {
            break;
        }
    }
    step
}
