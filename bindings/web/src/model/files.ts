// Files into the page, and out of it.
import Papa from 'papaparse';
import { problemOf, reader } from '../core/engine';
import type { Format, Request } from '../core/protocol';
import { formatOf, questionFor, stemOf, tabOfFormat } from './question';
import { lastSaved } from './saved';
import { notice, openQuestion } from './workspace';

/** More than this is too much to edit, or to keep as a draft. */
const mostTextBytes = 16 << 20;
const mostSavedBytes = 256 << 20;

export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const readCsv = (text: string): string[][] =>
  Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;

/** A spreadsheet would run a cell that starts like a formula, unless it is just a negative number. */
export const writeCsv = (rows: string[][]): string =>
  `${Papa.unparse(rows, { newline: '\n', escapeFormulae: /^(?!-[\d./]+$)[=+\-@\t\r]/ })}\n`;

/** The request's game in another format. */
export async function convert(request: Request, extension: string, engine = reader) {
  const [file = '', ...parameters] = request.words;
  const words = [file, `converted-${stemOf(file)}.${extension}`, ...parameters];
  const { written, warnings } = await engine.ask('run', { ...request, command: 'convert', words });
  return { text: written[0]?.[1] ?? '', warnings };
}

/** The name must tell the format, since the text alone may not once it is edited. */
function nameFor(name: string, format: Format): string {
  if (format === formatOf(name) && !/\.xls[xm]$/i.test(name)) return name;
  return `${stemOf(name)}.${format === 'matrix' ? 'csv' : format}`;
}

/** `sheet` is for a workbook; without it, the first that is not empty is read. */
export async function openFile(chosen: File, sheet = ''): Promise<void> {
  notice.value = undefined;
  const isSaved = /\.solution$/i.test(chosen.name);
  const mostFileBytes = isSaved ? mostSavedBytes : mostTextBytes;
  if (chosen.size > mostFileBytes) {
    const text = `${chosen.name} is larger than the ${mostFileBytes >> 20} MB that this page opens.`;
    notice.value = { text: `${text} The whowins program reads larger files.` };
    return;
  }
  const isWorkbook = /\.xls[xm]$/i.test(chosen.name);
  try {
    const content = new Uint8Array(await chosen.arrayBuffer());
    const { text, format, parameters } = await reader.ask('text', {
      command: 'solve',
      words: [chosen.name],
      options: sheet ? [['sheet', sheet]] : [],
      file: chosen.name,
      content,
    });
    const file = nameFor(chosen.name, format);
    const asked = questionFor(tabOfFormat[format], {
      file,
      text,
      parameters: Object.fromEntries(parameters),
    });
    lastSaved.value = isSaved ? { file: chosen.name, content, rules: asked } : undefined;
    openQuestion(asked);
    if (isSaved)
      notice.value = { text: `Answers come from ${chosen.name}, until you change the rules or a parameter.` };
    if (isWorkbook) {
      const which = sheet ? `the sheet “${sheet}”` : 'the first sheet that is not empty';
      notice.value = { text: `From ${chosen.name}, this is ${which}.`, workbook: chosen };
    }
  } catch (error) {
    const { message, hint } = problemOf(error);
    const text = `${chosen.name} could not be opened: ${message}${hint && `; ${hint}`}.`;
    notice.value = { text, workbook: isWorkbook && sheet ? chosen : undefined };
  }
}
