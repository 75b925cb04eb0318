import type { Command } from 'commander';

/** Editors' client libraries add this to a command line that may have it already. */
const ADDED_BY_EDITORS = '--stdio';

/** The argument parser would keep the last value of a repeated option, and silently drop the rest. */
export function refuseRepeatedOptions(command: Command): void {
  for (const option of command.options) {
    let wasGiven = false;
    command.on(`option:${option.name()}`, () => {
      const collectsValues = typeof command.getOptionValue(option.attributeName()) === 'object';
      if (wasGiven && !collectsValues && option.long !== ADDED_BY_EDITORS) {
        throw new Error(`${option.long} was given twice. Give it only once.`);
      }
      wasGiven = true;
    });
  }
}
