import { lastOfEach } from '#platform/one-of-each.ts';
import type { Host } from '#shared/contract/attack-surface.ts';
import { parseCpe } from '../vulnerabilities/cpe.ts';
import { isSpelledAs, keysOf, labelOf, type ProductName, spellingsOf } from '../vulnerabilities/product-names.ts';
import { cpeOf } from '../web/technologies.ts';
import type { Declared } from './assets.ts';

/** A version of a product on a host. */
export interface Installed extends ProductName {
  host: string;
  version: string;
  label: string;
  isDeclared: boolean;
}

function nameInCpe(cpe: string | undefined): ProductName | undefined {
  const parsed = cpe && parseCpe(`cpe:2.3:a:${cpe}`);
  return parsed ? { vendor: parsed.vendor, product: parsed.product } : undefined;
}

/** People declare the name that the inventory shows, such as Dropbear, which is not always the one that CVEs use. */
const asInCves = ({ vendor, product }: ProductName): ProductName =>
  nameInCpe(cpeOf(labelOf({ vendor, product }))) ?? { vendor, product };

export function isSameProduct(one: ProductName, other: ProductName): boolean {
  const [a, b] = [asInCves(one), asInCves(other)];
  return isSpelledAs(spellingsOf(a), keysOf(b)) || isSpelledAs(spellingsOf(b), keysOf(a));
}

/** Without a version nothing can be said of a product's CVEs, so it is left out. Declared ones come first. */
export function installedOn({ name: host, services }: Host, declared: Declared[]): Installed[] {
  const said = declared.map(({ vendor, product, version }) => ({
    ...{ host, version, ...asInCves({ vendor, product }) },
    label: `${labelOf({ vendor, product })} ${version}`,
    isDeclared: true,
  }));
  const seen = services
    .flatMap(({ technologies }) => technologies)
    .flatMap(({ name, cpe, version }) => {
      const { vendor, product } = nameInCpe(cpe) ?? {};
      if (!product || !version) return [];
      const isOverruled = said.some((own) => isSameProduct(own, { vendor, product }));
      return isOverruled ? [] : { host, vendor, product, version, label: `${name} ${version}`, isDeclared: false };
    });
  return [...said, ...lastOfEach(seen, ({ label }) => label)];
}
