import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { $snackbar, hideSnackbar, showSnackbar, showSuccess } from './snackbar.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('it shows an error for seven seconds, then clears the message', () => {
  showSnackbar('gagal');
  vi.advanceTimersByTime(6999);
  expect($snackbar.get()).toEqual({ show: true, message: 'gagal', color: 'error', timeout: 7000 });
  vi.advanceTimersByTime(1);
  expect($snackbar.get()).toMatchObject({ show: false, message: '' });
});

test("a persistent message outlasts an earlier one's timer, until it is closed", () => {
  showSuccess('berhasil');
  showSnackbar('tetap', { timeout: -1 });
  vi.advanceTimersByTime(60_000);
  expect($snackbar.get()).toMatchObject({ show: true, message: 'tetap' });
  hideSnackbar();
  expect($snackbar.get()).toMatchObject({ show: false, message: '' });
});
