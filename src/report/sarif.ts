import type { LintRule } from '../lint/rule.ts';
import type { LintRow } from './lint-row.ts';
import { printable } from './safe-text.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** In a SARIF message, braces are placeholders and `[a](b)` is a link. */
const literal = (text: string) =>
  printable(text)
    .replace(/[{}]/g, '$&$&')
    .replace(/[[\]]/g, text.includes('](') ? '\\$&' : '$&');

/** Code scanning refuses any scheme but the checkout's, so a site's file is `host/robots.txt`. */
function uriOf(source: string): string {
  const path = source.replace(/^https?:\/\//, '');
  return path.split('/').map(encodeURIComponent).join('/');
}

/** A SARIF 2.1.0 log. Paths in `rows` are relative to the repository, with forward slashes. */
export function sarifLog(
  rows: readonly LintRow[],
  rules: readonly LintRule[],
  version: string,
  notChecked: readonly string[],
) {
  const driver = {
    name: 'robotskit',
    version,
    rules: rules.map(({ name, summary, why }) => ({
      id: name,
      shortDescription: { text: summary },
      fullDescription: { text: summary },
      help: { text: why, markdown: why },
    })),
  };
  const results = rows.map(({ source, rule, severity, line, column, endColumn, message }) => ({
    ruleId: rule,
    ruleIndex: rules.findIndex(({ name }) => name === rule),
    level: LEVELS[severity],
    message: { text: literal(message) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(source) },
          region: { startLine: line, startColumn: column, endLine: line, endColumn },
        },
      },
    ],
  }));
  const invocation = {
    executionSuccessful: notChecked.length === 0,
    toolExecutionNotifications: notChecked.map((cause) => ({
      level: 'error',
      message: { text: literal(cause) },
    })),
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], columnKind: 'utf16CodeUnits', results }],
  };
}
