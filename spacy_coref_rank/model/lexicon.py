"""What the model knows of a word from its spelling alone.

The word lists are English. In another language they match nothing, and the encoder does the work.
"""

import unicodedata
import zlib
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

MAX_WORD_CHARACTERS = 48


class Form(IntEnum):
    """The form of a word, and of a mention that it heads."""

    NOUN = 0
    NAME = 1
    I = 2  # noqa: E741
    YOU = 3
    WE = 4
    HE = 5
    SHE = 6
    IT = 7
    THEY = 8
    THIS = 9


class Shape(IntEnum):
    """The letter case that an uncased encoder cannot see."""

    OTHER = 0
    LOWER = 1
    TITLE = 2
    UPPER = 3
    MIXED = 4


class Role(IntEnum):
    """The part that a word plays in a phrase."""

    CONTENT = 0
    FUNCTION = 1
    ENDS_CORE = 2  # what follows it only modifies the head
    ENDS_SENTENCE = 3
    QUOTE = 4
    BLANK = 5


_PRONOUNS = {
    word: form
    for form, words in {
        Form.I: "i me my mine myself",
        Form.YOU: "you your yours yourself yourselves u ya thou thee thy",
        Form.WE: "we us our ours ourselves",
        Form.HE: "he him his himself",
        Form.SHE: "she her hers herself",
        Form.IT: "it its itself",
        Form.THEY: "they them their theirs themselves em 'em",
        Form.THIS: "this that these those",
    }.items()
    for word in words.split()
}
_OFFICES = """dr doctor prof professor provost principal nurse mx president vice prime premier
minister chancellor secretary senator sen governor gov mayor representative rep congressman
congresswoman councillor speaker ambassador judge justice attorney commissioner chief chair chairman
chairwoman ceo director manager coach officer agent sheriff constable inspector superintendent
detective captain capt commander colonel col general gen admiral major lieutenant lt sergeant sgt
reverend rev pastor bishop archbishop cardinal pope rabbi imam emperor empress"""
# The words that come before a name without being part of it, and the gender that each shows.
TITLES = (
    dict.fromkeys("mr mister sir lord king prince uncle monsieur herr".split(), Form.HE)
    | dict.fromkeys("mrs ms miss lady queen princess aunt madam madame frau".split(), Form.SHE)
    | dict.fromkeys(_OFFICES.split(), Form.NAME)
)
_ROLES = {
    word: role
    for role, words in {
        Role.FUNCTION: "the a an 's - / & and or some any all both each every no such",
        Role.ENDS_CORE: ", ; : ( ) [ ] -- of in on at to for from with by about as between into"
        " over under near without who whom whose which where when",
        Role.ENDS_SENTENCE: ". ! ? ... ?! 。",
        Role.QUOTE: "\" '",
    }.items()
    for word in words.split()
}
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’`", "'") | {"—": "--", "–": "-"}
)


class Word(NamedTuple):
    text: str  # as the encoder reads it
    key: int  # the same for words that differ only in case
    form: Form
    shape: Shape
    role: Role


@lru_cache(maxsize=2**15)
def look_up(spelling: str) -> Word:
    text = _plain(spelling)
    lower = text.lower()
    shape = _shape(text)
    form = Form.NAME if shape >= Shape.TITLE else Form.NOUN
    if text not in ("US", "IT"):
        form = _PRONOUNS.get(lower, form)
    role = _ROLES.get(lower, Role.FUNCTION if form >= Form.I else Role.CONTENT)
    return Word(text, zlib.crc32(lower.encode()), form, shape, role if text else Role.BLANK)


def _plain(spelling: str) -> str:
    """Drop what does not show, and spell each kind of quote and dash one way."""
    text = unicodedata.normalize("NFKC", spelling[:MAX_WORD_CHARACTERS])
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text))
    return text.replace(" ", "").translate(_PLAIN_PUNCTUATION).replace("''", '"')


def _shape(text: str) -> Shape:
    if text.islower():
        return Shape.LOWER
    if text.istitle():
        return Shape.TITLE
    if text.isupper():
        return Shape.UPPER
    return Shape.OTHER if text.lower() == text else Shape.MIXED
