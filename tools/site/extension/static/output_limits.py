"""Keep a cell's output from freezing the page. runtime.js makes this an IPython extension.

JupyterLite sends the page one message for each write, and nothing makes Python wait for the page
to draw them. So text is sent in batches and cut off at a limit, and other messages are slowed.
"""

import time
from collections.abc import Callable
from typing import Any

MAX_LINES = 2_000
MAX_CHARACTERS = 200_000
MAX_DISPLAYS = 200
ENDING_LINES = 10  # The end of a long output is shown too: it often holds the result.
ENDING_CHARACTERS = 2_000

CUT_OFF = "[Too much output: the rest is left out.]\n[If this cell does not end, press ■ above.]\n"
ENDING_FOLLOWS = "[The printed text ended with:]\n"


class RateLimit:
    """A token bucket: it allows `burst` events at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens = float(burst)
        self._refilled_at = time.monotonic()

    def allows(self) -> bool:
        now = time.monotonic()
        earned = (now - self._refilled_at) * self._per_second
        self._tokens = min(self._burst, self._tokens + earned)
        self._refilled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def wait(self) -> None:
        while not self.allows():
            time.sleep(1 / self._per_second)


class LimitedOutput:
    """What one run of a cell shows. `send` takes a stream's name and text to the page."""

    def __init__(self, send: Callable[[str, str], object]) -> None:
        self._send = send
        self.start()

    def start(self) -> None:
        # No timer can fire while Python runs, so a batch waits for the next write. The burst lets
        # ordinary prints appear at once, even just before a long calculation.
        self._text_rate = RateLimit(burst=200, per_second=10)
        # The burst covers the widgets of a few pickers.
        self._message_rate = RateLimit(burst=500, per_second=30)
        self._stream = "stdout"
        self._batch: list[str] = []
        self.cleared()

    def cleared(self) -> None:
        """The cell's output is empty, so the limits start again."""
        self._lines = self._characters = self._displays = 0
        self._is_cut_off = False
        self._ending = ""

    def write(self, stream: str, text: str) -> None:
        if stream != self._stream:
            self.flush()
            self._stream = stream
            self.admit_display()  # A change of stream starts another block on the page.
        if self._is_cut_off:
            self._ending = (self._ending + text)[-ENDING_CHARACTERS:]
            return
        fitting = self._part_that_fits(text)
        self._batch.append(fitting)
        self._lines += fitting.count("\n")
        self._characters += len(fitting)
        if fitting != text:
            self._cut_off()
            self._ending = text[len(fitting) :][-ENDING_CHARACTERS:]
        elif self._text_rate.allows():
            self.flush()

    def _part_that_fits(self, text: str) -> str:
        lines_left = MAX_LINES - self._lines
        text = text[: MAX_CHARACTERS - self._characters]
        if text.count("\n") < lines_left:
            return text
        return "".join(f"{line}\n" for line in text.split("\n")[:lines_left])

    def flush(self) -> None:
        if text := "".join(self._batch):
            self._send(self._stream, text)
        self._batch.clear()

    def admit_display(self) -> bool:
        """Count one more picture, table or widget, and say whether it may be shown."""
        self._displays += 1
        if self._displays > MAX_DISPLAYS and not self._is_cut_off:
            self._cut_off()
        return not self._is_cut_off

    def before_message(self) -> None:
        """Keep any other message in its place after the text, and hold it to the page's pace."""
        self.flush()
        self._message_rate.wait()

    def _cut_off(self) -> None:
        self.flush()
        self._is_cut_off = True
        self._send("stderr", CUT_OFF)

    def finish(self) -> None:
        self.flush()
        if self._ending:
            last_lines = self._ending.splitlines(keepends=True)[-ENDING_LINES:]
            self._send("stdout", ENDING_FOLLOWS + "".join(last_lines))
            self._ending = ""


def load_ipython_extension(shell: Any) -> None:
    """Patch each way from the kernel to the page, for as long as the kernel lives."""
    import pyodide_kernel
    from pyodide_kernel.comm import Comm

    streams = {"stdout": pyodide_kernel.stdout_stream, "stderr": pyodide_kernel.stderr_stream}
    send_text = pyodide_kernel.display.LiteStream.write
    output = LimitedOutput(lambda name, text: send_text(streams[name], text))

    def write(stream: Any, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        output.write(stream.name, text)

    def in_turn(send: Callable[..., Any]) -> Callable[..., Any]:
        def send_in_turn(*args: Any, **kwargs: Any) -> Any:
            output.before_message()
            return send(*args, **kwargs)

        return send_in_turn

    pyodide_kernel.display.LiteStream.write = write
    Comm.publish_msg = in_turn(Comm.publish_msg)

    publish = in_turn(shell.display_pub.publish)
    clear_output = in_turn(shell.display_pub.clear_output)

    def publish_within_limit(*args: Any, update: bool = False, **kwargs: Any) -> None:
        if update or output.admit_display():
            publish(*args, update=update, **kwargs)

    def clear_and_start_again(wait: bool = False) -> None:
        clear_output(wait)
        output.cleared()

    shell.display_pub.publish = publish_within_limit
    shell.display_pub.clear_output = clear_and_start_again

    show_value = shell.displayhook.write_format_data

    def show_value_within_limit(forms: dict[str, Any], metadata: object = None) -> None:
        """The value of a cell's last line comes after all that the cell printed."""
        output.finish()
        if len(forms.get("text/plain", "")) > MAX_CHARACTERS:
            start = forms["text/plain"][:MAX_CHARACTERS]
            forms = forms | {"text/plain": f"{start}\n[Too long: the rest is left out.]"}
        show_value(forms, metadata)

    shell.displayhook.write_format_data = show_value_within_limit

    run_cell = shell.kernel.run
    handle_widget_event = shell.kernel.comm_manager.comm_msg

    async def run_cell_with_limits(code: str) -> Any:
        output.start()
        shell.input = in_turn(shell.input)  # The kernel sets this anew before each cell.
        try:
            return await run_cell(code)
        finally:
            output.finish()

    def handle_widget_event_with_limits(*args: Any) -> None:
        output.start()
        try:
            handle_widget_event(*args)
        finally:
            output.finish()

    shell.kernel.run = run_cell_with_limits
    shell.kernel.comm_manager.comm_msg = handle_widget_event_with_limits
