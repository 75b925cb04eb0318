/** `name:password@` with no scheme before it, or with a `/`, `?` or `#` that ends the host early. */
const BROKEN_LOGIN =
  /^(https?:\/\/(?=[^/?#@]*[/?#])|)(?!mailto:)[^\s/?#:@[]+:(?!\/\/|\\|\d*[/?#])\S*@/i;

export const hasBrokenLogin = (url: string): boolean => url.includes('@') && BROKEN_LOGIN.test(url);

/** The URL without any user name and password, so that it is safe to show. */
export function withoutLogin(url: string): string {
  if (!url.includes('@')) return url;
  return url.replace(hasBrokenLogin(url) ? BROKEN_LOGIN : /^([a-z]+:\/\/)[^/?#]*@/i, '$1');
}
