import { isIP } from 'node:net';
import { DEFAULT_TIMEOUT } from '../client/fetch-robots.ts';
import { HttpError } from '../client/http/http.ts';
import { hostOf } from '../client/http/urls.ts';
import type { AuditContext } from './context.ts';
import { differenceOf } from './difference.ts';
import { inOrder } from './in-order.ts';
import { detail, gap } from './messages.ts';
import type { Copy } from './report.ts';
import { asDeclined, Declined, type LiveFile } from './requests.ts';

/** The site's other addresses: http and https, with and without www. */
export function twinsOf(origin: string): string[] {
  const url = new URL(origin);
  const bare = url.hostname.replace(/^www\./, '');
  if (url.port || isIP(hostOf(url)) || /^[^.]+\.?$|\.localhost\.?$/.test(bare)) return [];
  const origins = [bare, `www.${bare}`].flatMap((host) => [`https://${host}`, `http://${host}`]);
  return origins.filter((twin) => twin !== origin);
}

export function copyOf({ file, outcome }: LiveFile, state: Copy['state'], detail: string): Copy {
  const { status } = outcome;
  return { url: file.name, state, ...(status !== undefined && { status }), detail };
}

/** Fetches the files of the site's other addresses at once, and yields each one's comparison. */
export async function* checkTwins(context: AuditContext): AsyncGenerator<Copy> {
  const origins = twinsOf(context.plan.origin);
  const twins = inOrder(origins, origins.length, async (origin) => ({
    url: `${origin}/robots.txt`,
    twin: await context.requests.fileOf(origin).catch(asDeclined),
  }));
  for await (const { url, twin } of twins) {
    if (twin instanceof Declined) yield { url, state: 'unknown', detail: twin.message };
    else yield copyOf(twin, ...(await compare(context, twin)));
  }
}

async function compare(context: AuditContext, twin: LiveFile): Promise<[Copy['state'], string]> {
  const { main, findings } = context;
  const { result, cause, redirects, message: answer } = twin.outcome;
  if (twin.outcome.url === main.outcome.url) {
    return ['redirects', detail(redirects.length === 0 ? 'copy-is-target' : 'copy-redirects')];
  }
  if (result === 'unreachable') return [cause === 'network' ? 'absent' : 'unknown', answer];
  if (result === 'unavailable' && !(await servesPages(context, twin.origin))) {
    return ['absent', detail('copy-has-no-pages', { answer })];
  }
  if (main.outcome.result === 'unreachable') return ['unknown', detail('copy-has-no-main')];
  const { differences, isProved } = differenceOf(main.file, twin.file);
  const difference = differences[0]?.words;
  const url = twin.file.name;
  if (!difference) {
    if (isProved) return ['same', detail('copy-same')];
    findings.failed(gap('copy-too-complex', { url }));
    return ['unknown', detail('copy-too-complex')];
  }
  const words = detail(result === 'fetched' ? 'copy-differs' : 'copy-missing', {
    answer,
    difference,
  });
  findings.add({ id: 'copy-differs', severity: 'warning', agents: [], url, detail: words });
  return ['different', words];
}

/** Having no file matters only where there are pages to crawl. */
async function servesPages({ plan, requests }: AuditContext, origin: string): Promise<boolean> {
  try {
    const { timeout = DEFAULT_TIMEOUT } = plan;
    const { status, url, discard } = await requests.get(`${origin}/`, { timeout, maxBytes: 1 });
    discard();
    return status < 300 && url.startsWith(`${origin}/`);
  } catch (error) {
    if (error instanceof Declined || error instanceof HttpError) return false;
    throw error;
  }
}
