import { recognizeAcrossCopies } from '../common/across-copies.ts';
import {
  type CodeAndValues,
  type KeyedFinding,
  keyedFindingsFrom,
} from '../common/keyed-findings.ts';
import { type Place, placeName } from './config.ts';
import { MESSAGES } from './messages.ts';

type Messages = typeof MESSAGES;
type Code = keyof Messages;

export type Finding = KeyedFinding<Messages>;

export const findingAt = keyedFindingsFrom(MESSAGES);

/** As in `rules[1].disallow: it is empty.` */
export const withPlace = (keys: Place, message: string): string =>
  `${placeName(keys) || 'The config'}: ${message}`;

/** A front end's own sentences, for the codes where the config's terms do not suit its users. */
export type OwnWords = { [C in Code]?: (...values: Parameters<Messages[C]>) => string | undefined };

export const inOwnWords = ({ code, values }: Finding, words: OwnWords): string | undefined =>
  words[code]?.(values as never);

/** A config that cannot be turned into a file without guessing. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
  readonly finding: Finding;
  readonly code: Code;
  /** Where in the config, as in `rules[1].disallow`. */
  readonly place: string;
  /** The message, without the place. */
  readonly problem: string;

  constructor(finding: Finding) {
    super(withPlace(finding.keys, finding.message));
    this.finding = finding;
    this.code = finding.code;
    this.place = placeName(finding.keys);
    this.problem = finding.message;
  }
}
recognizeAcrossCopies(ConfigError, 'ConfigError');

export function refuse(keys: Place, ...what: CodeAndValues<Messages>): never {
  throw new ConfigError(findingAt(keys, ...what));
}

/** Why the generator refuses what `step` gives it, if it does. */
export function refusalOf(step: () => unknown): Finding | undefined {
  try {
    step();
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.finding;
    throw error;
  }
}
