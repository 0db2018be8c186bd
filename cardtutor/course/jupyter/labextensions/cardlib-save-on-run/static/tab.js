// Between an open document and its file. A "file" is a model of Jupyter's contents API.
import { sourceOf, withUnixNewlines } from "./writing.js";

const isNotebook = (context) => Boolean(context.model.cells);

export function fileFrom(context) {
  if (isNotebook(context)) {
    return { type: "notebook", format: "json", content: context.model.toJSON() };
  }
  // JupyterLab edits with "\n", and notes in this private field if the file had another ending.
  const content = context.model.toString().replaceAll("\n", context._lineEnding ?? "\n");
  return { type: "file", format: "text", content };
}

export function showFile(context, file) {
  const { model } = context;
  if (isNotebook(context)) {
    model.sharedModel.setMetadata(file.content.metadata);
    showCells(model, file.content.cells);
  } else {
    model.fromString(withUnixNewlines(file.content));
  }
}

// Changes only the cells that differ. A reload would lose the cursor and every live picker, and
// the next keys that the learner typed would be taken for commands.
function showCells(model, cells) {
  const notebook = model.sharedModel;
  cells.forEach((cell, place) => {
    const found = notebook.cells.findIndex(({ id }, index) => index >= place && id === cell.id);
    if (found === -1) {
      notebook.insertCell(place, cell);
      return;
    }
    if (found > place) notebook.deleteCellRange(place, found);
    updateCell(model, place, cell);
  });
  if (notebook.cells.length > cells.length) {
    notebook.deleteCellRange(cells.length, notebook.cells.length);
  }
}

function updateCell(model, place, cell) {
  const notebook = model.sharedModel;
  const shown = notebook.getCell(place);
  const hasSameType = shown.cell_type === cell.cell_type;
  if (hasSameType && shown.getSource() === sourceOf(cell)) return;
  if (hasSameType && cell.cell_type === "code") {
    shown.setMetadata(cell.metadata);
    model.cells.get(place).trusted = Boolean(cell.metadata.trusted); // For the outputs below.
    shown.setSource(sourceOf(cell));
    shown.setOutputs(cell.outputs);
  } else {
    notebook.deleteCell(place);
    notebook.insertCell(place, cell);
  }
}
