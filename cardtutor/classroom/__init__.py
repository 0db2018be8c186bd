"""The classroom: from a worksheet to a gradebook.

Its interface is two commands, `cardlib assign` and `cardlib grade`. Nothing here is public.
"""

__all__: list[str] = []
