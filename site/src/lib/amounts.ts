/** An empty field is unlimited. Anything but digits is left for the form's check to refuse. */
export function amountIn(text: string): number | null {
  if (text.trim() === '') return null;
  return /^\d+$/.test(text.trim()) ? Number(text) : -1;
}
