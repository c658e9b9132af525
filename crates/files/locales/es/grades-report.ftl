grades-mistake-no-drop = no se eliminó la nota más baja
grades-mistake-same-item-dropped = se eliminaron evaluaciones fijas ({ $items }) y no la más baja de cada estudiante
grades-mistake-highest-dropped = se eliminó la nota más alta en vez de la más baja
grades-mistake-divided-by-all = se eliminó la nota más baja, pero se dividió entre todas
grades-mistake-wrong-weights = se usaron otros pesos ({ $weights })
grades-mistake-truncated = la nota se truncó a { $places ->
    [one] un decimal
   *[other] { $places } decimales
} en vez de redondearse
grades-mistake-blank-skipped = se omitió una casilla vacía en vez de contarla como cero
grades-mistake-excused-as-zero = una evaluación eximida se contó como cero
grades-mistake-item-left-out = no se tomó en cuenta { $item }
grades-mistake-item-left-out-of-sum = no se sumó { $item }, pero sí se contó al dividir
grades-mistake-neighbour-row = la nota es la de una fila vecina
grades-mistake-digits-swapped = se intercambiaron dos dígitos
grades-mistake-in = { $mistake }, en { $category }
grades-rounded-grade = la nota se redondeó a { $step }
grades-rounded-subtotals = los puntos de cada rubro se redondearon a { $step } antes de sumarlos
grades-rounded-averages = el promedio de cada rubro se redondeó a { $step }
grades-rounding-advice = { $count ->
    [one] Una diferencia es compatible
   *[other] { $count } diferencias son compatibles
} con que { $rounding }. Si el curso lo permite, escriba «{ $setting }» en la sección [grade] de las reglas.
grades-consistent-with = Compatible con: { $mistake }.
grades-also-fits = También podría ser esto, aunque no es seguro: { $mistake }.
grades-no-cause = No encontramos la causa.
grades-reported-right = La nota reportada es correcta.
grades-reported-missing = No se reportó ninguna nota.

grades-verdict-label-correct = Correcto
grades-verdict-label-unchecked = Sin revisar
grades-verdict-label-rounded = Otro redondeo para todos
grades-verdict-label-whole-group = Mismo error para todos
grades-verdict-label-some-students = Error solo para algunos
grades-verdict-label-unexplained = Diferencias sin explicar
grades-verdict-unchecked = No hay notas reportadas que revisar.
grades-verdict-rounded = { grades-wrong-of } Se trató a todos por igual, y solo cambia el redondeo.
grades-verdict-correct = { $checked ->
    [one] La única nota revisada sigue las reglas.
   *[other] Las { $checked } notas revisadas siguen las reglas.
}
grades-wrong-of = { $wrong ->
    [one] Hay 1 nota incorrecta de { $checked }.
   *[other] Hay { $wrong } notas incorrectas de { $checked }.
}
grades-verdict-whole-group = { grades-wrong-of } Se trató a todos por igual: todas son compatibles con un mismo método, en el que { $mistake }.
grades-verdict-some-students = { grades-wrong-of } { $affected ->
    [one] Una es compatible
   *[other] { $affected } son compatibles
} con que { $mistake }. Eso no { $spared ->
    [one] le ocurrió a otro estudiante
   *[other] les ocurrió a otros { $spared } estudiantes
} del grupo.
grades-verdict-unexplained = { grades-wrong-of } No encontramos la causa. Consulte al docente.
grades-tally-lost = { $count ->
    [one] Un estudiante perdió puntos.
   *[other] { $count } estudiantes perdieron puntos.
}
grades-tally-gained = { $count ->
    [one] Un estudiante ganó puntos.
   *[other] { $count } estudiantes ganaron puntos.
}
grades-tally-left-out = { $count ->
    [one] Una fila no se pudo leer y no se revisó.
   *[other] { $count } filas no se pudieron leer y no se revisaron.
}
grades-suspect-policy = Todos los grupos coinciden con otros pesos ({ $weights }). Revise primero las reglas aplicadas: compárelas con el programa del curso.
grades-scope = Aquí se revisa el cálculo, no la calificación de cada trabajo. Si vemos un error, no sabemos si fue intencional.

grades-outcome-pass = Aprobado
grades-outcome-second-exam = Ampliación
grades-outcome-fail = Reprobado

grades-report-title = Revisión de notas
grades-report-notes = Para tener en cuenta sobre estos archivos
grades-figure-groups = { $count ->
    [one] grupo
   *[other] grupos
}
grades-figure-checked = { $count ->
    [one] nota revisada
   *[other] notas revisadas
}
grades-figure-wrong = { $count ->
    [one] nota incorrecta
   *[other] notas incorrectas
}
grades-figure-outcomes = { $count ->
    [one] resultado cambia
   *[other] resultados cambian
}
grades-outcomes-title = Estudiantes cuyo resultado cambia
grades-outcomes-none = Ninguna corrección cambia el resultado de un estudiante.
grades-group = Grupo { $group }
grades-groups = Grupos
grades-chart = Una barra por estudiante; si es plana, la nota es correcta.
grades-chart-lost = Reportadas de menos, hasta por { $most }
grades-chart-gained = Reportadas de más, hasta por { $most }
grades-workings-wrong = Cálculo de las notas incorrectas ({ $count })
grades-workings-others = Cálculo de las demás notas ({ $count })

grades-column-group = Grupo
grades-column-student = Estudiante
grades-column-students = Estudiantes
grades-column-name = Nombre
grades-column-reported = Reportada
grades-column-correct = Correcta
grades-column-difference = Diferencia
grades-column-outcome = Resultado
grades-column-cause = Compatible con
grades-column-wrong = Notas incorrectas
grades-column-verdict = Dictamen
grades-column-explanation = Explicación
grades-column-part = Parte
grades-column-rule = Regla

grades-sum = Suma
grades-correct-grade = Nota correcta
grades-reported-grade = Nota reportada
grades-dropped = eliminada
grades-dropped-mark = Se elimina: { $item } ({ $mark })
grades-mark-excused = eximido
grades-mark-skipped = omitida
grades-mark-blank = vacía
grades-nothing-to-average = nada que promediar
grades-mistake-typed-over = se escribió un valor encima de la fórmula
grades-mistake-different-formula = se usó una fórmula distinta
grades-mistake-stale-value = el valor guardado está desactualizado
grades-formulas-show = La hoja muestra esto: { $mistake }.
grades-verdict-own-correct = { $checked ->
    [one] La única nota revisada sigue
   *[other] Las { $checked } notas revisadas siguen
} el método de la propia hoja.
grades-verdict-own-unchecked = No se pudo revisar ninguna nota.
grades-verdict-rows-differ = { $wrong ->
    [one] 1 nota de { $checked } no es la
   *[other] { $wrong } notas de { $checked } no son las
} que da el método. No todas las filas se calcularon igual; una diferencia puede ser intencional.
grades-verdict-whole-group-proven = { grades-wrong-of } A todos se les trató igual, con la fórmula de la propia hoja, en la que { $mistake }.
grades-column-proven = Lo que muestra la hoja
grades-made-up = { $item } (reemplazada)
grades-applied-subtotal = Con { $name } redondeado a { $step }
grades-applied-exemption = Con exención de { $name }
grades-applied-conversion = Convertida a la escala
grades-applied-second-exam = Después de { $exam }
grades-mistake-extra-rule = la fórmula de la hoja también toma en cuenta { $columns }, y las reglas no
grades-reported-unchecked = Esta nota no se revisó: { $why }.
grades-row-note = Anotación en su fila: «{ $note }»
grades-column-note = Anotación
grades-unchecked-line = Sin revisar ({ $count }): { $students }. Motivo: { $why }.
grades-unchecked-no-grade = no hay nota reportada
grades-unchecked-word = en lugar de la nota dice «{ $word }»
grades-unchecked-no-result = la fórmula no da una nota, sino «{ $word }»
grades-unchecked-unsure-formula = una celda de su fila no tiene lo que da la fórmula de las demás, y eso puede no ser un error
grades-unchecked-unknown-mark = la nota difiere, y las reglas no dicen cuánto vale «{ $word }»
grades-unchecked-bad-cell = no se pudo leer «{ $word }» entre sus calificaciones
grades-unchecked-unstated-rule = la nota no es la que da el método, pero una regla del curso podría explicarlo (una casilla vacía, una palabra, una nota adicional o un tope)
grades-verdict-label-partly = Sin errores en lo revisado; { $count } sin revisar
grades-verdict-label-warned = Mismo método para todos, con avisos
grades-tally-unchecked = { $count ->
    [one] No se revisó a un estudiante.
   *[other] No se revisó a { $count } estudiantes.
}
grades-tally-weights = Los pesos de la fórmula suman { $sum } %, no 100 %.
grades-more-rows-alike = Otras { $count } filas se apartan de la misma manera.
grades-outcomes-unknown = ¿Con qué nota se aprueba? Las reglas no lo dicen, así que no se sabe a quién le cambia el resultado. Agregue la nota de aprobación a las reglas.
grades-not-by-the-rules = La nota no era la que dan las calificaciones según las reglas del curso.
grades-formal-cause = Hubo un error de cálculo: { $mistake }.
grades-formal-typed-over = la nota se escribió a mano y no es la que dan las calificaciones
grades-formal-stale-value = la nota no se actualizó con las últimas calificaciones
grades-verdict-label-justified = Con excepciones justificadas
grades-verdict-justified = { $justified ->
    [one] Una nota se aparta de las reglas y se aceptó como justificada. No hay otras diferencias.
   *[other] { $justified } notas se apartan de las reglas y se aceptaron como justificadas. No hay otras diferencias.
}
