import { daysAgo, INFECTED_STAFF, password, SAMPLE_DOMAIN, type SampleFile, story } from '#core/samples.ts';

interface Infection {
  device: string;
  days: number;
  logins: [url: string, login: string][];
}

const infections: Infection[] = [
  {
    device: 'LAPTOP-CONTOH-07',
    days: story.laptopInfected,
    logins: [
      [`https://vpn.${SAMPLE_DOMAIN}/masuk`, INFECTED_STAFF],
      [`https://surel.${SAMPLE_DOMAIN}/`, INFECTED_STAFF],
      ['https://rapat.example/login', INFECTED_STAFF],
      ['https://tokocontoh.example/akun', 'pribadi41@surel.example'],
    ],
  },
  {
    device: 'DESKTOP-CONTOH-22',
    days: 25,
    logins: [
      [`https://ib.${SAMPLE_DOMAIN}/login`, 'nasabah22@surel.example'],
      ['https://gim.example/login', 'nasabah22@surel.example'],
    ],
  },
];

function logOf({ device, days, logins }: Infection, index: number): [string, string][] {
  const system = [
    'Build ID: contoh',
    'FileLocation: C:/contoh.exe',
    `IP: 198.51.100.${20 + index}`,
    'UserName: contoh',
    `MachineName: ${device}`,
    'Country: ID',
    `HWID: C0${index}`.padEnd(38, '0'),
    'Operation System: Windows 11 Pro x64',
    `Log date: ${daysAgo(days).toISOString().slice(0, 19).replace('T', ' ')}`,
  ];
  const passwords = logins.map(
    ([url, login], place) =>
      `URL: ${url}\nUsername: ${login}\nPassword: ${password(200 + index * 10 + place)}\n===============`,
  );
  const cookies = logins.map(([url]) => `${new URL(url).hostname}\tTRUE\t/\tTRUE\t0\tsesi\tcontoh`);
  return [
    [`${device}/UserInformation.txt`, system.join('\n')],
    [`${device}/Passwords.txt`, passwords.join('\n')],
    [`${device}/Cookies/Chrome.txt`, cookies.join('\n')],
  ];
}

export function sampleStealerLogs(): SampleFile {
  return { format: 'stealer', name: 'Log Stealer Contoh', text: Object.fromEntries(infections.flatMap(logOf)) };
}
