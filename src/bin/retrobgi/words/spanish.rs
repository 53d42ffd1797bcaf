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

    // A Pascal program.
    type_line: "Escribe una línea y pulsa Intro",
    program_ended: "El programa ha terminado",
    ended_with_code: |code| format!("El programa ha terminado con el código {code}"),
    main_program: "el programa principal",
    the_unit: |name| format!("la unidad {name}"),
    is_called: |name| format!("Se llama a {name}"),
    has_ended: |name| format!("{name} termina"),
    was: "era",
    depths: |depth, deepest| format!("profundidad {depth}, máxima {deepest}"),

    // Its run-time errors.
    error_note: |code, place| format!("Error de ejecución {code}{place}."),
    at_line: |line, file| format!(" en la línea {line} de {file}"),
    in_routine: |name| format!(", en {name}"),
    variables_do_not_fit: |name| format!("las variables de {name} no caben"),
    kept_calling: |name, count| {
        format!("{name} no dejó de llamar, y tenía {count} llamadas abiertas")
    },
    stack_advice: |size| {
        format!("La pila tiene {size} bytes, y {{$M 65520,0,655360}} le da el máximo")
    },
    file_not_found: "Archivo no encontrado",
    path_not_found: "Ruta no encontrada",
    too_many_files: "Demasiados archivos abiertos",
    access_denied: "Acceso al archivo denegado",
    invalid_handle: "Manejador de archivo no válido",
    invalid_access: "Código de acceso al archivo no válido",
    invalid_drive: "Número de unidad no válido",
    current_folder: "No se puede borrar la carpeta actual",
    disk_read: "Error de lectura: se leyó más allá del final de un archivo",
    disk_write: "Error de escritura: el disco está lleno",
    not_assigned: "Archivo sin asignar: Assign debe ir antes",
    not_open: "El archivo no está abierto",
    not_for_input: "El archivo no está abierto para leer",
    not_for_output: "El archivo no está abierto para escribir",
    not_a_number: "Formato numérico no válido: lo leído no es un número",
    division_by_zero: "División por cero",
    out_of_range: "Error de rango: un índice o un valor está fuera del rango de su tipo",
    stack_overflow: "Desbordamiento de pila",
    heap_overflow: "Memoria dinámica agotada: New o GetMem no encontró memoria libre",
    invalid_pointer: "Operación de puntero no válida: esa memoria no se reservó, o ya está liberada",
    real_overflow: "Desbordamiento de coma flotante: un número real creció demasiado",
    invalid_real: "Operación de coma flotante no válida, como Sqrt o Ln de un negativo, o Round de un número enorme",
    not_initialized: "Objeto sin inicializar: hay que llamar a su constructor antes que a un método virtual",
    abstract_call: "Llamada a un método abstracto",
    arithmetic_overflow: "Desbordamiento aritmético",
    wild_call: "El programa llamó a una dirección en la que no hay ninguna rutina",
    unknown_instruction: "El código máquina llegó a una instrucción que este PC no tiene",
    own_error: "El propio programa provocó este error",
};
