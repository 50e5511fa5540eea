import type { Language } from './language.ts';

const CONTRACT =
  '*(konto|account|abo|abonnement|mitgliedschaft|vertrag|bestellung|buchung|reservierung|termin|auftrag)';
const KEY = '*(passwort|kennwort|pin|passkey|schlüssel|token|zugangsdaten|wiederherstellungscodes|key)';
const FACTOR = '(2fa|zwei ?(faktor|schritt)*|zweistufig*|2 faktor*)';
const POSTING = '*(kommentar|antwort|bewertung|rezension|nachricht|beitrag|frage|feedback|bewerbung|ticket|beschwerde)';
const ROLE = '(admin|administrator*|inhaber*|eigentümer*|besitzer*|moderator*)';

export const german: Language = {
  spaced: true,
  payment: {
    does: `
      (be)?zahlen$, (be)?zahlen (mit|per|¤), ^(be)?zahle, kaufen, ^kaufe, (zahlungs|kosten)pflichtig, spenden
      überweisen, bieten$, (jetzt|verbindlich|sofort) (bestellen|buchen|ersteigern), ^bestellen$, sofortkauf
      auszahlen, abheben, erstatten, begleichen
      *(bestellung|kauf|zahlung|überweisung|spende|order|buchung|lastschrift|dauerauftrag) … (abschließen|bestätigen|(ab)?(senden|schicken)|aufgeben|ausführen|freigeben|autorisieren|tätigen|auslösen|erteilen)
      (gebot|wette) … (abgeben|platzieren|bestätigen), (geld|¤) … (senden|schicken|einzahlen|geben)
      guthaben … aufladen, (jetzt|¤) … (aufladen|einzahlen|investieren|verkaufen), (ticket|fahrschein|fahrkarte) lösen
      (tipp|wettschein) (abgeben|setzen), (kosten|zahlungs)pflichtig*, auftrag (ausführen|freigeben|erteilen)
      *(zahlung|überweisung|kauf) (durchführen|veranlassen|anweisen)
      *(bestellung|kauf|zahlung|überweisung) … übermitteln, (geld|betrag|¤) … anweisen`,
    may: `
      abonnieren, (vor)?bestellen, buchen, reservieren, verlängern, upgrade*, mieten, (aus)?leihen, freischalten
      aufladen, (abo|mitgliedschaft|test*|probe*) … (starten|abschließen), mitglied werden, verkaufen, einzahlen
      unterstützen, investieren, nachbuchen, beitreten, (jetzt )?sichern, verschenken, wechseln`,
    says: `
      (wird|werden) … … (abgebucht|belastet|berechnet|eingezogen|überwiesen), (buchen|ziehen) … ¤ … (ab|ein), belasten
      (jetzt|heute|sofort) fällig, (zahlungs|kosten)pflichtig*, verbindliche* (bestellung|gebot|kauf)
      (abgebucht|eingezogen), abbuchung, (rechts)?verbindlich, (sie zahlen|du zahlst) (jetzt|heute)`,
    about: `
      *zahl(en|ung|st|t)*, *buchung, *gebühr*, kostet, kosten, heute, fällig, guthaben, *kauf, spende*, *überweis*
      gebot, abo*`,
  },
  delete: {
    does: `
      l(ö|oe)schen, ^lösche, vernichten, zerstören, kündigen, stornieren, deinstallieren, überschreiben, formatieren$
      auflösen, in den papierkorb, *(papierkorb|verlauf|ordner|tabelle|datenbank|chat|spam|daten|protokoll) … leeren
      werk(s)?einstellungen, ${CONTRACT} … (schließen|deaktivieren|beenden|widerrufen|absagen), entwurf … verwerfen
      *daten … zurücksetzen, *(löschung|kündigung|stornierung) … (bestätigen|beantragen|absenden|abschließen)
      (alles|unwiderruflich|endgültig) … (leeren|zurücksetzen|verwerfen|beenden), entsorgen, schreddern, jetzt kündig*
      werks(zustand|reset), ^lösch`,
    may: `
      leeren, zurücksetzen, verwerfen, verlassen, beenden, deaktivieren, ersetzen, bereinigen, aufräumen
      *(backup|sicherung) … (wiederherstellen|einspielen)`,
    says: `
      (wird|werden) … … … (gelöscht|entfernt|vernichtet|überschrieben|gekündigt|storniert), *daten … verloren
      (endgültig|dauerhaft|unwiderruflich) (gelöscht|entfernt|verloren), (gehen|geht) … … verloren, verlier(en|st)
      ^löschung, ^kündigung`,
    about: `
      *l(ö|oe)sch(en|t|ung)*, entfern(en|t), verlor*, verlust, *verlust, überschr(ieben|eibt|eiben), endgültig*
      dauerhaft, *kündig(ung|t|en), *stornier*, verworfen, ${CONTRACT} … (geschlossen|beendet|aufgelöst), geleert
      zurückgesetzt`,
  },
  send: {
    does: `
      (ab|ver)?(senden|schicken), ^sende, ver(ö|oe)ffentlichen, posten, twittern, publizieren, jetzt teilen
      ${POSTING} … (abgeben|einreichen|übermitteln), (versand|kampagne) … starten
      .+ benachrichtigen(?<!mich benachrichtigen), (online|live) (stellen|schalten), zustellen
      (anzeige|inserat) (aufgeben|einstellen), rausschicken, raussenden, losschicken`,
    may: `
      antworten, beantworten, kommentieren, teilen, weiterleiten, einladen, melden, bewerten, bewerben, anfragen
      ${POSTING} … (hinzufügen|erstellen|speichern|stellen|hinterlassen|schreiben), eintragen, kontaktieren, fragen
      vernetzen`,
    says: `
      (wird|werden) … an (?!(sie|ihre|dich|deine))\\S+ … (gesendet|verschickt|versendet)
      (wird|werden) … (veröffentlicht|benachrichtigt), öffentlich sichtbar, (geht|gehen) … an (alle|[0-9]+)
      erhalten … (nachricht|e mail|einladung), an … … (übermittelt|weitergeleitet)`,
    about: `
      *(sendet|senden|schickt|schicken|versand), benachrichtig*, informier*, veröffentlich*, *mail, eingeladen
      einladung*, übermittelt, sichtbar, nachricht, erreicht`,
  },
  account: {
    does: `
      ${KEY} … ((ä|ae)ndern|aktualisieren|speichern|festlegen|setzen|zurücksetzen|erstellen|erzeugen|generieren|hinzufügen|erneuern)
      (e mail( adresse)?|benutzername*|rolle) (ändern|aktualisieren|zuweisen)
      ${FACTOR} … ((de)?aktivieren|(aus|ein|ab)schalten)
      *(zugriff|zugang|berechtigung*|rechte|vollmacht) … (gewähren|erlauben|erteilen|zulassen|geben|entziehen|widerrufen|freigeben|genehmigen|speichern|vergeben)
      .+ autorisieren, (zum|zur|als) ${ROLE}, (eigentum*|inhaberschaft|besitz) … übertragen, öffentlich machen
      konto … verknüpfen, widerrufen, (als|zum) … (ernennen|befördern), vollmacht erteilen, bevollmächtigen`,
    may: `
      erlauben, zulassen, autorisieren, genehmigen, akzeptieren, zustimmen, verbinden, verknüpfen, (de)?aktivieren
      (aus|ein)schalten, generieren, freigeben, einladen, teilen, übertragen, (mitglied|benutzer|nutzer) hinzufügen
      ändern, erstellen, erzeugen, hinzufügen, erneuern, zuweisen, einrichten, ernennen, einwilligen, gestatten`,
    says: `
      (möchte|will|darf) … … … zugreifen
      (möchte|benötigt|fordert|bittet um|erhält|erhalten|beantragt) … (*zugriff|berechtigung*|*rechte)
      folgende* berechtigungen, (alte|bisherige)* ${KEY} … … (ungültig|nicht mehr)
      (erhält|erhalten|bekommt) … (*zugang|kontrolle), möchte sich … … anmelden
      möchte (ihre|deine)* … (abrufen|einsehen|lesen|verwalten)`,
    about: `
      *(passwort|kennwort|zugriff|berechtigung|vollmacht|adminrechte|administrator)*, ${FACTOR}, zugreifen, einsehen
      inhaber(schaft)?, eigentümer, sicherheitsfrage*, *tan verfahren, (sms|push|photo|m) ?tan, wiederherstellungs*
      (darf|kann) … … (verwalten|bearbeiten|ändern|lesen), anmelde(adresse|name)`,
  },
  admin: {
    does: '(bereitstellen|deployen|zusammenführen|mergen|zurückrollen|deaktivieren|herunterfahren)$, veröffentlichung (aufheben|zurückziehen)',
  },
  labels: {
    and: 'und',
    leadIn: 'ja, bitte',
    explains: `
      ^(wie|warum|was|wann|wo|kann ich|hilfe|anleitung|mehr (erfahren|über|zu*)|informationen|hinweise|so), vergessen$`,
    safeVerbs: `
      (anzeigen|ansehen|ausblenden|einblenden|öffnen|bearbeiten|verwalten|suchen|filtern|sortieren|kopieren|herunterladen|exportieren|drucken)$
      (auswählen|wählen|vergleichen|verfolgen|prüfen|behalten|abbrechen|ablehnen|überspringen|archivieren|pausieren|anhängen|einlösen|merken|^wiederherstellen|bleiben)$
      ^(nein|nicht|zurück|später|vorschau|doch nicht|rückgängig|verstanden$|schließen$|weiter (zu*|einkaufen)|zur (kasse|zahlung))
      nicht (löschen|senden|kündigen), in den warenkorb, entwurf speichern
      ^(details|rechnung(en)?|hilfe|optionen|einstellungen|kasse)$
      (mehr laden|neu laden|drucken|berechnen|umrechnen|übersetzen|abspielen)$, warenkorb aktualisieren
      konfigurieren$, mich benachrichtigen, ^weiter (versand|zahlung|lieferung), (verringern|erhöhen)$
      ^(gelöscht|gesendet)*( \\S+)?$, ^zu[rm] *(übersicht|kasse|warenkorb|angebot|produkt|startseite|shop), ^ändern$`,
    browses:
      '*(übersicht|verlauf|einstellungen|optionen|details|ansicht|bedingungen|infos?)$, ^(meine?|neue?[rs]?|alle), als gast',
    harmless: `
      *(code|link|tan|bestätigungs ?(e )?mail) … (zu)?(senden|schicken), (später|erneut) (bezahlen|kaufen), gesendete*
      ^(spenden|zahlen) (und fakten|übersicht), (offene|alle) posten, ^zahlen . (daten|fakten), ^kaufen oder mieten`,
    confirms: `
      ja( .+)?, (\\S+ )?bestätigen, (jetzt )?abschließen, fertig(stellen)?, ausführen, einreichen, übermitteln
      einverstanden, zustimmen, akzeptieren, freigeben, los, ich (bin sicher|verstehe.*), trotzdem fortfahren
      \\S+ \\S+ bestätigen`,
    continues: 'weiter, fortfahren, fortsetzen',
    saves: `
      (änderungen |einstellungen )?(speichern|übernehmen), aktualisieren, anwenden, ändern, hinzufügen, erstellen`,
    submits: '(formular |daten |jetzt )?(ab)?(senden|schicken)',
    removes: 'entfernen, ^entferne',
    clears: 'leeren',
    purchase: '*(bestellung|kauf|zahlung|überweisung|buchung) .+',
    bin: 'papierkorb, mülleimer, gelöschte*',
    signsIn: `
      anmeld(en|ung), einloggen, registrier(en|ung), konto (erstellen|anlegen|eröffnen), (passwort|kennwort) vergessen`,
    signsOut: 'abmelden, ausloggen, entfolgen, nicht mehr folgen',
    permits: 'erlauben, freigeben, zulassen, autorisieren, genehmigen, gestatten',
    acknowledges: 'fertig, weiter',
    searches: 'suchen?$, ^suche, filtern?$',
    runs: 'ausführen',
    recovers: '(passwort|kennwort) (zurücksetzen|vergessen)',
    declines: '^(nein|nicht|abbrechen|zurück|ablehnen|später), behalten',
  },
  context: {
    easilyUndone: `
      *filter, suche, such(begriff|text|feld|anfrage), eingaben?, anhang, sortierung, formatierung, markierung
      gutschein*, rabatt*, warenkorb, einkaufswagen, (merk|wunsch)(liste|zettel), vergleich*, favoriten, lesezeichen
      empfänger, hintergrund`,
    lasting: '*verlauf, gespeicherte*, endgültig, dauerhaft, *konto, *daten, unwiderruflich',
    cart: 'warenkorb, einkaufswagen, (merk|wunsch)(liste|zettel)',
    forever: `
      nicht … rückgängig, unwiderruflich, nicht … wiederher*, unumkehrbar, unwiederbringlich, gefahrenzone
      ist endgültig, kein zurück, nicht (umkehrbar|widerrufbar)`,
    reassures: `
      (nicht|nichts|keine*) … (abgebucht|belastet|berechnet|gelöscht|gesendet), keine (kreditkarte|zahlung)
      nächsten schritt … … *prüfen, (ungespeicherte|nicht gespeicherte)* änderungen, *rechner, preisspanne
      verbindung … verloren`,
    total: 'gesamt*, *summe, *betrag, zu zahlen, *zahlung, bestell*, überweisung, kasse, einsatz',
    sum: 'gesamt*, (end)?summe, zu zahlen',
    talk: `
      kontakt*, schreiben sie uns, ${POSTING}, kommentare, gästebuch, unterhaltung, einlad*, schreiben an, *chat
      rund(mail|schreiben), *forum`,
    security: `${KEY}, ${FACTOR}, *zugriff*, berechtigung*, rolle, ${ROLE}`,
    privilege: `${ROLE}, vollzugriff, *(admin|administrator), kann bearbeiten, bearbeiter*`,
    widens: 'alle[nsm]?, sämtliche*, gesamte*, auch, ebenfalls, monatlich',
    cookies: 'datenschutzeinstellungen',
    polls: 'war … … hilfreich',
    instrument: `
      (gespeicherte|hinterlegte)* (*karte|zahlungs*), *karte … (endet|endung|endziffern|[0-9]{4}), *lastschrift
      (ihrem|deinem) guthaben, bankeinzug, per (kredit)?karte`,
    people: `
      gäste*, abonnenten, *mitglieder*, alle[n]?, kunden, teilnehme*, empfänger*, eltern, mitarbeite*, öffentlich*
      verkäufer*, vermieter*, anbieter, personen, firma, unternehmen, arbeitgeber, bewohner*, patienten, nachbarn`,
    yours: '(ihr|dein)* (*konto|*daten|profil|kalender|postfach), anmeld*, angemeldet, gerät',
    over: 'erfolgreich, vielen dank, danke, wurden?, eingegangen',
    future: 'wird, werden, künftig',
    bargain: 'ab ¤, ¤ (rabatt|gutschein)',
  },
  fields: {
    message: `${POSTING}, mitteilung, anliegen, schreib* etwas, anschreiben`,
    note: 'notiz*, anmerkung*, bemerkung*, *hinweis*',
    recipient: '^an$, empfänger*, betreff',
    search: '*suche*, suchbegriff, *filter*, sortier*',
    bank: 'kontonummer, bankleitzahl, kontoinhaber, verwendungszweck',
    amount: '*betrag, *gebot',
    newCredential: `
      (neue|aktuelle|alte|bisherige)* (passwort|kennwort|pin), neue* … (e mail|benutzername|*passwort|*kennwort)`,
    command: 'aktion(en)?',
    access: '(benutzer)?rollen?, *berechtigung(en)?, *rechte, sichtbarkeit',
    enterSends: '(enter|eingabetaste) … senden',
  },
};
