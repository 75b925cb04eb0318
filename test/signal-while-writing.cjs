// Preloaded into a command: sends it the signal in $SIGNAL halfway through its first write to a file.
const fs = require('node:fs');

const { writeFileSync } = fs;
fs.writeFileSync = (file, content, ...rest) => {
  if (typeof file !== 'number' || content.length < 2) return writeFileSync(file, content, ...rest);
  fs.writeFileSync = writeFileSync;
  require('node:module').syncBuiltinESMExports();
  const bytes = Buffer.from(content);
  writeFileSync(file, bytes.subarray(0, bytes.length >> 1));
  fs.writeSync(2, 'signal sent\n');
  process.kill(process.pid, process.env.SIGNAL);
  writeFileSync(file, bytes.subarray(bytes.length >> 1));
};
