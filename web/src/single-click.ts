/**
 * A click handler that ignores the second click of a double-click. For a button whose place is taken
 * at once by another action, such as the next problem's fix.
 */
export const singleClick = (act: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) act();
};
