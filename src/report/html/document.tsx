// biome-ignore-all lint/security/noDangerouslySetInnerHtml: only the report's own style and script
import { createHash } from 'node:crypto';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { Chapter } from './parts.tsx';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

interface Report {
  readonly title: string;
  /** The first screen. */
  readonly summary: ComponentChildren;
  readonly chapters: readonly Chapter[];
}

const hashOf = (source: string) =>
  `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** A report as one HTML file that makes no requests. */
export const htmlDocument = (report: Report): string =>
  `<!doctype html>\n${renderToString(<Document {...report} />)}\n`;

function Document({ title, summary, chapters }: Report) {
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
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <header>
          {summary}
          {chapters.length > 1 && (
            <nav aria-label="Contents">
              {chapters.map(({ id, title }) => (
                <a href={`#${id}`}>{title}</a>
              ))}
            </nav>
          )}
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
