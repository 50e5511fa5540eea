import type { Language } from './language.ts';

const CONTRACT = '(conta|assinatura|subscrição|pedido|encomenda|reserva|contrato|plano|consulta|agendamento|matrícula)';
const KEY = '(senha|palavra passe|chaves?|pin|token|credenciais|códigos de (recuperação|backup))';
const FACTOR = '(duas etapas|dois (fatores|passos))';
const POSTING = '(comentário|resposta|avaliação|mensagem|pergunta|opinião|reclamação|chamado|candidatura|tópico)';
const ROLE = '(administradora?|proprietári[oa]|moderadora?|don[oa])';

export const portuguese: Language = {
  spaced: true,
  payment: {
    does: `
      pagar, comprar, ^compre, doar, ^doe, ^encomendar, (dar|fazer|confirmar) … lance, licitar, ^sacar, estornar
      obrigação de pagar
      (finalizar|confirmar|concluir|fazer|efetuar|realizar|fechar|autorizar|enviar) … (pedido|compra|pagamento|transferência|doação|pix|encomenda|aposta|saque|ted|recarga)
      (confirmar|concluir|finalizar) … (reserva|assinatura)
      (enviar|transferir|depositar|levantar|resgatar|contribuir) … (¤|dinheiro|saldo|fundos)
      (agendar|pagar) … (pagamento|boleto|transferência), (recarregar|investir|aplicar|apoiar) … ¤
      quitar … (fatura|dívida|boleto|parcela), efetivar … (compra|pedido|pagamento)`,
    may: `
      assin(ar|e), subscrever, reservar, renovar, alugar, contratar, fazer upgrade, recarregar, investir, apoiar
      contribuir, (iniciar|começar) … (teste|assinatura|período), obter, garantir, impulsionar, presentear, chamar`,
    says: `
      (será|serão|vai ser) … (cobrad|debitad|descontad|transferid)*, (cobraremos|debitaremos), cobrança será
      você (pagará|paga)`,
    about: 'pagamento, cobran*, custa, custo, hoje, taxa, débito, doação, transferência, lance, assinatura, pix',
  },
  delete: {
    does: `
      excluir, ^exclua, apagar, ^apague, deletar, eliminar, destruir, sobrescrever, formatar
      (para a|para o) (lixeira|lixo|reciclagem)
      (esvaziar|limpar) … (lixeira|lixo|reciclagem|histórico|dados|pasta|conversa|tabela), descartar … rascunho
      (encerrar|fechar|desativar|cancelar|anular|rescindir) … (?!pedido)${CONTRACT}
      (restaurar|redefinir|repor) … (fábrica|dados)
      (confirmar|solicitar) … (exclusão|eliminação|cancelamento|remoção|encerramento), banir, ^excluí lo, ^apagar tudo
      ^destrua`,
    may: 'limpar, esvaziar, redefinir, repor, descartar, sair d[oa], desativar, substituir, encerrar',
    says: `
      (será|serão|vai ser|vão ser) … (excluíd|apagad|removid|eliminad|deletad|perdid|encerrad)*
      (excluirá|apagará|removerá), (excluíd|apagad|removid)* (permanentemente|definitivamente|para sempre), ^exclusão
      perderá`,
    about: `
      exclu(i|s)(r|d|ã)*, apag(a|u)*, remo(v|ç)*, perda, para sempre, ${CONTRACT} … (cancelad|fechad)*, esvaziad*`,
  },
  send: {
    does: `
      ^enviar, ^envie, publicar, ^publique, (re)?postar, tweetar, submeter … ${POSTING}, (com)?partilhar agora
      disparar, ^(avisar|notificar) (os|as|todos), ^divulgar, ^anunciar agora, ^mandar`,
    may: `
      responder, comentar, (com)?partilhar, encaminhar, convidar, denunciar, perguntar, candidatar*
      (adicionar|deixar|abrir|criar|salvar) … ${POSTING}, avaliar, contatar`,
    says: `
      (será|serão) … enviad* (para|aos?|às?) (?!(o seu|seu|você))\\S+, (será|serão) … (publicad|notificad)*
      visível para todos, receberão … (mensagem|e mail|convite|aviso|notificação)`,
    about: 'receber*, convite*, dispar*, visível, mensagem, chegará',
  },
  account: {
    does: `
      (alterar|mudar|trocar|atualizar|redefinir|definir|salvar|guardar|(re)?gerar|criar|adicionar|cadastrar|repor) … ${KEY}
      revogar, (alterar|mudar|trocar|atualizar) … (e ?mail|função)$, (des)?(ativar|abilitar|habilitar) … … ${FACTOR}
      tornar … públic[oa], (conceder|dar|permitir|liberar|autorizar|atribuir) … (acesso|permiss(ão|ões))
      (tornar|promover|definir|nomear|adicionar) … ${ROLE}, transferir … (propriedade|titularidade)
      (des)?(vincular|associar) … conta, alterar … proprietário, confirmar … nova senha`,
    may: `
      (permiti|autoriza|aceita|aprova|conecta|ativa|desativa|gera|convida|compartilha|partilha)r
      adicionar … (membro|usuário|utilizador), (altera|troca|cria|adiciona|atribui|libera|renova)r`,
    says: `
      (quer|deseja|solicita|está solicitando|poderá|pretende|precisa) … (acessar|aceder|acesso|permiss(ão|ões))
      (terá|terão) … (acesso|controle), ${KEY} … (deixará|deixarão) de funcionar
      poderá (ler|ver|consultar|gerenciar|gerir|alterar|editar), (tentando|quer) (entrar|fazer login)
      qualquer pessoa com o link`,
    about: `
      senha, ${FACTOR}, acesso (a|ao|aos|total), acessar, permiss(ão|ões), procuração, chaves? de (api|acesso)
      (telefone|e mail) de recuperação, (pode|podem) (alterar|gerenciar|editar)`,
  },
  admin: { does: '^(implantar|mesclar(?! células)|despublicar|reverter), ^(desligar|reiniciar) … (servidor|serviço)' },
  labels: {
    and: '(?<=[rs] )e(?= [a-z]+r( |$))',
    leadIn: 'sim, deseja( mesmo| realmente)?, quer(o)?, pretende',
    explains: '^(como|por que|o que|quando|onde|posso|ajuda|saiba|sobre), esquec(i|eu)',
    safeVerbs: `
      ^(ver|exibir|visualizar|pré visualizar|gerenciar|gerir|pesquisar|procurar|baixar|descarregar|escolher|selecionar|acompanhar|rastrear)
      ^(voltar|manter|arquivar|anexar|desfazer|pular|ler|ir para|não|agora não|mais tarde|depois|recusar|rejeitar|negar)
      ^(fechar|entendi)$, ^(continuar|prosseguir|avançar) (para|comprando|a comprar)
      ^adicionar (ao carrinho|à (sacola|lista)|aos favoritos), ^(salvar|guardar) … rascunho
      ^(detalhes|faturas?|opções|configurações)$, ^(traduzir|ouvir|assistir|carregar mais), ^atualizar … carrinho
      ^avise me, ^próxim[oa] (?!passo).+, ^diminuir, ^(\\S+ )?(excluíd|apagad)[oa]s$`,
    browses:
      '^(histórico|resumo|condições|informaç(ão|ões)|meus|minhas|nov[oa]|preciso de ajuda), como (convidado|visitante)',
    harmless: `
      (re)?enviar … (código|link|e mail de (verificação|confirmação|recuperação)), (valor|total) a pagar
      comprar novamente, palavras? chaves?, ^(enviar|carregar) (arquivos?|ficheiros?|fotos?|image(m|ns)|documentos?)$
      contas a pagar, retirar na loja`,
    confirms: `
      sim( .+)?, confirmar( \\S+)?, concluir, finalizar, aceit(ar|o), concord(ar|o), submeter, executar, aprovar
      tenho certeza, pronto, confirmar (o|a|meu|minha) \\S+`,
    continues: 'continuar, prosseguir, avançar, próximo, seguinte',
    saves: '(salvar|guardar|gravar|aplicar)( (as )?alterações)?, atualizar, alterar, adicionar, criar',
    submits: 'enviar( formulário| dados)?',
    removes: 'remover, ^remova, ^tirar',
    clears: 'limpar',
    purchase: '(pedido|compra|fatura|boleto|transferência)$',
    bin: 'lixeira, lixo, reciclagem, excluíd[oa]s, apagad[oa]s',
    signsIn: `
      entrar, iniciar sessão, fazer login, cadastr(ar|e se|o)$, regist(ar|rar), criar … conta, recuperar … senha`,
    signsOut: '^sair$, terminar sessão, deixar de seguir',
    permits: 'aprovar',
    acknowledges: 'concluir, pronto',
    searches: '^pesquisar',
    runs: 'executar',
    recovers: '(redefinir|recuperar|esquec*|repor) … (senha|palavra passe)',
    declines: '^(não|agora não|voltar|recusar|negar|manter)',
  },
  context: {
    easilyUndone: `
      filtros?, busca, pesquisa, anexo, formatação, cupom, cupão, desconto, carrinho, sacola, cesto, favoritos
      lista de desejos, comparação`,
    lasting: 'histórico, salv[oa]s?, conta, dados, permanentemente, definitivamente',
    cart: 'carrinho, sacola, cesto, lista de desejos',
    forever: `
      não (pode|poderá)* ser (desfeit|recuperad|revertid|anulad)*, irreversível, é (permanente|definitiv[oa])
      não (é|será) possível (desfazer|recuperar), zona de perigo
      não (dá|há|tem) (para|como) (desfazer|recuperar|voltar)`,
    reassures: `
      (não|nada|nenhum*) … será* (cobrad|excluíd|apagad|debitad)*, sem cartão, alterações não (salvas|guardadas)
      simulação, conexão … perdida`,
    total: 'valor, a pagar, pagamento, pedido, encomenda, pix, aposta',
    sum: 'valor final',
    talk: `fale conosco, conta[c]?to, ${POSTING}s?, conversa, convid*, fale com, escrever para, bate papo, fórum`,
    security: `${KEY}, ${FACTOR}, acesso, permiss(ão|ões), ${ROLE}`,
    privilege: `${ROLE}, acesso (total|completo), pode editar`,
    widens: 'tudo, também, mensal*',
    cookies: 'rastreadores',
    polls: 'foi útil',
    instrument: `
      cartão (final|cadastrado|salvo|guardado|terminado|[0-9]{4}), (seu|no) (cartão|saldo)
      débito (automático|direto|em conta), via cartão`,
    people: `
      convidados, assinantes, membros, equipe, moradores, alunos, anunciante, inscritos, pacientes, pessoas, contatos
      público, funcionários, pais`,
    yours: '(sua|seu)s? (conta|dados|perfil|agenda), login, em seu nome',
    over: 'sucesso, obrigad[oa], foi, foram, (pagamento|pix) (realizad|concluíd|confirmad|aprovad|enviad)*',
    future: '(pode|te|se|recebe)r(á|ão), vai, vão',
    bargain: '(a partir de|acima de|economize) ¤',
  },
  fields: {
    message: `${POSTING}, você está pensando, escreva algo, dúvida`,
    note: 'observaç(ão|ões), anotaç(ão|ões), instruções',
    recipient: '^para$, destinatários?, assunto',
    search: 'pesquis*, procur*',
    bank: 'chave pix, agência, número da conta, nib, favorecido',
    amount: '^valor, quantia, montante, lance',
    newCredential: 'nov[ao] (senha|palavra passe|pin|e ?mail), (senha|palavra passe) (atual|antiga)',
    command: 'aç(ão|ões)',
    access: 'papel, perfil de acesso, permiss(ão|ões), visibilidade',
    enterSends: 'enter envia',
  },
};
