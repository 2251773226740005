import { setFlagsFromString } from 'node:v8';
import { Command, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { explain, notice, print } from './terminal.ts';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Each command loads its own code, so that `ronda import` does not wait for the web server's.
function program(): Command {
  const ronda = new Command('ronda').description(manifest.description).version(manifest.version);

  ronda
    .command('serve')
    .description('run the site, the API and the background jobs')
    .addOption(new Option('--only <part>', 'run one part').choices(['site', 'api', 'worker']))
    .action(async (options) => (await import('./serve.ts')).serveCommand(options));

  ronda
    .command('demo')
    .description('serve sample data from a temporary folder, and print a sign-in')
    .action(async () => (await import('./demo.ts')).demoCommand());

  ronda
    .command('org')
    .description('manage organisations')
    .command('create')
    .description('create an organisation with an active owner')
    .requiredOption('--name <name>', "the organisation's name")
    .requiredOption('--owner <email>', "the owner's address")
    .requiredOption('--password-stdin', "read the owner's password from standard input")
    .option('--verified-domain <domain>', 'approve and watch a domain; repeatable', collect)
    .option('--brand <name>', 'watch a brand name; repeatable', collect)
    .option('--requests <number>', 'a finite request quota')
    .option('--locale <id|en>', "the language of the owner's mail", 'id')
    .action(async (options) => (await import('./org-create.ts')).createOrganisationCommand(options));

  ronda
    .command('operator')
    .description("manage the operator's account")
    .command('recover')
    .description("lift the operator's block and two-factor, and print a link to set a new password")
    .action(async () => (await import('./operator-recover.ts')).recoverOperatorCommand());

  ronda
    .command('import')
    .description('store the records of folders, or of plain, gzip or zip files')
    .argument('<format>', 'such as combo, ransomlook or kev')
    .argument('<path...>')
    .option('--source <name>', 'the name that the records are shown under')
    .option('--breach-date <date>', 'YYYY-MM-DD; makes the credentials those of the breach named by --source')
    .option('--details <text>', 'what is known of that breach')
    .option('--data-classes <list>', 'what it exposed, with commas between; by default what its columns tell')
    .option('--public', 'let the public checker show that breach')
    .option(
      '--columns <list>',
      "a table's columns by header, letter or number, such as email=B,password=sandi; for companies, name=B,number=NIB,default-country=ID",
    )
    .option('--underground', 'the pages come from criminal sites on the ordinary web')
    .option('--allow-originals', 'let attachments in which nothing was masked be downloaded as they came')
    .option('--json', 'print the counts as JSON')
    .option('--dry-run', 'store nothing, and print each record as a line of JSON')
    .option('--all-rejections', 'list every rejected row, not only the first 20')
    .action(async (format, paths, options) => (await import('./import.ts')).importCommand(format, paths, options));

  ronda
    .command('sync')
    .description('download the feeds that are switched on, or those that are named')
    .argument('[source...]')
    .action(async (ids) => (await import('./sync.ts')).syncCommand(ids));

  ronda
    .command('patrol')
    .description('run every watch now, and send the mail that is waiting')
    .action(async () => (await import('./patrol.ts')).patrolCommand());

  ronda
    .command('backup')
    .description('write everything that is stored to one archive, even while Ronda runs')
    .argument('<file>')
    .option('--no-key', 'leave the secret key out')
    .action(async (file, options) => (await import('./backup.ts')).backupCommand(file, options));

  ronda
    .command('restore')
    .description('bring a backup into an empty installation, on SQLite or MySQL')
    .argument('<file>')
    .option('--check', 'only read the backup through, and say whether it is sound')
    .action(async (file, options) => (await import('./backup.ts')).restoreCommand(file, options));

  ronda
    .command('key')
    .description('manage the secret key')
    .command('rotate')
    .description('encrypt everything again under a new key; stop Ronda first')
    .option('--key-stdin', 'read the new key from standard input; needed when RONDA_SECRET_KEY is set')
    .action(async (options) => (await import('./key-rotate.ts')).rotateKeyCommand(options));

  ronda
    .command('erase')
    .description("show where a person's email address is stored; with --yes, erase it for good")
    .argument('<email>', 'or - to read it from standard input')
    .option('--yes', 'erase, and keep the address out of later imports')
    .addOption(new Option('--allow-again', 'let later imports store an erased address again').conflicts('yes'))
    .option('--json', 'print the counts as JSON')
    .action(async (email, options) => (await import('./erase.ts')).eraseCommand(email, options));

  ronda
    .command('doctor')
    .description('check the installation, and name what to fix')
    .argument('[check...]', 'only these, such as mail or workers')
    .option('--strict', 'fail on a warning too')
    .option('--thorough', "also read SQLite's files through for damage")
    .option('--json', 'print the results as JSON')
    .action(async (names, options) => (await import('./doctor.ts')).doctorCommand(names, options));

  ronda
    .command('reindex')
    .description('build the OpenSearch index again from the database')
    .action(async () => (await import('./reindex.ts')).reindexCommand());

  return ronda;
}

export async function main(args: string[]): Promise<void> {
  // On a large machine V8 lets each thread's young generation grow by 200 MB, and an import is no faster for it.
  setFlagsFromString('--semi-space-growth-factor=1');
  // It also lets the heap quadruple between collections, so that a long import holds more garbage than a short one.
  setFlagsFromString('--heap-growing-percent=50');
  // `ronda import --dry-run | head` closes the pipe early.
  process.stdout.on('error', () => process.exit());
  try {
    await program().parseAsync(args, { from: 'user' });
  } catch (error) {
    notice(`ronda: ${explain(error)}`);
    process.exitCode = 1;
  }
  // Agenda's timers outlive its stop, so the process is ended once its output is out.
  await print('');
  process.exit();
}
