// Requests from speculation rules bypass DevTools, so the rules are kept from taking effect.
import type { Page, PausedRequest } from './dev-tools.ts';

/** The observer runs before Chromium acts on new rules. */
const REMOVE_RULES = `new MutationObserver(() => {
  for (const script of [...document.getElementsByTagName('script')]) {
    if (script.type.trim().toLowerCase() === 'speculationrules') script.remove();
  }
}).observe(document, { childList: true, subtree: true });`;

const preparedContexts = new WeakMap<object, Promise<unknown>>();

export async function removeInlineRules(page: Page): Promise<unknown> {
  if ('createCDPSession' in page) return page.evaluateOnNewDocument(REMOVE_RULES);
  // A context's script runs in its pop-ups too.
  const context = page.context();
  if (!preparedContexts.has(context))
    preparedContexts.set(context, context.addInitScript(REMOVE_RULES));
  return preparedContexts.get(context);
}

/** The file that a Speculation-Rules header names counts only if it has this type. */
export const isRulesFile = ({ responseHeaders = [] }: PausedRequest): boolean =>
  responseHeaders.some(
    ({ name, value }) => /^content-type$/i.test(name) && /speculationrules\+json/i.test(value),
  );
