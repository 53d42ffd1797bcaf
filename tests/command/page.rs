//! `--page`: the data in it, and what a browser makes of that.

use crate::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use miniserde::json::{self, Value};

/// What a page shows at one step.
pub struct Step {
    pub panel: Vec<String>,
    pub source: Vec<String>,
    /// What stands out in the panel.
    pub marked: Vec<String>,
    pub hint: String,
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("no {start}")).1;
    rest.split_once(end).unwrap().0
}

fn unpacked(html: &str, id: &str) -> Value {
    let packed = between(html, &format!("id=\"{id}\" type=\"text/plain\">"), "<");
    let bytes = BASE64_STANDARD.decode(packed).unwrap();
    json::from_str(&std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..])).unwrap())
        .unwrap()
}

fn items(value: &Value) -> &[Value] {
    let Value::Array(items) = value else { panic!("{value:?} is no list") };
    items
}

fn text(value: &Value) -> String {
    let Value::String(text) = value else { panic!("{value:?} is no text") };
    text.clone()
}

fn number(value: &Value) -> usize {
    json::to_string(value).parse().unwrap()
}

fn field<'a>(value: &'a Value, name: &str) -> &'a Value {
    let Value::Object(fields) = value else { panic!("{value:?} has no fields") };
    &fields[name]
}

/// Empty rows are left out.
pub fn steps(html: &str) -> Vec<Step> {
    let run = unpacked(html, "run");
    let rows = items(field(&run, "rows"));
    let stretches_of = |numbers| items(numbers).iter().map(|row| items(&rows[number(row)]));
    let text_of = |stretch| text(field(stretch, "text"));

    let rows_of = |numbers| {
        let joined = stretches_of(numbers).map(|row| row.iter().map(text_of).collect::<String>());
        joined.map(|row| row.trim().to_string()).filter(|row| !row.is_empty()).collect()
    };
    let marked_in = |numbers| {
        let is_on_yellow = |stretch: &&Value| number(field(stretch, "paper")) == 14;
        stretches_of(numbers).flatten().filter(is_on_yellow).map(text_of).collect()
    };
    let steps = unpacked(html, "steps");
    let step = |step| Step {
        panel: rows_of(&items(step)[4]),
        source: rows_of(&items(step)[5]),
        marked: marked_in(&items(step)[4]),
        hint: text(&items(field(&run, "hints"))[number(&items(step)[3])]),
    };
    items(&steps).iter().map(step).collect()
}

#[test]
fn the_mazes_page_is_small_has_every_move_and_changes_no_output() {
    let folder = Folder::new();
    assert_eq!(folder.run("--page a.html", ""), folder.run("", ""));

    let html = folder.read("a.html");
    assert!(html.len() < 2_000_000 && !html.contains("http:") && !html.contains("https:"));
    assert_eq!(steps(&html).len(), reference_text("pilas/moves.txt").lines().count() + 1);
}

#[test]
fn a_run_with_too_many_steps_is_cut_with_a_note() {
    let source = "var N: LongInt; begin for N := 1 to 70000 do if N < 0 then Write; Write(N) end.";
    let folder = Folder::new().with("A.PAS", source);
    let ran = folder.run("run A.PAS --page a.html", "");
    let html = folder.read("a.html");
    let steps = steps(&html);
    assert!(
        ran.out == "70000\n"
            && ran.err.contains(&format!("a.html is cut after {} steps", steps.len())),
        "{ran:?}"
    );
    assert!(
        text(field(&unpacked(&html, "run"), "note")).contains(&format!(" {} steps", steps.len()))
    );
    assert!(steps[steps.len() - 1].panel[0].contains("went on"));
}

#[test]
fn the_last_step_says_what_stopped_a_run() {
    for (body, hint) in
        [("ReadLn", "waits for input"), ("repeat Delay(300) until False", "time was up")]
    {
        let folder = Folder::new().with("A.PAS", format!("uses Crt; begin {body} end."));
        folder.run("run A.PAS --page a.html --stop-after 1", "");
        assert!(steps(&folder.read("a.html")).pop().unwrap().hint.contains(hint));
    }
}

#[test]
fn the_ports_fibonacci_calls_in_the_listings_order() {
    let folder = Folder::new();
    folder.run("fibonacci --page a.html", "3\n");
    let steps = steps(&folder.read("a.html"));
    let calls =
        steps.iter().filter(|step| step.panel[0].starts_with('↓')).map(|step| &step.panel[4]);
    assert_eq!(calls.collect::<Vec<_>>(), ["F(3)", "F(1)", "F(2)", "F(0)", "F(1)"]);
}

#[test]
fn spanish_changes_the_page_and_no_result() {
    for (program, script, word) in [
        ("pilas", "", "profundidad"),
        ("buscarutas", "", "frontera"),
        ("fibonacci", "3\n", "devuelve"),
    ] {
        let folder = Folder::new();
        let spanish = folder.run(&format!("{program} --explain --lang es --page a.html"), script);
        assert_eq!(spanish, folder.run(&format!("{program} --explain"), script));

        let html = folder.read("a.html");
        assert!(html.contains("<html lang=\"es\">") && html.contains("Guardar PNG"));
        assert!(steps(&html).iter().any(|step| step.panel.concat().contains(word)), "{program}");
    }
}

#[cfg(target_os = "linux")]
mod browser {
    use super::*;

    /// Opens `a.html` with `script` added, which runs once the page is ready. Returns what it gives.
    fn in_chromium(folder: &Folder, (width, height): (u32, u32), script: &str) -> String {
        let probe = format!(
            "<script>const at = (id) => document.getElementById(id);
            const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', {{ key }}));
            const pause = (time) => new Promise((done) => setTimeout(done, time));
            (async () => {{
              while (!at('place').textContent) await pause(1);
              document.title = 'RESULT ' + await (async () => {{ {script} }})() + ' END';
            }})();</script></body>"
        );
        fs::write(folder.path("probe.html"), folder.read("a.html").replace("</body>", &probe))
            .unwrap();

        let is_root = finish(&mut folder.command("id", "-u"), "").out == "0\n";
        let arguments = format!(
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --user-data-dir=profile {} \
            --virtual-time-budget=600000 --window-size={width},{height} --dump-dom probe.html",
            if is_root { "--no-sandbox" } else { "" }
        );
        let dom = finish(&mut folder.command("chromium", &arguments), "").out;
        between(&dom, "<title>RESULT ", " END").into()
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn buttons_keys_and_the_slider_step_both_ways_and_it_plays() {
        let folder = Folder::new();
        folder.run("--page a.html", "");
        let script = "const places = []; const note = () => places.push(parseInt(at('place').textContent));
            for (const id of ['forward', 'forward', 'back', 'last', 'forward', 'first']) { at(id).click(); note(); }
            for (const key of ['ArrowLeft', 'ArrowRight', 'End', 'ArrowLeft', 'Home']) { press(key); note(); }
            at('slider').value = 480; at('slider').dispatchEvent(new Event('input')); note();
            // Frames do not come while a browser's time is virtual.
            window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 16);
            window.cancelAnimationFrame = clearTimeout;
            press(' '); press(' '); await pause(1000); note();
            at('play').click(); await pause(1000); note();
            return places.join(' ')";
        assert_eq!(
            in_chromium(&folder, (1280, 800), script),
            "2 3 2 486 486 1 1 2 486 485 1 480 480 486"
        );
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_step_that_is_reached_backwards_saves_the_recorded_picture_beside_its_panel() {
        let folder = Folder::new();
        folder.run("--page a.html", "");
        let script = "press('End'); at('slider').value = 201; at('slider').dispatchEvent(new Event('input'));
            let saved; HTMLAnchorElement.prototype.click = function () { saved = this.href };
            at('save').click(); return saved";
        let address = in_chromium(&folder, (1280, 800), script);

        let bytes = BASE64_STANDARD
            .decode(address.strip_prefix("data:image/png;base64,").unwrap())
            .unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        assert_eq!((info.width, info.height), (2 * (640 + 264), 2 * 480));

        let pixel = |at: usize| {
            let start = at / 640 * 2 * info.line_size + at % 640 * 2 * info.color_type.samples();
            [pixels[start], pixels[start + 1], pixels[start + 2]]
        };
        assert!(
            (0..640 * 480).map(pixel).eq(Png::open(&reference("pilas/vga.move200.png")).colors)
        );
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_loop_plays_every_turn_and_the_keys_and_the_address_follow() {
        let folder =
            Folder::new().with("A.PAS", "var I: Byte; begin for I := 1 to 9 do Write(I) end.");
        folder.run("run A.PAS --page a.html", "");
        let script = "window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 16);
            at('speed').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
            const address = location.hash; const seen = new Set(); press(' ');
            for (let turn = 0; turn < 300; turn++) { await pause(20); seen.add(at('place').textContent); }
            return [address, seen.size == at('slider').max - 1]";
        assert_eq!(in_chromium(&folder, (1280, 800), script), "#2,true");
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_phone_on_its_side_shows_all_of_the_picture() {
        let folder = Folder::new();
        folder.run(&format!("run {} --page a.html", example("HANOI.PAS").display()), "");
        let script = "const box = at('picture').getBoundingClientRect();
            return [innerHeight < 400, box.height > innerHeight / 2, box.bottom < document.querySelector('nav').getBoundingClientRect().top]";
        assert_eq!(in_chromium(&folder, (750, 430), script), "true,true,true");
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_programs_text_stays_text_and_fits_a_narrow_window() {
        let source =
            "var S: string; begin S := '</script><img src=x>{{run}}'; Write(S, S, S, S) end.";
        let folder = Folder::new().with("<b>.pas", source);
        folder.run("run <b>.pas --page a.html", "");
        let script = "press('End'); return [document.querySelectorAll('img, b').length,
            at('panel').textContent.includes('<' + '/script><img src=x>'), at('title').textContent.includes('<b>'),
            document.documentElement.scrollWidth <= innerWidth]";
        assert_eq!(in_chromium(&folder, (500, 800), script), "0,true,true,true");
    }
}
