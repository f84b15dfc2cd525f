// Reads a list of names as people paste or type it: from a chat, a spreadsheet, a class roll or a sentence.

const BREAKS = /[\r\n\v\u2028\u2029]+/;
const NUMBER = String.raw`\d{1,3}(?:\.?[ºª°]|[.):]-?|\s?[-–]|\uFE0F?\u20E3)`;
/** A number, a bullet or a tick box before a name. */
const MARK = new RegExp(
  String.raw`^(?:\(?${NUMBER}|\d{1,3}\s|[a-z]\)|\[.?\]|[-–—*+>·◦▪●○☐☑✓✔✅]\uFE0F?)\s*`,
  "u",
);
const NUMBER_WITHIN = new RegExp(String.raw`\s(?=${NUMBER}\s*\p{L})`, "u");
/** "And" in each of the game's languages. Capitals are left alone, since "E" may be an initial. */
const AND = /(?:^|\s)(?:y|e|i|and|eta|&)\s/;
/** The words of which the heading of a column of names is made. */
const HEADING_WORD =
  /^(?:(?:nombre|name|nom|nome|surname|apellido|apelido|cognom|player)s?|jugador(?:es|s)?|xogador(?:es)?|(?:izen|abizen)ak?|n[ºo]|first|last|full|completo|and|[yei])$/i;

/** A name as the service compares it. @param {string} name */
export const spelling = (name) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** @param {string} text */
const isHeading = (text) => text.length > 3 && text.split(/[\s,]+/).every((word) => HEADING_WORD.test(word));

/**
 * The rows of a table that has headings, with only the cells under a heading of names. Whatever is above the
 * headings is a title. Any other list is unchanged.
 * @param {string[][]} rows
 */
function underHeadings(rows) {
  const at = rows.findIndex((cells) => cells.length > 1 && cells.some(isHeading));
  const headings = rows[at];
  if (!headings || at === rows.length - 1) return rows;
  // A column with no heading, or one such as "1er apellido", may still be part of the name.
  const holdsNames = (/** @type {string} */ heading) =>
    !heading || heading.split(/[\s,]+/).some((word) => word.length > 2 && HEADING_WORD.test(word));
  return rows.slice(at + 1).map((cells) => cells.filter((_, column) => holdsNames(headings[column] ?? "")));
}

/**
 * Finds the character between a pasted table's cells, or "" for a plain list. A spreadsheet copies with tabs.
 * A CSV file is known by its headings, since commas and semicolons also separate the names in a list.
 * @param {string[]} lines
 */
function separatorOf(lines) {
  const headsColumns = (/** @type {string} */ mark) =>
    lines.slice(0, -1).some((line) => {
      const cells = cellsOf(line, mark);
      return cells.length > 1 && cells.some(isHeading) && !line.includes(", ");
    });
  return lines.some((line) => line.includes("\t")) ? "\t" : ([";", ","].find(headsColumns) ?? "");
}

/** A separator between quotes belongs to its cell. @param {string} line @param {string} separator */
function cellsOf(line, separator) {
  const cell = new RegExp(`${separator} *(?:"([^"]*)" *(?=${separator}|$)|([^${separator}]*))`, "g");
  return [...(separator + line).matchAll(cell)].map(([, quoted, plain = ""]) => (quoted ?? plain).trim());
}

/**
 * Joins the lines and cells of a pasted list with semicolons, since a text field would run them together.
 * In a table with several rows each row is one person, whose name is in the cells that have letters.
 * @param {string} text
 */
export function asOneLine(text) {
  const lines = text.split(BREAKS).filter((line) => line.trim());
  const isWords = (/** @type {string} */ cell) => /\p{L}/u.test(cell) && !/\S@\S/.test(cell);
  const separator = separatorOf(lines);
  const rows = separator
    ? underHeadings(lines.map((line) => cellsOf(line, separator))).map((cells) => cells.filter(isWords))
    : lines.map((line) => [line]);
  const items = lines.length > 1 ? rows.map((cells) => cells.join(" ")) : rows.flat();
  return items.map((item) => item.trim().replace(/[,;]$/, "")).join("; ");
}

/** Removes what a list puts around a name. @param {string} item */
const bare = (item) =>
  item
    .replace(/[\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/g, "")
    .trim()
    .replace(MARK, "")
    .replace(/^["“«]|["”»]$/g, "")
    .replace(/(\p{L}{3})\.$/u, "$1")
    .replace(/\s+/g, " ")
    .trim();

/** The entries of a list, without its title or its column's heading. @param {string} line */
function entriesOf(line) {
  const entries = line
    .replace(/^[^;,:\d][^;,:]*:(?=.*[;,\s])/, "")
    .split(/[;•]/)
    .flatMap((entry) => (/^\s*\d/.test(entry) ? entry.split(NUMBER_WITHIN) : entry))
    .map(bare)
    .filter((entry) => /[\p{L}\p{S}]/u.test(entry) && !entry.endsWith(":"));
  const [first = ""] = entries;
  return entries.length > 1 && isHeading(first) ? entries.slice(1) : entries;
}

/** @param {string} entry */
const partsOf = (entry) =>
  entry
    .split(",")
    .flatMap((part) => part.split(AND))
    .map(bare)
    .filter(Boolean);

/**
 * Reads the names in a line of text.
 *
 * A comma or an "and" may part two people or belong to one name ("Gil, Luis", "Ramón y Cajal"). Unless
 * `whole` says which, they are taken to belong to names in a list whose entries all have one comma, or none.
 * @param {string} line
 * @param {boolean | null} [whole]
 */
export function namesIn(line, whole = null) {
  const entries = entriesOf(line);
  const parts = entries.flatMap(partsOf);
  const allHave = (/** @type {number} */ commas) => entries.every((e) => e.split(",").length === commas + 1);
  const keepsWhole = whole ?? (entries.length > 1 && (allHave(0) || allHave(1)));
  // One name alone is taken as it was typed, however odd.
  const isList = parts.length > 1 || line.includes(";");
  const listed = isList ? (keepsWhole ? entries : parts) : [line.trim()].filter(Boolean);
  const spellings = listed.map(spelling);
  const isFirst = (/** @type {string} */ name, /** @type {number} */ at) =>
    spellings.indexOf(spelling(name)) === at;
  const names = listed.filter(isFirst);
  return {
    names,
    repeated: names.filter((name) => spellings.filter((each) => each === spelling(name)).length > 1),
    whole: keepsWhole,
    /** Whether `whole` makes a difference. */
    isAmbiguous: parts.length > entries.length,
  };
}

/**
 * Makes the handlers with which a text field takes a pasted list. A phone's keyboard pastes by inserting
 * text, with no `paste` event.
 * @param {(line: string) => unknown} take gets the field's text with the list in it, as one line
 */
export function onPastedList(take) {
  /** @param {Event & {target: HTMLInputElement}} event @param {string} text */
  function insert(event, text) {
    const line = asOneLine(text);
    if (!/[;,]/.test(line) && namesIn(line).names.length < 2 && !text.includes("\t")) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.target;
    const around = [value.slice(0, selectionStart ?? 0), line, value.slice(selectionEnd ?? 0)];
    take(asOneLine(around.join("\n")));
  }
  return {
    onpaste: (/** @type {ClipboardEvent & {target: HTMLInputElement}} */ event) =>
      insert(event, event.clipboardData?.getData("text/plain") ?? ""),
    onbeforeinput: (/** @type {InputEvent & {target: HTMLInputElement}} */ event) => {
      if (event.data && /[\r\n\t]/.test(event.data)) insert(event, event.data);
    },
  };
}
