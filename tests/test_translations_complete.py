"""Every text in the source has a sound translation in every language."""

import pytest

from tools.translations import TRANSLATED, catalogue_of, faults, marked_texts


@pytest.fixture(scope="module")
def texts():
    return marked_texts()


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_complete(language, texts):
    assert list(faults(catalogue_of(language), texts)) == []
