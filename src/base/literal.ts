/** JSON, or a list or a dictionary as Python prints it. Undefined if it is neither. */
export function parseLiteral(text: string): unknown {
  try {
    return JSON.parse(text.includes('"') ? text : text.replaceAll("'", '"').replace(/(?<!")\bNone\b/g, 'null'));
  } catch {
    return undefined;
  }
}

/**
 * Without spaces round it, and a whole number in plain digits: a spreadsheet may write 4 as 4.0, 4,00, 4.00E+00 or ４.
 * 1,000 stays, since it may be a thousand, and so does 1.2E+05, which was rounded.
 */
export function plainCell(cell: string): string {
  const text = cell.trim().replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  const [, decimals = '', exponent] = /^\d(?:[.,](\d{1,14}))?e\+(\d\d)$/i.exec(text) ?? [];
  return decimals.length >= Number(exponent)
    ? String(Number(text.replace(',', '.')))
    : text.replace(/^(-?\d+)[.,]00?$/, '$1');
}
