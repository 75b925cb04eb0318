import type { Keys } from '../common/keyed-findings.ts';

export type OneOrMany<T> = T | readonly T[];

/** Cloudflare's signals. One that is left out is neither granted nor refused. */
export interface ContentSignal {
  readonly path?: string | undefined;
  readonly search?: boolean | undefined;
  readonly aiInput?: boolean | undefined;
  readonly aiTrain?: boolean | undefined;
  readonly use?: 'immediate' | 'reference' | 'full' | undefined;
}

/** The IETF's preferences. */
export interface ContentUsage {
  readonly path?: string | undefined;
  readonly search?: boolean | undefined;
  readonly aiUse?: boolean | undefined;
  readonly trainAi?: boolean | undefined;
}

/** What may stand in a group, or at the top level. */
interface Records {
  readonly comment?: OneOrMany<string> | undefined;
  /** At the top level, it goes into every group that has none of its own. */
  readonly contentSignal?: OneOrMany<ContentSignal | string> | undefined;
  /** At the top level, it goes into every group that has none of its own. */
  readonly contentUsage?: OneOrMany<ContentUsage | string> | undefined;
  /** The address of an RSL licence. */
  readonly license?: OneOrMany<string> | undefined;
  /** Any other records, by key. */
  readonly other?: Readonly<Record<string, OneOrMany<string | number>>> | undefined;
}

/** A pattern, and a comment to write above its rule. */
export interface CommentedPath {
  readonly comment?: OneOrMany<string> | undefined;
  readonly path: string;
}

export const RULE_ORDERS = ['allow-first', 'disallow-first'] as const;
export type RuleOrder = (typeof RULE_ORDERS)[number];

export interface RuleConfig extends Records {
  /** Only a lone rule, not one in a list, may leave this out to mean `*`. */
  readonly userAgent?: OneOrMany<string> | undefined;
  readonly allow?: OneOrMany<string | CommentedPath> | undefined;
  readonly disallow?: OneOrMany<string | CommentedPath> | undefined;
  /**
   * Keeps an old file's meaning for crawlers that take the first match. Without it, the rules are
   * ordered so that those crawlers agree with the others.
   */
  readonly order?: RuleOrder | undefined;
  /** In seconds. */
  readonly crawlDelay?: number | undefined;
  /** Whether a named group also gets what `*` has. Crawlers never inherit by themselves. */
  readonly inherit?: boolean | undefined;
}

export const PRESET_NAMES = ['open', 'closed', 'wordpress', 'shop'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** A superset of Next.js's `MetadataRoute.Robots`. */
export interface RobotsConfig extends Records {
  readonly $schema?: string | undefined;
  /** Needed only for relative sitemaps, which start from its path, and for rules that are full URLs. */
  readonly site?: string | undefined;
  /** Rules for `*` to start from. */
  readonly preset?: PresetName | undefined;
  readonly rules?: OneOrMany<RuleConfig> | undefined;
  /** Purposes, such as `ai-training`, and crawler names to shut out. */
  readonly block?: OneOrMany<string> | undefined;
  /** Crawlers that `block` leaves alone. */
  readonly except?: OneOrMany<string> | undefined;
  /** Patterns of pages to keep out of search results. They get a header, and no Disallow. */
  readonly noindex?: OneOrMany<string> | undefined;
  readonly sitemap?: OneOrMany<string> | undefined;
  readonly host?: string | undefined;
  /** As Yandex writes it: `ref&sid /forum/`. */
  readonly cleanParam?: OneOrMany<string> | undefined;
}

/** Where in a config. */
export type Place = Keys;

/** As in `rules[1].disallow`. */
export const placeName = (place: Place): string =>
  place.map((key, i) => (typeof key === 'number' ? `[${key}]` : i > 0 ? `.${key}` : key)).join('');

/** A value with its place in the config, for findings. */
export interface Placed<T = string> {
  readonly value: T;
  readonly place: Place;
}

export function placedEach<T>(values: OneOrMany<T> | undefined, place: Place): Placed<T>[] {
  if (values === undefined) return [];
  if (!Array.isArray(values)) return [{ value: values as T, place }];
  return values.map((value, i) => ({ value, place: [...place, i] }));
}
