"""Reads lists of YAML texts as JSON, merges each list with OmegaConf and prints the value of its key `it`."""
import json
import math
import sys
import warnings

from omegaconf import OmegaConf

warnings.simplefilter("ignore")


def plain(value):
    if OmegaConf.is_config(value):
        value = OmegaConf.to_container(value, resolve=True, throw_on_missing=True)
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def outcome(texts):
    try:
        config = OmegaConf.merge(*[OmegaConf.create(text) for text in texts])
        return {"value": plain(config["it"])}
    except Exception:
        return "refused"


json.dump([outcome(texts) for texts in json.load(sys.stdin)], sys.stdout)
