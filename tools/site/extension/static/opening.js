// Which lesson a visit opens, and how.

// Every open notebook starts a Python of its own, so a reload opens only the one in front.
export function keepInAddress(app) {
  const update = () => {
    const path = app.shell.currentWidget?.context?.path;
    if (!path) return;
    const address = new URL(location);
    address.searchParams.set("path", encodeURIComponent(path)); // JupyterLite decodes it twice.
    history.replaceState(history.state, "", address);
  };
  app.shell.currentChanged.connect(update);
  app.serviceManager.contents.fileChanged.connect(update);
  update();
}

// A link ends by showing its lesson in the file list, which leaves a tablet's cards too small to tap.
export function hideFilesOnceOpened(app) {
  app.commands.commandExecuted.connect(async function hide(commands, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(hide);
    await result;
    app.shell.collapseLeft();
  });
}
