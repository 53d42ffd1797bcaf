//! What the programs say in Spanish.

use super::Words;

pub static WORDS: Words = Words {
    // Every stack.
    depth: "profundidad",
    deepest: "máxima",
    no_call_yet: "Aún sin llamadas",
    all_returned: "Todas han vuelto",

    // pilas.
    ball_tries: "La pelota prueba derecha, abajo, arriba e izquierda",
    directions: ["derecha", "abajo", "izquierda", "arriba"],
    trying: |direction| format!("Prueba: {direction}"),
    leaving_dead_end: "Sin salida: vuelve",
    going_home: "Encontrada: vuelve",
    done: "Terminado",
    maze_arguments: "(fila,columna,dir)",
    not_yet_tried: "sin probar",
    the_route: "el camino",
    the_ball: "la pelota",
    a_dead_end: "sin salida",
    a_wall: "pared",
    floor: "suelo",
    route_and_moves: |steps, moves| {
        format!("El camino tiene {steps} pasos, y costó {moves} movimientos")
    },
    no_route: |from, to| format!("No hay camino de {from} a {to}"),

    // buscarutas.
    the_flood: "LA INUNDACIÓN",
    the_chase: "LA PERSECUCIÓN",
    round: "ronda",
    frontier: "frontera",
    cells_reached: "alcanzadas",
    route_length: "largo del camino",
    about_numbers: "El número de una celda es su orden de llegada, no una distancia.",
    dry_floor: "suelo seco",
    water: "agua",
    the_target: "el objetivo",
    water_spreads: "El agua avanza, ronda a ronda",
    route_follows: "El camino sigue el agua hacia su origen",
    shortest_route: |steps| format!("El camino más corto tiene {steps} pasos"),
    water_filled: |cells| format!("El agua llenó {cells} celdas"),
    steer: "WASD: mover el objetivo",
    caught: |steps| format!("Atrapado tras {steps} pasos"),

    // adivina.
    the_rules: "LAS REGLAS",
    rules: [
        "Cada uno piensa 4",
        "cifras distintas, y",
        "adivina por turnos.",
        "+ cifra en su sitio",
        "@ está en otro sitio",
        "Mentir acaba todo.",
    ],
    numbers_that_fit: "NÚMEROS POSIBLES",
    at_first: "al empezar",
    type_name: "Escribe tu nombre y pulsa Intro",
    type_guess: "Piensa 4 cifras distintas, y escribe 4 cifras para adivinar las mías",
    type_answer: "Responde + por cada cifra en su sitio y @ por cada una en otro, y pulsa Intro",
    thinking: "La máquina está pensando",
    a_draw: "Empate",
    you_won: "Ganaste",
    machine_won: "Ganó la máquina",
    game_over: |outcome, turn| format!("Fin del juego. {outcome} en el turno {turn}"),
    turn: "turno",
    no_marks: "sin marcas",
    answers_clash: |turns| format!("Ningún número cumple tus respuestas. Se contradicen: {turns}"),

    // The small recursions.
    fibonacci_title: "FIBONACCI, o F",
    a_new_call: "una llamada nueva",
    returns: "devuelve",
    writes: "escribe",
    remainder_is: "mod 16 es",
    enter_key: "Intro",
    backspace_key: "Retroceso",
    type_number: |most| format!("Escribe un número hasta {most} y pulsa Intro"),
    type_another: |typed, most| {
        format!("{typed} no es un número entero de 0 a {most}. Escribe otro y pulsa Intro")
    },
    type_anything: "Escribe lo que quieras y pulsa Intro",
    fibonacci_is: |number, result, calls| {
        format!("FIBONACCI({number}) es {result}, tras {calls} llamadas")
    },
    each_call_wrote: "Cada llamada escribió su tecla al volver",
    in_hexadecimal: |number| format!("{number} es {number:X} en hexadecimal"),
};
