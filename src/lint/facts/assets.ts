import { type LintContext, perFile } from '../context.ts';
import type { KeyLine } from '../document.ts';
import { exampleOf } from './example-paths.ts';
import { coversAll } from './group-lines.ts';
import { readerNamed } from './readers.ts';

/** A script, style or image that a page may need. */
interface Asset {
  readonly path: string;
  /** Some sites' pages need it, and others keep something else there, or nothing. */
  readonly isDoubtful?: boolean;
}

/** Where frameworks keep what a page needs, each with a file that may be there. */
const FOLDERS: Readonly<Record<string, string>> = {
  _next: 'static/chunks/main.js',
  '_next/static': 'chunks/main.js',
  _nuxt: 'entry.js',
  _astro: 'index.css',
  css: 'style.css',
  styles: 'style.css',
  stylesheets: 'style.css',
  js: 'main.js',
  javascript: 'main.js',
  javascripts: 'main.js',
};
const DOUBTFUL_FOLDERS = ['assets', 'static', 'scripts'];

/** Not every Next.js site has its images resized. */
const NEXT_IMAGE = '/_next/image?url=%2Fphoto.jpg&w=640&q=75';

/** The sign by which a file gives its platform away, and what that platform's pages load. */
const PLATFORMS: readonly { sign: RegExp; paths: readonly string[] }[] = [
  {
    // WordPress
    sign: /\bwp-(?:admin|content|includes|json|login|sitemap|\*|$)/,
    paths: [
      '/wp-content/themes/site/style.css',
      '/wp-includes/js/jquery/jquery.min.js',
      '/wp-content/plugins/forms/style.css',
      '/wp-includes/js/jquery/jquery.js?ver=3',
      '/wp-content/themes/site/style.css?ver=3',
      '/wp-content/uploads/2026/01/photo.jpg',
    ],
  },
  {
    // Next.js
    sign: /\/_next\b/,
    paths: ['/_next/static/chunks/main.js', NEXT_IMAGE],
  },
  {
    // Drupal
    sign: /\/(?:filter\/tips|comment\/reply)\b/,
    paths: ['/sites/default/files/css/css_site.css?delta=0', '/sites/default/files/photo.jpg'],
  },
  {
    // Shopify
    sign: /\/cdn\/(?:wpm|shop)\/|preview_theme_id/,
    paths: ['/cdn/shop/t/1/assets/theme.css?v=1', '/cdn/shop/files/photo.jpg?v=1'],
  },
];

function platformAssets({ ruleLines, recordLines }: LintContext): Asset[] {
  const lines = [...ruleLines, ...recordLines];
  return PLATFORMS.filter(({ sign }) => lines.some(({ value }) => sign.test(value.text))).flatMap(
    ({ paths }) => paths.map((path) => ({ path, isDoubtful: path === NEXT_IMAGE })),
  );
}

/** An asset in the folder, or of the type, that a rule names. */
function assetNamedBy({ value: { text } }: KeyLine): Asset | undefined {
  if (/^\/?\*\.(?:m?js|css)\??[$*]?$/.test(text)) {
    const path = exampleOf(text);
    return path === undefined ? undefined : { path: path.replace(/\?$/, '?v=1') };
  }
  const folder = /^(?:\/|\*\/|\/\*)([\w/-]{2,20}?)\/?\*?$/.exec(text)?.[1];
  if (folder === undefined) return undefined;
  if (DOUBTFUL_FOLDERS.includes(folder)) return { path: `/${folder}/main.js`, isDoubtful: true };
  return Object.hasOwn(FOLDERS, folder) ? { path: `/${folder}/${FOLDERS[folder]}` } : undefined;
}

/** The assets that the file gives reason to expect on its site, some of which its rules may block. */
export const likelyAssets = perFile((context): Asset[] => {
  const named = context.ruleLines.flatMap((rule) =>
    rule.kind === 'disallow' && !coversAll(rule) ? (assetNamedBy(rule) ?? []) : [],
  );
  const byPath = new Map([...platformAssets(context), ...named].map((each) => [each.path, each]));
  return [...byPath.values()];
});

/** Each Disallow that keeps Googlebot from an asset, with the first such. A closed site is another matter. */
export const assetBlockers = perFile((context) => {
  const blockers = new Map<KeyLine, Asset>();
  for (const asset of likelyAssets(context)) {
    const decision = readerNamed(context, 'Googlebot').decide(asset.path);
    const rule = context.document.line(decision?.line ?? 0);
    if (rule?.kind !== 'disallow' || coversAll(rule) || blockers.has(rule)) continue;
    // Whoever names the type of image means to keep images out.
    if (!rule.value.text.includes('.jp')) blockers.set(rule, asset);
  }
  return blockers;
});
