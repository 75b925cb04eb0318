// biome-ignore-all lint/security/noDangerouslySetInnerHtml: only the report's own style and script
import { createHash } from 'node:crypto';
import { renderToString } from 'preact-render-to-string';
import { shortened } from '../../common/words.ts';
import { printable } from '../../report/safe-text.ts';
import type { AuditReport } from '../report.ts';
import { accessChapter } from './access-map.tsx';
import { findingsChapter, gapsChapter } from './findings.tsx';
import { copiesChapter, pagesChapter, rulesChapter, sitemapsChapter } from './listings.tsx';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';
import { Summary } from './summary.tsx';

const CHAPTERS = [
  findingsChapter,
  gapsChapter,
  accessChapter,
  pagesChapter,
  rulesChapter,
  sitemapsChapter,
  copiesChapter,
];

const MAX_TEXT = 1000;
/** These must stay whole to work as links. `Link` tidies what is shown of them. */
const ADDRESS_FIELDS = new Set(['url', 'redirects', 'canonical', 'example', 'file']);

/** JSX escapes markup. This cuts long text too, and spells out controls and direction marks. */
function tidied(value: unknown): unknown {
  if (typeof value === 'string') return printable(shortened(value, MAX_TEXT));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(tidied);
  return Object.fromEntries(
    Object.entries(value).map(([key, it]) => [key, ADDRESS_FIELDS.has(key) ? it : tidied(it)]),
  );
}

const hashOf = (source: string) =>
  `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** The report as one HTML file that makes no requests. */
export const auditHtml = (report: AuditReport): string =>
  `<!doctype html>\n${renderToString(<Page report={tidied(report) as AuditReport} />)}\n`;

function Page({ report }: { report: AuditReport }) {
  const chapters = CHAPTERS.flatMap((chapterOf) => chapterOf(report) ?? []);
  const policy = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta http-equiv="x-dns-prefetch-control" content="off" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <meta name="robots" content="noindex" />
        <title>robots.txt audit of {report.site}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <header>
          <Summary {...report} />
          <nav aria-label="Contents">
            {chapters.map(({ id, title }) => (
              <a href={`#${id}`}>{title}</a>
            ))}
          </nav>
        </header>
        <main>
          {chapters.map(({ id, title, intro, body }) => (
            <section id={id}>
              <h2>{title}</h2>
              {intro && <p class="intro">{intro}</p>}
              {body}
            </section>
          ))}
        </main>
        <footer>
          Made with robotskit. It shows what the site asks of crawlers; not every crawler obeys.
        </footer>
        <script dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </body>
    </html>
  );
}
