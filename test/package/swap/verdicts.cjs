// What two packages that depend on robots-parser say, and what a program gets by each name.
const { createServer } = require('node:http');
const { RobotsTxtFile } = require('@crawlee/utils');
const Crawler = require('simplecrawler');

// robots-parser ignores the misspelt rule, so only robotskit blocks /b.
const FILE = 'User-agent: *\nDisallow: /a\nDissallow: /b';
const PATHS = ['/a', '/b', '/c'];

async function crawledPaths() {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const isRobots = request.url === '/robots.txt';
    response.setHeader('content-type', isRobots ? 'text/plain' : 'text/html');
    response.end(isRobots ? FILE : PATHS.map((path) => `<a href="${path}">link</a>`).join(''));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const crawler = new Crawler(`http://127.0.0.1:${server.address().port}/`);
  crawler.interval = 10;
  await new Promise((resolve) => crawler.on('complete', resolve).start());
  server.close().closeAllConnections();
  return asked.filter((path) => PATHS.includes(path));
}

module.exports = async function verdicts() {
  const url = 'https://example.com/robots.txt';
  const allowedBy = (robots) => PATHS.filter((path) => robots.isAllowed(new URL(path, url).href));
  return {
    simplecrawler: await crawledPaths(),
    crawlee: allowedBy(RobotsTxtFile.from(url, FILE)),
    compat: allowedBy(require('robotskit/compat')(url, FILE)),
  };
};
