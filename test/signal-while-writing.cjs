// Preloaded into a command: sends it the signal in $SIGNAL halfway through its first write to a
// staged file or, with $IN_PLACE, over an existing one.
const fs = require('node:fs');

const { writeFileSync } = fs;
fs.writeFileSync = (file, content, options) => {
  const isMeant = process.env.IN_PLACE ? options?.flag === 'r+' : typeof file === 'number';
  if (!isMeant || content.length < 2) return writeFileSync(file, content, options);
  fs.writeFileSync = writeFileSync;
  require('node:module').syncBuiltinESMExports();
  const descriptor = typeof file === 'number' ? file : fs.openSync(file, 'r+');
  const bytes = Buffer.from(content);
  writeFileSync(descriptor, bytes.subarray(0, bytes.length >> 1));
  fs.writeSync(2, 'signal sent\n');
  process.kill(process.pid, process.env.SIGNAL);
  writeFileSync(descriptor, bytes.subarray(bytes.length >> 1));
};
