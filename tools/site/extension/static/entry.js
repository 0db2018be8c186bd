// The container that JupyterLab expects of a prebuilt extension (webpack's module federation).
{
  const here = document.currentScript.src;
  const ours = (name) => import(new URL(name, here).href);
  let scope;
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  (window._JUPYTERLAB ??= {}).cardlib = {
    init: (shareScope) => void (scope = shareScope),
    async get() {
      const [{ makePlugin }, { pythonStatusPlugin }, { touchPlugin }, ...modules] = await Promise.all([
        ...["plugin.js", "python_status.js", "touch.js"].map(ours),
        ...["@lumino/widgets", "@jupyterlab/apputils", "@jupyterlite/services"].map(shared),
      ]);
      const libraries = Object.assign({}, ...modules);
      return () => [makePlugin(libraries), pythonStatusPlugin(libraries), touchPlugin];
    },
  };
}
