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
])('watching %j, the products %j described as "%s" are %s', (watched, affected, description, confidence) => {
  expect(matcherFor({ affected, description })(spellingsOf(watched))).toBe(confidence);
});
