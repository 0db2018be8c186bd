// How and when a document is saved in the browser.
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

// JupyterLab's own autosave lets saves overlap, and then reports a change by someone else.
function saveAfterEachChange(context) {
  const save = context.save.bind(context);
  const turn = () => context.isDisposed || save();
  let [last, timer] = [Promise.resolve(), 0];
  context.save = () => (last = last.then(turn, turn));
  const saveSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      context.save();
    }, 500);
  };
  context.ready.then(() => context.model.contentChanged.connect(saveSoon));
}

export function saveEveryDocument(app) {
  const watched = new WeakSet();
  app.shell.currentChanged.connect((_, { newValue: tab }) => {
    if (!tab?.context || watched.has(tab.context)) return;
    watched.add(tab.context);
    saveAfterEachChange(tab.context);
  });
}
