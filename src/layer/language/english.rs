//! The library's sentences in English.

use super::Phrases;

pub static PHRASES: Phrases = Phrases {
    code: "en",

    pause: "Space: pause",
    resume: "PAUSED, Space: resume",
    speed: |speed| format!("Up/Down: speed {speed}"),
    one_step: "Right or .: one step",
    step_over: "F8: over",
    step_out: "F6: out",
    next_call: "Tab: next call",
    quit: "Esc: quit",
    stop: "Ctrl-C: stop",
    finish: "Enter: finish",
    pause_program: "F12: pause",
    program_speed: |speed| format!("Ctrl-F11/F12: speed {speed}"),
    usual_cycles: "Shift-F11/F12: PC's speed",
    cycles: |cycles| format!("Shift-F11/F12: {cycles} cycles"),
    held_by_drawing: "Drawing holds it up: Shift-F12 makes the PC faster",
    held_by_delays: "Long delays hold it up: Ctrl-F12 shortens them",
    other_keys: "All other keys go to the program",
    paused_for_input: "PAUSED, the program waits for your keys",

    calls_below: |count| format!("and {count} below"),

    first: "First step",
    back: "One step back",
    play: "Play",
    stop_playing: "Pause",
    forward: "One step on",
    last: "Last step",
    earlier_call: "Previous call",
    later_call: "Next call",
    step: "Step",
    page_speed: "Speed",
    save_picture: "Save PNG",
    page_keys: "Space plays and pauses. Left and Right take a step. Home and End go to the ends.",
    needs_script: "This page needs JavaScript, in a browser from 2023 or later.",
    end_of_cut_page: "The run went on after the page was full. This is its last screen.",
    page_is_cut: |steps| {
        format!(
            "The run was too long, so this page has only {steps} steps. The last one shows how it ended."
        )
    },
};
