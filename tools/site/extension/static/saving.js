// What saving needs on the site alone. The extension cardlib-save-on-run does the rest, as it does
// in a local course.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const KERNELSPEC = { display_name: "Python 3", language: "python", name: "python3" };

// A saved widget outlives its kernel, and then shows "model not found": save its still picture.
// The kernel is named as a local course names it, so that the file opens there too.
export function saveWithoutWidgets(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model?.type !== "notebook" || !model.content?.cells) return save(path, model);
    const content = structuredClone(model.content);
    content.metadata = { ...content.metadata, kernelspec: KERNELSPEC };
    delete content.metadata.widgets;
    for (const cell of content.cells) {
      for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
    }
    return save(path, { ...model, content });
  };
}

// Asks the browser not to clear the site's storage when the disk fills. It may refuse, and the bar
// warns the learner either way. A page served over plain http cannot ask.
export function askToKeepStorage() {
  navigator.storage?.persist().catch(console.warn);
}
