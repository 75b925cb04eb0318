import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UrlListError } from './list-error.ts';

const GIVE_A_LIST = 'Give a text file with one URL a line, or a CSV or TSV export.';

const BINARY_FORMATS: [signature: number[], message: string][] = [
  [
    [0x50, 0x4b, 0x03, 0x04],
    'is an Excel workbook (.xlsx) or another zip archive. Save the sheet as "CSV UTF-8", or unzip the archive and give the CSV file in it.',
  ],
  [
    [0xd0, 0xcf, 0x11, 0xe0],
    'is an Excel workbook (.xls) or another Office file. Save the sheet as "CSV UTF-8".',
  ],
  [[0x1f, 0x8b], 'is compressed twice with gzip. Unpack it first, for example with gunzip.'],
  [[0x25, 0x50, 0x44, 0x46, 0x2d], `is a PDF document. ${GIVE_A_LIST}`],
];

const XML_OPENING =
  /^\s*<(?:\?xml|!--|!doctype (?!html)|(?:[\w.-]+:)?(?:urlset|sitemapindex|rss|rdf|feed)\b)/i;

/** Whether the start of a file is for the sitemap reader. */
export const isXml = (head: Uint8Array): boolean => XML_OPENING.test(legacyHookDecode(head));

const TEXT_FORMATS: [opening: RegExp, name: string][] = [
  [XML_OPENING, 'XML'],
  [/^\s*<(?:!doctype|[a-z][a-z\d]*(?:\s|>\s*<))/i, 'HTML'],
  [/^\{\\rtf/, 'rich text (RTF)'],
  [/^\s*(?:\{\s*"|\[\s*["{])/, 'JSON'],
];

/** Browsers show XML below a sentence, in the user's language, and undo its escapes. */
const COPIED_XML =
  /^\s{0,9}(?:This XML file does not appear|[^\s<#][^<\n]*\bXML\b[^<\n]{0,200}\n\s*<(?:urlset|sitemapindex|rss|feed)\b)/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells binary from text
const CONTROL_CHARACTER = /[\x00-\x08\x0e-\x19]/g;

/** Throws if the start of a file, as bytes and as decoded, shows that it is not a list. */
export function refuseOtherFormats(bytes: Uint8Array, text: string): void {
  for (const [signature, message] of BINARY_FORMATS) {
    if (signature.every((byte, index) => bytes[index] === byte)) {
      throw new UrlListError('not-text', { explanation: message });
    }
  }
  // One stray control character spoils only its own row.
  if ((text.match(CONTROL_CHARACTER)?.length ?? 0) > 1) {
    throw new UrlListError('not-text', {
      explanation:
        'is a binary file, or UTF-16 without a byte order mark. Save it as UTF-8 text or "CSV UTF-8".',
    });
  }
  if (COPIED_XML.test(text)) {
    throw new UrlListError('not-a-list', {
      explanation:
        'is XML that was copied from a browser window. Save the file itself, or give its URL.',
    });
  }
  for (const [opening, name] of TEXT_FORMATS) {
    if (opening.test(text)) {
      throw new UrlListError('not-a-list', { explanation: `is ${name}. ${GIVE_A_LIST}` });
    }
  }
}
