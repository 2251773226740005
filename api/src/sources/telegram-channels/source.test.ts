import { expect, test } from 'vitest';
import { listRejectedRows, listSources, updateFeed } from '#shared/contract/sources.ts';
import { parseFile } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { syncUnpaced } from '#test/sync.ts';
import { channelName } from './fetch-channels.ts';
import { source } from './source.ts';

const post = (id, inside = `<div class="tgme_widget_message_text">kabar ${id}</div>`) => `
  <div class="tgme_widget_message" data-post="Contoh_Kanal/${id}">
    <a class="tgme_widget_message_owner_name"><span>Kanal
      Contoh</span></a>${inside}
    <a class="tgme_widget_message_date"><time datetime="2026-01-05T07:00:00+07:00"></time></a>
  </div>`;
const page = (inside) =>
  `<!DOCTYPE html><html><body><section class="tgme_channel_history">${inside}</section></body></html>`;

test('a post keeps its own text, hidden links and file names, and gives up its credentials', async () => {
  const { items, rejections } = await parseFile(
    source,
    page(
      post(
        7,
        `<a class="tgme_widget_message_reply"><div class="tgme_widget_message_text">kutipan</div></a>
        <div class="tgme_widget_message_document_title">akun.txt</div>
        <div class="tgme_widget_message_text"><div class="tgme_widget_message_text">
          Unduh <a href="https://example.org/x">di sini</a> &lt;b&gt;<br>staf@example.com:bukit78</div></div>`,
      ) + post('x'),
    ),
  );
  expect(items).toMatchObject([
    {
      happenedAt: new Date('2026-01-05T00:00:00Z'),
      data: {
        messageId: 7,
        channel: { userName: 'contoh_kanal', title: 'Kanal Contoh' },
        attachments: [{ name: 'akun.txt' }],
      },
    },
    { login: 'staf@example.com', password: 'bukit78' },
  ]);
  expect(items[0].data.text).toMatch(/^Unduh di sini <b>\n\S+$/);
  expect(items[0].data.indicators).toContainEqual(expect.objectContaining({ value: 'https://example.org/x' }));
  expect(JSON.stringify(items[0].data)).not.toContain('bukit78');
  expect(rejections).toEqual([{ position: 2, reason: 'bad_field', field: 'data-post' }]);
});

test.each([
  ['<html><body><div class="tgme_page">Contact @contoh</div></body></html>', /not the web preview/],
  [page('<div>'.repeat(100_000)), /nest more than/],
  [page(post(1) + post(2)).slice(0, -120), /cut off/],
])('another page fails (%#)', async (html, cause) => {
  expect((await parseFile(source, html)).failure).toMatch(cause);
});

test('a channel is named in the ways that people copy it, and an invitation is not one', () => {
  for (const entry of ['Contoh', '@contoh', 't.me/contoh/', 'https://t.me/s/contoh', 'https://t.me/contoh/12'])
    expect(channelName(entry)).toBe('contoh');
  for (const entry of ['https://t.me/+AbCdEf', 't.me/joinchat/AbCdEf', 'https://example.com/contoh', '../contoh'])
    expect(channelName(entry)).toBeUndefined();
});

test('paging goes back to the cursor, and what one run cannot reach the next one does', async () => {
  let newest = 30;
  using telegram = await startHttp((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (pathname !== '/s/contoh_kanal') return response.end('<html><body>Contact</body></html>');
    const last = Number(searchParams.get('before') ?? newest + 1) - 1;
    response.end(page(`<a data-before="${last - 1}"></a>${post(last - 1)}${post(last)}`));
  });
  await using ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  await call(updateFeed, { sourceId: source.id, url: telegram.url, targets: '@tertutup\n@contoh_kanal' });
  async function sync() {
    telegram.requests.length = 0;
    const { counts, failures } = await syncUnpaced(ronda, source);
    return { added: counts.added, pages: telegram.requests.length - 1, failures };
  }

  expect(await sync()).toEqual({ added: 20, pages: 10, failures: [] });
  newest = 55;
  expect(await sync()).toEqual({ added: 20, pages: 10, failures: [] });
  expect(await sync()).toEqual({ added: 5, pages: 3, failures: [] });
  expect(await sync()).toEqual({ added: 0, pages: 1, failures: [] });
  const [{ id }] = (await call(listSources, {})).datasets;
  expect((await call(listRejectedRows, { id })).items).toMatchObject([
    { file: '@tertutup', cause: expect.stringContaining('not the web preview') },
  ]);
});
