// A file's "writing" is what a person typed in it. Running a notebook does not change it, nor does
// the empty cell that Shift+Enter adds at the end.

// A notebook stores text as one string, or as a list of lines.
export const sourceOf = (cell) => [cell.source].flat().join("");

export const withUnixNewlines = (text) => text.replace(/\r\n?/g, "\n");

// A list of texts: one for each cell of a notebook, or one for the whole of another file.
export function writingOf({ type, format, content }) {
  if (type !== "notebook") return [format === "text" ? withUnixNewlines(content) : content];
  return content.cells.map(sourceOf).filter((source) => source.trim());
}

export const sameWriting = (one, other) => JSON.stringify(one) === JSON.stringify(other);
