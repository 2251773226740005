import { daysAgo, password, SAMPLE_DOMAIN, type SampleFile, staff, times } from '#core/samples.ts';

const pair = (number: number): string => `${staff(number)}:${password(number)}`;
const shoppers = (first: number): string[] =>
  times(30, (number) => `pengguna${first + number}@surel.example:${password(first + number + 50)}`);
const hash = (number: number): string => `$2b$10$${`contoh${number}`.padEnd(53, 'x')}`;

function list(name: string, days: number, lines: string[], breachDate?: Date): SampleFile {
  return { format: 'combo', name, arrivedAt: daysAgo(days), breachDate, text: lines.join('\n') };
}

export function sampleLists(): SampleFile[] {
  return [
    list('Combo Contoh', 72, [...times(6, (number) => pair(number + 4)), ...shoppers(0)]),
    list('Login Situs Contoh', 47, [
      ...[2, 3].map((number) => `https://vpn.${SAMPLE_DOMAIN}/masuk:${pair(number)}`),
      ...times(
        3,
        (number) => `https://ib.${SAMPLE_DOMAIN}/login:nasabah${number}@surel.example:${password(number + 40)}`,
      ),
      ...times(8, (number) => `pegawai${number}@tokocontoh.example:${password(number + 150)}`),
    ]),
    list(
      'Forum Contoh',
      33,
      [
        ...times(4, (number) => `${staff(number + 25)}:${hash(number)}`),
        ...times(40, (number) => `anggota${number}@surel.example:${hash(number + 5)}`),
      ],
      daysAgo(200),
    ),
    list('Combo Terbaru Contoh', 17, [...[1, 14, 15, 16, 17, 18].map(pair), ...shoppers(30)]),
  ];
}
