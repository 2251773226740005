import { atom } from 'nanostores';

export interface SnackbarState {
  show: boolean;
  message: string;
  color: 'error' | 'success' | 'info';
  /** Milliseconds; -1 stays until it is closed. */
  timeout: number;
}

const HIDDEN: SnackbarState = { show: false, message: '', color: 'error', timeout: 7000 };

export const $snackbar = atom<SnackbarState>(HIDDEN);
let timer: ReturnType<typeof setTimeout> | undefined;

export function hideSnackbar(): void {
  clearTimeout(timer);
  $snackbar.set(HIDDEN);
}

export function showSnackbar(message: string, options: Partial<Pick<SnackbarState, 'color' | 'timeout'>> = {}): void {
  const state = { ...HIDDEN, ...options, show: true, message };
  clearTimeout(timer);
  $snackbar.set(state);
  if (state.timeout !== -1) timer = setTimeout(hideSnackbar, state.timeout);
}

export function showSuccess(message: string): void {
  showSnackbar(message, { color: 'success' });
}
