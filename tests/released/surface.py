"""Look up an entry of names.json, and describe its arguments in the same form."""

import inspect

import capture_tutorial as ct


def find(expression):
    return eval(expression, {name: getattr(ct, name) for name in ct.__all__})


def arguments(thing):
    """Each argument as `name`, `name=default`, `*name` or `**name`, with a `*` before keywords."""
    if not callable(thing) or isinstance(thing, ct.rules.AreaScoring):
        return None
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(thing).parameters.values()
    ]
    words = [str(parameter) for parameter in bare]
    only_by_name = [i for i, p in enumerate(bare) if p.kind is p.KEYWORD_ONLY]
    if only_by_name:
        words.insert(only_by_name[0], "*")
    return words
