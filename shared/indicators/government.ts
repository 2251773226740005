export function isGovernmentBody(_party: { victim: string; domains: string[]; sector?: string }): boolean {
  return false;
}
