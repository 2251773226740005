import { DATE } from '#test/fuzz/file-samples.ts';

export const samples = [`phish_id,url,submission_time,target\n7,https://palsu.example/?a=1&amp;b=2,${DATE},Contoh\n`];
