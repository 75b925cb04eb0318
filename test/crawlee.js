import { spawnSync } from 'node:child_process';

export const lacksPs = process.platform !== 'win32' && spawnSync('ps').error !== undefined;
export const NO_PS = 'needs ps, which Crawlee runs to measure its memory';
