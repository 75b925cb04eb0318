import { parseTarget } from '../client/http/urls.ts';
import { PackedNumbers } from '../common/packed.ts';
import type { AuditContext } from './context.ts';
import { softened } from './judge.ts';
import { SiteLookup } from './site-lookup.ts';

/** In place of a count, for a URL that need not be judged again. */
const HARMLESS = -1;

/** Judges the language versions, or the images, that sitemap entries name. */
export class SitemapLinks {
  private readonly context: AuditContext;
  private readonly kind: 'alternates' | 'sitemap-images';
  private readonly sites: SiteLookup;
  /** How many pages name each URL, by its number in `judge.seen`. */
  private readonly linkCounts = new PackedNumbers(Int32Array);

  constructor(context: AuditContext, kind: SitemapLinks['kind']) {
    this.context = context;
    this.kind = kind;
    this.sites = new SiteLookup(context);
  }

  /** A page that several sitemaps list counts once. */
  async check(page: string, links: readonly string[], isNewPage: boolean): Promise<void> {
    const { judge, findings } = this.context;
    const isImage = this.kind === 'sitemap-images';
    for (const link of new Set(links)) {
      const url = link === page ? undefined : parseTarget(link, page)?.href;
      if (!url) continue;
      const number = judge.seen.numberOf(url);
      const earlier = this.linkCounts.at(number);
      if (earlier === HARMLESS || (earlier > 0 && !isNewPage)) continue;
      this.linkCounts.set(number, HARMLESS);
      const rules = this.sites.known(url) ?? (await this.sites.find(url));
      if (!rules) continue;
      const rows = isImage ? rules.imageRowsFor(url) : rules.rowsFor(url);
      judge.noteUse(url, rules, rows);
      const found = { url, linkedFrom: [page], linkCount: earlier + 1 };
      for (const block of judge.blocksIn(rules, rows)) {
        // A crawler that is meant to be kept out has no use for them.
        if (block.severity === 'info') continue;
        this.linkCounts.set(number, found.linkCount);
        if (isImage) findings.add({ id: 'sitemap-image-blocked', ...softened(block), ...found });
        else findings.add({ id: 'hreflang-blocked', ...block, ...found });
      }
    }
  }

  noteGaps(): void {
    this.sites.noteGaps(this.kind);
  }
}
