"""What it means for JSON to have only grown. Each function yields the ways in which it has not."""
from product import Broken

LOSSES_SHOWN_MAX = 20


def losses(old, new, is_free=lambda key: False, path=""):
    """A map may gain keys. All else stays, except that under a free key only the shape does."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif is_free(key):
                yield from shape_losses(value, new[key], f"{path}.{key}")
            else:
                yield from losses(value, new[key], is_free, f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for index, (was, now) in enumerate(zip(old, new)):
            yield from losses(was, now, is_free, f"{path}[{index}]")
        if len(old) != len(new):
            yield f"{path} had {len(old)} items, and has {len(new)}"
    elif old != new or kind_of(old) != kind_of(new):
        yield f"{path} was {old!r:.80}, and is {new!r:.80}"


def kind_of(value):
    return float if type(value) is int else type(value)


def shape_losses(old, new, path=""):
    """Keys and types stay. Each item of a list must still have one that is shaped like it."""
    if old is None:
        return
    if kind_of(old) != kind_of(new):
        yield f"{path} was like {old!r:.80}, and is {new!r:.80}"
    elif isinstance(old, dict):
        yield from losses(old, new, lambda key: True, path)
    elif isinstance(old, list):
        for item in old:
            tries = (list(shape_losses(item, other, f"{path}[]")) for other in new)
            yield from min(tries, key=len, default=[f"{path} is empty"])


def require_none(found, subject):
    if found := list(found):
        raise Broken("\n  ".join([f"{subject}:", *found[:LOSSES_SHOWN_MAX]]))
