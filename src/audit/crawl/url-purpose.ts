// What a URL's own text says that it is for. Each test is narrow: a URL in doubt is content.
import { LOGIN_WORDS, PAGE_WORDS, SEARCH_OR_RESEARCH, SECTION_WORDS } from './utility-words.ts';

const LANGUAGE_FOLDER = '/[a-z]{2}(?:[-_][a-z]{2})?';
/** The origin, and any folders of a language or a shop. Deeper down, `/docs/search` is an article. */
const ROOT = `^https?://[^/]+(?:${LANGUAGE_FOLDER})?(?:/(?:shop|store|boutique|tienda|negozio|loja|winkel|sklep|users?|customer))?/`;
const EXTENSION = String.raw`(?:\.(?:php|aspx?|html?|jsp))?`;
const END = `${EXTENSION}(?:$|[/?;])`;
const END_OF_PATH = `${EXTENSION}/?(?:$|[?;])`;
const LOGINS = '(?:wp-)?log[-_]?in|sign[-_]?in';

const LOGIN = new RegExp(
  `^[^?]*/(?:(?:${LOGINS}|sso|auth|authorize)${END}|(?:${LOGIN_WORDS})${END_OF_PATH})`,
  'i',
);
const UTILITY_PATH = new RegExp(
  `${ROOT}(?:${LOGINS}|sign[-_]?up|register|cart|basket|checkout|wishlist|(?:my-?)?account|(?:catalog)?search|(?:wp-)?admin)${END}`,
  'i',
);
const TRANSLATED_PATHS = [
  `(?:${SECTION_WORDS})${END}`,
  `(?:${PAGE_WORDS})${END_OF_PATH}`,
  `(?:${SEARCH_OR_RESEARCH})/?[?](?:[^&]*&)*(?:s|search_query|text|term)=`,
];
const TRANSLATED_PATH = new RegExp(`${ROOT}(?:${TRANSLATED_PATHS.join('|')})`, 'i');
const HOME = new RegExp(
  `^https?://[^/]+(${LANGUAGE_FOLDER})?(?:/(?:index|default|home)${EXTENSION})?/?$`,
  'i',
);
const FILTER_OR_SEARCH =
  /[?&](?:sort\w*|order(?:_?by)?|filter[^=&]*|facet[^=&]*|colou?r|size|brand|(?:m(?:in|ax)_?)?price\w*|per_?page|search|query|keywords?)(?:\[\]|%5B%5D)?=|\/\?s=/i;
/** Drupal serves its content at `/?q=`. */
const SEARCH_BY_Q = /(?<!\/|index\.php)\?(?:[^&]*&)*q=/i;

const ACTIONS = [
  /\/(?:(?:log|sign)[-_]?o(?:ut|ff)|add[-_]?to[-_]?(?:cart|basket|wishlist)|(?:cart|basket|wishlist)\/(?:add|remove|delete|change|clear))(?:\.\w+)?(?:$|[/?;])/,
  // With no number or query, `/api/delete` may be a page of a manual.
  /\/\d+\/(?:delete|remove)\/?$|\/(?:delete|remove|unsubscribe)(?:\.\w+)?(?:\/\d+\/?$|\/?\?)/,
  /[?&](?:(?:action|do|op|task|cmd)=)?(?:add[-_]?to[-_]?(?:cart|basket|wishlist)|log[-_]?out|delete|remove(?:_item)?)(?:$|[=&])/,
];
const ACTION = new RegExp(ACTIONS.map(({ source }) => source).join('|'), 'i');

export const isLoginUrl = (url: string): boolean => LOGIN.test(url);

/** For a home page, as in `/`, `/index.html` or `/de/home`: its language's folder, or else ''. */
export function homeFolderOf(url: string): string | undefined {
  const match = HOME.exec(url);
  return match ? (match[1] ?? '').toLowerCase() : undefined;
}

/** Whether a request for it would change something, as by filling a cart or logging out. */
export const isActionUrl = (url: string): boolean => ACTION.test(url.slice(url.indexOf('/', 8)));

/** Whether it is plainly a cart, an account, a login, a search, a filter or an action. */
export const isUtilityUrl = (url: string): boolean =>
  UTILITY_PATH.test(url) ||
  TRANSLATED_PATH.test(url) ||
  FILTER_OR_SEARCH.test(url) ||
  SEARCH_BY_Q.test(url) ||
  isActionUrl(url);
