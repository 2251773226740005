import type { Settings } from '../../config/settings.ts';
import type { Databases } from '../open.ts';
import type { Engine } from './engine.ts';

export async function engineOf(databases: Databases, settings: Settings): Promise<Engine> {
  return settings.databaseUrl
    ? (await import('./mysql-engine.ts')).mysqlEngine(databases)
    : (await import('./sqlite-engine.ts')).sqliteEngine(databases, settings.dataDir);
}
