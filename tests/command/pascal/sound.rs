//! The speaker, in a WAV and on a real sound server.

use super::*;

const RATE: usize = 44_100;

/// Half a second of 440 Hz, a quarter of silence, and half a second of 1,000 Hz through the ports.
const TUNE: &str = "uses Crt; begin Sound(440); Sound(5); Delay(500); NoSound; Delay(250);
    Port[$43] := $B6; Port[$42] := Lo(1193); Port[$42] := Hi(1193); Port[$61] := Port[$61] or 3;
    Delay(500); Port[$61] := Port[$61] and $FC end.";

fn samples(folder: &Folder, name: &str) -> Vec<i16> {
    let reader = hound::WavReader::open(folder.path(name)).unwrap();
    let spec = reader.spec();
    assert_eq!((spec.channels, spec.sample_rate as usize, spec.bits_per_sample), (1, RATE, 16));
    reader.into_samples().map(Result::unwrap).collect()
}

/// Each stretch of sound between silences: its start and length in seconds, and its cycles.
fn tones(samples: &[i16]) -> Vec<(f64, f64, usize)> {
    let loud: Vec<usize> = (0..samples.len()).filter(|&at| samples[at].abs() > 2000).collect();
    let measure = |stretch: &[usize]| {
        let seconds = |count: usize| count as f64 / RATE as f64;
        let falls = stretch.windows(2).filter(|pair| samples[pair[0]] > 0 && samples[pair[1]] < 0);
        (seconds(stretch[0]), seconds(stretch[stretch.len() - 1] - stretch[0]), falls.count())
    };
    loud.chunk_by(|earlier, later| later - earlier < RATE / 20).map(measure).collect()
}

fn recorded_tones(source: &str, arguments: &str) -> Vec<(f64, f64, usize)> {
    let folder = program(source);
    let ran = folder.run_program(&format!("--record-sound a.wav {arguments}"), "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));

    let hundredths = |seconds: f64| (seconds * 100.0).round() / 100.0;
    let tones = tones(&samples(&folder, "a.wav")).into_iter();
    tones.map(|(start, length, cycles)| (hundredths(start), hundredths(length), cycles)).collect()
}

#[test]
fn tones_have_their_pitch_and_their_time() {
    assert_eq!(recorded_tones(TUNE, ""), [(0.0, 0.5, 220), (0.75, 0.5, 500)]);
}

#[test]
fn another_speed_changes_the_time_and_not_the_pitch() {
    assert_eq!(recorded_tones(TUNE, "--speed 0.5"), [(0.0, 1.0, 440), (1.5, 1.0, 1000)]);
}

#[test]
fn a_tone_that_is_too_high_to_hear_is_a_rest() {
    assert_eq!(recorded_tones("uses Crt; begin Sound(32000); Delay(200) end.", ""), []);
}

#[test]
fn a_wave_made_by_hand_is_heard() {
    let folder = program(
        "uses Crt; var I: Word; begin for I := 1 to 100 do begin Port[$61] := Port[$61] xor 2; Delay(2) end end.",
    );
    folder.run_program("--record-sound a.wav", "");
    assert_eq!(samples(&folder, "a.wav").windows(2).filter(|pair| pair[0] > pair[1]).count(), 50);
}

#[test]
fn the_sound_is_as_long_as_the_gif() {
    let folder = program("uses Crt; begin Sound(99); Delay(1200); ReadLn; Delay(400) end.");
    folder.run_program("--record-sound a.wav --record a.gif", "\n");

    let mut gif = gif::Decoder::new(fs::File::open(folder.path("a.gif")).unwrap()).unwrap();
    let mut hundredths = 0;
    while let Some(frame) = gif.read_next_frame().unwrap() {
        hundredths += usize::from(frame.delay);
    }
    assert!((samples(&folder, "a.wav").len() * 100 / RATE).abs_diff(hundredths) <= 4);
}

#[cfg(target_os = "linux")]
mod playback {
    use super::*;
    use crate::window::Process;

    /// In a window, with the folder as the only place where a sound server may be.
    fn play(folder: &Folder, arguments: &str) -> Ran {
        let arguments = format!("-a {BINARY} run A.PAS --display window --no-wait {arguments}");
        let mut command = folder.command("xvfb-run", &arguments);
        command.env("XDG_RUNTIME_DIR", folder.path("")).env("HOME", folder.path(""));
        finish(command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH"), "")
    }

    fn start(folder: &Folder, program: &str, arguments: &str) -> Process {
        let mut command = folder.command(program, arguments);
        command.env("XDG_RUNTIME_DIR", folder.path("")).env("HOME", folder.path(""));
        command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH");
        command.stdout(fs::File::create(folder.path(program)).unwrap()).stderr(Stdio::null());
        Process(command.spawn().expect("PulseAudio is installed"))
    }

    #[test]
    #[ignore = "needs Xvfb and PulseAudio"]
    fn a_server_gets_the_tones_unless_they_are_muted_and_without_one_there_is_a_note() {
        let folder = program(TUNE);
        let ran = play(&folder, "");
        assert!(ran.code == 0 && ran.err.matches("no sound device").count() == 1, "{ran:?}");

        let modules = "-L module-null-sink -L module-native-protocol-unix";
        let _server = start(&folder, "pulseaudio", &format!("-n --exit-idle-time=-1 {modules}"));
        eventually("the server listens", || folder.path("pulse/native").exists());
        let format = "--format=s16le --channels=1 --rate=44100 --latency-msec=20";
        let _listener = start(&folder, "parec", &format!("-d null.monitor {format}"));
        let heard = || -> Vec<i16> {
            let bytes = fs::read(folder.path("parec")).unwrap();
            bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
        };
        eventually("the listener hears silence", || !heard().is_empty());

        assert_eq!(play(&folder, "--mute").err, "");
        assert_eq!(tones(&heard()), []);

        assert_eq!(play(&folder, "").err, "");
        // A busy machine can stretch or break a tone, and cannot change its pitch.
        let has_pitch = |hertz: f64| {
            let heard = heard();
            let mut tenths = heard.chunks(RATE / 10).flat_map(tones);
            tenths.any(|(_, length, cycles)| {
                length > 0.09 && (cycles as f64 - hertz / 10.0).abs() < 2.0
            })
        };
        eventually("both tones", || has_pitch(440.0) && has_pitch(1000.0));
    }

    #[test]
    #[ignore = "needs Xvfb and PulseAudio"]
    fn a_server_is_found_by_either_variable_and_its_loss_gets_a_note() {
        let folder = program(
            "uses Crt, Dos; var F: Text; begin Sound(440); Delay(100); Assign(F, 'ON'); Rewrite(F); Close(F);
            repeat Delay(50) until FSearch('OFF', '') <> ''; Delay(300) end.",
        );
        let variables = [("PULSE_SERVER", "pulse/native"), ("PULSE_RUNTIME_PATH", "pulse")];
        for (variable, path) in variables {
            for name in ["ON", "OFF", "pulse/native", "pulse/pid"] {
                let _ = fs::remove_file(folder.path(name));
            }
            let modules = "-L module-null-sink -L module-native-protocol-unix";
            let server = start(&folder, "pulseaudio", &format!("-n --exit-idle-time=-1 {modules}"));
            eventually("the server listens", || folder.path("pulse/native").exists());

            let arguments = format!("-a {BINARY} run A.PAS --display window --no-wait");
            let mut command = folder.command("xvfb-run", &arguments);
            // The server's cookie is in its home.
            command.env("HOME", folder.path(""));
            command.env_remove("XDG_RUNTIME_DIR").env_remove("PULSE_SERVER");
            let run = command.env(variable, folder.path(path)).spawn().unwrap();
            eventually("the tone sounds", || folder.path("ON").exists());
            drop(server);
            fs::write(folder.path("OFF"), "").unwrap();

            let notes = String::from_utf8(run.wait_with_output().unwrap().stderr).unwrap();
            assert!(notes.contains("the sound device went away"), "{variable}: {notes}");
        }
    }
}
