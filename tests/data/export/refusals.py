from collections.abc import Callable


def expect_refusal(reason: str, function: Callable[..., object], *arguments: object) -> None:
    try:
        function(*arguments)
    except (RuntimeError, TypeError) as error:
        assert reason in str(error), f"expected `{reason}` in: {error}"
    else:
        raise AssertionError(f"nothing was refused for `{reason}`")
