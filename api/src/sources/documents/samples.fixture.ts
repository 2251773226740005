import { wordFile } from '#test/collected.ts';
import { DATE } from '#test/fuzz/file-samples.ts';
import { PAGE, PROSE } from '#test/fuzz/text-targets.ts';
import { FILES } from '#test/search-corpus.ts';

const attached = (name, inside) => ({
  inside,
  wrap: (bytes) =>
    Buffer.from(JSON.stringify({ text: 'Berkas', attachments: [{ name, base64: bytes.toString('base64') }] })),
});
const response =
  'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n6\r\n<p>isi\r\n0\r\n\r\n';
const warc = (block) =>
  Buffer.from(
    `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://forum.example/1\r\nWARC-Date: ${DATE}\r\nContent-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`,
  );

export const samples = [
  {
    title: 'Utas',
    url: 'https://forum.example/1',
    date: DATE,
    text: PROSE,
    claim: { victim: 'Dinas', domains: ['a.example'], country: 'ID' },
  },
  PAGE,
  warc(response),
  { inside: response, wrap: warc },
  {
    inside: '<w:p><w:r><w:t>sandi: Rahasia#7731x</w:t><w:tab/></w:r></w:p>',
    wrap: (body) => attached('a.docx').wrap(wordFile(body)),
  },
  ...Object.entries(FILES).map(([name, content]) => attached(name, content)),
];
