grades-start-lead = Suelte aquí los registros de los docentes, tal como están. De ellos salen las reglas del curso.
grades-start-without = Empezar sin registros
grades-start-choose = ¿Cuál es el método del curso?
grades-start-choose-lead = Compárelos con el programa. Al adoptar uno podrá modificarlo, y todos los grupos se revisarán con él.
grades-start-adopt = Adoptar este método
grades-start-unusual = difiere
grades-start-left-out = { $count ->
    [one] No puede leer la hoja del grupo { $groups }, que quedaría sin revisar.
   *[other] No puede leer las hojas de los grupos { $groups }, que quedarían sin revisar.
}
grades-start-guess = No se puede saber su método. Parta de un rubro por cada tipo de columna y ponga usted los pesos.
grades-start-guessed = Estos pesos son solo un ejemplo. Escriba los del programa del curso.
grades-start-usual = Partir de un ejemplo: laboratorios, pruebas cortas y exámenes
grades-start-amend = Ver o modificar las reglas
grades-start-apply = Revisar con estas reglas
grades-start-other-method = Comparar los métodos
grades-start-under-own = Cada grupo se revisó con su propio método.
grades-start-under-usual = { $count ->
        [one] El grupo { $groups } se revisó con un método supuesto:
       *[other] Los grupos { $groups } se revisaron con un método supuesto:
    } laboratorios 30 %, quices 20 % y exámenes 50 %, sin el laboratorio ni el quiz más bajos. Si el programa dice otra
    cosa, pulse «Partir de un ejemplo» y corrija los pesos antes de confiar en el informe.
grades-start-under-rules = Todos los grupos se revisaron con las reglas que usted adoptó.
grades-start-unchecked = El informe está incompleto: estos archivos no se revisaron, o solo en parte.
grades-start-misfit = Hay hojas que no coinciden con estas reglas. Si sus columnas son otras, pruebe con el método de otro grupo.
done-grades-started = El curso está listo, con sus registros.
done-grades-started-empty = El curso se creó, pero sus registros no se recibieron. Entréguelos aquí para ver por qué.
grades-word-question = ¿Cómo cuenta «{ $word }»?
grades-word-question-hint = Aparece por primera vez en { $place }. Su respuesta vale para todas las celdas que la tengan.
grades-word-unanswered = Elija…
grades-audit-without-formulas = Esta revisión se basa solo en las cifras. Si el libro tiene fórmulas, entréguelo de nuevo para revisarlas también.
grades-start-unjudged = { $count ->
    [one] Una nota sugiere otra regla, como un tope o un examen de reposición. Si existe, agréguela a este método, o la nota saldrá incorrecta.
   *[other] { $count } notas sugieren otra regla, como un tope o un examen de reposición. Si existe, agréguela a este método, o las notas saldrán incorrectas.
}
grades-step-1 = Suba los registros de notas
grades-step-2 = Revise los pesos
grades-step-3 = Póngale nombre y confirme
grades-start-compare = Esto es lo que hacen los registros. Compárelo con el programa del curso y corrija lo que haga falta.
grades-start-dissenters = No todos calculan igual. Usamos el método de { $taken }, que no es el de { $groups }.
grades-word-unknown = No sé: dejar sin revisar a quien la tenga
grades-bad-cells = No pudimos leer estas celdas. Puede crear el curso y corregirlas después. Quien tenga una calificación ilegible queda sin revisar; una fila repetida o sin grupo queda por fuera.
