// What sites in German, French, Spanish, Italian, Portuguese, Dutch, Polish, Czech and the Nordic
// languages call their carts, checkouts, accounts, logins, wish lists and searches.
// Left out are words that often name content: a bank's konto, compte or cuenta, an event's
// Anmeldung or inscription, a town's registro.

const anyOf = (words: string) =>
  words
    .trim()
    .split(/\s+/)
    .map((word) => encodeURI(word).replaceAll('-', '[-_]?'))
    .join('|');

export const LOGIN_WORDS = anyOf(`
  anmelden einloggen connexion se-connecter iniciar-sesion inicio-de-sesion accedi iniciar-sessao
  inloggen logowanie zaloguj prihlaseni logga-in logg-inn log-ind kirjaudu
`);

/** All that lies below one of these is of the same kind. */
export const SECTION_WORDS = anyOf(`
  warenkorb mein-konto kundenkonto merkzettel merkliste wunschliste wunschzettel
  mon-panier mon-compte liste-de-souhaits liste-d-envies
  mi-cuenta finalizar-compra lista-de-deseos il-mio-account mio-account lista-dei-desideri
  minha-conta lista-de-desejos winkelmand winkelmandje afrekenen mijn-account verlanglijst
  moje-konto lista-zyczen muj-ucet varukorg mitt-konto handlekurv min-konto ostoskori oma-tili
`);

/** These count only as the last segment: `/panier/osier` may be a wicker basket for sale. */
export const PAGE_WORDS = `${LOGIN_WORDS}|${anyOf(`
  kasse registrieren passwort-vergessen suche suchergebnisse
  panier commande mot-de-passe-oublie creer-un-compte rechercher
  carrito cesta registrarse buscar busqueda carrello cassa registrati carrinho busca pesquisar
  winkelwagen registreren wachtwoord-vergeten zoeken koszyk zamowienie szukaj wyszukiwarka
  kosik pokladna vyhledavani kassa kassan kurv sök søk søg haku
`)}`;

/** These also mean research, so they count only with a search term. */
export const SEARCH_OR_RESEARCH = anyOf('recherche ricerca cerca pesquisa');
