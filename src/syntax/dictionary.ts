// RFC 9651's dictionaries. The library for them would take a tenth of the size that the core may
// have, and only tokens are wanted here. A test holds this to that library, from which it
// differs only in not checking that the escapes in a `%"…"` string are UTF-8.

const KEY = '[a-z*][a-z\\d_.*-]*';
const TOKEN = "[A-Za-z*][\\w!#$%&'*+.^`|~:/-]*";
const NUMBER_DATE_BOOLEAN_OR_BYTES =
  /-?\d{1,12}\.\d{1,3}|@?-?\d{1,15}|\?[01]|:(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}(?:==|[A-Za-z\d+/]=?)?)?:/
    .source;
const STRING = /"(?:[ !#-[\]-~]|\\["\\])*"|%"(?:[ !#$&-~]|%[\da-f]{2})*"/.source;
const BARE_ITEM = `(?:${TOKEN}|${NUMBER_DATE_BOOLEAN_OR_BYTES}|${STRING})`;
const PARAMETERS = `(?:; *${KEY}(?:=${BARE_ITEM})?)*`;
const INNER_LIST = `\\( *(?:${BARE_ITEM}${PARAMETERS}(?: +|(?=\\))))*\\)`;
const MEMBER = new RegExp(
  `(${KEY})(?:=(?:(${TOKEN})|${BARE_ITEM}|${INNER_LIST}))?${PARAMETERS}[ \t]*(?:,[ \t]*(?=[a-z*])|$)`,
  'y',
);

/** Each key with its value if that is a token, and else with `''`. Nothing if the text is not well formed. */
export function readDictionary(text: string): Map<string, string> | undefined {
  const members = new Map<string, string>();
  for (MEMBER.lastIndex = 0; MEMBER.lastIndex < text.length; ) {
    const [, key, token = ''] = MEMBER.exec(text) ?? [];
    if (key === undefined) return undefined;
    members.set(key, token);
  }
  return members;
}
