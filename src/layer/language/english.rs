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
    too_fast: "It never waits: if it is too fast, Shift-F11 makes the PC slower",
    other_keys: "All other keys go to the program",
    paused_for_input: "PAUSED, the program waits for your keys",

    calls_below: |count| format!("and {count} below"),
    figures: |adapter, (width, height), colors| {
        format!("{adapter} {width}x{height}, {colors} colours")
    },
    ended_after: |seconds| format!(". Ended after {seconds:.1} s"),
    needs_window: "a terminal has no room for three screens",

    script_ran_out: |line, wanted| {
        format!("the script ran out at line {line}{wanted}, and there is no keyboard")
    },
    script_unreadable: |line, cause| format!("script line {line}: cannot be read: {cause}"),
    script_line_too_long: |line, limit| {
        format!("script line {line}: it is over the limit of {limit} characters")
    },
    cannot_write: |target, cause| format!("cannot write {target}: {cause}"),
    standard_output: "standard output",
    not_a_file_name: "that is not a file's name",
    cut_at_mebibytes: |name, limit| format!("{name} is cut off at its limit of {limit} MiB"),
    cut_at_minutes: |name, limit| format!("{name} is cut off at its limit of {limit} minutes"),
    saved_picture: |name| format!("saved {name}"),
    cannot_save_picture: |cause| format!("cannot save a picture: {cause}"),
    chosen_pace: |options| format!("to start at the pace that you chose, use{options}"),
    no_sound_device: |cause| {
        format!(
            "there is no sound device ({cause}), so the run was silent; --mute does not look for one"
        )
    },
    sound_was_lost: "the sound device went away, so a part of the run was silent",
    cannot_open_window: |cause| format!("cannot open a window ({cause})"),
    too_few_colors: |depth| format!("the X server has depth {depth}, not 24"),
    display_was_lost: |cause| format!("the display was lost: {cause}"),
    not_a_terminal: "cannot use the terminal: standard output is not one",
    no_such_display: "this build has no such display",
    using_terminal: "using the terminal",
    using_no_display: "using no display",
    scrollback_is_cut: |limit| {
        format!(
            "standard output has only the first {limit} MiB of what scrolled away; --batch gives all"
        )
    },
    screenshot_has_no_text: "the last screen is a picture, so the screenshot has no text",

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
