import { DATE } from '#test/fuzz/file-samples.ts';
import { PROSE } from '#test/fuzz/text-targets.ts';
import { rssFeed } from '#test/threat-fixtures.ts';

export const samples = [
  rssFeed(
    `<title>Kabar &amp; lain</title><link>https://kabar.example/1</link><pubDate>Mon, 05 Jan 2026 10:00:00 GMT</pubDate><description><![CDATA[<p>${PROSE}</p>]]></description>`,
  ),
  `<feed xmlns="http://www.w3.org/2005/Atom"><title>Kabar</title><entry><id>1</id><title>Satu</title><link href="https://kabar.example/1"/><updated>${DATE}</updated><summary type="html">&lt;b&gt;isi</summary></entry></feed>`,
];
