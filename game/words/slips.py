"""How far one text is from another."""


def slips_between(one: str, other: str) -> int:
    """Letters added, left out, changed or swapped."""
    from rapidfuzz.distance import OSA  # 2 MB, which a server that judges nothing can do without

    return OSA.distance(one, other)
