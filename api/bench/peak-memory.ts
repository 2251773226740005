// Loaded into a measured command, to report its peak resident memory with all of its threads.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => process.stderr.write(`peak kB: ${process.resourceUsage().maxRSS}\n`));
