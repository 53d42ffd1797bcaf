//! What the programs say in English.

use super::Words;

pub static WORDS: Words = Words {
    // Every stack.
    depth: "depth",
    deepest: "deepest",
    no_call_yet: "No call yet",
    all_returned: "All have returned",

    // pilas.
    ball_tries: "The ball tries right, down, up and left",
    directions: ["right", "down", "left", "up"],
    trying: |direction| format!("Trying {direction}"),
    leaving_dead_end: "Dead end: returning",
    going_home: "Found it: returning",
    done: "Done",
    maze_arguments: "(row,column,dir)",
    not_yet_tried: "not yet tried",
    the_route: "the route",
    the_ball: "the ball",
    a_dead_end: "a dead end",
    a_wall: "a wall",
    floor: "floor",
    route_and_moves: |steps, moves| format!("The route has {steps} steps, and took {moves} moves"),
    no_route: |from, to| format!("There is no route from {from} to {to}"),

    // buscarutas.
    the_flood: "THE FLOOD",
    the_chase: "THE CHASE",
    round: "round",
    frontier: "frontier",
    cells_reached: "cells reached",
    route_length: "route length",
    about_numbers: "A cell's number is its place in the order of arrival, not a distance.",
    dry_floor: "dry floor",
    water: "water",
    the_target: "the target",
    water_spreads: "The water spreads, a round at a time",
    route_follows: "The route follows the water's way back",
    shortest_route: |steps| format!("The shortest route has {steps} steps"),
    water_filled: |cells| format!("The water filled {cells} cells"),
    steer: "WASD: steer the target",
    caught: |steps| format!("Caught after {steps} steps"),

    // adivina.
    the_rules: "THE RULES",
    rules: [
        "We each think of 4",
        "different digits,",
        "and guess in turn.",
        "+ a digit in place",
        "@ a digit elsewhere",
        "A lie ends the game.",
    ],
    numbers_that_fit: "NUMBERS THAT FIT",
    at_first: "at first",
    type_name: "Type your name, then Enter",
    type_guess: "Think of 4 different digits, and type 4 digits to guess mine",
    type_answer: "Answer + per digit in place, @ per digit elsewhere, then Enter",
    thinking: "The machine is thinking",
    a_draw: "A draw",
    you_won: "You won",
    machine_won: "The machine won",
    game_over: |outcome, turn| format!("Game over. {outcome} in turn {turn}"),
    turn: "turn",
    no_marks: "no marks",
    answers_clash: |turns| format!("No number fits your answers. These clash: {turns}"),

    // The small recursions.
    fibonacci_title: "FIBONACCI, or F",
    a_new_call: "a new call",
    returns: "returns",
    writes: "writes",
    remainder_is: "mod 16 is",
    enter_key: "Enter",
    backspace_key: "Backspace",
    type_number: |most| format!("Type a number up to {most}, then Enter"),
    type_another: |typed, most| {
        format!("{typed} is not a whole number from 0 to {most}. Type another, then Enter")
    },
    type_anything: "Type anything, then Enter",
    fibonacci_is: |number, result, calls| {
        format!("FIBONACCI({number}) is {result}, after {calls} calls")
    },
    each_call_wrote: "Each call wrote its key as it returned",
    in_hexadecimal: |number| format!("{number} is {number:X} in hexadecimal"),
};
