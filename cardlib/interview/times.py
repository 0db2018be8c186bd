"""Time on the interview's clock, in words."""


def clock_time(seconds: float) -> str:
    """
    >>> clock_time(65.9), clock_time(3600)
    ('1:05', '1:00:00')
    """
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
