import { expect, test } from 'vitest';
import { spellingsOf } from '../../vulnerabilities/product-names.ts';
import { matcherFor } from './match.ts';

const stated = (vendor, product) => ({ vendor, product, isAnalysed: false, ranges: [{}] });
const platform = (vendor, product) => ({ vendor, product, isAnalysed: true, ranges: [] });

test.each([
  [{ vendor: 'contoh' }, [platform('contoh', 'os'), stated('Contoh', 'Peramban')], '', 'possible'],
  [{ vendor: 'contoh' }, [platform('contoh', 'os'), stated('Contoh', 'OS')], '', undefined],
  [{ vendor: 'contoh', product: 'web_gateway' }, [stated('', 'Gateway')], "Contoh's WebGateway 2", 'possible'],
  [{ vendor: 'contoh' }, [stated('Misal', 'Plugin')], 'A plugin for Contoh', undefined],
  [{ product: 'catatan++' }, [stated('Contoh', 'Catatan')], '', undefined],
  [{ product: 'WordPress' }, [], 'The Galeri plugin for WordPress before 2.1', undefined],
  [{ product: 'WordPress' }, [], 'The Galeri WordPress plugin', undefined],
  [{ product: 'Galeri' }, [], 'The Galeri WordPress plugin', 'possible'],
  [{ product: 'WordPress' }, [], 'WordPress Core before 9.1 allows', 'possible'],
  [{ product: 'PHP' }, [], 'PHP Object Injection in masuk.php before 2', undefined],
  [{ product: 'PHP' }, [], 'In PHP versions 9.1.* before 9.1.4', 'possible'],
  [{ product: 'Contoh Peramban' }, [stated('Contoh', 'Peramban')], '', 'possible'],
])('watching %j, the products %j described as "%s" are %s', (watched, affected, description, confidence) => {
  expect(matcherFor({ affected, description })(spellingsOf(watched))).toBe(confidence);
});
