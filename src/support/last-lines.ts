/** The whole lines among a text's last characters. Half a line could hold half a secret, which no mask would find. */
export const lastLines = (text: string, most: number): string =>
  text.length > most ? text.slice(-most).replace(/^.*/, "") : text;
