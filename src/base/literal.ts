/** JSON, or a list or a dictionary as Python prints it. Undefined if it is neither. */
export function parseLiteral(text: string): unknown {
  try {
    return JSON.parse(text.includes('"') ? text : text.replaceAll("'", '"').replace(/(?<!")\bNone\b/g, 'null'));
  } catch {
    return undefined;
  }
}

/** A spreadsheet may write 4 as 4.0 or 4,00. Three zeros stay, since 1,000 may be a thousand. */
export const withoutZeroFraction = (text: string): string => text.replace(/^(-?\d+)[.,]00?$/, '$1');
