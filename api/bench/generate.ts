import { appendFileSync } from 'node:fs';
import path from 'node:path';

const DOMAINS = 20_000;
const WORDS = ['kopi', 'teh', 'Garuda', 'melati', 'bintang', 'Merdeka', 'sayang', 'rahasia'];

/** Park and Miller's generator, so that every run reads the same data. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export const domainOfRank = (rank) => `perusahaan${rank}.example`;

function* groupsOfRows(random, count) {
  const domain = () => domainOfRank(Math.floor(DOMAINS ** random()));
  for (let written = 0; written < count; ) {
    const rows = [];
    for (; rows.length < 10_000 && written < count; written++) {
      if (rows.length > 0 && random() < 0.02) {
        rows.push(rows[Math.floor(random() * rows.length)]);
        continue;
      }
      const host = domain();
      const email = `u${Math.floor(random() * 2 ** 31).toString(36)}@${host}`;
      const password = WORDS[Math.floor(random() * WORDS.length)] + Math.floor(random() * 1e6);
      rows.push({ email, host, password, url: random() < 0.2 ? `https://app.${domain()}/masuk:` : '' });
    }
    yield rows;
  }
}

/**
 * Writes combo lists of rising sizes, each the start of the next, and with `hasTable` the same rows as parsed columns
 * for the baseline. Domain sizes are skewed as 1 / rank, one line in five has a URL, and one in fifty repeats an
 * earlier one. Each list comes with addresses under `domains`, from all over it.
 */
export function generateLists(folder, wanted, domains) {
  const random = seededRandom(20261225);
  const lists = wanted.map(({ rows, hasTable }, index) => ({
    rows,
    listPath: path.join(folder, `list-${index}.txt`),
    tablePath: hasTable ? path.join(folder, `table-${index}.tsv`) : undefined,
  }));
  const [emails, shuffle] = [[], seededRandom(1)];
  for (const [index, list] of lists.entries()) {
    for (const rows of groupsOfRows(random, list.rows - (lists[index - 1]?.rows ?? 0))) {
      const text = rows.map(({ url, email, password }) => `${url}${email}:${password}\n`).join('');
      for (const { listPath, tablePath } of lists.slice(index)) {
        appendFileSync(listPath, text);
        if (tablePath)
          appendFileSync(tablePath, rows.map((row) => `${row.email}\t${row.host}\t${row.password}\n`).join(''));
      }
      emails.push(
        ...rows
          .filter(({ host }) => domains.includes(host))
          .slice(0, 100)
          .map(({ email }) => email),
      );
    }
    list.emails = emails
      .map((email) => [shuffle(), email])
      .sort(([a], [b]) => a - b)
      .map(([, email]) => email);
  }
  return lists;
}
