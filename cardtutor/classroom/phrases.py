"""Numbers as they are written in marks and sentences."""


def number(value: float) -> str:
    """Marks to two decimals at most.

    >>> number(10.0), number(20 / 3)
    ('10', '6.67')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(label: str, names: list[str]) -> list[str]:
    """A line that names them, or no line if there are none."""
    return [f"{label}: {'; '.join(names)}"] if names else []


def quoted(path: object) -> str:
    """A path as it is typed in a command."""
    return f'"{path}"' if " " in str(path) else str(path)
