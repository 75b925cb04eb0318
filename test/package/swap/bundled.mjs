import assert from 'node:assert/strict';
import robotsParser from 'robotskit/compat';
import verdicts from './verdicts.cjs';

assert.equal(robotsParser('/robots.txt', 'User-agent: *\nDisallow: /').isAllowed('/a'), false);
void verdicts().then((found) => {
  assert.deepEqual(found, { simplecrawler: ['/c'], crawlee: ['/c'], compat: ['/c'] });
  console.log('ok');
});
