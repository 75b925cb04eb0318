import { didYouMean } from '../common/did-you-mean.ts';
import { findingsFrom } from '../common/findings.ts';
import { LintContext, type LintOptions } from './context.ts';
import type { Document } from './document.ts';
import { type Code, MESSAGES } from './messages.ts';
import type { MaybeShown } from './phrases.ts';
import type { Finding, FindingDetails, Severity } from './rule.ts';
import { RULES } from './rules/index.ts';
import { readSwitches } from './switches.ts';

export type RuleFinding = Omit<FindingDetails, 'standsAlone'> &
  Pick<Problem, 'rule' | 'code' | 'values' | 'message'>;

export interface Problem {
  readonly rule: string;
  readonly severity: Severity;
  /** Lines and columns count from 1, columns in UTF-16 code units. `endColumn` is exclusive. */
  readonly line: number;
  readonly column: number;
  readonly endColumn: number;
  readonly message: string;
  /** A path that shows the effect. */
  readonly example?: string;
  /** Which message this is, and the facts in it as plain JSON data. */
  readonly code: Code;
  readonly values: Readonly<Record<string, unknown>>;
}

/** The problems in a file, of every severity, in file order. */
export function lint(input: string | Uint8Array, options: LintOptions = {}): Problem[] {
  const context = new LintContext(input, options);
  return findingsOf(context).map((finding) => problemOf(finding, context.document));
}

export const GRAVITY: Record<Severity, number> = { info: 0, warning: 1, error: 2 };

/**
 * One cause gives one finding. Rules run from causes to symptoms. Once an error or a warning is on a
 * line, or `explains` it, later findings on that line are dropped unless they are graver.
 */
export function findingsOf(context: LintContext): RuleFinding[] {
  const { rules: settings = {} } = context.options;
  checkRuleSettings(settings);
  const isSwitchedOff = readSwitches(context.document);
  const gravest = new Map<number, number>();
  const findings: RuleFinding[] = [];
  for (const { name, check } of RULES) {
    const setting = settings[name] ?? true;
    if (setting === false || setting === 'off') continue;
    for (const finding of check(context)) {
      const { line, explains = [] } = finding;
      const gravity = GRAVITY[finding.severity];
      const isHidden = !finding.standsAlone && gravity <= (gravest.get(line) ?? -1);
      if (isHidden || isSwitchedOff(name, line)) continue;
      const severity = setting === true ? finding.severity : setting;
      findings.push(worded(finding, name, severity));
      if (explains === 'all') return inFileOrder(findings);
      if (gravity > 0) {
        for (const each of finding.standsAlone ? explains : [line, ...explains])
          gravest.set(each, Math.max(gravity, gravest.get(each) ?? 0));
      }
    }
  }
  return inFileOrder(findings);
}

const inFileOrder = (findings: RuleFinding[]) =>
  findings.sort((a, b) => a.line - b.line || GRAVITY[b.severity] - GRAVITY[a.severity]);

// The compiler has matched each code with its values where the rule yields them.
const wordsFor = findingsFrom<Record<Code, (values: never) => string>>(MESSAGES);

export function worded(finding: Finding, rule: string, severity = finding.severity): RuleFinding {
  const { line, span, code, fix, explains } = finding;
  const values = (finding.values ?? {}) as Problem['values'];
  const { message } = wordsFor(code, values as never);
  const example = finding.example ?? (values as MaybeShown).verdict?.path;
  // Findings come in many shapes, which makes spreading them slow.
  return { rule, severity, line, span, code, values, message, example, fix, explains };
}

export function problemOf(finding: RuleFinding, document: Document): Problem {
  const { rule, severity, line, message, example, code, values } = finding;
  const whole = document.line(line) ?? { start: 0, end: 0 };
  const span = finding.span ?? whole;
  const column = 1 + document.textOf({ start: whole.start, end: span.start }).length;
  const endColumn = column + document.textOf(span).length;
  return {
    rule,
    severity,
    line,
    column,
    endColumn,
    message,
    ...(example !== undefined && { example }),
    code,
    values,
  };
}

export function checkRuleSettings(settings: NonNullable<LintOptions['rules']>): void {
  const names = RULES.map((rule) => rule.name);
  for (const [name, setting] of Object.entries(settings)) {
    if (!names.includes(name)) {
      const meant = didYouMean(name, names);
      throw new TypeError(
        `There is no lint rule "${name}"${meant ? `; did you mean ${meant}?` : '.'}`,
      );
    }
    if (![true, false, 'off', 'error', 'warning', 'info'].includes(setting)) {
      throw new TypeError(`The setting for "${name}" must be off, error, warning or info.`);
    }
  }
}
