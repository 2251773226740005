// Fills an installation through its command and its API only, so that this works on any commit.
import { beginTwoFactor, confirmTwoFactor } from '#shared/contract/account.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { commentOnFinding, listFindings, updateFinding } from '#shared/contract/findings.ts';
import { getQuota, markImportant } from '#shared/contract/search.ts';
import { completeSetup } from '#shared/contract/setup.ts';
import { asVisitor, authenticatorCode, signedIn } from '#test/client.ts';
import { writeInput } from '#test/fixtures.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { importCorpus } from '#test/search-corpus.ts';
import { find, observe } from './observe.ts';

const [OWNER, NEIGHBOUR] = ['pemilik@example.com', 'pemilik@example.org'];

export async function fill(sandbox) {
  async function run(...args) {
    const { code, stdout, stderr } = await sandbox.run(args);
    if (code !== 0) throw new Error(`ronda ${args[0]}: ${stderr}`);
    return stdout;
  }

  const server = await sandbox.serve(['--only', 'api']);
  await asVisitor(sandbox.origin, completeSetup, {
    token: /#token=(\S+)/.exec(server.output.stdout)[1],
    name: 'Pemilik',
    email: OWNER,
    password: PASSWORD,
    organisationName: 'PT Bank Contoh',
    domains: ['example.com'],
    approveDomains: true,
    brands: ['Bank Contoh'],
    // Every feature brings its own, so a later one is covered without a line here.
    sampleData: true,
  });
  await sandbox.createOrganisation('Tetangga', NEIGHBOUR, '--verified-domain', 'example.org', '--requests', '50');
  const call = await signedIn(sandbox.origin, OWNER);

  await importCorpus({
    async import(format, content) {
      const flags = format === 'documents' ? ['--allow-originals'] : [];
      const counts = await run('import', format, writeInput(sandbox, format, content), '--json', ...flags);
      return { failures: [], counts: JSON.parse(counts) };
    },
  });
  await run('patrol');
  await call(addChannel, { type: 'webhook', name: 'SIEM', address: 'https://siem.example.com/ronda' });

  const [{ id }] = (await call(listFindings, {})).items;
  await call(updateFinding, { id, status: 'resolved' });
  await call(commentOnFinding, { id, text: 'Sandi sudah diganti.' });
  const [page] = await find(call, 'dark-web-tracker', 'keyword', 'Kumpulan berkas');
  await call(markImportant, { segment: 'dark-web-tracker', id: page.id, isImportant: true });

  const neighbour = await signedIn(sandbox.origin, NEIGHBOUR);
  const { key } = await neighbour(beginTwoFactor, { currentPassword: PASSWORD });
  await neighbour(confirmTwoFactor, { code: authenticatorCode(key) });

  // Looking costs requests, so the quota is read again after it.
  const seen = { ...(await observe(call)), used: (await call(getQuota, {})).used };
  await server.stop();
  return {
    at: Date.now(),
    owner: { email: OWNER, token: call.token },
    neighbour: { email: NEIGHBOUR, twoFactorKey: key },
    seen,
  };
}
