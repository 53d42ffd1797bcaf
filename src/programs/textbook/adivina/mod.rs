//! ADIVINA_NUMEROS: the player and the machine each try to guess the other's four digits.

mod bulls;
mod field;
mod guesser;
mod panel;

pub use guesser::Strategy;

use crate::language::translate;
use bulls::{Marks, Number};
use guesser::{Guesser, Turn};
use retrobgi::{Color, Crt, Language, Machine, Stop, TurboRng};
use std::time::Duration;

/// The recorded pace of the counter: 2,200 numbers a second.
const COUNTER_STEP: Duration = Duration::from_micros(455);
/// Where the listing's counter stops when nothing fits: the first four distinct places past 9999.
const OVERFLOW: Number = Number([10, 0, 1, 2]);
const TIRADAS: i32 = 10;
const CHEATED: Stop = Stop::Halt(1);

pub fn run(pc: &mut Machine, strategy: Strategy) -> Result<(), Stop> {
    panel::show(pc, &[]);
    pc.crt().write("CUAL ES TU NOMBRE : ");
    pc.hint(translate!(pc.language(), TypeName));
    let nombre: String = pc.crt().read_ln()?.chars().take(15).collect();
    dibuja(&mut pc.crt(), &nombre);
    let numero_maquina = genera(pc.rng());
    let mut guesser = Guesser::new(strategy);
    let mut turn = 0;
    let (ending, outcome) = loop {
        turn += 1;
        let row = 6 + turn.min(TIRADAS);
        if turn > TIRADAS {
            for x in [7, 36] {
                write_at(&mut pc.crt(), x, row, " ".repeat(10));
            }
        }
        let gana_humano = pregunta_y_responde(pc, row, &nombre, numero_maquina)?;
        let gana_maquina = adivina(pc, row, &mut guesser)?;
        match (gana_humano, gana_maquina) {
            (true, true) => {
                break (
                    format!("ESTO ES UN EMPATE...BUEN JUEGO {nombre} !!"),
                    translate!(pc.language(), ADraw),
                );
            }
            (true, false) => {
                break (
                    format!(" ME VENCISTE...BRAVO {nombre} !!"),
                    translate!(pc.language(), YouWon),
                );
            }
            (false, true) => {
                break (
                    format!(" FUISTE UN BUEN RIVAL...{nombre}"),
                    translate!(pc.language(), MachineWon),
                );
            }
            (false, false) => {}
        }
    };

    write_at(&mut pc.crt(), 16, 20, ending);
    pc.hint(&translate!(pc.language(), GameOver, outcome, turn));
    Ok(())
}

fn write_at(crt: &mut Crt, x: i32, y: i32, text: impl std::fmt::Display) {
    crt.goto_xy(x, y);
    crt.write(text);
}

fn dibuja(crt: &mut Crt, nombre: &str) {
    crt.clr_scr();
    crt.text_color(Color::WHITE);
    write_at(crt, 23, 1, "JUEGO DE NUMEROS");
    crt.text_color(Color::LIGHT_GREEN);
    write_at(crt, 3, 4, format!("JUGADOR : {nombre}"));
    write_at(crt, 32, 4, "MAQUINA");
    crt.text_color(Color::YELLOW);

    for y in 3..=17 {
        let posts = match y {
            3 => "╔╦╗",
            5 => "╠╬╣",
            17 => "╚╩╝",
            _ => "║║║",
        };

        if matches!(y, 3 | 5 | 17) {
            write_at(crt, 1, y, "═".repeat(60));
        }

        for (x, post) in [1, 30, 60].into_iter().zip(posts.chars()) {
            write_at(crt, x, y, post);
        }
    }

    crt.text_color(Color::LIGHT_GRAY);
    for turn in 1..=9 {
        for x in [3, 32] {
            write_at(crt, x, 6 + turn, format!("{turn}.- "));
        }
    }
}

fn genera(rng: &mut TurboRng) -> Number {
    loop {
        let number = Number([(); 4].map(|()| rng.below(10) as u8));
        if number.is_secret() {
            return number;
        }
    }
}

/// The player's guess. Says whether it won.
fn pregunta_y_responde(
    pc: &mut Machine,
    row: i32,
    nombre: &str,
    secret: Number,
) -> Result<bool, Stop> {
    pc.hint(translate!(pc.language(), TypeGuess));
    let mut crt = pc.crt();
    write_at(&mut crt, 22, 20, format!("ES EL TURNO DE {nombre}"));
    crt.goto_xy(7, row);
    let digits = field::GUESS.read(pc)?.into_bytes();
    let answer = secret.answer(Number(std::array::from_fn(|i| digits[i] - b'0')));
    pc.crt().write(format!(" {answer}"));
    Ok(answer == Marks::WIN)
}

/// The machine's guess. Says whether it won.
fn adivina(pc: &mut Machine, row: i32, guesser: &mut Guesser) -> Result<bool, Stop> {
    write_at(&mut pc.crt(), 22, 20, "AHORA ME TOCA A MI ");
    let guess = guesser.guess(pc.rng());
    genera_posibilidad(pc, row, guess.unwrap_or(OVERFLOW))?;
    let Some(guess) = guess else { return Err(tramposo(pc, guesser)) };
    pc.hint(translate!(pc.language(), TypeAnswer));
    pc.crt().goto_xy(42, row);

    let marks = field::MARKS.read(pc)?;
    let answer =
        Marks { placed: marks.matches('+').count(), misplaced: marks.matches('@').count() };
    guesser.learn(guess, answer);
    panel::show(pc, &guesser.history);

    // `best` may try a number that it knows is wrong, so even "you win" can be a lie.
    if answer == Marks::WIN && guesser.was_lied_to() {
        return Err(tramposo(pc, guesser));
    }
    Ok(answer == Marks::WIN)
}

/// Spins the counter from 0001 up to `number`.
fn genera_posibilidad(pc: &mut Machine, row: i32, number: Number) -> Result<(), Stop> {
    pc.hint(translate!(pc.language(), Thinking));
    for shown in (1..).map(Number::counter) {
        write_at(&mut pc.crt(), 36, row, shown);
        pc.wait(COUNTER_STEP)?;
        if shown == number {
            break;
        }
    }

    while pc.crt().typed_key().is_some() {}
    Ok(())
}

fn tramposo(pc: &mut Machine, guesser: &Guesser) -> Stop {
    write_at(&mut pc.crt(), 20, 20, "AQUI VIENE TU MENSAJE");
    let turns = clashing_turns(guesser, pc.language());
    pc.note(translate!(pc.language(), Cheating, turns));
    pc.hint(&translate!(pc.language(), AnswersClash, turns));
    CHEATED
}

fn clashing_turns(guesser: &Guesser, language: Language) -> String {
    let describe = |Turn { number, guess, answer, .. }| {
        let marks = Some(answer.to_string()).filter(|marks| !marks.is_empty());
        format!(
            "{} {number}, {guess}: {}",
            translate!(language, Turn),
            marks.as_deref().unwrap_or(translate!(language, NoMarks))
        )
    };
    guesser.contradiction().into_iter().map(describe).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{attributes_in_hex, reference};
    use retrobgi::Mode;

    #[test]
    fn the_recorded_games_match_in_characters_attributes_and_exit_code() {
        let games = reference("adivina/games.tsv");
        assert_eq!(games.lines().count(), 1 + 9);
        for game in games.lines().skip(1) {
            let [name, seed, secret, code] = game.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{game}")
            };

            let file = |kind| reference(&format!("adivina/{name}.{kind}"));
            let seed = seed.parse().unwrap();
            assert_eq!(genera(&mut TurboRng::new(seed)).to_string(), secret);
            let mut pc = Machine::headless(Mode::VgaHi, seed, file("input"));
            let ending = run(&mut pc, Strategy::First);
            assert_eq!(
                ending.map_or_else(|stop| stop.exit_code(), |()| 0).to_string(),
                code,
                "{name}"
            );
            assert_eq!(pc.crt().screen_text(), file("screen"), "{name}");

            let hex = attributes_in_hex(&mut pc);
            assert_eq!(hex, file("attr").replace('\n', ""), "{name}");
        }
    }

    #[test]
    fn the_panel_counts_the_numbers_that_still_fit() {
        let mut pc =
            Machine::headless(Mode::VgaHi, 4, reference("adivina/cheat.input")).with_panel();
        assert_eq!(run(&mut pc, Strategy::First), Err(CHEATED));

        // Four different digits out of ten, then out of the six that are left, then out of two.
        let counts = [
            format!("at first {}", 10 * 9 * 8 * 7),
            format!("0123 {}", 6 * 5 * 4 * 3),
            "4567 0".into(),
        ];
        assert_eq!(crate::programs::panels::plain(pc.panel())[9..], counts);
    }

    /// A script that guesses 0000, and answers the machine's guesses as `answer` says.
    fn play(
        strategy: Strategy,
        seed: u32,
        mut answer: impl FnMut(&Guesser, Number) -> Marks,
    ) -> Result<(), Stop> {
        let mut rng = TurboRng::new(seed);
        let mut guesser = Guesser::new(strategy);
        genera(&mut rng);
        let mut script = String::from("ana\n0000\n");
        while let Some(guess) = guesser.guess(&mut rng) {
            let marks = answer(&guesser, guess);
            script += &format!("{marks}\n0000\n");
            guesser.learn(guess, marks);
            if marks == Marks::WIN {
                break;
            }
        }
        run(&mut Machine::headless(Mode::VgaHi, seed, script), strategy)
    }

    #[test]
    fn every_strategy_catches_a_cheat() {
        for strategy in [Strategy::First, Strategy::Random, Strategy::Best] {
            assert_eq!(play(strategy, 1, |_, _| Marks { placed: 0, misplaced: 0 }), Err(CHEATED));
        }
    }

    #[test]
    fn conceding_a_guess_that_cannot_be_right_is_cheating() {
        let mut caught = 0;
        for secret in Number::secrets().step_by(250) {
            let mut lied = false;
            let ending = play(Strategy::Best, 1, |guesser, guess| {
                let mut conceded = guesser.clone();
                conceded.learn(guess, Marks::WIN);
                lied = conceded.was_lied_to();
                if lied { Marks::WIN } else { secret.answer(guess) }
            });
            assert_eq!(ending, if lied { Err(CHEATED) } else { Ok(()) });
            caught += usize::from(lied);
        }
        assert!(caught > 0);
    }

    #[test]
    fn a_game_past_ten_turns_reuses_the_last_row() {
        // With this seed and these answers `random` needs ten guesses, and the tenth is denied.
        let answers = ["@@", "@@", "+@", "@@", "+@", "+@", "", "+++", "+++", "++@"];
        let guesses = answers.map(|answer| format!("0123\n{answer}\n")).concat();
        let mut pc = Machine::headless(Mode::VgaHi, 169, format!("ana\n{guesses}"));
        assert!(
            matches!(run(&mut pc, Strategy::Random), Err(Stop::Error(cause)) if cause.contains("line 22"))
        );

        let screen = pc.crt().screen_text();
        let rows: Vec<&str> = screen.lines().collect();
        assert!(
            rows[14].starts_with("║ 9.- 0123") && rows[16].starts_with("╚═══════════"),
            "{screen}"
        );
        assert_eq!(rows[15], format!("║{:28}║{:29}║", "", ""));
    }
}
