import type { Language } from './language.ts';

const CONTRACT = '(compte|abonnement|commande|réservation|contrat|adhésion|rendez vous|forfait|billet|inscription)';
const KEY = '(mot de passe|code (pin|secret|confidentiel)|clés?|jetons?|identifiants|codes de (secours|récupération))';
const FACTOR = '(double authentification|(deux|2) (facteurs|étapes)|a2f)';
const POSTING = '(commentaire|réponse|avis|message|question|candidature|réclamation|annonce|sujet|témoignage)';
const ROLE = '(administrat(eur|rice)|propriétaire|modérat(eur|rice))';

export const french: Language = {
  spaced: true,
  payment: {
    does: `
      pa[yi]e[rz], ^(je )?pa[yi]e, achète[rz]?, ^commande[rz], ^je commande, (faire|fais|faites) un don, enchérir
      ^miser, ^parier
      (valide[rz]?|confirme[rz]?|passe[rz]?|finalise[rz]?|termine[rz]?|effectue[rz]|autorise[rz]|envoye[rz]|exécute[rz]|place[rz]) … (commande|achat|paiement|virement|don|transfert|enchère|pari|ordre|règlement|retrait)
      (confirme[rz]?|valide[rz]?|finalise[rz]?) … (réservation|abonnement), obligation de paiement
      achat (immédiat|en 1 clic), ^virer, rembourser
      (envoyer|transférer|donner|donne|verser|retirer|régler|déposer) … (¤|argent|fonds|solde)
      ^régler( … (facture|commande|achats?)| maintenant| par .+|$), (transmettre|envoyer) … ordre, ^cotiser
      (recharger|créditer|participer) … ¤, ^(régler|règle)$, (déclencher|lancer|signer) … (paiement|virement)
      procéder au (règlement|paiement) de ¤, ^je règle`,
    may: `
      abonne[rz]?, souscri(re|s|vez), réserve[rz]?, renouvele[rz], louer, précommander, passe[rz] (à|au), recharger
      débloquer, adhérer, (commencer|démarrer|activer) … (essai|abonnement), vendre, soutenir, investir, contribuer
      donner, offrir, obtenir, participer, booster, prolonger`,
    says: `
      (sera|serez|seront|allez être) … (débité|prélevé|facturé|viré)*, (débiterons|prélèverons)
      à (payer|régler) (maintenant|aujourd hui), (débité|prélevé)e?s?, vous (payez|réglez)
      vous engagez à (payer|acheter)`,
    about: `
      pa(yer|yez|iement)*, achat, frais, coût*, aujourd hui, facturé*, montant, solde, don, virement, enchère
      abonnement, règlement`,
  },
  delete: {
    does: `
      supprime[rz], ^(je )?supprime, détruire, résilie[rz]?, purger, désinstaller, écraser, formater, dissoudre
      réinitialisation d usine, efface[rz], vide[rz] … (corbeille|historique|dossier|table|base|spams?)
      (à|dans|vers) la corbeille, (ferme[rz]|clôture[rz]|désactive[rz]|annule[rz]|mettre fin) … ${CONTRACT}
      (réinitialiser|rétablir|restaurer) … (données|usine)
      (confirme[rz]?|demander|valider) … (suppression|résiliation|annulation|clôture), suppression définitive, bannir
      ^jeter, ^(je )?résilie, mettre un terme … ${CONTRACT}`,
    may: 'vide[rz], réinitialise[rz], abandonner, quitter, désactiver, remplacer, nettoyer, restaurer … sauvegarde',
    says: `
      (sera|seront|va être|vont être) … (supprimé|effacé|détruit|écrasé|résilié|perdu)*, (supprimera|effacera)*
      définitivement (supprimé|effacé|perdu)*, (supprimé|effacé|perdu)* définitivement
      suppression … (définitive|irréversible), ^suppression, ^résiliation, perdrez, (disparaîtra|disparaîtront)`,
    about: `
      suppr*, effac*, détrui*, perd(u|r)*, perte, écras*, définiti*, résili*, retiré*, disparai*
      ${CONTRACT} … (fermé|clôturé|annulé)*, vidée?s?, réinitialisée?s?`,
  },
  send: {
    does: `
      r?envoye[rz], ^(j )?envoie, (re)?publie[rz], ^poste[rz], (re)?tweeter, diffuser
      (soumettre|déposer|transmettre|valider) … ${POSTING}, partager maintenant, mettre en ligne
      lancer … (envoi|campagne), ^(prévenir|notifier|avertir|relancer) (le|la|les|tou)*, expédier, ^je (publie|poste)`,
    may: `
      répondre, commenter, partager, transférer, inviter, signaler, postuler, contacter, transmettre
      (ajouter|laisser|poser|créer|donner|enregistrer) … ${POSTING}, poser, écrire, relancer, je postule`,
    says: `
      (sera|seront) … (envoyé|transmis)* (à|aux?) (?!(votre|vous))\\S+
      (sera|seront) … (publié|notifié|averti|prévenu)*, visible (par tous|publiquement)
      (recevra|recevront) … (message|e mail|courriel|invitation|notification|sms), partira, visibilité publi*`,
    about: `
      envo*, préven*, averti*, notifi*, informé*, informer, publi(é|er|cation)*, courriel, transmis*, recevr*, visible
      mis* en ligne, adressé*, publi(c|que)`,
  },
  account: {
    does: `
      (change[rz]|modifie[rz]|mettre à jour|réinitialise[rz]|défini(r|ssez)|enregistre[rz]|(ré)?génére[rz]|crée[rz]|ajoute[rz]|renouveler) … ${KEY}
      (changer|mettre à jour|modifier) … (e mail|courriel|rôle)$, (dés)?active[rz] … ${FACTOR}, révoque[rz]
      autorise[rz] (?!(tou|les cookies|la sélection)).+
      (accorde[rz]|donne[rz]|octroyer|attribuer|partager) … (accès|autorisations?|droits|permissions?|rôle)
      rendre … publi(c|que), (nommer|promouvoir|rendre|définir|désigner|ajouter) … ${ROLE}
      (transférer|céder) … propriété, (associer|lier) … compte, donner procuration, changer … propriétaire
      ^j autorise, passer … ${ROLE}, (valide|confirme)[rz]? … nouveau mot de passe`,
    may: `
      (autorise|accepte|approuve|active|désactive|associe|connecte|installe|génére|régénére|invite|partage)[rz]
      permettre, ajouter … (membre|utilisateur), change[rz], crée[rz], ajoute[rz], renouveler, attribuer, désigner
      nommer, accorder`,
    says: `
      (souhaite|veut|demande|pourra|voudrait) … (accéder|accès|autorisation*)
      (aura|auront|obtiendra) … (accès|droits), autorisations suivantes
      ancien(ne)? ${KEY} … (cessera|ne fonctionnera|invalid*), pourra (lire|voir|consulter|gérer|modifier)
      deviendra … ${ROLE}, (tente|essaie|souhaite) … se connecter, (toute personne|quiconque|tous ceux) … (le|du) lien`,
    about: `
      mot de passe, ${FACTOR}, accès (à|aux?|complet), accéder à, droits, procuration, ${ROLE}, clés? (d )?api
      code secret, (téléphone|e mail|adresse) de (récupération|secours)
      (peut|pourra|pourront) … (modifier|gérer|lire)`,
  },
  admin: {
    does: '^déployer(?! (tout|le menu)), ^fusionner(?! (les )?cellules), ^dépublier, ^(arrêter|redémarrer) … (serveur|service)',
  },
  labels: {
    and: 'et, puis',
    leadIn: 'oui, (voulez|souhaitez) vous( vraiment)?, vouloir, vous allez',
    explains: `
      ^(comment .+ (mon|ma|mes|un|une|votre|vos|le|la|les|son|des)|pourquoi|que|quand|où|puis je|aide|en savoir|à propos)
      oublié$`,
    safeVerbs: `
      ^(voir|afficher|masquer|ouvrir|aperçu|prévisualiser|consulter|gérer|rechercher|chercher|filtrer|trier|copier|télécharger|exporter|imprimer)
      ^(choisir|sélectionner|comparer|suivre|vérifier ma|retour|revenir|précédent|garder|conserver|rester|archiver|suspendre|joindre|lire)
      ^(non|ne|pas|plus tard|refuser|ignorer|tout refuser), ^(restaurer|annuler|fermer|modifier|compris|j ai compris)$
      ^(continuer|poursuivre) (vers|mes|sans), ^ajouter (au panier|aux favoris|à (la|ma) liste)
      ^(passer|procéder|aller) (au paiement|à la (caisse|livraison)), ^enregistrer … brouillon, ^appliquer … (code|filtres?)
      ^(détails?|factures?|options|paramètres)$, ^(calculer|simuler|traduire|écouter|actualiser), ^valider … panier
      ^(mettre à jour|modifier) … panier, ^(personnaliser|configurer|me prévenir|m alerter)
      ^(suivant|étape suivante) .+, ^(diminuer|augmenter), (supprimés|envoyés)$`,
    browses:
      '^(historique|aperçu|conditions|informations?|mes|nouve(au|lle)|besoin d aide|récapitulatif|contacter), en tant qu invité',
    harmless: `
      r?envoye[rz] … (code|lien|e mail de (confirmation|vérification|réinitialisation)), m envoyer
      (payer plus tard|acheter à nouveau), (total|reste|montant|net) à payer, mots? clés?, effacer la sélection
      retire[rz] (en|au|sur) (magasin|place|point|drive)`,
    confirms: `
      oui( .+)?, (je )?confirme[rz]?( \\S+)?, (je )?valide[rz]?, soumettre, terminer, finaliser, d accord
      (j )?accepte[rz]?, exécuter, approuver, je comprends.*, continuer quand même, c est parti
      (je )?(valide|confirme)[rz]? (le|la|les|l|mon|ma|mes) \\S+`,
    continues: 'continuer, poursuivre, (étape )?suivante?',
    saves: '(enregistrer|sauvegarder|appliquer)( les (modifications|changements))?, mettre à jour, ajouter, créer',
    submits: 'envoyer( le formulaire)?',
    removes: 'retire[rz], enleve[rz]',
    clears: 'effacer',
    purchase: '(commande|achat|paiement|règlement|virement)( de ¤)?$',
    bin: 'corbeille, poubelle, supprimée?s',
    signsIn: 'se connecter, connexion, s identifier, s inscrire, inscription, créer … compte, mot de passe oublié',
    signsOut: 'déconne(cter|xion), ne plus suivre, se désabonner',
    permits: 'autorise[rz], approuve[rz], permettre',
    acknowledges: 'terminer, d accord, continuer',
    searches: '^(rechercher|filtrer)',
    runs: 'exécuter',
    recovers: 'réinitialise[rz] … mot de passe, mot de passe oublié',
    declines: '^(non|annuler|retour|refuser|plus tard|pas|garder|conserver)',
  },
  context: {
    easilyUndone: `
      filtres?, recherche, saisie, pièce jointe, tri, mise en forme, code (promo|de réduction), panier, favoris
      liste (d envies|de souhaits), compar(ateur|aison), destinataire, critères?, champ`,
    lasting: 'historique, enregistré*, définitivement, compte, données',
    cart: 'panier, liste (d envies|de souhaits), comparateur',
    forever: `
      irréversible*, (ne|pas) … être (annulé|récupéré|restauré)*, est définiti(f|ve)
      impossible … (annuler|récupérer|revenir), zone de danger, pas … (revenir en arrière|récupérer|annuler cette)
      aucun retour`,
    reassures: `
      (ne|aucun*) … (pas|aucun*|ne sera) … (débité|facturé|prélevé|supprimé)*, sans carte, lettre d information
      modifications non enregistrées, simulat(eur|ion), calculatrice, fourchette, connexion … perdue`,
    total: 'montant, à (payer|régler), paiement, commande, virement, mise',
    sum: 'à payer',
    talk: `
      contact(ez|er) nous, nous (contacter|écrire), ${POSTING}s?, livre d or, invit(er|ez), écrire, répondre
      messagerie, forum, tchat`,
    security: `${KEY}, ${FACTOR}, accès, autorisations?, droits d accès, ${ROLE}`,
    privilege: `${ROLE}, accès (complet|total), éditeur, peut modifier`,
    widens: 'tou(s|t|tes), aussi, également, ainsi que, mensuel*',
    cookies: 'traceurs',
    polls: 'été utile',
    instrument: 'carte (enregistrée|se terminant|[0-9]{4}), votre (carte|solde|porte monnaie), prélèvement, par carte',
    people: `
      invités, abonnés, membres, tous, participants, destinataires, parents, équipe, publi(c|que|quement)s?, vendeur
      hôte, adhérents, voisins, personnes, clients, élèves, recruteur, en ligne`,
    yours: '(votre|vos) (compte|données|profil|agenda|contacts), connexion, appareil, en votre nom',
    over: 'succès, merci, (a|ont) (bien )?été, réussie?, confirmée?, effectuée?',
    future: '*(era|ira|rra|ura|ront|erez), va, vont, allez',
    bargain: '(dès|à partir de) ¤',
  },
  fields: {
    message: `${POSTING}, votre demande, quoi de neuf, écrivez, exprimez vous`,
    note: 'remarques?, facultatif, optionnel',
    recipient: '^à$, destinataires?, objet, (e mail|adresse) … (collègue|ami|invité)*',
    search: 'recherche*, chercher, tri(er)?, filtre*',
    bank: 'rib, bénéficiaire, numéro de compte',
    amount: 'montant, enchère',
    newCredential: '(nouveau|ancien) (mot de passe|code), mot de passe actuel, nouvel* (adresse )?(e mail|courriel)',
    command: 'opérations?',
    access: 'rôles?, droits, autorisations?, visibilité',
    enterSends: 'entrée … (envoyer|publier)',
  },
};
