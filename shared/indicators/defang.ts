/** Makes addresses in a text unclickable, for screens and mail. */
export function defang(text: string): string {
  return text
    .replace(/\bhttp(?=s?:\/\/)/gi, 'hxxp')
    .replace(/(?<=[\p{L}\p{N}])\.(?=\p{L}{2})/gu, '[.]')
    .replace(/\b(\d{1,3})\.(\d{1,3})\.(?=\d{1,3}\.\d{1,3}\b)/g, '$1[.]$2[.]');
}

export function refang(text: string): string {
  return text
    .replace(/\bh(?:xx|\*\*)p(?=s?(:|\[:))/gi, 'http')
    .replace(/\bfxp(?=s?(:|\[:))/gi, 'ftp')
    .replace(/ [[({](?:\.|dot)[\])}] |[[({] ?(?:\.|dot) ?[\])}]/gi, '.')
    .replace(/ [[({](?:@|at)[\])}] |[[({] ?(?:@|at) ?[\])}]/gi, '@')
    .replace(/\[(:|:\/\/|\/\/?)\]/g, '$1');
}
