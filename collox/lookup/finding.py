"""Finding the candidate that a user means."""

from dataclasses import replace

from collox.candidates.candidate import Candidate
from collox.errors import ColloxError
from collox.lists.filters import Filters
from collox.lists.limits import build_notices
from collox.lists.listing import Listing
from collox.lists.word_search import resolve_word_search
from collox.store.dataset import Dataset


def find_candidate(dataset: Dataset, filters: Filters) -> Candidate:
    """Return the candidate that `filters.word` names, with its members in any attested form.

    Of several, prefer the typed order, then an exact spelling, then the most frequent.
    """
    search = resolve_word_search(dataset, filters.word or "")
    typed_words = search.text.split()
    if len(typed_words) < 2 and dataset.kind.fewest_members > 1:
        raise ColloxError("Give all its words, as in 'take step'.")

    def is_cited(candidate: Candidate) -> bool:
        return dataset.about.normaliser(candidate.wording) == search.text

    def has_only_typed_members(candidate: Candidate) -> bool:
        return len(candidate.members) <= max(map(len, search.readings)) and all(
            member.word in search.words for member in candidate.members
        )

    def compute_priority(candidate: Candidate) -> tuple[int, bool, bool, int]:
        words = [member.word for member in candidate.members]
        first_words = {word for reading in search.readings for word, _ in reading[0]}
        first_cited_word = dataset.about.normaliser(candidate.wording.split()[0])
        is_in_order = words[0] in first_words or first_cited_word == typed_words[0]
        # A function word that was typed tells "take into account" from "take account".
        is_exact = is_cited(candidate) if len(typed_words) > len(words) else words == typed_words
        return len(words), is_in_order, is_exact, candidate.f

    listing = Listing(dataset, filters=replace(filters, fragments=True))
    candidates = dataset.candidates(listing.ids())
    if dataset.kind.has_lengths:
        # The filter also keeps longer candidates that contain these words.
        candidates = [one for one in candidates if is_cited(one) or has_only_typed_members(one)]
    if not candidates:
        missing = f"'{filters.word}' is not a candidate of {dataset.name}."
        raise ColloxError(" ".join([missing, *build_notices(dataset, filters)]))
    return max(candidates, key=compute_priority)
