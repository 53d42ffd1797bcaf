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
    other_keys: "Las demás teclas van al programa",
    paused_for_input: "EN PAUSA, el programa espera tus teclas",

    calls_below: |count| format!("y {count} debajo"),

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
