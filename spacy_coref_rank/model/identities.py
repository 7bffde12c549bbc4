"""Who a mention is known to be before any link is made: from names, speakers and aliases."""

from collections.abc import Mapping

import numpy as np

from ..document.store import TokenRange
from .entity import Identity, Kind
from .lexicon import Form
from .mentions import Mentions
from .names import Name, find_people
from .ranking import Ranking


def find_identities(
    ranking: Ranking, names: dict[int, Name], aliases: Mapping[TokenRange, int]
) -> dict[int, Identity]:
    """aliases: The group of each span that the user knows by name."""
    mentions = ranking.mentions
    aliased = _aliased(mentions, aliases) if aliases else {}
    people = find_people(ranking, names)
    groups = {people[names[row]]: group for row, group in aliased.items() if row in names}
    identities = {
        row: Identity(Kind.NAME, groups.get(people[name], people[name]))
        for row, name in names.items()
    }
    for row, speaker in own_voices(mentions, Form.I).items():
        identities[row] = Identity(Kind.SPEAKER, speaker, is_certain=True)
    return identities | {row: Identity(Kind.NAME, group, True) for row, group in aliased.items()}


def own_voices(mentions: Mentions, form: Form) -> dict[int, int]:
    """The speaker of each pronoun of this form that a known speaker says, outside any quotation."""
    if not mentions.words.turns:
        return {}
    is_pronoun = (mentions.forms == form) & (mentions.lengths == 1) & mentions.is_primary
    is_own = (mentions.speakers > 0) & (mentions.words.quotes[mentions.first] == 0)
    rows = np.flatnonzero(is_pronoun & is_own)
    return dict(zip(rows.tolist(), mentions.speakers[rows].tolist(), strict=True))


def find_genders(mentions: Mentions, names: dict[int, Name]) -> list[int]:
    """1 for each masculine mention, -1 for each feminine one, else 0."""
    forms = mentions.forms.copy()
    forms[list(names)] = [name.gender for name in names.values()]
    return ((forms == Form.HE).astype(int) - (forms == Form.SHE)).tolist()


def _aliased(mentions: Mentions, aliases: Mapping[TokenRange, int]) -> dict[int, int]:
    """The alias group of mentions, which the likely readings around an alias share: "Liz's"."""
    rows = {row: aliases[span] for row, span in enumerate(mentions.token_ranges) if span in aliases}
    by_core = {mentions.cores[row]: group for row, group in rows.items()}
    primary = np.flatnonzero(mentions.is_primary & np.isin(mentions.cores, list(by_core)))
    return {row: by_core[mentions.cores[row]] for row in primary.tolist()} | rows
