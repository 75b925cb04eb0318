import { expect, test } from 'vitest';
import { testUrls } from './jobs.ts';

test('a mistyped crawler or purpose gets a hint, and no other name does', async () => {
  const agents = ['Googlbot', 'AI training', 'ai-search', 'GPTBot', 'AcmeFetcher', '*'];
  const { warnings } = await testUrls({ file: '', urls: '/x', agents });
  expect(warnings).toEqual([
    'Unknown crawler or purpose: Googlbot; did you mean Googlebot?',
    'Unknown crawler or purpose: AI training; did you mean ai-training?',
  ]);
});

test('the commonest of the other sites is offered', async () => {
  const urls = ['cdn.a.test/x', 'b.test/x', 'a.test/x', 'a.test/y'].join('\n');
  const { site, otherSite } = await testUrls({ file: '', urls, agents: ['*'] });
  expect([site, otherSite]).toEqual(['https://cdn.a.test', ['https://a.test', 2]]);
});
