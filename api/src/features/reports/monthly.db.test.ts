import { hash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { organisations } from '#core/access/organisations.ts';
import { getMonthlyReport, switchMonthlyReport } from '#shared/contract/reports.ts';
import { signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { pdfPages } from '#test/pdf.ts';
import { startSmtp } from '#test/servers.ts';
import { monthlyReportJob } from './monthly.ts';
import { reports } from './reports.ts';

test("each month is mailed once, by the organisation's clock, in each reader's language, until it is switched off", async () => {
  using smtp = await startSmtp();
  await using ronda = await startInstallation({ SMTP_URL: smtp.url });
  const { db, outbox } = ronda.context;
  const satu = await ronda.addOrganisation('Satu');
  const admin = await ronda.addMember(satu, 'admin', 'id');
  await ronda.addMember(satu, 'editor');
  const { user: blind } = await ronda.addMember(satu, 'viewer');
  await blind.update({ permissions: ['export'], notifications: ['reports'] });
  const where = { organisationId: satu.organisationId };
  await organisations(db).update(
    { timeZone: 'Asia/Jayapura', createdAt: new Date('2025-01-20') },
    { where: { id: satu.organisationId } },
  );

  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  const issued = () => reports(db).findAll({ where, order: ['id'] });
  async function monthsAfterRunAt(time) {
    vi.setSystemTime(new Date(`${time}+09:00`));
    await Promise.all([ronda.runJob(monthlyReportJob), ronda.runJob(monthlyReportJob)]);
    await outbox.flush();
    return (await issued()).map(({ from, locale }) => `${from.slice(5, 7)} ${locale}`);
  }
  const switchTo = async (isOn) => (await signedIn(ronda.origin, satu.user.email))(switchMonthlyReport, { isOn });

  expect(await monthsAfterRunAt('2025-02-01T05:50')).toEqual([]);
  expect(await monthsAfterRunAt('2025-02-01T06:10')).toEqual(['01 en', '01 id']);
  expect(await monthsAfterRunAt('2025-02-01T07:10')).toHaveLength(2);
  expect(smtp.mails.map(({ recipients, subject }) => [...recipients, subject])).toEqual([
    [satu.user.email, '[Ronda] Report for January 2025: Satu'],
    [admin.user.email, '[Ronda] Laporan Januari 2025: Satu'],
  ]);
  const attached = smtp.mails.flatMap(({ attachments }) => attachments);
  expect(attached.map(({ content }) => hash('sha256', content))).toEqual((await issued()).map(({ sha256 }) => sha256));
  expect(attached[1]).toMatchObject({
    filename: 'ronda-report-2025-01-01-2025-01-31-id.pdf',
    contentType: 'application/pdf',
  });
  expect((await pdfPages(attached[1].content))[0]).toContain('Tidak ada temuan baru');

  await admin.user.update({ notifications: [] });
  expect((await monthsAfterRunAt('2025-04-09T12:00')).slice(2), 'after downtime').toEqual(['02 en', '03 en']);

  expect(await switchTo(false)).toEqual({ isOn: false, recipients: 1, canSendMail: true });
  expect(await monthsAfterRunAt('2025-06-09T12:00')).toHaveLength(4);
  await switchTo(true);
  expect((await monthsAfterRunAt('2025-07-01T12:00')).slice(4), 'none for the months off').toEqual(['06 en']);
  expect(smtp.mails).toHaveLength(5);
  expect((await (await signedIn(ronda.origin, satu.user.email))(getMonthlyReport, {})).isOn).toBe(true);
});
