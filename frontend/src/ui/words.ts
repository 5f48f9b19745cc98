/** "1 cell", "1,200 cells". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const mostListed = 6;

/** The first few items, and how many more there are. */
export function listed(items: string[]): string {
  const more = items.length > mostListed ? ` and ${items.length - mostListed} more` : "";
  return items.slice(0, mostListed).join(", ") + more;
}
