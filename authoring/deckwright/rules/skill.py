"""How well a bot plays."""

from dataclasses import dataclass

from deckwright.core.errors import UsageError
from deckwright.core.wording import listed, quoted, suggestion


@dataclass(frozen=True, order=True)
class Skill:
    vocabulary: float  # the share of the game's words that it can think of
    speed: float  # 2 takes half the time of 1
    name: str


SKILLS = {
    skill.name: skill
    for skill in (Skill(0.35, 0.7, "novice"), Skill(0.6, 1.0, "regular"), Skill(0.9, 1.3, "expert"))
}


def read_skill(text: str) -> Skill:
    """A name, or vocabulary and speed as `0.7/1.2`."""
    name = text.strip().lower()
    if name in SKILLS:
        return SKILLS[name]
    try:
        vocabulary, speed = map(float, name.split("/"))
        if 0 <= vocabulary <= 1 and 0.01 <= speed <= 100:
            return Skill(vocabulary, speed, name)
    except ValueError:
        pass
    raise UsageError(
        f"{quoted(text)} is not a bot. {suggestion(name, SKILLS)}Use {listed(SKILLS, 'or')}, or "
        "vocabulary/speed such as 0.7/1.2, with vocabulary from 0 to 1."
    )
