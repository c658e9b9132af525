## A round and its settings

seats-new-lead = Recibe solicitudes de inmediato. Después puede agregar fechas, cupos y una lista de estudiantes.
seats-name-hint = Lo ven los estudiantes. Por ejemplo, «Ingeniería, 2027-1».
seats-create = Crear la convocatoria
done-seats-created = La convocatoria quedó abierta.
seats-settings-dates = Nombre y fechas
seats-settings-rules = Reglas
seats-label-opens = Apertura de solicitudes
seats-label-closes = Cierre de solicitudes
seats-label-starts = Inicio de la atención
seats-starts-hint = Los estudiantes lo ven, y no se atiende a nadie antes.
seats-label-lent = Promedio para primer semestre
seats-lent-hint = No tienen uno propio. Si lo deja vacío, van al final.
seats-label-cap = Máximo de cupos por estudiante
seats-label-offer = Horas para aceptar una oferta
seats-offer-hint = Un cupo que se libera se le guarda este tiempo a la siguiente persona a quien le sirva.
seats-label-listed = Recibir solicitudes solo para las asignaturas que agregó la oficina

## Courses

seats-demand-title = Demanda por asignatura
seats-no-courses =
    Aún no hay asignaturas. Aparecen a medida que llegan solicitudes, o agréguelas aquí para fijar sus cupos.
seats-listed-off = Se puede pedir cualquier código. Uno nuevo, o mal escrito, aparece aquí sin límite de cupos.
seats-listed-change = Cambiarlo en Ajustes
seats-add-course = Agregar o cambiar una asignatura o un grupo
seats-add-course-hint = Lo que deje vacío queda como está; un grupo nuevo sin cupos no tiene límite. Indique el horario para que se revisen los cruces.
seats-meetings-example = lun mié 9:00-11:00
seats-field-meetings = Escríbalo como «lun mié 9:00-11:00»: { $why }.
seats-field-group = Indique el grupo: esta asignatura tiene grupos u horario.
seats-all-requests = Todas sus solicitudes
seats-serve-one-by-one = Atender una por una
seats-whole-course = Toda la asignatura
seats-course-closed = Esta asignatura no recibe solicitudes. Para abrirla, agréguela de nuevo en Asignaturas.
seats-close-course = Dejar de ofrecer esta asignatura
seats-close-confirm = Perderá sus grupos y no recibirá más solicitudes. ¿Continuar?
seats-many-at-once = Decidir varias a la vez
seats-grant-top = Cupos que se aprueban, en orden
seats-grant-top-hint = Verá quiénes los reciben antes de que cambie algo.
seats-deny-rest-lead = { $count ->
    [one] La asignatura está llena, y queda 1 solicitud pendiente.
   *[other] La asignatura está llena, y quedan { $count } solicitudes pendientes.
}
seats-deny-rest = Dejar sin cupo a las demás
seats-label-last-day = Último día
seats-last-day-hint = Después de ese día no se ofrecen cupos, ni se reciben solicitudes o respuestas de docentes.
seats-edit-group = Editar
seats-edit-course = Nombre, departamento y prerrequisitos
seats-prerequisites-hint = Como «(QUI110 o QUI111) y MEC240». Las comas piden todos.
seats-more-seats-hint = Si hay lista de espera, los cupos que agregue se le ofrecen de inmediato.
seats-meetings-hint = Como «lun mié 9:00-11:00», o «sin horario».
seats-vacated = Liberados por cambios de grupo: { $count }
seats-ineligible-left-out = { $count ->
    [one] Queda fuera 1 solicitud que no cumple los requisitos.
   *[other] Quedan fuera { $count } solicitudes que no cumplen los requisitos.
}
seats-see-them = Verlas
seats-before-publishing-eligibility = Los archivos traen otras columnas, y aún no ha dicho si alguna es un requisito, como el aval del docente.
seats-before-publishing-teachers = { $count ->
    [one] Falta la respuesta de 1 docente. Los cupos que dé después se ofrecerán en orden.
   *[other] Faltan las respuestas de { $count } docentes. Los cupos que den después se ofrecerán en orden.
}

## Previews

seats-preview = Vista previa
upload-preview-title = Vista previa
upload-nothing-yet = El archivo todavía no se ha aplicado.
seats-plan-counts = Con cupo: { $seated }. Sin cupo: { $others }.
seats-step-nothing =
    Ahora no hay nada que decidir: no hay pendientes, o antes debe decidirse una solicitud mejor ubicada.
seats-confirm-many = Ya revisé las cifras sin verificar de quienes reciben cupo ({ $count }).
seats-carry-out = Confirmar e informar
done-seats-step = Listo. Cada estudiante ya puede ver su resultado con su enlace o su código.
seats-results = Resultados
seats-result-none = Sin cupo
seats-result-seat = Con cupo
seats-result-group = Cupo en el grupo { $name }

seats-allocation-title = Asignar toda la convocatoria
seats-allocation-lead = Cada estudiante, en su orden, recibe la mejor combinación sin cruces de los cupos que quedan.
seats-held-left-out = { $count ->
    [one] Queda fuera 1 solicitud en pausa, y no se le guarda cupo.
   *[other] Quedan fuera { $count } solicitudes en pausa, y no se les guarda cupo.
}
seats-publish = Publicar la asignación
seats-nothing-to-publish =
    No queda nada por publicar. Aprobadas: { $granted }. En lista de espera, y detalladas abajo: { $waiting }.
seats-see-request = Ver la solicitud { $number }
seats-no-way-to-tell = Este servidor no envía correo. Quienes vinieron en un archivo verán su resultado con un enlace que usted les entrega.
seats-publish-confirm = Cada estudiante conocerá su resultado. ¿Publicar?
done-seats-published = La asignación quedó publicada. Cada estudiante ya puede ver su resultado con su enlace o su código.
seats-unmet = Cupos que faltan
seats-label-assigned = Se entregarían
seats-label-full = Sin cupo: lleno
seats-label-clash = Sin cupo: cruce
seats-what-if = ¿Y si un grupo tuviera más cupos?
seats-label-extra = Cupos adicionales
seats-what-if-ask = Ver quién entraría
seats-what-if-count = { $count ->
    [one] Cambiaría el resultado de 1 solicitud.
   *[other] Cambiaría el resultado de { $count } solicitudes.
}
seats-what-if-changes = Cambios con más cupos
seats-what-if-apply = Agregar estos cupos
seats-label-before = Ahora
seats-label-after = Con más cupos
seats-not-told-yet = Los estudiantes aún no lo saben.
seats-unmet-lead = Así quedaría cada asignatura si publicara la asignación ahora.
seats-found-full = { $group } (lleno para { $count })
seats-new-group = Qué grupo abrir
seats-new-group-lead = Probamos cada horario en uso con la regla real. El grupo nuevo sería la última opción de quienes piden esa asignatura.
seats-new-group-incomplete = La ronda es muy grande para probar todos los horarios. Estos son los mejores de los que probamos.
seats-new-group-seats =
    { $count ->
        [one] Le daría cupo a 1 estudiante que hoy queda fuera.
       *[other] Les daría cupo a { $count } estudiantes que hoy quedan fuera.
    }
seats-new-group-needs =
    { $count ->
        [one] Necesita 1 cupo.
       *[other] Necesita { $count } cupos.
    }
seats-new-group-displaces =
    { $count ->
        [one] Otra solicitud perdería su cupo.
       *[other] Otras { $count } solicitudes perderían su cupo.
    }
seats-new-group-none = Ningún grupo nuevo, en los horarios en uso, le daría cupo a alguien más.
seats-new-group-most = Con un máximo de cupos
seats-open-group = Abrir este grupo
seats-open-group-confirm = Será la última opción de quienes esperan cupo en la asignatura. ¿Abrirlo?
done-seats-group-opened = Se abrió el grupo. Así queda la asignación.
seats-copy = Copiar para otro periodo
seats-copy-lead = La nueva ronda tendrá el mismo formulario, requisitos, columnas, reglas y equipo. No lleva fechas, asignaturas ni estudiantes.
seats-links = Enlaces para entregar
seats-links-lead = Cada enlace muestra el resultado de una solicitud importada y permite retirarla. Entréguelo solo a su estudiante.
seats-links-none = No hay solicitudes importadas. Quien pide en la página recibe ahí su enlace.
seats-links-slip = Vea aquí el resultado de su solicitud:
seats-label-average = Promedio que define el orden
seats-label-scale = Nota máxima
seats-an-average = Promedio
seats-field-scale = Ya hay una solicitud con un promedio de { $average }.
seats-field-prerequisites = Deje solo cursos: { $why }.
seats-activity-hint = Como «Teoría» o «Laboratorio». Si la asignatura tiene varias, cada cupo lleva un grupo de cada una.
seats-field-activity = La asignatura tiene varias actividades. Diga de cuál es el grupo.
seats-field-other-activities = Los demás grupos no tienen actividad. Edite primero uno de ellos y escriba la suya, como «Teoría».
seats-refused-activities = Una asignatura admite hasta { $limit } actividades, y un millón de combinaciones de grupos.
seats-refused-other-activities = La solicitud { $number } ya tiene cupo, y quedaría sin un grupo de cada actividad.
seats-lookalike = Hay otra solicitud con un documento que solo cambia en los guiones. Si es la misma persona, deje sus solicitudes bajo un solo documento.
seats-lookalikes = Las solicitudes { $one } y { $other } tienen documentos que solo cambian en los guiones, y cuentan como dos estudiantes.
seats-compare = Otra condición: un número, una fecha o un texto
seats-compare-hint = Escriba las fechas como 2027-03-26. En una fecha, «más de» es después.
seats-compare-at-least = es al menos
seats-compare-at-most = es como máximo
seats-compare-above = es más de
seats-compare-below = es menos de
seats-compare-is = es
seats-compare-is-not = no es
seats-label-column = Dato
seats-label-comparison = Condición
seats-field-bound = Revise el valor: { $why }
seats-give-tier = Dar prioridad, sin exigirlo
seats-tier-needs-roster = La prioridad solo puede salir de la lista de estudiantes, porque cualquiera podría escribirla en un formulario.
