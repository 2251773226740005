import { insideZip } from '#test/fuzz/file-samples.ts';
import { CREDENTIAL_LINES } from '#test/fuzz/text-targets.ts';

const chat = {
  name: 'Pasar',
  type: 'public_channel',
  id: 900,
  messages: [
    {
      id: 1,
      type: 'message',
      date_unixtime: '1770000000',
      from: 'Ani',
      from_id: 'user7',
      text: ['data ', { type: 'text_link', text: 'ini', href: 'https://a.example/' }],
    },
    {
      id: 2,
      type: 'message',
      date: '2026-01-05T10:00:00',
      forwarded_from: 'Lain',
      reply_to_message_id: 1,
      text: CREDENTIAL_LINES[0],
      file: 'files/a.txt',
    },
  ],
};

export const samples = [
  chat,
  { chats: { list: [chat] } },
  ...insideZip({ 'result.json': JSON.stringify(chat), 'files/a.txt': CREDENTIAL_LINES[2] }),
];
