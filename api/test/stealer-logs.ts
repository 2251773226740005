// Invented stealer logs, in each family's layout.
import { DateTime } from 'luxon';

export const stealerFamilies = ['RedLine', 'Lumma', 'Vidar', 'Raccoon', 'StealC'];

const BANNER =
  '*************************\r\n*   ___  _   _  _  _    *\r\n*  Telegram: t.example  *\r\n*************************\r\n\r\n';

/** The files of one log, by name, for `zipOf` or `folderOf`. Logins are `[url, login, password]`. The clock is UTC+7. */
export function stealerLog(
  family,
  {
    folder = '',
    name = 'DESKTOP-UJI01',
    userName = 'budi',
    hardwareId = '0a1b2c3d-0000-4000-8000-00000000c0de',
    ip = '192.0.2.10',
    infectedAt = new Date('2024-07-04T10:43:07Z'),
    logins = [['https://vpn.example.com/masuk', 'budi@example.com', 'kopi:susu 7']],
    cookieHosts = ['example.com', 'mail.example.org'],
    cookieValue = 'nilai-cookie-rahasia',
  } = {},
) {
  const utc = DateTime.fromJSDate(infectedAt, { zone: 'utc', locale: 'en' });
  const local = utc.setZone('UTC+7');
  const blocks = (write) => logins.map((login) => write(...login)).join('');
  const cookies = cookieHosts.map((host) => `.${host}\tTRUE\t/\tFALSE\t1893456000\tsid\t${cookieValue}\n`).join('');
  const lummaBlocks = blocks(
    (url, login, password) => `SOFT: Chrome Default\nURL: ${url}\nUSER: ${login}\nPASS: ${password}\n\n`,
  );

  const files = {
    RedLine: {
      'UserInformation.txt': `${BANNER}Build ID: uji\r\nIP: ${ip}\r\nFileLocation: C:\\uji.exe\r\nUserName: ${userName}\r\nMachineName: ${name}\r\nCountry: ID\r\nZip Code: UNKNOWN\r\nHWID: ${hardwareId}\r\nTimeZone: (UTC+07:00) Jakarta\r\nOperation System: Windows 10 Pro\r\nLog date: ${utc.toFormat('M/d/yyyy h:mm:ss a')}\r\n\r\nHardwares: \r\nName: Total of RAM, 8000 Mb\r\n`,
      'Passwords.txt':
        BANNER +
        blocks(
          (url, login, password) =>
            `URL: ${url}\r\nUsername: ${login}\r\nPassword: ${password}\r\nApplication: Google_[Chrome]_Default\r\n===============\r\n`,
        ),
      'Cookies/Google_[Chrome]_Default Network.txt': cookies,
    },
    Lumma: {
      'System.txt': `- LummaC2 Build: Jun 1 2024\n- LID: uji\n\n- OS Version: Windows 10 Pro\n- Local Date: ${local.toFormat('dd.MM.yyyy HH:mm:ss')}\n- Time Zone: UTC+7\n- Install Date: 23.02.2021 11:01:58\n- Computer: ${name}\n- User: ${userName}\n- HWID: ${hardwareId}\n\n- IP Address: ${ip}\n- Country: ID\n`,
      'All Passwords.txt': lummaBlocks,
      'Chrome/Default/Passwords.txt': lummaBlocks,
      'Chrome/Default/Cookies.txt': cookies,
    },
    Vidar: {
      'information.txt': `Ip: ${ip}\nCountry: Indonesia\nVersion: 10\n\nDate: ${local.toFormat('d/M/yyyy H:m:s')}\nMachineID: uji\nHWID: ${hardwareId}\n\nWork Dir: In memory\n\nWindows: Windows 10 Pro\nComputer Name: ${name}\nUser Name: ${userName}\nLocal Time: ${local.toFormat('d/M/yyyy H:m:s')}\nTimeZone: 7\n\n[Hardware]\nVideoCard: Uji\n\n[Processes]\nSystem\n`,
      'passwords.txt': blocks(
        (url, login, password) =>
          `Soft: Google Chrome [Default]\nHost: ${url}\nLogin: ${login}\nPassword: ${password}\n\n`,
      ),
      'Cookies/Google Chrome_Default.txt': cookies,
    },
    Raccoon: {
      'System Info.txt': `Launched at: ${utc.toFormat('yyyy.MM.dd - HH:mm:ss')} GMT\nBot_ID: ${hardwareId}_${userName}\n\n  - Cookies: 2\n  - Passwords: 1\n\nSystem Information:\n  - System TimeZone: +7 hrs\n  - IP: ${ip}\n  - Location: -6.9, 107.6 | Bandung, West Java, Indonesia (40111)\n  - ComputerName: ${name}\n  - Username: ${userName}\n  - Windows version: NT 10.0\n  - Product name: Windows 10 Pro\n`,
      'passwords.txt': blocks(
        (url, login, password) => `SOFT: Chrome\nHOST: ${url}\nUSER: ${login}\nPASS: ${password}\n\n`,
      ),
      'browsers/cookies/Chrome_Default.txt': cookies,
    },
    StealC: {
      'system_info.txt': `Network Info:\n\t- IP: ${ip}\n\t- Country: ID\n\nSystem Summary:\n\t- HWID: ${hardwareId}\n\t- OS: Windows 10 Pro\n\t- UserName: ${userName}\n\t- Computer Name: ${name}\n\t- Local Time: ${local.toFormat('yyyy/M/d H:m:s')}\n\t- UTC: 7\n`,
      'passwords.txt': blocks(
        (url, login, password) =>
          `browser: Chrome\nprofile: Default\nurl: ${url}\nlogin: ${login}\npassword: ${password}\n\n`,
      ),
      'cookies/Chrome_Default.txt': cookies,
    },
  }[family];
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [folder ? `${folder}/${file}` : file, text]));
}
