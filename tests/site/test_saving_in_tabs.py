"""An automatic save never destroys anything. Each test runs in a local course and on the site."""

import json
import secrets
from zipfile import ZipFile

import nbformat
import pytest
from lab_driver import KERNELSPEC, PATIENCE, Lab, find_chromium
from lite_driver import serve
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, pytest.mark.browser]

local_only = pytest.mark.parametrize("place", ["local"], indirect=True)
site_only = pytest.mark.parametrize("place", ["site"], indirect=True)

PASSING = 'def is_red(card): return card[1] in "hd"\ncheck("is_red", is_red)'
# Makes the next call of one method of the contents API wait, once done, for `release()`.
HOLD = """method => {
    const real = contents[method].bind(contents);
    window.release = null;
    contents[method] = async (...args) => {
        if (args[0] !== front.context.path) return real(...args);
        contents[method] = real;
        const result = await real(...args);
        await new Promise(resolve => (window.release = resolve));
        return result;
    };
}"""
FILL_DISK = """() => {
    const real = contents.save;
    window.refusals = 0;
    contents.save = async () => { refusals++; throw new Error("No space left") };
    window.freeDisk = () => { contents.save = real };
}"""


class Tab:
    """A browser tab with JupyterLab in it. Its scripts can use `contents` and `front`."""

    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        page.wait_for_function("() => window.jupyterapp?.restored.then(() => true)")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.evaluate("() => { window.contents = jupyterapp.serviceManager.contents }")
        self.notices = page.locator(".jp-toast-message")
        self.dialogs = page.locator(".jp-Dialog")

    def open(self, path, *, with_kernel=False, saves_itself=True):
        script = """async ([path, shouldStart]) => {
            const kernelPreference = {shouldStart, canStart: shouldStart};
            const open = {path, kernelPreference};
            window.front = await jupyterapp.commands.execute("docmanager:open", open);
            await Promise.all([front.context.ready, front.revealed]);
        }"""
        self.page.evaluate(script, [path, with_kernel])
        self.page.wait_for_function("jupyterapp.shell.currentWidget === front")
        self.root = self.page.locator(f'[id="{self.page.evaluate("front.id")}"]')
        if with_kernel:
            self.page.wait_for_function("front.sessionContext.kernelDisplayStatus === 'idle'")
        if saves_itself:  # Opening a notebook changes its metadata.
            self.wait_until_saved()

    def type(self, text, cell=0):
        self.root.locator(".cm-content").nth(cell).click()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def come_back(self):
        """Playwright gives all its pages the focus at once, so it sends no such event itself."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")

    def shown(self):
        return self.page.evaluate("front.model.sharedModel.cells.map(cell => cell.source)")

    def wait_until_saved(self):
        self.page.wait_for_function("!front.context.model.dirty", polling=50)

    def write(self, path, content):
        if isinstance(content, str):
            file = {"type": "file", "format": "text", "content": content}
        else:
            file = {"type": "notebook", "format": "json", "content": content}
        self.page.evaluate("([path, file]) => contents.save(path, file)", [path, file])

    def files(self, folder):
        """The text of each file, or the sources of its cells."""
        script = """async folder => {
            const list = await contents.get(folder, {content: true});
            // Under the saver's lock, as a server empties a file before it writes it.
            const read = ({path}) => navigator.locks.request(
                `cardlib ${path}`, () => contents.get(path, {content: true}));
            return Promise.all(list.content.map(read));
        }"""
        return {
            file["name"]: _sources(file["content"]) if file["format"] == "json" else file["content"]
            for file in self.page.evaluate(script, folder)
        }

    def tidy(self):
        self.page.evaluate(
            """() => {
                for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
                return jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )
        for button in self.page.get_by_title("Hide notification").element_handles():
            button.evaluate("button => button.click()")
        expect(self.notices).to_have_count(0)


def _sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def notebook_of(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC})


@pytest.fixture(scope="module", params=["local", "site"])
def place(request, tmp_path_factory):
    """Gives the address for a browser tab of some name."""
    if request.param == "local":
        with Lab(tmp_path_factory.mktemp("lab"), find_chromium()) as lab:
            yield lab.address
    else:
        with serve(request.getfixturevalue("built")) as site:
            yield lambda _: f"{site.url}try/lab/index.html"


@pytest.fixture(scope="module")
def two_tabs(browser, place):
    with browser.new_context(viewport={"width": 1000, "height": 900}) as profile:
        profile.set_default_timeout(PATIENCE * 1000 / 2)
        tabs = []
        for name in "old", "new":
            tabs.append(Tab(profile.new_page(), place(name)))
            if "/try/" in place(name):  # The site opens its first lesson by itself.
                tabs[-1].page.wait_for_function("jupyterapp.shell.currentWidget?.context?.isReady")
                tabs[-1].tidy()
        yield tabs


@pytest.fixture
def tabs(two_tabs):
    yield two_tabs
    for tab in two_tabs:
        assert tab.dialogs.all_inner_texts() == []
        tab.tidy()


@pytest.fixture
def folder(tabs):
    """A new folder that holds lesson.ipynb, with two cells."""
    name = f"work-{secrets.token_hex(3)}"
    tabs[0].page.evaluate("name => contents.save(name, {type: 'directory'})", name)
    tabs[0].write(f"{name}/lesson.ipynb", notebook_of("a", "b"))
    return name


@pytest.fixture
def tab(tabs, folder):
    tabs[0].open(f"{folder}/lesson.ipynb")
    return tabs[0]


@pytest.fixture
def old(tabs, tab, folder):
    """A tab that does not know that the other has changed the first cell to a_new."""
    new = tabs[1]
    new.open(f"{folder}/lesson.ipynb")
    new.type("_new")
    new.wait_until_saved()
    return tab


def test_shift_enter_in_an_old_tab_keeps_the_pass_of_a_new_one(tabs, folder):
    old, new = tabs
    first = "from cardtutor import check"
    old.write(f"{folder}/lesson.ipynb", notebook_of(first, "", "6 * 7"))
    for tab in tabs:
        tab.open(f"{folder}/lesson.ipynb", with_kernel=True)
    new.root.locator(".cm-content").nth(1).fill(PASSING)
    new.page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    expect(new.root).to_contain_text("is_red: passed")
    new.wait_until_saved()

    old.root.locator(".cm-content").first.click()
    old.page.keyboard.press("Shift+Enter")
    expect(old.notices).to_contain_text("This tab now shows those changes")
    expect(old.root).to_contain_text("is_red: passed")
    old.page.keyboard.press("Shift+Enter")
    old.page.keyboard.press("Shift+Enter")
    expect(old.root.locator(".jp-OutputArea-output").last).to_have_text("42")
    old.wait_until_saved()
    assert old.files(folder) == {"lesson.ipynb": [first, PASSING, "6 * 7", ""]}
    assert old.notices.count() <= 1


@pytest.mark.parametrize("key", ["End", "ControlOrMeta+s"])
def test_typing_in_an_old_tab_keeps_both_versions_and_says_so_once(old, tabs, folder, key):
    old.type("_old", cell=1)
    old.page.keyboard.press(key)
    expect(old.notices).to_contain_text("Both are kept: the other version is lesson.other-1.ipynb")
    old.wait_until_saved()
    old.page.keyboard.type("er")  # The notice has not taken the keyboard.
    old.wait_until_saved()
    expect(old.notices).to_have_count(1)

    new = tabs[1]
    new.come_back()
    expect(new.notices).to_contain_text("What it showed before is kept as lesson.other-1.ipynb")
    assert new.shown() == ["a", "b_older"]
    new.wait_until_saved()
    assert old.files(folder) == {
        "lesson.ipynb": ["a", "b_older"],
        "lesson.other-1.ipynb": ["a_new", "b"],
    }
    new.page.get_by_role("button", name="Open it").click()
    expect(new.page.get_by_role("tab", name="lesson.other-1.ipynb")).to_be_visible()


def test_a_tab_that_is_returned_to_catches_up_with_any_change_of_cells(tab, tabs, folder):
    changed = tab.page.evaluate("front.model.toJSON()")
    a, b = changed["cells"]
    changed["cells"] = [b, nbformat.v4.new_markdown_cell("note"), {**a, "source": "a_new"}]
    changed["metadata"]["edition"] = 2
    tabs[1].write(f"{folder}/lesson.ipynb", changed)
    tab.come_back()
    expect(tab.notices).to_contain_text("This tab now shows those changes")
    assert tab.shown() == ["b", "note", "a_new"]
    assert tab.page.evaluate("front.model.getMetadata('edition')") == 2
    tab.type("_mine")
    tab.wait_until_saved()
    assert tab.files(folder) == {"lesson.ipynb": ["b_mine", "note", "a_new"]}


def test_two_tabs_that_save_at_the_same_moment_keep_both(tabs, tab, folder):
    tabs[1].open(f"{folder}/lesson.ipynb")
    tab.page.evaluate(HOLD, "get")
    tab.type("_one")
    tab.page.wait_for_function("release !== null")  # It saw no change, and is about to write.
    tabs[1].type("_two")
    tabs[1].page.wait_for_timeout(1500)
    tab.page.evaluate("release()")
    for each in tabs:
        each.wait_until_saved()
    assert sorted(tab.files(folder).values()) == [["a_one", "b"], ["a_two", "b"]]


def test_closing_an_old_tab_and_pressing_enter_keeps_both(old, folder):
    old.page.evaluate(
        "() => { front.model.sharedModel.getCell(1).setSource('b_old'); front.close() }"
    )
    expect(old.dialogs).to_contain_text("Save changes")
    old.page.keyboard.press("Enter")
    old.page.wait_for_function("front.isDisposed")
    assert sorted(old.files(folder).values()) == [["a", "b_old"], ["a_new", "b"]]


def test_reload_from_disk_is_no_conflict(old, folder):
    old.page.evaluate("jupyterapp.commands.execute('docmanager:reload')")
    old.type("er")
    old.wait_until_saved()
    assert old.files(folder) == {"lesson.ipynb": ["a_newer", "b"]}
    assert old.notices.count() == 0


def test_typed_text_is_saved_within_five_seconds_even_with_no_pause(tab, folder):
    # Timers fire in order however busy the machine is, so the order shows the delay.
    race = """async isEndless => {
        const cell = front.model.sharedModel.getCell(0);
        const type = () => cell.setSource(cell.source + "x");
        const typing = isEndless ? setInterval(type, 50) : type();
        const first = await new Promise(resolve => {
            front.context.saveState.connect(() => resolve("save"));
            setTimeout(resolve, 5000, "five seconds");
        });
        clearInterval(typing);
        return first;
    }"""
    for is_endless in False, True:
        assert tab.page.evaluate(race, is_endless) == "save"
        tab.wait_until_saved()
        assert tab.files(folder) == {"lesson.ipynb": tab.shown()}


def test_an_edit_and_a_second_save_during_a_slow_save_are_no_conflict(tab, folder):
    tab.page.evaluate(HOLD, "save")
    tab.type("_first")
    tab.page.wait_for_function("release !== null")
    tab.type("_second", cell=1)
    tab.page.keyboard.press("ControlOrMeta+s")
    tab.page.evaluate("release()")
    tab.wait_until_saved()
    assert tab.files(folder) == {"lesson.ipynb": ["a_first", "b_second"]}
    assert tab.notices.count() == 0


def test_a_file_deleted_here_during_a_save_stays_deleted_with_no_error(tab, folder):
    tab.page.evaluate(HOLD, "get")
    tab.type("_last")
    tab.page.wait_for_function("release !== null")
    tab.page.evaluate("async () => { await contents.delete(front.context.path); front.dispose() }")
    tab.page.evaluate("release()")
    tab.page.wait_for_timeout(1500)
    assert tab.files(folder) == {}
    assert tab.notices.count() == 0


def test_a_file_renamed_here_during_a_save_has_one_name(tab, folder):
    tab.page.evaluate(HOLD, "get")
    tab.type("_last")
    tab.page.wait_for_function("release !== null")
    tab.page.evaluate("async () => { await front.context.rename('mine.ipynb'); release() }")
    tab.wait_until_saved()
    assert tab.files(folder) == {"mine.ipynb": ["a_last", "b"]}
    assert tab.notices.count() == 0


def test_a_file_whose_folder_was_renamed_elsewhere_is_saved_again(tab, tabs, folder):
    tabs[1].page.evaluate("name => contents.rename(name, `${name}-moved`)", folder)
    tab.type("_more")
    expect(tab.notices).to_contain_text("deleted or renamed elsewhere")
    assert tab.files(folder) == {"lesson.ipynb": ["a_more", "b"]}
    assert tab.files(f"{folder}-moved") == {"lesson.ipynb": ["a", "b"]}


def test_a_file_that_was_damaged_elsewhere_is_kept_too(tab, tabs, folder):
    tabs[1].write(f"{folder}/lesson.ipynb", "<<<<<<< ♠")
    tab.type("_more")
    expect(tab.notices).to_contain_text("lesson.other-1.ipynb")
    tab.wait_until_saved()
    read = "path => contents.get(path, {content: true, type: 'file', format: 'text'})"
    assert tab.page.evaluate(read, f"{folder}/lesson.other-1.ipynb")["content"] == "<<<<<<< ♠"
    assert "a_more" in tab.page.evaluate(read, f"{folder}/lesson.ipynb")["content"]


def test_a_python_file_in_the_editor_keeps_both_where_pytest_will_not_look(tabs, folder):
    tab, path = tabs[0], f"{folder}/test_poker.py"
    tab.write(path, "one\r\n")
    tab.open(path)
    tabs[1].write(path, "theirs\r\n")
    tab.type("mine")
    expect(tab.notices).to_contain_text("test_poker.other-1.py.txt")
    tab.wait_until_saved()
    files = tab.files(folder)
    assert files["test_poker.py"] == "one\r\nmine"
    assert files["test_poker.other-1.py.txt"] == "theirs\r\n"


def test_a_save_that_fails_is_told_once_and_tried_again(tab, folder):
    tab.page.evaluate(FILL_DISK)
    tab.type("_more")
    tab.page.wait_for_function("refusals >= 2")
    expect(tab.notices).to_have_text("lesson.ipynb is not saved. Keep this tab open. No space left")
    tab.page.evaluate("freeDisk()")
    expect(tab.notices).to_have_count(0)
    assert tab.files(folder) == {"lesson.ipynb": ["a_more", "b"]}


def downloaded(tab, folder):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download my work").click()
    with ZipFile(download.value.path()) as archive:
        names = [name for name in archive.namelist() if folder in name]
        return sorted(_sources(json.loads(archive.read(name))) for name in names)


@site_only
def test_a_download_from_an_old_tab_has_both_versions(old, folder):
    old.type("_old", cell=1)
    assert downloaded(old, folder) == [["a", "b_old"], ["a_new", "b"]]


@site_only
def test_a_download_has_what_a_full_storage_refused(tab, folder):
    tab.page.evaluate(FILL_DISK)
    tab.type("_more")
    assert downloaded(tab, folder) == [["a", "b"], ["a_more", "b"]]
    tab.page.evaluate("freeDisk()")


@local_only
def test_on_a_shared_installation_only_course_work_saves_itself(browser, place):
    def without_our_setting(route):
        page = route.fetch().text().replace("cardlibSavesEveryDocument", "unset")
        route.fulfill(body=page, content_type="text/html")

    with browser.new_context() as profile:
        profile.route(lambda url: "/lab/workspaces/shared" in url, without_our_setting)
        tab = Tab(profile.new_page(), place("shared"))
        tab.page.evaluate("contents.save('poker_project', {type: 'directory'})")
        tab.write("poker_project/poker.py", "")
        tab.open("poker_project/poker.py")
        tab.type("mine")
        tab.wait_until_saved()
        assert tab.files("poker_project") == {"poker.py": "mine"}

        tab.write("poker.ipynb", notebook_of("import "))
        tab.open("poker.ipynb", saves_itself=False)
        tab.type("math, ")
        tab.page.wait_for_timeout(4000)
        assert tab.page.evaluate("front.context.model.dirty")
        tab.type("cardlib")
        tab.wait_until_saved()
        assert tab.notices.count() == 0
