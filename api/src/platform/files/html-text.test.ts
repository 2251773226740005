import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodePage, htmlText } from './html-text.ts';

test.each([
  [
    '<h1>One</h1>\n <p>two <b>th</b>ree &amp;\n four</p>five<br>six<br><br><br>seven',
    'One\ntwo three & four\nfive\nsix\n\nseven',
  ],
  [
    '<table><tr><th>a<th>b<th>c<tr> <td><p>1</p></td> <td></td> <td><p>3</p></td></tr></table>end',
    'a\tb\tc\n1\t\t3\nend',
  ],
  ['x<pre>a  b\n\tc &lt; d</pre>y', 'x\na  b\n\tc < d\ny'],
  ['a<script>if (1 <p) "</p>"</script><style>p{}</style><!-- c --><template><p>t</p></template>b', 'ab'],
  ['<textarea>a\n<b></textarea>', 'a\n<b>'],
])('the visible text of %j', (html, text) => {
  expect(htmlText(html).text).toBe(text);
});

test('a page gives its first title, and its web links made absolute', () => {
  const html = `<title> A &amp;\n B </title><svg><title>icon</title></svg><a href="../x?a=1&amp;b=2">x</a>
    <a href="javascript:go()">y</a><a href="mailto:a@example.com">z</a><base href="//other.example/"><A HREF=q>q</A>`;
  expect(htmlText(html, 'https://forum.example/t/1/')).toEqual({
    title: 'A & B',
    text: 'x yzq',
    links: ['https://forum.example/t/x?a=1&b=2', 'https://other.example/q'],
  });
});

test('deep nesting is no trouble', () => {
  expect(htmlText(`${'<div>'.repeat(200_000)}deep${'</b>'.repeat(200_000)}`).text).toBe('deep');
});

test.each([
  ['win1251', '<meta charset="windows-1251">', ''],
  ['koi8-r', '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', ''],
  ['win1251', '<meta charset="koi8-r">', 'text/html; charset=windows-1251'],
  ['utf8', '<meta charset="windows-1251">', ''],
  ['utf8', '<meta charset="nonsense">', ''],
  ['utf16', '<meta charset="windows-1251">', ''],
])('a page in %s that says %s %s', async (encoding, meta, contentType) => {
  expect(await decodePage(iconv.encode(`${meta}утечка`, encoding), contentType)).toBe(`${meta}утечка`);
});
