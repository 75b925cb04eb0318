import type { LintOptions } from '../../lint/context.ts';
import { checkRuleSettings } from '../../lint/lint.ts';
import type { Config } from '../config.ts';
import { placeOf } from '../data-file.ts';
import { siteOrigin } from '../source.ts';

interface Flags {
  rule?: LintOptions['rules'];
  site?: string;
  expectClosed?: boolean;
}

/** A flag outranks the config. */
export function settingsOf(options: Flags, config: Config | undefined): LintOptions {
  for (const [name, setting] of Object.entries(config?.lint?.rules ?? {})) {
    try {
      checkRuleSettings({ [name]: setting });
    } catch (error) {
      throw new Error(
        `${config && placeOf(config, ['lint', 'rules', name])}: ${(error as Error).message}`,
      );
    }
  }
  checkRuleSettings(options.rule ?? {});
  const site = options.site ?? config?.site;
  return {
    url: site && `${siteOrigin(site)}/robots.txt`,
    rules: { ...config?.lint?.rules, ...options.rule },
    expectClosed: options.expectClosed ?? config?.lint?.expectClosed,
  };
}
