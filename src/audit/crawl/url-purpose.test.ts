import { expect, test } from 'vitest';
import { isUtilityUrl } from './url-purpose.ts';

const utilitiesIn = (paths) =>
  paths.filter((path) => isUtilityUrl(new URL(path, 'https://example.com').href));

test('carts, accounts, logins, wish lists and searches are known in other languages', () => {
  const paths = `/warenkorb /mein-konto/ /mein-konto/bestellungen /kasse/ /anmelden /panier /connexion
    /mon-compte /commande /merkzettel /wunschliste /mot-de-passe-oublie /registrieren /de/suche
    /fr/recherche?controller=search&s=a /tienda/carrito/ /carrello.php /winkelwagen /koszyk /sv/sök`;
  expect(utilitiesIn(paths.split(/\s+/))).toEqual(paths.split(/\s+/));
});

test('the same words are content in part of a segment, deeper down, or in another sense', () => {
  const paths = `/kassel /kassensysteme /paniers /panier-osier /panier/osier /blog/warenkorb /konto
    /compte /recherche /recherche?page=2 /ricerca/progetti /commande/ls /connexion/fibre /anmeldung`;
  expect(utilitiesIn(paths.split(/\s+/))).toEqual([]);
});
