import { Document, type DocumentLine } from '../lint/document.ts';
import { Source } from '../syntax/source.ts';
import { isHeader, readGenerated } from './header.ts';

/** Why a file holds someone's own work, which generating it again would destroy. */
export interface WorkAtRisk {
  /** `maybe-edited` is a generated file with no checksum, so a change of its config looks like an edit. */
  readonly cause: 'not-generated' | 'edited' | 'maybe-edited';
  /** The lines that the new file lacks. An edit that only deleted or moved lines leaves none. */
  readonly lostLines: NumberedLine[];
}

interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

/** Whether a file is the generator's output `text`, leaving aside line ends and the checksum. */
export function isCurrent(file: Uint8Array, text: string): boolean {
  const old = readGenerated(new TextDecoder().decode(file));
  return old?.isHeaderEdited === false && old.body === readGenerated(text)?.body;
}

/** Undefined if the generator's output `text` can replace the file with nothing lost. */
export function workAtRisk(file: Uint8Array, text: string): WorkAtRisk | undefined {
  const oldText = new TextDecoder().decode(file);
  const state = readGenerated(oldText)?.state;
  if (state === 'untouched' || oldText.trim() === '' || isCurrent(file, text)) return undefined;
  const source = Source.of(file);
  const lostLines = linesLost(new Document(source), new Document(Source.of(text)));
  if (state === undefined) return { cause: 'not-generated', lostLines };
  if (state === 'edited') return { cause: 'edited', lostLines };
  return lostLines.length > 0 || source.truncated
    ? { cause: 'maybe-edited', lostLines }
    : undefined;
}

/** User-agent lines that stand together, and the lines below them. The top of a file has no agents. */
interface Section {
  readonly agents: NumberedLine[];
  readonly lines: NumberedLine[];
}

/** A line of a group is kept only if each of that group's crawlers still gets it. */
function linesLost(before: Document, after: Document): NumberedLine[] {
  const [was, is] = [sectionsOf(before), sectionsOf(after)];
  const textsOf = (lines: NumberedLine[]) => new Set(lines.map(({ text }) => text));
  const fileWide = textsOf(is.fileWide);
  const linesByAgent = new Map(
    is.sections.flatMap(({ agents, lines }) => {
      const texts = textsOf(lines);
      return agents.map(({ text }) => [text.toLowerCase(), texts] as const);
    }),
  );
  const lostInGroups = was.sections.flatMap(({ agents, lines }) => {
    const heirs = [...new Set(agents.map(({ text }) => linesByAgent.get(text.toLowerCase())))];
    return [
      ...agents.filter(({ text }) => !linesByAgent.has(text.toLowerCase())),
      ...lines.filter(({ text }) => !heirs.every((heir) => heir?.has(text))),
    ];
  });
  return lostInGroups
    .concat(was.fileWide.filter(({ text }) => !fileWide.has(text)))
    .sort((a, b) => a.line - b.line);
}

function sectionsOf(document: Document) {
  const sections: Section[] = [];
  const fileWide: NumberedLine[] = [];
  for (const line of document.lines) {
    const numbered = { line: line.number, text: document.textOf(line).trim() };
    if (numbered.text === '' || isHeader(numbered.text)) continue;
    const section = sections.at(-1);
    if (line.kind === 'agent') {
      if (section?.lines.length === 0) section.agents.push(numbered);
      else sections.push({ agents: [numbered], lines: [] });
    } else if (section && belongsToGroup(line)) section.lines.push(numbered);
    else fileWide.push(numbered);
  }
  // An empty Disallow only ends the list of agents, so it is no loss when rules take its place.
  const isRule = ({ text }: NumberedLine) => text !== 'Disallow:';
  return {
    fileWide,
    sections: sections.map(({ agents, lines }) => ({ agents, lines: lines.filter(isRule) })),
  };
}

const belongsToGroup = (line: DocumentLine): boolean =>
  'key' in line && !/^(?:sitemap|host|clean-param)$/i.test(line.key.text);
