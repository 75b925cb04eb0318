import type { Syntax } from '../syntax/line.ts';

export type DialectName = 'rfc' | 'google' | 'bing' | 'yandex' | 'first-match';

/** How one family of crawlers reads a file. docs/dialects.md has the evidence for each value. */
export interface Dialect extends Syntax {
  readonly name: DialectName;
  /** Whether a file that starts with a UTF-16 byte-order mark is decoded. */
  readonly readsUtf16: boolean;
  /** Whether a file over the size limit counts as no file, instead of being cut. */
  readonly oversizeIsVoid: boolean;
  /** Which names a User-agent value holds: a list of them, its leading letters, or all of it. */
  readonly agentValue: 'list' | 'letters' | 'whole';
  /** Whether any record ends a run of User-agent lines, and not just Allow and Disallow. */
  readonly anyKeyEndsAgents: boolean;
  /** Whether `/%62` equals `/b`, and a raw space equals `%20`. */
  readonly unifiesEscapes: boolean;
  readonly priority: 'length' | 'literal-length' | 'file-order';
  readonly exemptsRobotsTxt: boolean;
  /** Whether `Allow: /a/index.html` also allows `/a/`. */
  readonly indexPageAllowsFolder: boolean;
  /** Whether an empty Disallow counts as `Allow: /`. */
  readonly emptyDisallowAllows: boolean;
  /** Whether a named group without a Crawl-delay takes that of `*`. */
  readonly inheritsDelay: boolean;
}

const strict: Omit<Dialect, 'name'> = {
  keys: 'exact',
  colonOptional: false,
  noBreakSpaceIsBlank: false,
  skipsPartialBom: false,
  nulEndsLine: false,
  maxLineBytes: 2 ** 20,
  readsUtf16: false,
  oversizeIsVoid: false,
  agentValue: 'list',
  anyKeyEndsAgents: false,
  unifiesEscapes: false,
  priority: 'length',
  exemptsRobotsTxt: false,
  indexPageAllowsFolder: false,
  emptyDisallowAllows: false,
  inheritsDelay: false,
};

const rfc: Dialect = {
  ...strict,
  name: 'rfc',
  keys: 'misspelt',
  colonOptional: true,
  noBreakSpaceIsBlank: true,
  readsUtf16: true,
  unifiesEscapes: true,
  exemptsRobotsTxt: true,
};

export const dialects: Readonly<Record<DialectName, Dialect>> = {
  rfc,
  google: {
    ...strict,
    name: 'google',
    keys: 'prefix',
    colonOptional: true,
    skipsPartialBom: true,
    nulEndsLine: true,
    maxLineBytes: 16_663,
    agentValue: 'letters',
    indexPageAllowsFolder: true,
  },
  bing: { ...strict, name: 'bing', anyKeyEndsAgents: true, inheritsDelay: true },
  yandex: {
    ...strict,
    name: 'yandex',
    oversizeIsVoid: true,
    agentValue: 'whole',
    priority: 'literal-length',
    emptyDisallowAllows: true,
  },
  'first-match': { ...rfc, name: 'first-match', priority: 'file-order' },
};
