// Mid tones that read on light and dark paper alike, and are not the accent.
const colors = ["#8b5cf6", "#db2777", "#2f7ded", "#d9650b", "#5c940d", "#c026d3"] as const;

/** The colour that stands for a person or an agent, the same on every page. */
export function memberColor(name: string): string {
  let hash = 0;
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) % 65521;
  return colors[hash % colors.length] ?? colors[0];
}
