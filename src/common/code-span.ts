/** Text between backticks, as in Markdown: text that holds a backtick gets a longer fence, and padding. */
export function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return fence + padding + text + padding + fence;
}

const CODE_SPAN = /(?<!`)(?:`([^`]+)`|(`{2,}) (.+?) \2)(?!`)/gs;

/** Undoes `codeSpan` within a message. The parts at odd indexes are code, and the others prose. */
export function splitAtCode(message: string): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const { 0: span, 1: plain, 3: padded, index } of message.matchAll(CODE_SPAN)) {
    parts.push(message.slice(end, index), plain ?? padded ?? '');
    end = index + span.length;
  }
  return [...parts, message.slice(end)];
}
