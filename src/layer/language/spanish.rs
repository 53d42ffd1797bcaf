//! The library's sentences in Spanish.

use super::Phrases;

pub static PHRASES: Phrases = Phrases {
    code: "es",

    pause: "Espacio: pausa",
    resume: "EN PAUSA, Espacio: seguir",
    speed: |speed| format!("Arriba/Abajo: velocidad {speed}"),
    one_step: "Derecha o .: un paso",
    step_over: "F8: por encima",
    step_out: "F6: salir de la llamada",
    next_call: "Tab: siguiente llamada",
    quit: "Esc: salir",
    stop: "Ctrl-C: detener",
    finish: "Intro: terminar",
    pause_program: "F12: pausa",
    program_speed: |speed| format!("Ctrl-F11/F12: velocidad {speed}"),
    usual_cycles: "Mayús-F11/F12: ritmo del PC",
    cycles: |cycles| format!("Mayús-F11/F12: {cycles} ciclos"),
    held_by_drawing: "El dibujo lo frena: Mayús-F12 acelera el PC",
    held_by_delays: "Las esperas largas lo frenan: Ctrl-F12 las acorta",
    too_fast: "Nunca espera: si va demasiado rápido, Mayús-F11 frena el PC",
    other_keys: "Las demás teclas van al programa",
    paused_for_input: "EN PAUSA, el programa espera tus teclas",

    calls_below: |count| format!("y {count} debajo"),
    figures: |adapter, (width, height), colors| {
        format!("{adapter} {width}x{height}, {colors} colores")
    },
    ended_after: |seconds| format!(". Acabó en {seconds:.1} s"),
    needs_window: "en un terminal no caben tres pantallas",

    script_ran_out: |line, wanted| {
        format!("el guion se acabó en la línea {line}{wanted}, y no hay teclado")
    },
    script_unreadable: |line, cause| format!("línea {line} del guion: no se puede leer: {cause}"),
    script_line_too_long: |line, limit| {
        format!("línea {line} del guion: pasa del límite de {limit} caracteres")
    },
    cannot_write: |target, cause| format!("no se puede escribir {target}: {cause}"),
    standard_output: "la salida estándar",
    not_a_file_name: "eso no es el nombre de un archivo",
    cut_at_mebibytes: |name, limit| format!("{name} se corta en su límite de {limit} MiB"),
    cut_at_minutes: |name, limit| format!("{name} se corta en su límite de {limit} minutos"),
    saved_picture: |name| format!("se ha guardado {name}"),
    cannot_save_picture: |cause| format!("no se puede guardar una imagen: {cause}"),
    chosen_pace: |options| format!("para empezar al ritmo que has elegido, usa{options}"),
    no_sound_device: |cause| {
        format!(
            "no hay dispositivo de sonido ({cause}), así que no ha sonado nada; --mute no busca ninguno"
        )
    },
    sound_was_lost: "el dispositivo de sonido ha desaparecido, así que una parte no ha sonado",
    cannot_open_window: |cause| format!("no se puede abrir una ventana ({cause})"),
    too_few_colors: |depth| format!("el servidor X tiene profundidad {depth}, no 24"),
    display_was_lost: |cause| format!("se ha perdido la pantalla: {cause}"),
    not_a_terminal: "no se puede usar el terminal: la salida estándar no lo es",
    no_such_display: "esta compilación no tiene esa pantalla",
    using_terminal: "se usa el terminal",
    using_no_display: "no se usa ninguna pantalla",
    scrollback_is_cut: |limit| {
        format!(
            "la salida estándar solo tiene los primeros {limit} MiB de lo que salió de la pantalla; --batch lo da todo"
        )
    },
    screenshot_has_no_text: "la última pantalla es una imagen, así que la captura no tiene texto",

    first: "Primer paso",
    back: "Un paso atrás",
    play: "Reproducir",
    stop_playing: "Pausa",
    forward: "Un paso adelante",
    last: "Último paso",
    earlier_call: "Llamada anterior",
    later_call: "Siguiente llamada",
    step: "Paso",
    page_speed: "Velocidad",
    save_picture: "Guardar PNG",
    page_keys: "Espacio reproduce y pausa. Izquierda y Derecha dan un paso. Inicio y Fin van a los extremos.",
    needs_script: "Esta página necesita JavaScript, en un navegador de 2023 o posterior.",
    end_of_cut_page: "La ejecución siguió con la página ya llena. Esta es su última pantalla.",
    page_is_cut: |steps| {
        format!(
            "La ejecución era demasiado larga, así que esta página solo tiene {steps} pasos. El último muestra cómo terminó."
        )
    },
};
