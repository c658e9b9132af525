grades-did-you-mean = ¿quiso decir «{ $suggestion }»?
grades-all-items = Todas las evaluaciones
grades-policy-too-large = las reglas pasan del límite de { $limit } KiB
grades-policy-syntax = esto no se puede leer como un archivo de reglas (TOML)
grades-policy-syntax-fix = escriba una «clave = valor» por línea, con el texto entre comillas rectas y punto en los decimales.
grades-policy-unknown-key = «{ $key }» no es una opción de esta sección
grades-policy-unknown-value = «{ $value }» no es un valor de «{ $key }»
grades-policy-use-one-of = use alguna de estas: { $names }.
grades-policy-missing-key = falta «{ $key }»
grades-policy-wrong-value = «{ $key }» debe ser { $expected }
grades-policy-want-table = una sección, encabezada [{ $key }]
grades-policy-want-tables = una o más secciones, cada una encabezada [[{ $key }]]
grades-policy-want-text = un texto entre comillas
grades-policy-want-texts = una lista de textos entre comillas, como ["a", "b"]
grades-policy-want-flag = true o false
grades-policy-want-number = un número de 0 a un millón, con seis decimales como máximo
grades-policy-want-positive = un número mayor que 0 y de hasta un millón, con seis decimales como máximo
grades-policy-want-count = un número entero de { $least } a { $most }
grades-policy-want-outcomes = una tabla de resultados, cada uno con la nota mínima para obtenerlo
grades-policy-outcomes = cada resultado debe empezar en una nota distinta, y el más bajo en 0
grades-policy-either = indique «{ $one }» o «{ $other }», no ambos
grades-policy-weights = los pesos suman { $sum }, y deben sumar 100 sin contar los puntos extra
grades-policy-repeated = hay dos rubros llamados «{ $name }»
grades-policy-too-many = las reglas admiten { $limit } rubros como máximo
grades-policy-unusable = no se puede calcular ninguna nota con los pesos y máximos de estas reglas

grades-toml-categories =
    Un [[category]] por cada rubro de la nota. Los pesos (weight) suman 100.
      columns       títulos de sus columnas; # vale por un número y * por cualquier texto
      max           nota máxima de sus evaluaciones, si el registro no la dice (si no, 100)
      average       "equal" (promedio de porcentajes), "points" (suma de puntos) o "better" (el mejor)
      drop          cuántas notas se le eliminan a cada estudiante
      drop_by       "percentage" (las de menor porcentaje) o "best-result" (las que más convengan)
      blanks        las casillas vacías valen cero ("zero"), valen cero y nunca se eliminan ("kept"), se omiten ("skip") o quedan en duda ("unknown")
      extra_credit  true si su peso se suma por encima del 100
grades-toml-items =
    Un [[item]] dice qué tiene de especial una columna. Por ejemplo:
      {"  [[item]]"}
      column = "Quiz 3"
      max = 15
      weight = 2            # cuenta doble en su rubro
      never_drop = true     # nunca se elimina
      excused = ["C10233"]  # eximidos; o true, para todos
grades-toml-grade =
    rounding: "half-up" (mitad hacia arriba), "half-even" (al par), "truncate" (truncar) o "up" (hacia arriba).
    tolerance: diferencia que no cuenta como error.
    as_written = true compara con los decimales de cada hoja: un empate o un segundo redondeo no es un error.
    empty_category: "rescale" reparte el peso de un rubro sin notas; "zero" lo cuenta como cero.
grades-toml-reported = La columna ("column") con la nota del profesor, y su máximo ("out_of"). Los títulos usuales se reconocen.
grades-toml-columns = Las columnas de carné ("id"), nombre ("name") y grupo ("group"), si no se reconocen, y las que se ignoran.
grades-toml-scale =
    preset: "ucr" (de 0 a 10 en medios; aprueba con 7,0 y amplía con 6,0) o "colombia" (de 0 a 5; aprueba con 3,0).
    O una escala propia: outcomes = {"{"} A = 90, B = 80, C = 70, F = 0 {"}"}

grades-policy-applied = Reglas aplicadas
grades-rule-weight = { $weight } %
grades-rule-extra-weight = { $weight } % de puntos extra
grades-rule-average-equal = promedio de porcentajes
grades-rule-average-points = suma de puntos
grades-rule-average-better = lo mejor entre promedio y suma de puntos
grades-rule-drop-percentage = { $count ->
    [one] se elimina la nota más baja de cada estudiante
   *[other] se eliminan las { $count } notas más bajas de cada estudiante
}
grades-rule-drop-best-result = { $count ->
    [one] se elimina la nota que más perjudica a cada estudiante
   *[other] se eliminan las { $count } notas que más perjudican a cada estudiante
}
grades-rule-blanks-zero = una casilla vacía vale cero
grades-rule-blanks-skip = las casillas vacías se omiten
grades-rule-out-of = sobre { $max }
grades-rule-item-weight = cuenta { $weight } veces
grades-rule-never-drop = nunca se elimina
grades-rule-extra-credit = puntos extra
grades-rule-above-max = puede pasar de su máximo
grades-rule-excused-all = todos están eximidos
grades-rule-excused = { $count ->
    [one] un estudiante eximido
   *[other] { $count } estudiantes eximidos
}
grades-rule-grade = Nota
grades-rule-rounding-half-up = redondeada a { $step }, con la mitad hacia arriba
grades-rule-rounding-half-even = redondeada a { $step }, con la mitad al par
grades-rule-rounding-truncate = truncada a { $step }
grades-rule-rounding-up = redondeada hacia arriba a { $step }
grades-rule-tolerance = se admite una diferencia de hasta { $tolerance }
grades-rule-empty-zero = un rubro sin notas vale cero
grades-rule-capped = nunca pasa de la nota máxima
grades-rule-scale = Escala
grades-rule-conversion = de 0 a { $top } en pasos de { $step }
grades-rule-band = { $outcome } desde { $from }
grades-policy-one-of = indique exactamente una de estas opciones: { $names }
grades-policy-too-many-rules = las reglas admiten como máximo { $limit } secciones [[{ $key }]]
grades-policy-steps-alone = los pasos necesitan una «formula» en [grade] que los use
grades-policy-no-such-category = ninguna categoría se llama «{ $name }»
grades-policy-want-words = una tabla de palabras, cada una con una nota, "blank" o "excused"
grades-policy-want-conversion = una tabla de porcentajes de 0 a 100, cada uno con su nota
grades-policy-formula-syntax = esto no es una fórmula: escriba los títulos entre corchetes, comas entre los argumentos y punto en los decimales
grades-policy-formula-bare = «{ $name }» debe ser el título de una columna entre corchetes
grades-policy-formula-function = no se conoce la función { $name }; las funciones llevan su nombre en inglés, como SUM, IF y ROUND
grades-toml-formulas =
    La nota es la fórmula de [grade]. Cada [[step]] es un subtotal que las fórmulas siguientes usan por su nombre.
    Los títulos van entre corchetes y [$E] es la columna con esa letra. Las funciones son las de una hoja de cálculo, en inglés.
grades-toml-words = Cuánto valen las palabras de las celdas: NP = 0, o "blank" (vacío), o "excused" (eximido).
grades-rule-final = Nota final
grades-rule-drop-highest = { $count ->
    [one] se elimina la más alta de cada estudiante
   *[other] se eliminan las { $count } más altas de cada estudiante
}
grades-rule-blanks-lowest = una celda vacía vale { $mark }
grades-rule-word-mark = vale { $mark }
grades-rule-word-blank = cuenta como una celda vacía
grades-rule-word-excused = la evaluación no cuenta para ese estudiante
grades-rule-corner = { $percent } % es { $mark }
grades-rule-convert = se convierte por tramos rectos ({ $corners })
grades-rule-make-up = reemplaza la nota de { $items } en la que más ayude, si ayuda
grades-rule-make-up-missing = ocupa el lugar de una nota faltante de { $items }
grades-rule-subtotal = el promedio de { $parts } se redondea a { $step }
grades-rule-exemption = quien promedia { $from } o más en lo demás puede eximirse
grades-rule-exemption-always = no cuenta para quien promedia { $from } o más en lo demás
grades-rule-below = con menos de { $limit }
grades-rule-above = con más de { $limit }
grades-rule-missing = sin nota
grades-rule-cap = { $test }, la nota es como máximo { $grade }
grades-rule-set-grade = { $test }, la nota es { $grade }
grades-rule-set-outcome = { $test }, el resultado es { $outcome }
grades-rule-second-exam = segundo examen para notas desde { $from } hasta menos de { $below }; { $gives }
grades-rule-second-pass = quien alcanza { $grade } queda con esa nota
grades-rule-second-better = queda la mejor de las dos
grades-rule-second-mix = pesa { $weight } % y la nota anterior el resto
grades-rule-blanks-kept = una casilla vacía vale cero y nunca se elimina
grades-policy-formula-arguments = { $name } tiene argumentos de más o de menos; en una fórmula los decimales llevan punto, como en 2.5
grades-rule-as-written = se compara con los decimales de cada hoja
