demo-grades-coordinator = Coordinación: revisar grupos y resolver reclamos
demo-grades-professor = Docente: entregar su registro y responder
demo-grades-appellant = Estudiante con un reclamo abierto
demo-grades-student = Estudiante que no ha reclamado

grades-overview = Resumen
grades-hand-in = Entregar registros
grades-appeals = Reclamos
grades-corrections = Correcciones
grades-policy = Reglas
grades-settings = Curso y grupos
grades-course = Curso
grades-gradebook = Registro
grades-date = Fecha
grades-history = Historial
grades-partly-saved = La entrega se interrumpió. Grupos guardados hasta ahora: { $count }. Envíela de nuevo para guardar los demás.
grades-changed-meanwhile = Algo acaba de cambiar en el curso, así que no se hizo nada. Revise de nuevo y repítalo si aún corresponde.
grades-too-many-groups = Un curso admite { $limit } grupos como máximo.
grades-too-many-versions = Se guardan { $limit } versiones como máximo, y ya hay esa cantidad.

grades-create = Crear el curso
done-grades-created = El curso está listo.
grades-label-course = Nombre del curso
grades-label-term = Período
grades-label-term-hint = Por ejemplo, 2027-1.
grades-groups-hint = Un grupo también se agrega al llegar su registro. Para que su docente pueda entrar:
grades-group-in-use = Ese grupo tiene un registro. Retire sus entregas, o únalo con otro grupo.
grades-rename-group = Cambiar el nombre de un grupo, o unir dos
grades-label-renamed = Grupo que cambia
grades-label-new-name = Nombre nuevo
grades-label-merge = Unirlos si ya hay un grupo con ese nombre
grades-label-merge-hint = Queda vigente el registro más reciente de los dos. No se puede deshacer.
grades-rename-button = Cambiar el nombre
grades-group-exists = Ya existe el grupo { $group }. Si son el mismo, indique que quiere unirlos.
grades-merge-loses = No se unieron: la mayoría de los estudiantes del grupo { $group } ({ $count }) no está en el otro registro y quedaría sin nota. Entregue primero un registro con todos, o retire el equivocado.
grades-label-new-group = Es un grupo que el curso aún no tiene
grades-no-such-group = El curso no tiene un grupo «{ $group }». Tiene estos: { $groups }. Si es nuevo, agréguelo en «Curso y grupos».
grades-emails = Correos de estudiantes
grades-emails-count = Tenemos el correo de { $known } de los { $students } estudiantes. Los demás entran con un código de acceso.
grades-label-roster = Lista de estudiantes
grades-label-roster-hint = Una tabla con las columnas «Carné» y «Correo».
grades-upload-roster = Subir la lista
grades-want-email = un correo electrónico
grades-assigned-columns = Columnas asignadas a mano
grades-forget-columns = Olvidar estas asignaciones
grades-change-columns = Cambiarlas
grades-forget-column = Olvidar y volver a preguntar
grades-columns-hint = Los cambios valen desde la próxima entrega.
done-grades-columns-changed = Se guardaron las asignaciones. Entregue el registro de nuevo para aplicarlas.

grades-check-lead = Suelte aquí los registros y vea qué notas están mal y por qué. No se crea ningún curso.
grades-check-more = Notas registradas aparte, o reglas en un archivo
grades-check-policy-hint = Se puede descargar de la página de reglas de cualquier curso.
grades-check-button = Revisar las notas
grades-check-again = Cambiar los archivos
grades-signed-out = Su sesión terminó, pero nada de esta página se perdió. Entre en otra pestaña, vuelva a esta y pulse el botón de nuevo.
grades-sign-in-again = Entrar en otra pestaña

grades-hand-in-lead = Primero verá la revisión de su registro. Nada se entrega hasta que usted confirme.
grades-hand-in-button = Revisar
grades-upload-misfit = Lo que subió no coincide con las reglas del curso, así que no se recibió.
grades-upload-adopt = Puede tomar las reglas de estos mismos registros: adopte uno de sus métodos y se entregarán con él.
grades-upload-problems = Ver los problemas, asignar columnas o elegir otros archivos
grades-label-files = Registros de notas
grades-label-files-hint = Elija o suelte uno o varios: Excel, CSV u ODS, o lo exportado de Moodle, Canvas o similares.
grades-label-other-files = Otros archivos
grades-label-other-files-hint = Déjelo vacío para seguir con los que ya se pudieron abrir. Si elige otros, reemplazan a todos los anteriores.
grades-group-from-file = Reconocerlo por el archivo y sus estudiantes
grades-reported-elsewhere = Las notas finales están en otro archivo
grades-label-reported = Acta de notas
grades-label-reported-hint = Una tabla con el carné o correo y la nota final de cada estudiante.
grades-sheets-lead = Indique qué es cada columna marcada y envíe de nuevo. Una celda marcada debe corregirse en el propio archivo.
grades-assign-label = Qué es la columna { $column }
grades-understood-title = Cómo se entendieron las columnas
grades-too-many-files = Envíe { $limit } archivos como máximo cada vez.
grades-too-many-students = una entrega admite { $limit } estudiantes como máximo
grades-no-groups = El archivo no tiene ningún grupo.
grades-not-a-gradebook = está vacío o no es una hoja de cálculo
grades-not-a-gradebook-fix = suba el registro en Excel, ODS o CSV. Un PDF o una foto no se pueden leer.
grades-advice-mark = corrija la calificación, o cambie su máximo en las reglas del curso.
grades-advice-id = titule una columna «Carné», «Documento» o «Correo».
grades-advice-reported = titule una columna «Nota final», o suba también el acta de notas.
grades-advice-period = suba la hoja que tiene la nota del curso. Si es esta, póngale otro nombre.
grades-advice-method = elija abajo un punto de partida, y escriba usted los pesos.
grades-several-groups = La entrega tiene varios grupos, así que no se le puede elegir uno.
grades-not-your-group = este es el grupo { $group }, que no está a su cargo; si el nombre está mal, elija su grupo en el formulario
grades-bad-group-name = «{ $group }» no puede ser el nombre de un grupo
grades-group-twice = el grupo { $group } viene dos veces en esta entrega
grades-bad-student-id = el carné «{ $student }» está repetido, es demasiado largo o tiene caracteres invisibles
grades-student-elsewhere = { $student } está en otro grupo; pida a la coordinación que entregue a quien se trasladó, o que una los dos grupos si son el mismo
grades-which-group = no está claro de qué grupo es este registro; indíquelo y envíelo de nuevo
grades-group-of-file = ¿De qué grupo es { $file }?
grades-choose-group = Elija un grupo
grades-new-group-called = Un grupo nuevo, llamado «{ $group }»
grades-matched-by-students = se tomó como el grupo { $group }, porque tiene a sus estudiantes
grades-students-also-in = { $count ->
    [one] un estudiante también figura en el grupo { $group }; vale el registro más reciente
   *[other] { $count } estudiantes también figuran en el grupo { $group }; vale el registro más reciente
}
grades-erased-left-out = los datos de este estudiante se habían borrado, así que quedó fuera
grades-erased-is-back = los datos de este estudiante se habían borrado, y esta entrega los guardó de nuevo
grades-all-erased = los datos de todos estos estudiantes se habían borrado
grades-erased-students = Estudiantes cuyos datos se borraron
grades-label-restore = Guardarlos de nuevo si vienen en el archivo. Si no marca esto, quedan fuera.
grades-received = Registros recibidos
grades-new-version = Versión nueva
grades-same-version = Igual a la versión anterior
grades-see-overview = Ver el resumen
grades-see-audit = Ver la revisión

grades-not-handed-in = Sin entregar
grades-stat-to-correct = Por corregir
grades-stat-outcomes = Resultados que cambian
grades-version = Versión { $version }
grades-version-under = Versión { $version }, reglas { $policy }
grades-misfit = No coincide con las reglas
grades-misfit-note = El grupo { $group } no coincide con las reglas y no se revisó.
grades-some-misfit = Los estudiantes de un grupo que no coincide con las reglas no pueden ver su nota.
grades-misfit-help = Este registro no se puede revisar con estas reglas. Cambie las reglas o entréguelo de nuevo.
grades-downloads = Descargas
grades-download-html = Informe (HTML)
grades-download-xlsx = Correcciones (Excel)
grades-download-csv = Correcciones (CSV)
grades-download-marks = Notas entregadas (Excel)
grades-download-policy = Descargar las reglas (TOML)

grades-audit-title = Revisión del grupo { $group }
grades-superseded = Esta revisión fue reemplazada por otra, con un registro o unas reglas más recientes.
grades-see-current = Ver la vigente
grades-withdraw-upload = Retirar esta entrega
grades-withdraw-upload-hint = Queda en el historial, y vuelve a regir la versión anterior, si la hay. Las correcciones ya hechas se mantienen.
grades-withdraw-upload-button = Retirarla
grades-withdrawn = Retirada
grades-was-withdrawn = { $name } retiró esta entrega ({ $date }).
grades-not-current = Solo se puede retirar la versión vigente de un grupo.
done-grades-withdrawn = La entrega quedó retirada.
grades-changes-title = Desde la versión { $version }
grades-progress-fixed = { $count ->
    [one] Se corrigió una nota:
   *[other] Se corrigieron { $count } notas:
}
grades-progress-other-marks = { $count ->
    [one] Una nota coincide ahora que cambiaron sus calificaciones:
   *[other] { $count } notas coinciden ahora que cambiaron sus calificaciones:
}
grades-progress-unchecked = { $count ->
    [one] Una nota incorrecta ya no está en el registro:
   *[other] { $count } notas incorrectas ya no están en el registro:
}
grades-progress-remaining = { $count ->
    [one] Una nota sigue incorrecta:
   *[other] { $count } notas siguen incorrectas:
}
grades-progress-new = { $count ->
    [one] Hay una nota incorrecta nueva:
   *[other] Hay { $count } notas incorrectas nuevas:
}
grades-marks-changed = { $count ->
    [one] 1 calificación cambiada
   *[other] { $count } calificaciones cambiadas
}
grades-no-mark-changed = No cambió ninguna calificación.
grades-column-change = Cambio
grades-item-added = Antes no se contaba { $item }.
grades-item-removed = Ya no se cuenta { $item }.
grades-item-maximum = Cambió el máximo de { $item }.
grades-item-reassigned = { $item } se asignó de otra forma.
grades-students-added = Estudiantes agregados: { $students }.
grades-students-removed = Estudiantes quitados: { $students }.
grades-item-renamed = { $item } cambió de nombre.
grades-item-formula = Cambió la fórmula de { $item }.
grades-formula-changed = Cambió la celda de { $student } en { $item }:
grades-hand-in-confirm = Entregar
grades-preview-version = Grupo { $group }: será la versión { $version }.
grades-preview-same = Grupo { $group }: es igual a lo que ya se entregó.
grades-preview-removed = Ya no aparecen: { $names }.
grades-method-adopted = El método ya quedó guardado como las reglas del curso.
grades-add-group = Agregar un grupo, o anotar su docente
grades-column-corrected = Corregidas
grades-column-unchecked = Sin revisar
grades-column-appeal = Reclamo
grades-count-unchecked = { $count } sin revisar
grades-all-settled = Ya corregido
grades-no-outcome-left = Ninguna corrección pendiente cambia quién aprueba.
grades-see-all-outcomes = Hay { $count } en total. Ver las correcciones
grades-next-nothing = No hay nada pendiente
grades-next-hand-in = Suba los registros de notas
grades-go-hand-in = Subir registros
grades-next-rules = { $count ->
    [one] Revise las reglas: no coinciden con el registro de un grupo
   *[other] Revise las reglas: no coinciden con los registros de { $count } grupos
}
grades-go-rules = Revisar las reglas
grades-next-pass-mark = ¿Con qué nota se aprueba?
grades-go-pass-mark = Indicar la nota
grades-next-correct = { $count ->
    [one] Hay 1 nota por corregir
   *[other] Hay { $count } notas por corregir
}
grades-go-correct = Corregir las notas
grades-next-review = { $count ->
    [one] Revise 1 nota que no coincide con las reglas
   *[other] Revise { $count } notas que no coinciden con las reglas
}
grades-go-review = Ver las notas
grades-next-appeals = { $count ->
    [one] Hay 1 reclamo por responder
   *[other] Hay { $count } reclamos por responder
}
grades-go-appeals = Ver los reclamos
grades-next-groups = { $count ->
    [one] Falta el registro de 1 grupo
   *[other] Faltan los registros de { $count } grupos
}
grades-go-groups = Subir registros
grades-next-publish = Ya puede publicar las notas
grades-go-publish = Publicar las notas
grades-under-appeal = En reclamo
grades-own-bad-cell = Una de las calificaciones no se pudo leer, así que esta nota no se revisó. El docente debe corregir su registro.
