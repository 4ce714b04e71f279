"""Reads a JSON list of texts and writes what Whisper's two normalisers make of them."""

import importlib.util
import json
import sys

# Importing the `whisper` package itself would need torch.
sys.path.append(importlib.util.find_spec("whisper").submodule_search_locations[0])
from normalizers import BasicTextNormalizer, EnglishTextNormalizer

texts = json.load(sys.stdin.buffer)
originals = {"whisper_en": EnglishTextNormalizer(), "whisper_basic": BasicTextNormalizer()}
json.dump({name: list(map(clean, texts)) for name, clean in originals.items()}, sys.stdout)
