/** @jsxImportSource preact */
import { splitAtCode } from '../common/code-span.ts';

/** A message of the linter, which marks code with backticks, for the tester and the HTML report. */
export function WithCode({ text }: { text: string }) {
  return (
    <span>{splitAtCode(text).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</span>
  );
}
