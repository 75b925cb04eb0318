import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import * as yaml from 'yaml';
import { formatNumber } from '../common/words.ts';

export interface DataFile {
  readonly name: string;
  readonly data: unknown;
  /** Undefined for a value that is missing, reached through an alias, or made by code. */
  lineOf(keys: readonly unknown[]): number | undefined;
}

const MAX_DEPTH = 100;
const MAX_ALIASES = 1000;

type Refuse = (offset: number, problem: string) => never;

/** Mistakes from pasting, for which the parser's own message points elsewhere. */
const PASTING_MISTAKES = [
  [/^ *```/m, 'This line is a Markdown fence. Remove the lines that start with ```.'],
  [/(?<=^ *|[:-])\u00a0/m, 'This line has a no-break space. Type an ordinary space in its place.'],
] as const;

/** JSON is YAML too, so one parser gives the places in both. */
export function parseYaml(bytes: Uint8Array, name: string): DataFile {
  // The parser does not take a carriage return alone for a line end.
  const text = legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n');
  const lineAt = lineFinder(text);
  const refuse: Refuse = (offset, problem) => {
    throw new Error(`${name}:${lineAt(offset)}: ${problem}`);
  };
  const refuseSyntax: Refuse = (offset, problem) => {
    for (const [mistake, advice] of PASTING_MISTAKES) {
      const at = text.search(mistake);
      if (at >= 0 && lineAt(at) <= lineAt(offset) + 1) refuse(at, advice);
    }
    // Tabs are allowed in brackets, as in JSON, and in long texts, so one further up may be sound.
    const tabs = /^\s*[[{]/.test(text) ? [] : [...text.matchAll(/^ *\t[\t ]*[^\s#]/gm)];
    const tab = tabs.find(({ index }) => [0, 1].includes(lineAt(index) - lineAt(offset)));
    if (tab) refuse(tab.index, 'This line is indented with a tab. YAML needs spaces there.');
    return refuse(offset, `${problem}.`);
  };

  // The parser's own test for repeated keys takes quadratic time.
  const composer = new yaml.Composer({ uniqueKeys: false, logLevel: 'error' });
  const [first, second] = composer.compose(tokensOf(text, refuseSyntax), true, text.length);
  const document = first as yaml.Document.Parsed;
  checkNodes(document, refuse);
  const [error] = document.errors;
  if (error) refuseSyntax(error.pos[0], error.message);
  if (second) refuse(second.range[0], 'A second document starts here. Remove the --- line.');
  return {
    name,
    data: dataOf(document, name),
    lineOf(keys) {
      const value = document.getIn(keys, true);
      // A list or a mapping may start on the line below its key.
      const parent = yaml.isCollection(value) && document.getIn(keys.slice(0, -1), true);
      const pair = yaml.isMap(parent)
        ? parent.items.find((item) => item.value === value)
        : undefined;
      const node = pair?.key ?? value;
      return yaml.isNode(node) && node.range ? lineAt(node.range[0]) : undefined;
    },
  };
}

function lineFinder(text: string): (offset: number) => number {
  const counter = new yaml.LineCounter();
  for (const { index } of text.matchAll(/(?<=^|\n)/g)) counter.addNewLine(index);
  return (offset) => counter.linePos(offset).line;
}

/**
 * Stops at the first error, or past the limit on depth. `parseDocument` can do neither: on a file
 * within our 2 MB, it took 17 s and 2.4 GB for `]]]…`, and 5 s and 1.7 GB for `[[[…`.
 */
function* tokensOf(text: string, refuse: Refuse): Generator<yaml.CST.Token> {
  const parser = new yaml.Parser();
  for (const lexeme of new yaml.Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') refuse(token.offset, token.message);
      yield token;
    }
    // The stack also holds the document and the value that is being read.
    if (parser.stack.length > MAX_DEPTH + 2) {
      refuse(parser.offset, `Values are nested deeper than the limit of ${MAX_DEPTH}`);
    }
  }
  yield* parser.end();
}

function checkNodes(document: yaml.Document, refuse: Refuse): void {
  const anchors = new Set<string | undefined>();
  const startOf = (node: yaml.Node) => node.range?.[0] ?? 0;
  let aliases = 0;
  yaml.visit(document, {
    Alias(_, alias) {
      if (!anchors.has(alias.source)) {
        const advice = `YAML needs quotes around a value that starts with *. Write "*${alias.source}".`;
        refuse(startOf(alias), advice);
      }
      if (++aliases > MAX_ALIASES) {
        refuse(
          startOf(alias),
          `There are more aliases than the limit of ${formatNumber(MAX_ALIASES)}.`,
        );
      }
    },
    Value(_, node) {
      anchors.add(node.anchor);
      if (!yaml.isMap(node) || document.errors.length > 0) return;
      const seen = new Set<unknown>();
      for (const { key } of node.items) {
        if (!yaml.isScalar(key)) continue;
        if (seen.has(key.value)) refuse(startOf(key), 'Map keys must be unique.');
        seen.add(key.value);
      }
    },
  });
}

function dataOf(document: yaml.Document, name: string): unknown {
  try {
    // The parser counts the anchor itself as a use.
    return document.toJS({ maxAliasCount: MAX_ALIASES + 1 });
  } catch (error) {
    if (!(error instanceof ReferenceError)) throw error;
    throw new Error(
      `${name}: Its aliases make more copies than the limit of ${formatNumber(MAX_ALIASES)}.`,
    );
  }
}
