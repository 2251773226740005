#!/usr/bin/env node
// Plain JavaScript with no dependencies: this must run on Node 20 before anything is installed.
import module from 'node:module';
import { ensureBuilt, ensureInstalled } from './launcher/checkout.mjs';
import { hasSuitableNode, relaunchOnSuitableNode, stopWithLauncher } from './launcher/node-runtime.mjs';
import { runTask } from './launcher/tasks.mjs';

const args = process.argv.slice(2);

try {
  if (!hasSuitableNode()) {
    await relaunchOnSuitableNode(process.argv.slice(1));
  } else {
    stopWithLauncher();
    await ensureInstalled();
    if (args[0] === '--task') {
      await runTask(args[1], args.slice(2));
    } else {
      if (args[0] === 'serve' || args[0] === 'demo') await ensureBuilt();
      module.enableCompileCache();
      const { main } = await import('../src/cli/main.ts');
      await main(args);
    }
  }
} catch (error) {
  process.stderr.write(`ronda: ${error instanceof Error ? error.message : error}\n`);
  process.exit(1);
}
