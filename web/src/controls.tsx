import type { ComponentChildren, ComponentProps } from 'preact';

/** `look` is further classes, such as `primary` or `quiet small`. */
export function Button({ look = '', ...props }: ComponentProps<'button'> & { look?: string }) {
  return <button type="button" class={`button ${look}`} {...props} />;
}

/** An error message, if there is one. Screen readers announce it at once. */
export function Failure({ children }: { children: ComponentChildren }) {
  if (!children) return null;
  return (
    <p class="notice bad" role="alert">
      {children}
    </p>
  );
}

/**
 * A click handler that ignores the second click of a double-click. For a button whose place is taken
 * at once by another action, such as the next problem's fix.
 */
export const singleClick = (act: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) act();
};
