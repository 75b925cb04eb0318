import { render } from 'preact';
import { WithCode } from '../../../src/report/with-code.tsx';

export function elementWithCode(text: string): HTMLElement {
  const element = document.createElement('span');
  render(<WithCode text={text} />, element);
  return element;
}
