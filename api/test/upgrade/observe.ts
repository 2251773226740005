// What people see of an installation. Asked of the earlier commit when its archive is made, and of today's code.
import { createHash } from 'node:crypto';
import { searchModules } from '#shared/catalog/modules.ts';
import { listFindingEvents, listFindings } from '#shared/contract/findings.ts';
import { downloadFile, getQuota, listImportant, search, unmask } from '#shared/contract/search.ts';
import { listSources } from '#shared/contract/sources.ts';

const pick = (object, ...names) => Object.fromEntries(names.map((name) => [name, object[name]]));

export const find = async (call, segment, type, query) =>
  (await call(search, { segment, type, query, consent: true })).items;

export async function observe(call) {
  const { used } = await call(getQuota, {});
  const { items: findings } = await call(listFindings, { limit: 100 });
  const searches = {};
  for (const { slug, segments, types } of searchModules) {
    for (const [type, query] of [
      ['domain', 'example.com'],
      ['keyword', 'contoh'],
    ]) {
      if (types.includes(type) && slug !== 'search')
        searches[`${slug} ${type}`] = (await find(call, segments[0], type, query)).map(({ id }) => id);
    }
  }

  const passwords = [];
  for (const [segment, login] of [
    ['combo-binder', 'daftar@example.com'],
    ['compromise-dataset', 'budi@example.com'],
  ]) {
    const [{ id }] = await find(call, segment, 'email', login);
    passwords.push((await call(unmask, { segment, id, reason: 'Uji', consent: true })).password);
  }

  const segment = 'dark-web-tracker';
  const [{ id }] = await find(call, segment, 'keyword', 'Kumpulan berkas');
  const files = [];
  for (const attachment of [undefined, 0, 1]) {
    const { content } = await call(downloadFile, { segment, id, attachment, consent: true });
    files.push(createHash('sha256').update(content).digest('hex'));
  }

  const triaged = findings.find(({ status }) => status !== 'new');
  return {
    used,
    findings: findings
      .map((finding) => pick(finding, 'id', 'kind', 'subject', 'severity', 'status'))
      .sort((a, b) => a.id - b.id),
    events: (await call(listFindingEvents, { id: triaged.id })).items.map((event) => pick(event, 'id', 'type')),
    searches,
    passwords,
    files,
    important: (await call(listImportant, { segment })).items.map((item) => item.id),
    datasets: (await call(listSources, {})).datasets.map((dataset) => pick(dataset, 'name', 'size')),
  };
}
