// The container that JupyterLab expects of a prebuilt extension (webpack's module federation).
// Written by hand, so that the plain modules beside it need no build.
//
// The extension's name must stay as it is. An editable install holds a copy from the day it was
// made, and course/saving.py hides that copy by putting this one first under the same name.
{
  const pluginUrl = new URL("plugin.js", document.currentScript.src).href;
  let sharedPackages;

  async function fromJupyterLab(name) {
    const [version] = Object.values(sharedPackages[name]);
    const load = await version.get();
    return load();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["cardlib-save-on-run"] = {
    init(scope) {
      sharedPackages = scope;
    },
    async get() {
      const { makePlugin } = await import(pluginUrl);
      const { Notification } = await fromJupyterLab("@jupyterlab/apputils");
      const { PageConfig } = await fromJupyterLab("@jupyterlab/coreutils");
      return () => ({ __esModule: true, default: makePlugin({ Notification, PageConfig }) });
    },
  };
}
