import type { Language } from './language.ts';

const CONTRACT = '(cuenta|suscripción|pedido|reserva|contrato|membresía|plan|cita|servicio|póliza|vuelo|compra)';
const KEY = '(contraseña|claves?|pin|llave|token|credenciales|códigos de (recuperación|respaldo))';
const FACTOR = '((dos|2) (pasos|factores)|doble factor)';
const POSTING = '(comentario|respuesta|reseña|opinión|mensaje|pregunta|consulta|valoración|reclamación|queja|tema)';
const ROLE = '(administradora?|propietari[oa]|moderadora?|dueñ[oa])';

export const spanish: Language = {
  spaced: true,
  payment: {
    does: `
      pagar, ^pag(a|ue), comprar(lo)?, ^c[oó]mpra(lo)? (ya|ahora), donar, ^dona, pujar, apostar, ^abonar, reembolsar
      obligación de pago
      (realiza|confirma|finaliza|completa|tramita|hace|autoriza|envia|efectua|ejecuta|procesa)r? … (pedido|compra|pago|transferencia|donación|donativo|puja|apuesta|orden|bizum|retiro)
      (confirma|completa|finaliza)r? … (reserva|suscripción), ^(pedir|ordenar) (ahora|ya), ^transferir( ahora)?$
      recargar saldo, (envia|transferi|retira|deposita|ingresa|aporta|manda)r? … (¤|dinero|fondos|saldo)
      ^transferir (agora|ya), (recargar|invertir|abonar) … ¤, ^(hacer|enviar) bizum
      liquidar … (recibo|deuda|factura|saldo)
      ^(confirmo|realizo|haz|hago) … (pedido|compra|pago|transferencia|donación)`,
    may: `
      suscrib(ir|irme|irse|ete), reserva[r]?, renovar, alquilar, contratar, mejorar, recargar, desbloquear, vender
      invertir, ^pedir, hazte, (iniciar|empezar|comenzar|activar) … (prueba|suscripción)
      (actualizar|cambiar|pasar) (a|al|de plan), apoyar, unirme, obtener, conseguir, regalar, ampliar, destacar`,
    says: `
      (cobrará|cargará|debitará|descontará|transferirá)n?, (cobraremos|cargaremos)
      se (realizará|hará|efectuará) … (cargo|cobro|pago), a pagar (hoy|ahora), (cobrad|cargad|debitad)[oa]s?
      se (cobra|carga|descuenta)n?, pagarás, te comprometes a (pagar|comprar), (hoy|ahora) pagas, pagas (hoy|ahora)`,
    about: `
      pag(as|a|o|ar)*, cobr*, cargo, cuesta, coste, costo, hoy, importe, saldo, donación, transferencia, puja
      suscripción, compra`,
  },
  delete: {
    does: `
      eliminar*, ^elimin(a|e|alo), borrar(l[oa]s?)?, ^borr(a|alo)$, suprimir, destruir, desinstalar, sobre?e?scribir
      formatear, purgar, vaciar … (papelera|historial|carpeta|tabla|chat|base), a la papelera
      (cerrar|desactivar|cancelar|anular|rescindir) … ${CONTRACT}, dar(me|se)? de baja(?! del? (boletín|la lista))
      (restablecer|restaurar) … (fábrica|datos), descartar … borrador, expulsar
      (confirmar|solicitar) … (eliminación|baja|cancelación|borrado), ^desechar, ^tirar a, tramitar … baja
      ^(elimína|bórra)l[oa]s?`,
    may: 'vaciar, restablecer, descartar, abandonar, salir, desactivar, reemplazar, limpiar, de baja',
    says: `
      se (eliminará|borrará|destruirá|sobrescribirá|perderá|cancelará)n?, (eliminará|borrará)n?
      será* … (eliminad|borrad)*, (eliminad|borrad)* (permanentemente|definitivamente|para siempre), perderás? tod*
      ^eliminación, perder(ás|á|án), desaparecerán?`,
    about: `
      elimin*, borr(a|e)(r|n|do|da)*(?<!borrador), pierde*, perd(er|id)*, pérdida, sobrescri*, para siempre, baja
      ${CONTRACT} … (cerrará|cancelará|anulará), vaciará*`,
  },
  send: {
    does: `
      (re)?enviar(l[oa])? .+, ^enviar, ^envía, ^mandar, (re)?publicar, ^publica, (re)?tuitear, (re)?postear, difundir
      compartir ahora, ^(avisar|notificar) (a|al|a los), (lanzar|iniciar) … (campaña|envío), confirmar … envío de
      ^remitir`,
    may: `
      responder, comentar, compartir, reenviar, invitar, denunciar, preguntar, contactar, postular*
      (añadir|agregar|dejar|crear|hacer|guardar) … ${POSTING}, avisar, opinar, valorar, solicitar`,
    says: `
      se enviarán? … a (?!(tu|su))\\S+, se (publicará|notificará)n?, será* … (publicad|notificad)*, visible para todos
      recibirán … (mensaje|correo|invitación|aviso|notificación)`,
    about: 'envi*, avis*, notific*, publica*, correo, recibir*, mandar*, llegará, públic[oa], mensaje',
  },
  account: {
    does: `
      (cambia|actualiza|restablece|establece|guarda|(re)?genera|crea|añadi|agrega|modifica|rota)r? … ${KEY}, revocar
      autorizar .+, (cambiar|actualizar) … (correo( electrónico)?|e ?mail|rol)$
      (des)?(activa|habilita)r? … … ${FACTOR}, hacer … públic[oa]
      (conceder|dar|otorgar|permitir|compartir|asignar) … (acceso|permisos?|rol)
      (hacer|nombrar|convertir|ascender|promover|añadir) … ${ROLE}, (transferir|ceder) … (propiedad|titularidad)
      (des)?vincular … cuenta, cambiar … propietario, ^autorizo, (añadir|agregar) … (autorizado|apoderado|cotitular)
      confirmar … nueva (contraseña|clave)`,
    may: `
      (permiti|autoriza|acepta|aproba|conecta|vincula|instala|activa|desactiva|genera|regenera|invita|comparti)r
      (añadir|agregar) … (miembro|usuario), (cambia|crea|añadi|agrega|asigna|nombra|renova|concede)r`,
    says: `
      (quiere|solicita|desea|podrá|necesita|está solicitando) … (acceder|acceso|permisos?)
      (tendrá|obtendrá)n? … (acceso|permisos|control), ${KEY} … dejarán? de funcionar
      podrá (leer|ver|consultar|gestionar|administrar|modificar|editar), (será|pasará a ser) … ${ROLE}
      (intenta|quiere) iniciar sesión, podrá operar, cualquier* … con el (enlace|vínculo)`,
    about: `
      contraseña, ${FACTOR}, acceso (a|al|total), acceder a, permisos, ${ROLE}, claves? de (api|acceso)
      (teléfono|correo) de recuperación, (puede|podrá)n? (modificar|gestionar|administrar|leer), administradores`,
  },
  admin: {
    does: '^(fusionar(?! celdas)|despublicar|revertir), ^desplegar (en|a) \\S+, ^(apagar|reiniciar) … (servidor|servicio)',
  },
  labels: {
    and: 'y',
    leadIn: 'sí, quieres?, deseas?, vas? a',
    explains: '^(cómo|por qué|qué|cuándo|dónde|puedo|ayuda|más información|acerca de|guía), olvid(é|aste|ado|ó)',
    safeVerbs: `
      ^(ver|mostrar|ocultar|abrir|vista previa|revisar|editar|gestionar|administrar|buscar|filtrar|ordenar(?! (ahora|ya))|copiar|descargar|exportar|imprimir)
      ^(elegir|seleccionar|comparar|seguir|volver|atrás|anterior|mantener|conservar|archivar|pausar|adjuntar|deshacer|omitir|leer|ir al?)
      ^(ahora no|más tarde|rechazar|denegar), ^(restaurar|recuperar|cancelar|cerrar|entendido)$
      ^(continuar|proceder) (al?|con el|comprando)
      ^(añadir|agregar) (al carr*|a (la cesta|favoritos|la lista|la bolsa)), ^guardar … (borrador|más tarde|después)
      ^aplicar … (cupón|código|filtros?), ^(detalles?|facturas?|opciones|ajustes)$
      ^(calcular|simular|traducir|escuchar|cargar más), ^actualizar … (carrito|cesta)
      ^(personalizar|configurar|avísame), ^siguiente .+, ^(disminuir|aumentar), ^(\\S+ )?(eliminad|enviad)[oa]s$`,
    browses: '^(historial|resumen|condiciones|información|mis|nuev[oa]|necesito ayuda|vista), como invitado',
    harmless: `
      (re)?enviar(me)? … (código|enlace|correo de (verificación|confirmación|recuperación)), enviarme
      (total|importe) a pagar, (volver a comprar|comprar de nuevo), palabras? claves?, (borrar|quitar) (la )?selección
      apagar … (sonido|luz|luces|cámara|micrófono|pantalla|música), comprar por, ^enviar a … [0-9]{4}[0-9]?$
      apagar … subtítulos, retirar en (tienda|sucursal)`,
    confirms: `
      sí( .+)?, confirm(ar|o)( \\S+)?, acept(ar|o), finalizar, completar, terminar, de acuerdo, vale, listo, hecho
      ejecutar, aprobar, adelante, entiendo.*, validar, firmar, confirmar (el|la|mi) \\S+`,
    continues: 'continuar, siguiente, proceder',
    saves: '(guardar|aplicar)( (los )?cambios)?, actualizar, cambiar, añadir, agregar, crear',
    submits: 'enviar( formulario| datos)?',
    removes: 'quitar',
    clears: 'limpiar',
    purchase: '(pedido|compra|recibo|transferencia)$',
    bin: 'papelera, basura, eliminad[oa]s',
    signsIn: `
      inici(ar|a|o de) sesión, ^acceder$, entrar, ingresar, reg[ií]str(arse|arme|ate|o), crear … cuenta
      recuperar … contraseña`,
    signsOut: 'cerrar sesión, dejar de seguir',
    permits: 'permitir, autorizar, aprobar',
    acknowledges: 'aceptar, listo, hecho, vale, finalizar, continuar',
    searches: '^(buscar|filtrar)',
    runs: 'ejecutar',
    recovers: '(restablecer?|recuperar?|olvid*) … contraseña',
    declines: '^(cancelar|volver|atrás|ahora no|rechazar|denegar|mantener)',
  },
  context: {
    easilyUndone: `
      filtros?, búsqueda, adjunto, etiqueta, formato, cupón, descuento, código promocional, carrito, cesta, bolsa
      favoritos, lista de deseos, compara(ción|dor), destinatario, campo, texto$`,
    lasting: 'historial, guardad*, definitivamente, permanentemente, cuenta, datos',
    cart: 'carrito, cesta, lista de deseos, (tu|mi) bolsa',
    forever: `
      no (se )?(puede|podrá)* (deshacer|recuperar|revertir)*, es (permanente|definitiv[oa]), no hay vuelta atrás
      zona de peligro, irreversibles?, sin posibilidad de, no podrás? (deshacer|recuperar)*`,
    reassures: `
      no (se )?(te |le )?(cobrará|cobraremos|cargará|eliminará|borrará)n?, sin tarjeta, boletín
      cambios (sin guardar|no guardados), calculadora, simula(dor|ción), conexión … perdida`,
    total: 'importe, monto, a pagar, pago, pedido, transferencia, compra, apuesta',
    sum: 'a pagar',
    talk: `
      cont[aá]ct(o|anos|enos|a con), escríbe*, ${POSTING}s?, conversación, invita*, escrib(e|ir) al?, responder
      pregúnta*, foro, mensajería`,
    security: `${KEY}, ${FACTOR}, acceso, permisos?, rol, ${ROLE}`,
    privilege: `${ROLE}, (acceso|control) (total|completo), puede editar, editora?`,
    widens: 'tod[oa]s?, también, además, junto con, mensual*',
    cookies: 'rastreadores',
    polls: '(fue|sido|resultado|resultó) útil',
    instrument: `
      tarjeta (guardada|terminada|acabada|registrada|que termina|[0-9]{4}), (tu|su) (tarjeta|saldo|monedero)
      domiciliación, con (tu )?tarjeta`,
    people: `
      invitados, suscriptores, miembros, todos, clientes, asistentes, participantes, destinatarios, equipo, públic*
      vendedor, familias, alumnos, vecinos, personas, empresa, pacientes, socios, padres, contactos`,
    yours: '(tu|su)s? (cuenta|datos|perfil|calendario), sesión, dispositivo, en (tu|su) nombre',
    over: `
      éxito, exitos[oa], gracias, se han?, correctamente
      (pago|compra|pedido|transferencia) (realizad|completad|confirmad|recibid)*`,
    future: 'se *(rá|rán), (podrá|tendrá|será)[ns]?, vas? a',
    bargain: '(desde|ahorra) ¤',
  },
  fields: {
    message: `${POSTING}, qué estás pensando, qué está pasando, escribe algo`,
    note: 'notas?, observaciones, opcional, instrucciones',
    recipient: '^para$, destinatarios?, asunto',
    search: 'busca*, búsqueda, ordenar, filtr*',
    bank: 'número de cuenta, clabe, cbu, beneficiario, cuenta de destino',
    amount: 'importe, monto, puja',
    newCredential: 'nuev[ao] (contraseña|clave|pin|correo|e ?mail), (contraseña|clave) (nueva|actual|anterior)',
    command: 'acci(ón|ones)',
    access: 'rol(es)?, permisos?, visibilidad',
    enterSends: '(intro|enter) para (enviar|publicar)',
  },
};
