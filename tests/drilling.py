"""The drills of some stored matches."""

from triktrak.store.decisions import DecisionRepository, Search


def cards_of(matches, name):
    return DecisionRepository(matches.database).find(Search([name], only_blunders=True))
