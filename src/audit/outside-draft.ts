import type { AuditContext } from './context.ts';
import { gap } from './messages.ts';

interface Split {
  /** How many URLs the draft judged, and how many are on other sites. */
  readonly own: number;
  readonly others: number;
  /** Whether those on other sites have most of the weight. */
  readonly hasMostTraffic?: boolean;
}

/** Notes the URLs that a draft did not judge. If they are the greater part, the audit has failed. */
export function noteOutsideDraft(
  { plan, findings }: AuditContext,
  what: 'sitemap' | 'listed',
  { own, others, hasMostTraffic }: Split,
): void {
  if (!plan.draft || others === 0) return;
  const values = { what, own, count: others, origin: plan.liveOrigin };
  if (others > own || hasMostTraffic) findings.failed(gap('draft-unused', values));
  else findings.skipped(gap('outside-draft', values));
}
