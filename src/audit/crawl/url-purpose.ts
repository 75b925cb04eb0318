// What a URL's own text says that it is for. Each test is narrow: a URL in doubt is content.

/** The origin, and any folders of a language or a shop. Deeper down, `/docs/search` is an article. */
const ROOT = '^https?://[^/]+(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:shop|store|users?|customer))?/';
const END = String.raw`(?:\.(?:php|aspx?|html?|jsp))?(?:$|[/?;])`;
const LOGINS = '(?:wp-)?log[-_]?in|sign[-_]?in';

const LOGIN = new RegExp(`^[^?]*/(?:${LOGINS}|sso|auth|authorize)${END}`, 'i');
const UTILITY_PATH = new RegExp(
  `${ROOT}(?:${LOGINS}|sign[-_]?up|register|cart|basket|checkout|wishlist|(?:my-?)?account|(?:catalog)?search|(?:wp-)?admin)${END}`,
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

/** Whether a request for it would change something, as by filling a cart or logging out. */
export const isActionUrl = (url: string): boolean => ACTION.test(url.slice(url.indexOf('/', 8)));

/** Whether it is plainly a cart, an account, a login, a search, a filter or an action. */
export const isUtilityUrl = (url: string): boolean =>
  UTILITY_PATH.test(url) || FILTER_OR_SEARCH.test(url) || SEARCH_BY_Q.test(url) || isActionUrl(url);
