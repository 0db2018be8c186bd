// The container that JupyterLab expects of a prebuilt extension (webpack's module federation).
{
  const plugin = new URL("plugin.js", document.currentScript.src).href;
  let scope;
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  (window._JUPYTERLAB ??= {}).cardlib = {
    init: (shareScope) => void (scope = shareScope),
    async get() {
      const names = ["@lumino/widgets", "@jupyterlab/apputils"];
      const [{ makePlugin }, ...libraries] = await Promise.all([import(plugin), ...names.map(shared)]);
      return () => makePlugin(Object.assign({}, ...libraries));
    },
  };
}
