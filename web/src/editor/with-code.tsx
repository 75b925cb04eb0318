import { render } from 'preact';
import { splitAtCode } from '../../../src/common/code-span.ts';

/** The linter's messages mark code with backticks. */
export function WithCode({ text }: { text: string }) {
  return (
    <span>{splitAtCode(text).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</span>
  );
}

export function elementWithCode(text: string): HTMLElement {
  const element = document.createElement('span');
  render(<WithCode text={text} />, element);
  return element;
}
