/** After `//` in an address, which may be the value of a parameter. In a path, `//` starts no host. */
const LOGIN = /((?:^|[=:])\/\/)[^/?#]{1,200}@/g;
/** A `?` or `;` with no name after it may be part of a password. */
const BEFORE_PARAMETER = /(?=[&#]|[?;][^?&#;=]*=)/;
const PARAMETER = /^([?&#;][^=]*=)(.+)$/;

const SECRET_STEM =
  /pass(?:w(?:or)?d|code|phrase)|secret|token|(?:api|access|private)key|signature|credential|sess(?:ion)?id|authorization/i;
/** Too short to look for inside other words, such as `author` and `keyword`. */
const SECRET_WORD =
  /\b(?:pass|pwd?|o?auth|sig|jwt|key|session|sid|otp|(?:access|reset|verification|invite) code)\b|^code$/i;
const HARMLESS_NAME = /^(?:(?:next )?page token|sort key)$/i;

/** A return address inside a login address inside a redirect is encoded three times. */
const MOST_ENCODINGS = 4;

/** Unlike `decodeURIComponent`, this takes a stray `%`. */
const decoded = (text: string) =>
  new URLSearchParams(`v=${text.replaceAll('&', '%26')}`).get('v') ?? text;

function isSecretName(name: string): boolean {
  const words = decoded(name)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .trim();
  return !HARMLESS_NAME.test(words) && (SECRET_STEM.test(words) || SECRET_WORD.test(words));
}

/** The URL less its logins, with `hidden` for the value of each parameter that is named like a secret. */
export function hideSecrets(url: string, encodings = 0): string {
  function hideInEncoded(text: string): string {
    if (!text.includes('%') || encodings === MOST_ENCODINGS) return text;
    const inner = decoded(text);
    const hidden = hideSecrets(inner, encodings + 1);
    return hidden === inner ? text : encodeURIComponent(hidden);
  }
  return url
    .replace(LOGIN, '$1')
    .split(BEFORE_PARAMETER)
    .map((part) => {
      const [, name, value] = PARAMETER.exec(part) ?? [];
      if (!name || !value) return part.replace(/[^/?&#]+/g, hideInEncoded);
      return name + (isSecretName(name) ? 'hidden' : hideInEncoded(value));
    })
    .join('');
}
