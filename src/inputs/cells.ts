/** Speech corpora leave quotes in TSV unescaped, so there only a cell that is quoted as a whole counts as quoted. */
export function splitAtTabs(text: string): string[] {
  return text.split("\t").map((cell) => {
    if (cell.length < 2 || !cell.startsWith('"') || !cell.endsWith('"')) return cell;
    const inner = cell.slice(1, -1);
    return inner.replaceAll('""', "").includes('"') ? cell : inner.replaceAll('""', '"');
  });
}
