import type { Hover as ProtocolHover } from 'vscode-languageserver';
import { codeSpan } from '../../common/code-span.ts';
import type { Hover, HoverSpan } from '../../editor/index.ts';

const escaped = (text: string) => text.replace(/[\\`*_[\]<>&#~|!$]/g, '\\$&');

export function renderHover({ range, title, lines }: Hover, asMarkdown: boolean): ProtocolHover {
  const write = ({ text, isCode }: HoverSpan) =>
    asMarkdown ? (isCode ? codeSpan : escaped)(text) : text;
  // The title may come from the file, and only in a code span is a bare address never a link.
  const heading = asMarkdown ? `**${codeSpan(title)}**` : title;
  const paragraphs = [heading, ...lines.map((line) => line.map(write).join(''))];
  const kind = asMarkdown ? 'markdown' : 'plaintext';
  return { range, contents: { kind, value: paragraphs.join(asMarkdown ? '\n\n' : '\n') } };
}
