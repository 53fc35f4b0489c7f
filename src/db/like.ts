/** The pattern for `like … escape '!'` that finds this text anywhere. */
export function containing(text: string): string {
  return `%${text.replace(/[!%_]/g, "!$&")}%`;
}
