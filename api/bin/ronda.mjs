#!/usr/bin/env node
// Plain JavaScript with no dependencies: this must run on Node 20 before anything is installed.
import module from 'node:module';
import { ensureBuilt, ensureInstalled, isCheckout } from './launcher/checkout.mjs';
import { hasSuitableNode, relaunchOnSuitableNode, stopWithLauncher } from './launcher/node-runtime.mjs';
import { runTask } from './launcher/tasks.mjs';

const args = process.argv.slice(2);

try {
  if (!hasSuitableNode()) {
    await relaunchOnSuitableNode(process.argv.slice(1));
  } else {
    stopWithLauncher();
    if (isCheckout) await ensureInstalled();
    // Through the environment, so that reading threads and test workers share the cache.
    const { directory } = module.enableCompileCache();
    if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
    if (!isCheckout) {
      const { main } = await import(new URL('../../dist/api/src/cli/main.js', import.meta.url).href);
      await main(args);
    } else if (args[0] === '--task') {
      await runTask(args[1], args.slice(2));
    } else {
      const hostsSite = args[0] === 'demo' || (args[0] === 'serve' && !/--only[ =](api|worker)/.test(args.join(' ')));
      if (hostsSite) await ensureBuilt();
      const { main } = await import('../src/cli/main.ts');
      await main(args);
    }
  }
} catch (error) {
  process.stderr.write(`ronda: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
}
