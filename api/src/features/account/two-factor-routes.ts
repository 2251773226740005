import { toDataURL } from 'qrcode';
import { endSignIns } from '#core/access/sign-ins.ts';
import {
  issueAuthenticatorKey,
  issueRecoveryCodes,
  removeTwoFactor,
  takeAuthenticatorCode,
} from '#core/access/two-factor.ts';
import { hasTwoFactor } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { confirmPassword } from '#http/confirm-password.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { beginTwoFactor, confirmTwoFactor, disableTwoFactor, renewRecoveryCodes } from '#shared/contract/account.ts';

export const twoFactorRoutes: Route[] = [
  route(beginTwoFactor, async ({ context, input, member }) => {
    await confirmPassword(context, member, input.currentPassword);
    if (hasTwoFactor(member.user)) throw refuse(409, 'two_factor_on');
    const { key, uri } = await issueAuthenticatorKey(context, member.user);
    return { key, qrCode: await toDataURL(uri, { margin: 2, scale: 5 }) };
  }),

  route(confirmTwoFactor, ({ context, input, member, request }) =>
    context.db.transaction(async () => {
      if (hasTwoFactor(member.user)) throw refuse(409, 'two_factor_on');
      if (!(await takeAuthenticatorCode(context, member.user, input.code)))
        throw invalidField('code', 'errors.wrong_code');
      // The others were opened with the password alone.
      await endSignIns(context.db, [member.user.id], request.sessionID);
      await recordActivity(context.db, member, 'twoFactorEnabled');
      return { recoveryCodes: await issueRecoveryCodes(context, member.user) };
    }),
  ),

  route(renewRecoveryCodes, async ({ context, input, member }) => {
    await confirmPassword(context, member, input.currentPassword);
    if (!hasTwoFactor(member.user)) throw refuse(409, 'two_factor_off');
    await recordActivity(context.db, member, 'recoveryCodesRenewed');
    return { recoveryCodes: await issueRecoveryCodes(context, member.user) };
  }),

  route(disableTwoFactor, async ({ context, input, member }) => {
    await confirmPassword(context, member, input.currentPassword);
    if (member.organisation.requireTwoFactor) throw refuse(409, 'two_factor_setup_required');
    await removeTwoFactor(context.db, member.user);
    await recordActivity(context.db, member, 'twoFactorDisabled');
    return DONE;
  }),
];
